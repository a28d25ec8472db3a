#include "nav/tiles/disc.hpp"

#include <cmath>

#include <utility>
#include "space/tiles.hpp"

namespace veld::nav {
namespace {

/// Moves along one axis by at most a tile. False if a wall stopped it.
bool slide_along(const Terrain& terrain, Point& point, int axis, float distance) {
  const float tile = floor(point[axis]);
  point[axis] += distance;
  if (floor(point[axis]) == tile || !terrain.blocked(tile_at(point))) return true;
  point[axis] = distance > 0 ? std::nextafter(tile + 1, tile) : tile;
  return false;
}

/// What rounding may do to a distance there.
float rounding_at(Point point) { return (abs(point[0]) + abs(point[1]) + 64) * 0x1p-22F; }

void note_wall(std::array<Point, 2>& walls, Point normal) {
  walls[dot(walls[0], walls[0]) == 0 || dot(walls[0], normal) > 0.7F ? 0 : 1] = normal;
}

}  // namespace

Split<float, 3> TileDisc::nearest_wall(Point point) const {
  // A body that is wider than the map would otherwise go through millions of tiles.
  const float reach =
      min(radius_, static_cast<float>(std::min(terrain_.size().x, terrain_.size().y)));
  const Tile low = tile_at(point - Point{{reach, reach, 0}});
  const Tile high = tile_at(point + Point{{reach, reach, 0}});
  Point nearest{};
  float least = radius_ * radius_;
  for (Tile tile = low; tile.y <= high.y; tile = {low.x, tile.y + 1}) {
    for (; tile.x <= high.x; ++tile.x) {
      if (!terrain_.blocked(tile)) continue;
      Point away = point - to_point(centre_of(tile));
      for (float& part : away.parts) part -= clamp(part, -0.5F, 0.5F);
      if (dot(away, away) >= least) continue;
      least = dot(away, away);
      nearest = least > 0 ? away : to_point(centre_of(tile_at(point)) - centre_of(tile));
    }
  }
  if (dot(nearest, nearest) == 0) return {{}, radius_};
  return {direction(nearest), sqrt(least)};
}

/// One that nearly fits is held to its whole radius, or rounding would let it creep into a wall.
float TileDisc::room_to_keep(Point point) const {
  const float room = nearest_wall(point).length;
  return room >= radius_ - 4 * rounding_at(point) ? radius_ : room;
}

int TileDisc::hops_in(Point way) const {
  return static_cast<int>(max(abs(way[0]), abs(way[1])) / clamp(radius_, 0.125F, 0.5F)) + 1;
}

bool TileDisc::push_out(Point& point, float room, std::array<Point, 2>& walls) const {
  constexpr int most_pushes = 4;
  for (int push = 0;; ++push) {
    const auto [away, distance] = nearest_wall(point);
    if (distance >= room - (push > 0 ? rounding_at(point) : 0)) return true;
    note_wall(walls, away);
    const Point pushed = point + away * (room - distance);
    if (push == most_pushes || !is_clear_ray(terrain_, point, pushed)) return false;
    point = pushed;
  }
}

TileDisc::Slide TileDisc::slide(Point from, Point way) const {
  Slide slid{from};
  const float room = room_to_keep(from);
  const int hops = hops_in(way);
  Point hop = way * (1 / static_cast<float>(hops));
  for (int i = 0; i < hops && (hop[0] != 0 || hop[1] != 0); ++i) {
    Point next = slid.end;
    for (int axis = 0; axis < 2; ++axis) {
      if (slide_along(terrain_, next, axis, hop[axis])) continue;
      note_wall(slid.walls, unit_along(axis) * (hop[axis] > 0 ? -1.0F : 1.0F));
      hop[axis] = 0;
    }
    if (!push_out(next, room, slid.walls)) break;
    slid.end = next;
  }
  return slid;
}

float TileDisc::share_of(Point from, Point way) const {
  const float room = room_to_keep(from) - rounding_at(from);
  const int hops = hops_in(limit(way, static_cast<float>(max_map_side)));
  Point last = from;
  for (int hop = 1; hop <= hops; ++hop) {
    const Point next = from + way * (static_cast<float>(hop) / static_cast<float>(hops));
    if (!is_clear_ray(terrain_, std::exchange(last, next), next) ||
        nearest_wall(next).length < room) {
      return static_cast<float>(hop - 1) / static_cast<float>(hops);
    }
  }
  return 1;
}

std::optional<Point> TileDisc::pushed_clear(Point point) const {
  std::array<Point, 2> walls{};
  if (terrain_.blocked(tile_at(point)) || !push_out(point, radius_, walls)) return std::nullopt;
  return point;
}

}  // namespace veld::nav
