#include "nav/mesh/recast/polygon_reader.hpp"

#include "nav/mesh/box_tree.hpp"
#include "nav/mesh/graph.hpp"

namespace veld::navmesh {
namespace {

/// The faces of a tile that can be stood on.
class Floors {
 public:
  explicit Floors(const TileInput& input) {
    const BuildSettings& config = input.config;
    const float steepest = std::sqrt(1 - config.flattest * config.flattest) / config.flattest;
    reach_ = std::min(1.5F * (config.layer + config.cell * steepest), config.height / 3);
    std::vector<Box> boxes;
    for (const Face* face : input.faces) {
      if (face->area == steep_area) continue;
      faces_.push_back(face);
      boxes.push_back(box_round(face->corners));
    }
    tree_ = tree_of(boxes);
  }

  /// The point itself, if no face is as near as Recast's rounding would leave it.
  [[nodiscard]] Vec3 settle(Vec3 point) const {
    Vec3 best = point;
    float least = reach_;
    for_each_leaf(tree_, Box{point, point}.widened({0, reach_, 0}), [&](const BvhNode& leaf) {
      const PointOnTriangle found =
          point_on(faces_[leaf.item]->corners, Up::y, plan_of(point, Up::y));
      if (found.inside < -1e-5F || std::abs(found.height - point.y) >= least) return;
      least = std::abs(found.height - point.y);
      best.y = found.height;
    });
    return best;
  }

 private:
  std::vector<const Face*> faces_;
  BoxTree tree_;
  float reach_ = 0;
};

/// Recast leaves the odd polygon with no width. Those on its two sides become neighbours.
void drop_slivers(std::vector<MeshPolygon>& polygons) {
  std::vector<Index> places;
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

}  // namespace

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

std::vector<MeshPolygon> read_polygons(const TileInput& input, const TileGrid& grid,
                                       const rcPolyMesh& mesh, const rcPolyMeshDetail& detail) {
  const Floors floors(input);
  // Recast lifts the detail by a layer.
  const auto place = [&](Vec3 vertex) {
    return floors.settle(grid.world({vertex.x, std::round(vertex.y / mesh.ch) - 1, vertex.z}));
  };
  std::vector<MeshPolygon> polygons(mesh.npolys);
  for (int i = 0; i < mesh.npolys; ++i) {
    MeshPolygon& polygon = polygons[i];
    polygon.area = mesh.areas[i] - ground_area;
    const unsigned short* const entry = &mesh.polys[2 * i * mesh.nvp];
    for (int j = 0; j < mesh.nvp && entry[j] != RC_MESH_NULL_IDX; ++j) {
      polygon.corners.push_back(place(detail_vertex(detail, i, j)));
      if (entry[mesh.nvp + j] < mesh.npolys) polygon.neighbours.push_back(entry[mesh.nvp + j]);
    }
    polygon.surface = triangles_of(detail, i);
    for (Corners& triangle : polygon.surface) {
      for (Vec3& corner : triangle) corner = place(corner);
    }
  }
  drop_slivers(polygons);
  return polygons;
}

}  // namespace veld::navmesh
