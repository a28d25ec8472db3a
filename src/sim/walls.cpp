#include "sim/walls.hpp"

#include <cmath>

#include "space/edges.hpp"
#include "space/tiles.hpp"
#include "steer/evade.hpp"

namespace veld {
namespace {

Tile along(int axis, int tiles) { return axis == 0 ? Tile{tiles, 0} : Tile{0, tiles}; }

/// From a point to the first wall along an axis, or infinity if none is within `tiles`.
float gap_to_wall(const Terrain& terrain, Point point, int axis, int way, int tiles) {
  const Tile from = tile_at(point);
  const float inside = point[axis] - floor(point[axis]);
  for (int passed = 0; passed < tiles; ++passed) {
    if (terrain.blocked(from + along(axis, way * (passed + 1)))) {
      return static_cast<float>(passed) + (way > 0 ? 1 - inside : inside);
    }
  }
  return infinity;
}

/// Moves along one axis by at most a tile. False if a wall stopped it.
bool slide(const Terrain& terrain, Point& point, int axis, float distance) {
  const float tile = floor(point[axis]);
  point[axis] += distance;
  if (floor(point[axis]) == tile || !terrain.blocked(tile_at(point))) return true;
  point[axis] = distance > 0 ? std::nextafter(tile + 1, tile) : tile;
  return false;
}

}  // namespace

void find_walls(const Block& block) {
  const Herd& herd = block.herd;
  const Terrain terrain = block.settings.terrain();
  const Point size = to_point(block.settings.space.size);
  // A body that needs half the world to stop would otherwise be in fear of walls everywhere.
  const float narrowest = min(min(size[0], size[1]), herd.dimensions == 3 ? size[2] : size[0]);
  const float margin = min(block.species.body.wall_margin,
                           block.settings.map ? farthest_wall : max(narrowest / 4, 1));
  const auto tiles = static_cast<int>(std::ceil(min(margin, farthest_wall)));
  for (int axis = 0; axis < herd.dimensions; ++axis) {
    for (std::size_t at = 0; at < block.count; ++at) {
      float below = herd.position[axis][block.first + at];
      float above = size[axis] - below;
      if (block.settings.map) {
        const Point position = block.position(at);
        below = gap_to_wall(terrain, position, axis, -1, tiles);
        above = gap_to_wall(terrain, position, axis, 1, tiles);
      }
      block.scratch.wall_below[axis][at] = rule::closeness(below, margin);
      block.scratch.wall_above[axis][at] = rule::closeness(above, margin);
    }
  }
}

void find_visible(const Reading& reading, const Block& block, Channel& visible) {
  const Terrain terrain = block.settings.terrain();
  for (std::size_t at = 0; at < block.count; ++at) {
    bool sees = reading.finds(at);
    if (sees && block.settings.map) {
      const Point position = block.position(at);
      const Point offset = {{reading.to_nearest[0][at], reading.to_nearest[1][at], 0}};
      sees = is_clear_line(terrain, tile_at(position), tile_at(position + offset));
    }
    visible[at] = sees ? 1 : 0;
  }
}

void add_walls(const Block& block, const Bounds& box, float radius, Array<Piece>& pieces) {
  if (block.settings.map) {
    const Terrain terrain = block.settings.terrain();
    // A body that is wider than the map would otherwise go through millions of tiles.
    const float slack = max(radius - 1, 0);
    const Tile low = tile_at(box.low + Point{{slack, slack, 0}});
    const Tile high = tile_at(box.high - Point{{slack, slack, 0}});
    for (Tile tile = low; tile.y <= high.y; tile = {low.x, tile.y + 1}) {
      for (; tile.x <= high.x; ++tile.x) {
        const auto is_open = [&](Tile side) { return !terrain.blocked(tile + side); };
        if (is_open({}) ||
            !(is_open({1, 0}) || is_open({-1, 0}) || is_open({0, 1}) || is_open({0, -1})))
          continue;
        pieces.push_back({.centre = to_point(centre_of(tile)),
                          .half = {{0.5F, 0.5F, 0}},
                          .radius = min(0.4F - radius, 0)});
      }
    }
    return;
  }
  const Point size = to_point(block.settings.space.size);
  for (int axis = 0; axis < block.herd.dimensions; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      if (axis == block.level_axis() && axis != 0) continue;
      // A slab that lies beyond the edge, as thick as the world.
      const Piece slab{.centre = size * 0.5F + unit_along(axis) * (side * size[axis]),
                       .half = size * 0.5F,
                       .radius = -radius};
      if (bounds_of(slab).meets(box)) pieces.push_back(slab);
    }
  }
}

void move_among_walls(const Block& block, std::size_t row) {
  Herd& herd = block.herd;
  const Terrain terrain = block.settings.terrain();
  const bool bounces = block.species.body.bounces();
  const float dt = block.settings.step_seconds();
  Point position = herd.get(herd.position, row);
  Point way = limit(herd.get(herd.velocity, row) * dt, static_cast<float>(max_map_side));
  if (herd.has_remainders) way = way + herd.get(herd.remainder, row);
  const int hops = static_cast<int>(2 * max(abs(way[0]), abs(way[1]))) + 1;
  Point hop = way * (1 / static_cast<float>(hops));
  for (int i = 0; i < 2 * hops && (hop[0] != 0 || hop[1] != 0); ++i) {
    const int axis = i % 2;
    if (slide(terrain, position, axis, hop[axis])) continue;
    hop[axis] = 0;
    herd.velocity[axis][row] = bounces ? -herd.velocity[axis][row] : 0;
    if (bounces) herd.heading[axis][row] = -herd.heading[axis][row];
  }
  // Wrapping can round a point at the very edge of the world onto the far side's first tile.
  const Point inside = keep_inside(position, block.settings.space);
  if (!terrain.blocked(tile_at(inside))) herd.set(herd.position, row, inside);
}

}  // namespace veld
