// For a game that has a Detour mesh already. This is `veld::io`.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "veld/error.hpp"
#include "veld/navmesh.hpp"
#include "veld/navmesh_build.hpp"
#include "veld/space.hpp"

class dtNavMesh;  // NOLINT(readability-identifier-naming)

namespace veld {

struct DetourOptions {
  /// By Detour's area id. An id past the end is named like "area 7", and costs 1.
  std::vector<MeshArea> areas{};
  /// As in `dtQueryFilter`: a polygon or link is taken if it has one of these flags and none of
  /// those.
  std::uint16_t include = 0xFFFF;
  std::uint16_t exclude = 0;
  /// Detour has y up. For z, the mesh is turned about x: (x, y, z) becomes (x, -z, y).
  Up turn_to = Up::y;
};

/// A copy of the mesh as it is now. A link is named like "link 12" by its user id, and costs what
/// its area does. Veld must be built with the game's own Detour, and its setting of `DT_POLYREF64`.
/// A link that Detour could not attach, or a polygon that is not convex, is left out with a
/// warning.
[[nodiscard]] MeshData from_detour(const dtNavMesh& mesh, const DetourOptions& options = {},
                                   std::vector<Diagnostic>* warnings = nullptr);

using DetourMesh = std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)>;

/// The polygons of `build_navmesh` as a Detour mesh, with y up and no links. It needs Recast.
[[nodiscard]] DetourMesh build_detour(const Level& level, const MeshSettings& settings,
                                      std::vector<Diagnostic>* warnings = nullptr);

}  // namespace veld
