#include "navmesh/recast/detail_check.hpp"

#include <array>
#include <span>
#include <vector>

#include "navmesh/flat.hpp"

namespace veld::navmesh {
namespace {

using Triangle = std::array<Vec3, 3>;

/// A polygon's first vertices are its corners.
Vec3 detail_vertex(const rcPolyMeshDetail& detail, int polygon, unsigned vertex) {
  const float* const v = &detail.verts[3 * (detail.meshes[4 * polygon] + vertex)];
  return {v[0], v[1], v[2]};
}

std::vector<Triangle> triangles_of(const rcPolyMeshDetail& detail, int polygon) {
  std::vector<Triangle> triangles(detail.meshes[4 * polygon + 3]);
  const unsigned char* corners = &detail.tris[4 * detail.meshes[4 * polygon + 2]];
  for (Triangle& triangle : triangles) {
    for (int i = 0; i < 3; ++i) triangle[i] = detail_vertex(detail, polygon, corners[i]);
    corners += 4;
  }
  return triangles;
}

float plan_area(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  return std::abs(cross(plan_of(b - a, Up::y), plan_of(c - a, Up::y))) / 2;
}

/// The cells all round count too, as an edge may stray by one.
bool is_on_ground(Vec3 point, const rcCompactHeightfield& ground, float slack) {
  const auto column = static_cast<int>((point.x - ground.bmin[0]) / ground.cs);
  const auto row = static_cast<int>((point.z - ground.bmin[2]) / ground.cs);
  for (int z = std::max(row - 1, 0); z < std::min(row + 2, ground.height); ++z) {
    for (int x = std::max(column - 1, 0); x < std::min(column + 2, ground.width); ++x) {
      const rcCompactCell& cell = ground.cells[z * ground.width + x];
      for (const rcCompactSpan& span : std::span(ground.spans + cell.index, cell.count)) {
        // Recast lifts the detail by a layer.
        const float height = ground.bmin[1] + static_cast<float>(span.y + 1) * ground.ch;
        if (std::abs(height - point.y) <= slack) return true;
      }
    }
  }
  return false;
}

}  // namespace

bool covers_polygons(const rcPolyMeshDetail& detail, const rcPolyMesh& mesh) {
  for (int polygon = 0; polygon < mesh.npolys; ++polygon) {
    const auto corner = [&](int i) { return detail_vertex(detail, polygon, i); };
    float wanted = 0;
    for (int i = 2; i < mesh.nvp && mesh.polys[2 * polygon * mesh.nvp + i] != RC_MESH_NULL_IDX;
         ++i) {
      wanted += plan_area({corner(0), corner(i - 1), corner(i)});
    }
    float covered = 0;
    for (const Triangle& triangle : triangles_of(detail, polygon)) covered += plan_area(triangle);
    if (covered < 0.99F * wanted - mesh.cs * mesh.cs) return false;
  }
  return true;
}

float area_off_ground(const rcPolyMeshDetail& detail, const rcCompactHeightfield& ground,
                      float slack) {
  float area = 0;
  for (int polygon = 0; polygon < detail.nmeshes; ++polygon) {
    for (const Triangle& triangle : triangles_of(detail, polygon)) {
      const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) * (1.0F / 3);
      if (!is_on_ground(middle, ground, slack)) area += plan_area(triangle);
    }
  }
  return area / (ground.cs * ground.cs);
}

}  // namespace veld::navmesh
