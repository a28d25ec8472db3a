#include <DetourAlloc.h>
#include <DetourNavMesh.h>

#include <new>

#include "base/float_mode.hpp"
#include "nav/mesh/graph.hpp"
#include "nav/mesh/recast/tiling.hpp"
#include "veld/navmesh_detour.hpp"

namespace veld {
namespace navmesh {
namespace {

DetourMesh make_detour_mesh(const Tiling& tiling, int most_polygons) {
  const Vec3 origin = tiling.origin();
  const dtNavMeshParams params{{origin.x, origin.y, origin.z},
                               tiling.side(),
                               tiling.side(),
                               static_cast<int>(tiling.size()),
                               most_polygons};
  DetourMesh mesh(dtAllocNavMesh(), dtFreeNavMesh);
  if (!mesh || dtStatusFailed(mesh->init(&params))) throw std::bad_alloc();
  return mesh;
}

DetourMesh build_tiles(const Tiling& tiling, std::vector<Flaw>& flaws) {
  // A reference has 22 bits for the tile and the polygon.
  const int most_polygons =
      std::min(1 << 16, (1 << 22) / static_cast<int>(std::bit_ceil(tiling.size())));
  DetourMesh mesh = make_detour_mesh(tiling, most_polygons);
  for (const TileInput& input : tiling.tiles()) {
    const std::span<unsigned char> data = build_tile(input, flaws);
    if (data.empty()) continue;
    const auto size = static_cast<int>(data.size());
    if (reinterpret_cast<const dtMeshHeader*>(data.data())->polyCount > most_polygons ||
        dtStatusFailed(mesh->addTile(data.data(), size, DT_TILE_FREE_DATA, 0, nullptr))) {
      dtFree(data.data());
      throw Error("the level makes too many polygons for Detour; try a larger cell");
    }
  }
  return mesh;
}

std::string flaws_text(const Level& level, const std::vector<Flaw>& flaws) {
  const Flaw& first = flaws.front();
  Box box;
  box.add(turned(first.box.low, Up::y, level.up));
  box.add(turned(first.box.high, Up::y, level.up));
  return level.name + ": ground may be missing or cut off between " + point_text(box.low) +
         " and " + point_text(box.high) + (flaws.size() > 1 ? ", and elsewhere" : "") +
         ", where Recast says \"" + first.message +
         "\"; veld check tells what is lost, and another cell may mend it";
}

bool has_ground(const dtNavMesh& mesh) {
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    if (mesh.getTile(i)->header != nullptr) return true;
  }
  return false;
}

}  // namespace
}  // namespace navmesh

DetourMesh build_detour(const Level& level, const MeshSettings& settings,
                        std::vector<Diagnostic>* warnings) {
  using namespace navmesh;
  const StandardFloatMode mode;
  const BuildSettings config(settings);
  const Survey survey(level, config);
  std::vector<Flaw> flaws;
  DetourMesh mesh = build_tiles(Tiling(level, settings.areas, config, survey.box()), flaws);
  if (!has_ground(*mesh)) throw Error(survey.why_no_ground());
  if (warnings == nullptr) return mesh;
  warnings->insert(warnings->end(), level.warnings.begin(), level.warnings.end());
  for (const std::string& text :
       {survey.axis_warning(), flaws.empty() ? "" : flaws_text(level, flaws)}) {
    if (!text.empty()) warnings->push_back({.severity = Severity::warning, .message = text});
  }
  return mesh;
}

MeshData build_navmesh(const Level& level, const MeshSettings& settings,
                       std::vector<Diagnostic>* warnings) {
  DetourOptions options{.areas = {{.name = "ground"}}, .turn_to = level.up};
  for (const AreaRule& rule : settings.areas) {
    options.areas.push_back({rule.name, rule.cost, rule.open});
  }
  MeshData data = from_detour(*build_detour(level, settings, warnings), options, warnings);
  data.links = settings.links;
  data.radius = settings.radius;
  for (const LevelTriangle& triangle : level.triangles) {
    const auto& [a, b, c] = triangle.corners;
    if (!navmesh::in_range(a) || !navmesh::in_range(b) || !navmesh::in_range(c)) continue;
    data.shape.push_back({a, b, c});
    if (triangle.double_sided) data.shape.push_back({a, c, b});
  }
  return data;
}

}  // namespace veld
