// Most of a large world is open ground, whose polygons need no sampling.
#include "nav/mesh/recast/tiling.hpp"
#include "nav/mesh/tiling/tiles.hpp"

namespace veld::navmesh {
namespace {

constexpr std::uint32_t most_parts = 4;  // along a side, where it has too many facets for one

bool has_one_area(const TileInput& input) {
  const Point2 low = input.squares().low(input.square);
  const Point2 high = input.squares().high(input.square);
  const float border = input.config.border();
  const Box column =
      Box{raised(low, 0, Up::y), raised(high, 0, Up::y)}.widened({border, infinity, border});
  return std::ranges::all_of(input.faces,
                             [&](const Face* face) {
                               return input.is_walkable(*face) &&
                                      face->area == input.faces[0]->area;
                             }) &&
         std::ranges::none_of(input.rules, [&](const AreaRule& rule) {
           return rule.box && box_round(*rule.box).meets(column);
         });
}

/// Whether each edge over the square or its border has a face on either side. Every point there
/// then has as many faces over it as any other.
bool has_no_rim(const TileInput& input) {
  using Ends = std::array<std::array<float, 3>, 2>;
  std::array<std::vector<Ends>, 2> by_side;
  for (const Face* face : input.faces) {
    for (int i = 0; i < 3; ++i) {
      Vec3 a = face->corners[i];
      Vec3 b = face->corners[(i + 1) % 3];
      const bool reversed = std::pair(b.x, b.z) < std::pair(a.x, a.z);
      if (reversed) std::swap(a, b);
      if (input.squares().clip({a, b, b}, input.square, input.config.border()).count == 0) continue;
      const bool on_left = reversed != (turn_of(face->corners, Up::y) > 0);
      by_side[on_left ? 1 : 0].push_back({{{a.x, a.y, a.z}, {b.x, b.y, b.z}}});
    }
  }
  for (std::vector<Ends>& edges : by_side) std::ranges::sort(edges);
  return by_side[0] == by_side[1];
}

/// It has no corners unless the faces cover it once.
MeshPolygon rectangle_of(const TileInput& input, Point2 low, Point2 high) {
  MeshPolygon polygon{.area = static_cast<std::uint32_t>(input.faces[0]->area - ground_area)};
  for (const Face* face : input.faces) {
    Clipped(face->corners)
        .between(&Vec3::z, low.y, high.y)
        .between(&Vec3::x, low.x, high.x)
        .add_triangles_to(polygon.surface);
  }
  std::erase_if(polygon.surface,
                [](const Corners& triangle) { return turn_of(triangle, Up::y) == 0; });
  float covered = 0;
  for (const Corners& triangle : polygon.surface) covered += std::abs(turn_of(triangle, Up::y)) / 2;
  if (std::abs(covered / ((high.x - low.x) * (high.y - low.y)) - 1) > 0.5F) return {};
  for (const Point2 corner : {low, Point2{low.x, high.y}, high, Point2{high.x, low.y}}) {
    const float height = height_on(polygon, Up::y, corner);
    polygon.corners.push_back(raised(corner, height, Up::y));
  }
  return polygon;
}

/// Empty if some rectangle will not do.
std::vector<MeshPolygon> rectangles_of(const TileInput& input, std::uint32_t parts) {
  const Point2 low = input.squares().low(input.square);
  const Point2 high = input.squares().high(input.square);
  const BuildSettings& config = input.config;
  const auto corner = [&](std::uint32_t column, std::uint32_t row) {
    const auto at = [&](float from, float to, std::uint32_t part) {
      const std::uint32_t cells = config.tile_cells * part / parts;
      return part == parts ? to : from + static_cast<float>(cells) * config.cell;
    };
    return Point2{at(low.x, high.x, column), at(low.y, high.y, row)};
  };
  std::vector<MeshPolygon> polygons;
  for (std::uint32_t i = 0; i < parts * parts; ++i) {
    const std::uint32_t column = i % parts;
    const std::uint32_t row = i / parts;
    MeshPolygon polygon = rectangle_of(input, corner(column, row), corner(column + 1, row + 1));
    if (polygon.corners.empty() ||
        (polygon.surface.size() > most_facets && !is_level(polygon, Up::y)))
      return {};
    if (column > 0) polygon.neighbours.push_back(i - 1);
    if (column + 1 < parts) polygon.neighbours.push_back(i + 1);
    if (row > 0) polygon.neighbours.push_back(i - parts);
    if (row + 1 < parts) polygon.neighbours.push_back(i + parts);
    polygons.push_back(std::move(polygon));
  }
  return polygons;
}

}  // namespace

std::vector<MeshPolygon> open_ground(const TileInput& input) {
  if (!has_one_area(input) || !has_no_rim(input)) return {};
  std::vector<MeshPolygon> polygons;
  for (std::uint32_t parts = 1; parts <= most_parts && polygons.empty(); ++parts) {
    polygons = rectangles_of(input, parts);
  }
  return polygons;
}

}  // namespace veld::navmesh
