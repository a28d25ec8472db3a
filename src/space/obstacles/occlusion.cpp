// The shadow of a convex thing is convex, so it holds a box if it holds its corners.
#include "space/obstacles/occlusion.hpp"

#include "space/tiles.hpp"

namespace veld {
namespace {

constexpr int box_corners = 8;

Point corner_of(const Bounds& box, int number) {
  Point corner{};
  for (int axis = 0; axis < 3; ++axis)
    corner[axis] = ((number >> axis & 1) == 0 ? box.low : box.high)[axis];
  return corner;
}

Point nearest_in(const Bounds& box, Point point) {
  for (int axis = 0; axis < 3; ++axis)
    point[axis] = clamp(point[axis], box.low[axis], box.high[axis]);
  return point;
}

/// Notes the wall that stops a ray.
struct WallFinder {
  const Terrain& terrain;
  mutable Tile last{};

  [[nodiscard]] bool blocked(Tile tile) const { return terrain.blocked(last = tile); }
};

/// Whether every line to the box crosses the middle of a row or column of tiles in a wall.
/// `across` is the axis that the row or column is thin along.
bool is_behind_line(const Terrain& terrain, Point eye, const Bounds& box, int across, int line,
                    float most_tiles) {
  const int along = 1 - across;
  const float to_line = static_cast<float>(line) + 0.5F - eye[across];
  float low = infinity;
  float high = -infinity;
  for (int corner = 0; corner < box_corners / 2; ++corner) {
    const Point way = corner_of(box, corner) - eye;
    if (to_line * way[across] <= 0 || abs(way[across]) < abs(to_line)) return false;
    const float crossing = eye[along] + way[along] * (to_line / way[across]);
    low = min(low, crossing);
    high = max(high, crossing);
  }
  if (high - low > most_tiles) return false;
  const int last = static_cast<int>(floor(high + 0.01F));
  for (auto tile = static_cast<int>(floor(low - 0.01F)); tile <= last; ++tile) {
    if (!terrain.blocked(across == 0 ? Tile{line, tile} : Tile{tile, line})) return false;
  }
  return true;
}

}  // namespace

bool is_behind_a_wall(const Terrain& terrain, Point eye, const Bounds& box, std::uint32_t lines) {
  const WallFinder finder{terrain};
  if (is_clear_ray(finder, eye, nearest_in(box, eye))) return false;
  const float most_tiles = 8 * to_real(lines);
  return is_behind_line(terrain, eye, box, 0, finder.last.x, most_tiles) ||
         is_behind_line(terrain, eye, box, 1, finder.last.y, most_tiles);
}

bool is_behind_an_obstacle(const Obstacles& obstacles, Point eye, const Bounds& box,
                           Obstacles::Found& found) {
  const Point nearest = nearest_in(box, eye);
  Bounds between{eye, eye};
  between.include({nearest, nearest});
  obstacles.find(between, found);
  return std::any_of(found.pieces.begin(), found.pieces.end(), [&](const Piece& piece) {
    const Ball<float, 3> ball = ball_beside(piece, eye, 0.0F);
    for (int corner = 0; corner < box_corners; ++corner) {
      if (cast(piece, ball, corner_of(box, corner) - eye).share == infinity) return false;
    }
    return true;
  });
}

bool has_no_walls(const Terrain& terrain, const Bounds& box, std::uint32_t lines) {
  const Point size = box.high - box.low + Point{{1, 1, 0}};
  if (size[0] * size[1] > to_real(lines) * (size[0] + size[1])) return false;
  const Tile low = tile_at(box.low);
  const Tile high = tile_at(box.high);
  for (Tile tile = low; tile.y <= high.y; tile = {low.x, tile.y + 1}) {
    for (; tile.x <= high.x; ++tile.x) {
      if (terrain.blocked(tile)) return false;
    }
  }
  return true;
}

}  // namespace veld
