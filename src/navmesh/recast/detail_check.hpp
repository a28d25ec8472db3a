// Checks the detail mesh, which gives the polygons their heights, since Recast does not.
#pragma once

#include <Recast.h>

namespace veld::navmesh {

/// Whether the triangles of each polygon add up to that polygon.
[[nodiscard]] bool covers_polygons(const rcPolyMeshDetail& detail, const rcPolyMesh& mesh);

/// The area, in cells, of the triangles whose middle is more than `slack` above or below the
/// ground.
[[nodiscard]] float area_off_ground(const rcPolyMeshDetail& detail,
                                    const rcCompactHeightfield& ground, float slack);

}  // namespace veld::navmesh
