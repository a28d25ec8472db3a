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
  float from = 0;
  float to = 0;
};

std::vector<SeamEdge> edges_on(const MeshTile& tile, Up up, bool between_columns, float seam) {
  const auto across = [&](Vec3 point) { return between_columns ? point.x : plan_of(point, up).y; };
  const auto along = [&](Vec3 point) { return between_columns ? plan_of(point, up).y : point.x; };
  std::vector<SeamEdge> edges;
  for (Index i = 0; i < tile.polygons.size(); ++i) {
    const std::vector<Vec3>& corners = tile.polygons[i].corners;
    for (std::size_t j = 0; j < corners.size(); ++j) {
      const Vec3 next = corners[(j + 1) % corners.size()];
      if (across(corners[j]) != seam || across(next) != seam) continue;
      edges.push_back(
          {i, std::min(along(corners[j]), along(next)), std::max(along(corners[j]), along(next))});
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
    squares.under(triangle, squares.overlap(), under);
    for (const Square square : under) squares.add_to_shape(triangle, square, tiles[square].shape);
  }
  std::erase_if(tiles, [](const auto& entry) {
    return entry.second.polygons.empty() && entry.second.links.empty() &&
           entry.second.shape.empty();
  });
}

/// In the order that splitting them again would leave, so a mesh comes back from a file as it was.
void join_shapes(const Squares& squares, const std::map<Square, const MeshTile*>& tiles,
                 std::vector<Corners>& shape) {
  std::map<Square, std::vector<const Corners*>> by_home;
  for (const auto& [square, tile] : tiles) {
    for (const Corners& triangle : tile->shape) {
      by_home[squares.home_of(box_round(triangle))].push_back(&triangle);
    }
  }
  for (const auto& [square, triangles] : by_home) {
    for (const Corners* triangle : triangles) shape.push_back(*triangle);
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

float height_on(const MeshPolygon& polygon, Up up, Point2 point) {
  PointOnTriangle best;
  const auto offer = [&](const Corners& triangle) {
    const PointOnTriangle found = point_on(triangle, up, point);
    if (found.inside > best.inside) best = found;
  };
  std::ranges::for_each(polygon.surface, offer);
  for (std::size_t i = 2; i < polygon.corners.size() && best.inside < -0.5F; ++i) {
    offer({polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]});
  }
  return best.height;
}

bool is_level(const MeshPolygon& polygon, Up up) {
  const auto lies_level = [&](std::span<const Vec3> points) {
    return std::ranges::all_of(points, [&](Vec3 point) {
      return height_of(point, up) == height_of(polygon.corners[0], up);
    });
  };
  return lies_level(polygon.corners) && std::ranges::all_of(polygon.surface, lies_level);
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
      const float start = std::max(ours.from, theirs.from);
      const float end = std::min(ours.to, theirs.to);
      if (end <= start) continue;
      const float middle = (start + end) / 2;
      const Point2 point = between_columns ? Point2{seam, middle} : Point2{middle, seam};
      // On stairs, each side's surface may be a climb from the tread.
      if (std::abs(height_on(first.polygons[ours.polygon], squares.up, point) -
                   height_on(second.polygons[theirs.polygon], squares.up, point)) <= 2 * climb) {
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
    MeshTile& tile = tiles[squares.home_of(box_round(polygon.corners))];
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
                .tiling = mesh.tiling,
                .partial = true};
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
