#include "sim/level/mesh_spots.hpp"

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

/// How far a body can go before an edge of the navmesh or an obstacle, or infinity if it can go all
/// the way.
float gap_ahead(const Block& block, const Surroundings& around, const MeshSpot& spot, Point way) {
  const Point start = to_point(spot.position);
  if (block.on_mesh()) {
    const nav::Walk walk = around.walk(spot, way);
    return walk.blocked ? length(level(to_point(walk.end.position) - start, block.up())) : infinity;
  }
  return around.share_to_obstacle(start, start + way, block.body.radius * 0.99F) * length(way);
}

}  // namespace

void find_walls(const Block& block, const Surroundings& around, const Channel& weights,
                WallChannels& walls) {
  if (block.settings.has_walls()) {
    find_walls(block, around.level, walls);
  } else {
    walls = {};
  }
  const CompiledBody& body = block.body;
  const float margin = min(body.wall_margin, farthest_wall);
  for (std::size_t at = 0; at < block.count; ++at) {
    if (weights[at] <= 0) continue;
    const MeshSpot spot = spot_of(around.level, block, at, block.position(at));
    for (int side = 0; side < 2 * block.herd.dimensions; ++side) {
      const int axis = side / 2;
      if (axis == block.level_axis() && axis != 0) continue;
      const float gap =
          gap_ahead(block, around, spot, unit_along(axis) * (side % 2 == 0 ? -margin : margin));
      float& closeness = (side % 2 == 0 ? walls.below : walls.above)[axis][at];
      closeness = max(closeness, rule::closeness(gap + body.radius, margin));
    }
  }
}

void find_walls(const Block& block, const nav::Level& level, WallChannels& walls) {
  const Herd& herd = block.herd;
  const Terrain terrain = level.terrain();
  const Point size = to_point(block.settings.space.size);
  // A body that needs half the world to stop would otherwise be in fear of walls everywhere.
  const float narrowest = min(min(size[0], size[1]), herd.dimensions == 3 ? size[2] : size[0]);
  const float margin =
      min(block.body.wall_margin, block.settings.map ? farthest_wall : max(narrowest / 4, 1));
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
      walls.below[axis][at] = rule::closeness(below, margin);
      walls.above[axis][at] = rule::closeness(above, margin);
    }
  }
}

}  // namespace veld
