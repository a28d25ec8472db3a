// What takes the place of recast/ when VELD_RECAST is off.
#include "veld/navmesh_review.hpp"
#include "veld/navmesh_streaming.hpp"

namespace veld {
namespace {

[[noreturn]] void refuse_to_build(const Level& level) {
  throw Error(level.name + ": this Veld was built without Recast, so it only loads baked meshes; " +
              "run veld bake with one that has it");
}

}  // namespace

MeshData build_navmesh(const Level& level, const MeshSettings& /*settings*/,
                       std::vector<Diagnostic>* /*warnings*/, const BuildOptions& /*options*/) {
  refuse_to_build(level);
}

std::vector<MeshTile> build_tiles(const Level& level, const MeshSettings& /*settings*/,
                                  const MeshRegion& /*changed*/, const BuildOptions& /*options*/) {
  refuse_to_build(level);
}

MeshRegion region_to_supply(const MeshSettings& /*settings*/, Up /*up*/,
                            const MeshRegion& /*changed*/) {
  refuse_to_build({});
}

MeshReview review_navmesh(const MeshData& /*mesh*/) {
  throw Error("this Veld was built without Recast, so it cannot review a navmesh");
}

MeshReview review_navmesh(const MeshData& mesh, const Level& /*level*/,
                          const MeshSettings& /*settings*/) {
  return review_navmesh(mesh);
}

}  // namespace veld
