// From Recast's polygons, which are in cells, to a tile's.
#pragma once

#include <vector>

#include "nav/mesh/recast/heightfield.hpp"

namespace veld::navmesh {

/// A polygon's first vertices are its corners.
[[nodiscard]] Vec3 detail_vertex(const rcPolyMeshDetail& detail, int polygon, unsigned vertex);
[[nodiscard]] std::vector<Corners> triangles_of(const rcPolyMeshDetail& detail, int polygon);

/// Recast rounds heights to its layers. These lie on the level's faces again.
[[nodiscard]] std::vector<MeshPolygon> read_polygons(const TileInput& input, const TileGrid& grid,
                                                     const rcPolyMesh& mesh,
                                                     const rcPolyMeshDetail& detail);

}  // namespace veld::navmesh
