// Splits a mesh's data into tiles, and joins tiles into it.
#include "nav/mesh/tiling/tiles.hpp"

#include <map>

#include "nav/mesh/graph.hpp"
#include "veld/error.hpp"

namespace veld {
namespace navmesh {
namespace {

/// An edge along a seam.
struct SeamEdge {
  Index polygon = 0;
  Point2 from{};  // how far along the seam, and how high
  Point2 to{};

  [[nodiscard]] float height_at(float along) const {
    return from.y + (to.y - from.y) * ((along - from.x) / (to.x - from.x));
  }
};

std::vector<SeamEdge> edges_on(const MeshTile& tile, Up up, bool between_columns, float seam) {
  const auto across = [&](Vec3 point) { return between_columns ? point.x : plan_of(point, up).y; };
  const auto along = [&](Vec3 point) {
    return Point2{between_columns ? plan_of(point, up).y : point.x, height_of(point, up)};
  };
  std::vector<SeamEdge> edges;
  for (Index i = 0; i < tile.polygons.size(); ++i) {
    const std::vector<Vec3>& corners = tile.polygons[i].corners;
    for (std::size_t j = 0; j < corners.size(); ++j) {
      const Vec3 next = corners[(j + 1) % corners.size()];
      if (across(corners[j]) != seam || across(next) != seam) continue;
      SeamEdge edge{i, along(corners[j]), along(next)};
      if (edge.from.x > edge.to.x) std::swap(edge.from, edge.to);
      edges.push_back(edge);
    }
  }
  return edges;
}

/// Nothing if it is fit.
std::string fault_of(const MeshData& mesh, const MeshTile& tile, const MeshPolygon& polygon) {
  const Squares squares = squares_of(mesh);
  const Point2 low = squares.low({tile.column, tile.row});
  const Point2 high = squares.high({tile.column, tile.row});
  for (const Vec3 corner : polygon.corners) {
    const auto [x, y] = plan_of(corner, mesh.up);
    if (!in_range(corner) || x < low.x || x > high.x || y < low.y || y > high.y) {
      return "has a corner outside its square";
    }
  }
  for (const auto& [a, b, c] : polygon.surface) {
    if (!in_range(a) || !in_range(b) || !in_range(c)) return "has a height that is not a number";
  }
  if (!is_convex(polygon.corners, mesh.up)) return "is not convex, or has no size";
  if (polygon.area >= mesh.areas.size()) return "has an area that the navmesh lacks";
  for (const Index neighbour : polygon.neighbours) {
    if (neighbour >= tile.polygons.size()) return "has a neighbour that is not in the tile";
  }
  return {};
}

bool is_fit(const MeshLink& link) {
  const float duration = link.duration.value_or(0);
  return in_range(link.from) && in_range(link.to) && is_fit_cost(link.cost) && duration >= 0 &&
         duration <= farthest;
}

Vec3 middle_of(const MeshPolygon& polygon) {
  Box box;
  for (const Vec3 corner : polygon.corners) box.add(corner);
  return (box.low + box.high) * 0.5F;
}

void split_shape(const MeshData& mesh, std::map<Square, MeshTile>& tiles) {
  const Squares squares = squares_of(mesh);
  std::vector<Square> under;
  double count = 0;
  for (const Corners& triangle : mesh.shape) {
    const Point2 first = plan_of(triangle[1] - triangle[0], mesh.up) * (1 / squares.side);
    const Point2 second = plan_of(triangle[2] - triangle[0], mesh.up) * (1 / squares.side);
    count += std::abs(cross(first, second)) / 2 + length(first) + length(second);
    if (!(count <= max_shape_squares)) throw Error("the navmesh's shape covers too many tiles");
  }
  for (const Corners& triangle : mesh.shape) {
    squares.under(triangle, 0, under);
    for (const Square square : under) squares.add_to_shape(triangle, square, tiles[square].shape);
  }
}

/// A small triangle is whole in each tile that it lies over, and one copy is enough.
void join_shapes(const Squares& squares, const std::map<Square, const MeshTile*>& tiles,
                 std::vector<Corners>& shape) {
  const auto key_of = [](const Corners& triangle) {
    const auto& [a, b, c] = triangle;
    return std::array{a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z};
  };
  std::map<std::array<float, 9>, Square> first_in;
  for (const auto& [square, tile] : tiles) {
    for (const Corners& triangle : tile->shape) {
      const bool within = std::ranges::all_of(
          triangle, [&, own = square](Vec3 corner) { return squares.at(corner) == own; });
      if (within || first_in.try_emplace(key_of(triangle), square).first->second == square) {
        shape.push_back(triangle);
      }
    }
  }
}

}  // namespace

Squares squares_of(const MeshData& mesh) {
  if (!mesh.tiling) {
    throw Error("the navmesh is not in tiles; bake it again with this release, or build it anew");
  }
  if (!(mesh.tiling->side >= 1e-4F && mesh.tiling->side <= farthest)) {
    throw Error("the side of a navmesh's tiles must be from 0.0001 to 1e9");
  }
  return {mesh.up, mesh.tiling->side};
}

std::string tile_name(Square square) {
  return "tile " + std::to_string(square.column) + ',' + std::to_string(square.row);
}

void check_tile(const MeshData& mesh, const MeshTile& tile) {
  const auto refuse = [&](const std::string& cause) {
    throw Error((tile.name.empty() ? tile_name({tile.column, tile.row}) : tile.name) + cause);
  };
  if (!mesh.tiling) refuse(" cannot be added, as the navmesh is not in tiles; bake it again");
  if (tile.bake != mesh.tiling->bake) {
    refuse(" is of another bake than the navmesh; build both with the same settings and areas");
  }
  if (std::max(tile.column, tile.row) > max_tile_index ||
      std::min(tile.column, tile.row) < -max_tile_index) {
    refuse(" is too far from the origin");
  }
  for (std::size_t i = 0; i < tile.polygons.size(); ++i) {
    const std::string fault = fault_of(mesh, tile, tile.polygons[i]);
    if (!fault.empty()) refuse(" is damaged: polygon " + std::to_string(i) + ' ' + fault);
  }
  if (!std::ranges::all_of(tile.links, is_fit)) refuse(" is damaged: a link makes no sense");
  for (const auto& [a, b, c] : tile.shape) {
    if (in_range(a) && in_range(b) && in_range(c)) continue;
    refuse(" is damaged: its shape has a corner that is not a number, or is beyond 1e9");
  }
}

std::vector<std::pair<Index, Index>> neighbours_across(const Squares& squares, float climb,
                                                       const MeshTile& first,
                                                       const MeshTile& second) {
  const bool between_columns = first.row == second.row;
  const float seam = squares.seam(between_columns ? second.column : second.row);
  const std::vector<SeamEdge> others = edges_on(second, squares.up, between_columns, seam);
  std::vector<std::pair<Index, Index>> pairs;
  for (const SeamEdge& ours : edges_on(first, squares.up, between_columns, seam)) {
    for (const SeamEdge& theirs : others) {
      const float start = std::max(ours.from.x, theirs.from.x);
      const float end = std::min(ours.to.x, theirs.to.x);
      if (end <= start) continue;
      const float above_at_start = ours.height_at(start) - theirs.height_at(start);
      const float above_at_end = ours.height_at(end) - theirs.height_at(end);
      // As in Detour, each side may be a climb from the ground that its straight edge spans.
      if (std::min(above_at_start, above_at_end) <= 2 * climb &&
          std::max(above_at_start, above_at_end) >= -2 * climb) {
        pairs.emplace_back(ours.polygon, theirs.polygon);
      }
    }
  }
  return pairs;
}

}  // namespace navmesh

std::array<std::int32_t, 2> tile_at(const MeshData& mesh, Vec3 point) {
  const auto [column, row] = navmesh::squares_of(mesh).at(point);
  return {column, row};
}

std::vector<MeshTile> split_into_tiles(const MeshData& mesh) {
  using namespace navmesh;
  const Squares squares = squares_of(mesh);
  std::map<Square, MeshTile> tiles;
  std::vector<std::pair<MeshTile*, Index>> homes;
  homes.reserve(mesh.polygons.size());
  for (const MeshPolygon& polygon : mesh.polygons) {
    MeshTile& tile = tiles[squares.at(middle_of(polygon))];
    homes.emplace_back(&tile, static_cast<Index>(tile.polygons.size()));
    tile.polygons.push_back({polygon.corners, {}, polygon.surface, polygon.area});
  }
  for (std::size_t i = 0; i < homes.size(); ++i) {
    const auto [tile, place] = homes[i];
    for (const Index neighbour : mesh.polygons[i].neighbours) {
      if (neighbour >= homes.size()) throw Error("a polygon has a neighbour that is not listed");
      if (homes[neighbour].first != tile) continue;
      tile->polygons[place].neighbours.push_back(homes[neighbour].second);
    }
  }
  for (const MeshLink& link : mesh.links) {
    if (link.generated) tiles[squares.at(link.from)].links.push_back(link);
  }
  split_shape(mesh, tiles);

  std::vector<MeshTile> result;
  result.reserve(tiles.size());
  for (auto& [square, tile] : tiles) {
    tile.name = tile_name(square);
    tile.bake = mesh.tiling->bake;
    tile.column = square.column;
    tile.row = square.row;
    result.push_back(std::move(tile));
  }
  return result;
}

MeshData without_tiles(const MeshData& mesh) {
  static_cast<void>(navmesh::squares_of(mesh));
  MeshData rest{.up = mesh.up,
                .climb = mesh.climb,
                .height = mesh.height,
                .areas = mesh.areas,
                .radius = mesh.radius,
                .tiling = mesh.tiling};
  for (const MeshLink& link : mesh.links) {
    if (!link.generated) rest.links.push_back(link);
  }
  return rest;
}

MeshData join_tiles(MeshData mesh, std::vector<MeshTile> tiles) {
  using namespace navmesh;
  const Squares squares = squares_of(mesh);
  if (!mesh.polygons.empty()) throw Error("the navmesh has tiles already; see without_tiles");
  std::map<Square, const MeshTile*> sorted;
  for (const MeshTile& tile : tiles) {
    check_tile(mesh, tile);
    const Square square{tile.column, tile.row};
    if (!sorted.emplace(square, &tile).second) throw Error(tile_name(square) + " is there twice");
  }
  const auto number_of = [&](const MeshTile* tile) {
    return static_cast<std::size_t>(tile - tiles.data());
  };
  std::vector<Index> firsts(tiles.size());
  Index total = 0;
  for (const auto& [square, tile] : sorted) {
    firsts[number_of(tile)] = total;
    total += static_cast<Index>(tile->polygons.size());
  }
  mesh.polygons.reserve(total);
  for (const auto& [square, tile] : sorted) {
    std::vector<MeshPolygon>& polygons = tiles[number_of(tile)].polygons;
    for (MeshPolygon& polygon : polygons) {
      for (Index& neighbour : polygon.neighbours) neighbour += firsts[number_of(tile)];
    }
    for (const Square beside :
         {Square{square.column + 1, square.row}, Square{square.column, square.row + 1}}) {
      const auto next = sorted.find(beside);
      if (next == sorted.end()) continue;
      for (const auto& [ours, theirs] :
           neighbours_across(squares, mesh.climb, *tile, *next->second)) {
        polygons[ours].neighbours.push_back(firsts[number_of(next->second)] + theirs);
      }
    }
    std::move(polygons.begin(), polygons.end(), std::back_inserter(mesh.polygons));
    mesh.links.insert(mesh.links.end(), tile->links.begin(), tile->links.end());
  }
  join_shapes(squares, sorted, mesh.shape);
  return mesh;
}

}  // namespace veld
