#include "nav/mesh/recast/polygon_reader.hpp"

#include "nav/mesh/graph.hpp"
#include "nav/mesh/tiling/tiles.hpp"

namespace veld::navmesh {
namespace {

/// Whether the surface has no step higher than `climb`. One would lead into a crack, or to a floor
/// that is above or below.
bool is_one_sheet(std::span<const Corners> surface, float climb) {
  return std::ranges::all_of(surface, [&](const Corners& triangle) {
    const auto is_far_from = [&](Vec3 corner) {
      const PointOnTriangle found = point_on(triangle, Up::y, plan_of(corner, Up::y));
      return found.inside > -1e-3F && std::abs(found.height - corner.y) > climb;
    };
    return std::ranges::none_of(
        surface, [&](const Corners& other) { return std::ranges::any_of(other, is_far_from); });
  });
}

}  // namespace

void drop_slivers(std::vector<MeshPolygon>& polygons) {
  std::vector<Index> places;
  places.reserve(polygons.size());
  Index count = 0;
  for (const MeshPolygon& polygon : polygons) {
    places.push_back(is_convex(polygon.corners, Up::y) ? count++ : no_index);
  }
  std::vector<MeshPolygon> kept;
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    if (places[i] == no_index) continue;
    std::vector<Index> neighbours;
    const auto add = [&](Index other) {
      if (other != i && places[other] != no_index) neighbours.push_back(places[other]);
    };
    for (const Index next : polygons[i].neighbours) {
      add(next);
      if (places[next] == no_index) std::ranges::for_each(polygons[next].neighbours, add);
    }
    kept.push_back(std::move(polygons[i]));
    kept.back().neighbours = std::move(neighbours);
  }
  polygons = std::move(kept);
}

Vec3 detail_vertex(const rcPolyMeshDetail& detail, int polygon, unsigned vertex) {
  const float* const v = &detail.verts[3 * (detail.meshes[4 * polygon] + vertex)];
  return {v[0], v[1], v[2]};
}

std::vector<Corners> triangles_of(const rcPolyMeshDetail& detail, int polygon) {
  std::vector<Corners> triangles(detail.meshes[4 * polygon + 3]);
  const unsigned char* corners = &detail.tris[4 * detail.meshes[4 * polygon + 2]];
  for (Corners& triangle : triangles) {
    for (int i = 0; i < 3; ++i) triangle[i] = detail_vertex(detail, polygon, corners[i]);
    corners += 4;
  }
  return triangles;
}

PolygonReader::PolygonReader(const TileInput& input, const TileGrid& grid)
    : config_(input.config), grid_(grid) {
  const float steepest = std::sqrt(1 - config_.flattest * config_.flattest) / config_.flattest;
  rounding_ = std::min(1.5F * (config_.layer + config_.cell * steepest), config_.height / 3);
  std::vector<Box> boxes;
  for (const Face* face : input.faces) {
    if (face->area == steep_area) continue;
    floors_.push_back(face);
    boxes.push_back(box_round(face->corners));
  }
  tree_ = tree_of(boxes);
}

/// As Recast has it, if no face is near.
Vec3 PolygonReader::on_floor(Vec3 local) const {
  const Vec3 point = grid_.world(local);
  Vec3 best = point;
  float least = rounding_;
  for_each_leaf(tree_, Box{point, point}.widened({0, rounding_, 0}), [&](const BvhNode& leaf) {
    const PointOnTriangle found =
        point_on(floors_[leaf.item]->corners, Up::y, plan_of(point, Up::y));
    if (found.inside < -1e-5F || std::abs(found.height - point.y) >= least) return;
    least = std::abs(found.height - point.y);
    best.y = found.height;
  });
  return best;
}

float PolygonReader::size_of(const MeshPolygon& polygon) const {
  return std::abs(winding_of(polygon.corners, Up::y)) / (2 * config_.cell * config_.cell);
}

void PolygonReader::take_faces(MeshPolygon& polygon) const {
  const std::vector<Vec3>& corners = polygon.corners;
  for_each_leaf(tree_, box_round(corners).widened({0, infinity, 0}), [&](const BvhNode& leaf) {
    Clipped part(floors_[leaf.item]->corners);
    // Recast's corners run clockwise in plan.
    for (std::size_t i = 0; i < corners.size(); ++i) {
      part = part.right_of(plan_of(corners[i], Up::y),
                           plan_of(corners[(i + 1) % corners.size()], Up::y), Up::y);
    }
    part.add_triangles_to(polygon.surface);
  });
  float covered = 0;
  for (const Corners& triangle : polygon.surface) covered += std::abs(turn_of(triangle, Up::y));
  const bool once = std::abs(covered / std::abs(winding_of(corners, Up::y)) - 1) < 1e-3F;
  const bool serves =
      once && (is_level(polygon, Up::y) || (polygon.surface.size() <= most_facets &&
                                            is_one_sheet(polygon.surface, config_.climb)));
  if (!serves) polygon.surface.clear();
}

std::vector<MeshPolygon> PolygonReader::read(const rcPolyMesh& mesh) const {
  constexpr float least_large = 24 * 24;
  std::vector<MeshPolygon> polygons(mesh.npolys);
  for (int i = 0; i < mesh.npolys; ++i) {
    MeshPolygon& polygon = polygons[i];
    polygon.area = mesh.areas[i] - ground_area;
    const unsigned short* const entry = &mesh.polys[2 * i * mesh.nvp];
    for (int j = 0; j < mesh.nvp && entry[j] != RC_MESH_NULL_IDX; ++j) {
      const auto part = [&](int axis) {
        return mesh.bmin[axis] + static_cast<float>(mesh.verts[3 * entry[j] + axis]);
      };
      polygon.corners.push_back(on_floor({part(0), part(1), part(2)}));
      if (entry[mesh.nvp + j] < mesh.npolys) polygon.neighbours.push_back(entry[mesh.nvp + j]);
    }
    if (size_of(polygon) >= least_large) take_faces(polygon);
  }
  return polygons;
}

void PolygonReader::add_surfaces(const rcPolyMeshDetail& detail,
                                 std::vector<MeshPolygon>& polygons) const {
  const float layer = config_.layer / config_.cell;
  int next = 0;
  for (MeshPolygon& polygon : polygons) {
    if (!polygon.surface.empty()) continue;
    polygon.surface = triangles_of(detail, next++);
    for (Corners& triangle : polygon.surface) {
      // Recast lifts the detail by a layer.
      for (Vec3& corner : triangle)
        corner = on_floor({corner.x, std::round(corner.y / layer) - 1, corner.z});
    }
  }
}

}  // namespace veld::navmesh
