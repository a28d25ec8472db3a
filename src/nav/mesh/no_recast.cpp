// What takes the place of recast/ when VELD_RECAST is off.
#include "veld/navmesh_review.hpp"

namespace veld {

MeshData build_navmesh(const Level& level, const MeshSettings& /*settings*/,
                       std::vector<Diagnostic>* /*warnings*/) {
  throw Error(level.name + ": this Veld was built without Recast, so it only loads baked meshes; " +
              "run veld bake with one that has it");
}

MeshReview review_navmesh(const MeshData& /*mesh*/) {
  throw Error("this Veld was built without Recast, so it cannot review a navmesh");
}

MeshReview review_navmesh(const MeshData& mesh, const Level& /*level*/,
                          const MeshSettings& /*settings*/) {
  return review_navmesh(mesh);
}

}  // namespace veld
