// From Recast's polygons, which are in cells, to a tile's.
#pragma once

#include <vector>

#include "nav/mesh/box_tree.hpp"
#include "nav/mesh/recast/heightfield.hpp"

namespace veld::navmesh {

/// A polygon's first vertices are its corners.
[[nodiscard]] Vec3 detail_vertex(const rcPolyMeshDetail& detail, int polygon, unsigned vertex);
[[nodiscard]] std::vector<Corners> triangles_of(const rcPolyMeshDetail& detail, int polygon);

/// Recast rounds heights to its layers. Those that this gives lie on the level's faces again.
class PolygonReader {
 public:
  PolygonReader(const TileInput& input, const TileGrid& grid);

  /// Recast takes long over the heights of a large polygon. So one of those has its surface
  /// already, if the level's faces cover it once and are few.
  [[nodiscard]] std::vector<MeshPolygon> read(const rcPolyMesh& mesh) const;
  /// Gives each polygon that has no surface the next of the detail mesh.
  void add_surfaces(const rcPolyMeshDetail& detail, std::vector<MeshPolygon>& polygons) const;
  /// In cells.
  [[nodiscard]] float size_of(const MeshPolygon& polygon) const;

 private:
  [[nodiscard]] Vec3 on_floor(Vec3 local) const;
  void take_faces(MeshPolygon& polygon) const;

  const BuildSettings& config_;
  const TileGrid& grid_;
  std::vector<const Face*> floors_;
  BoxTree tree_;
  float rounding_ = 0;  // the most by which Recast misses a floor
};

/// Recast leaves the odd polygon with no width. Those on its two sides become neighbours.
void drop_slivers(std::vector<MeshPolygon>& polygons);

}  // namespace veld::navmesh
