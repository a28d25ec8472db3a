#pragma once

#include "nav/carving/derived_mesh.hpp"
#include "space/obstacles/piece_tree.hpp"

namespace veld::navmesh {

/// How much farther from the walls than the mesh keeps it a body of that radius has to stay.
[[nodiscard]] float erosion_for(const NavMesh& mesh, float radius);

/// The squares that an influence map gives costs to, over a box in plan. A side of 0 is for none.
struct CostSquares {
  float side = 0;
  Bounds bounds{};
};

/// The ground for bodies that keep an `erosion` from its edges. For those that seek ways, polygons
/// are also cut up where a way could not otherwise take a link, or leave dear ground and come back.
class FittedMesh {
 public:
  /// A mesh that is not in tiles is left as it is if nothing of it would be left.
  FittedMesh(const SharedMesh& whole, float erosion, bool for_ways, CostSquares squares = {});

  [[nodiscard]] const SharedMesh& mesh() const { return derived_.mesh(); }
  /// Catches up with the whole mesh.
  void update();
  void transfer(Archive& archive) { derived_.transfer(archive); }

 private:
  /// How far from a polygon anything may bear on how it is cut.
  [[nodiscard]] float reach() const;
  void fit(std::span<const Index> polygons);

  DerivedMesh derived_;
  float erosion_;
  bool for_ways_;
  CostSquares squares_;
  float longest_border_ = 0;  // between two areas, of all that there have been
};

}  // namespace veld::navmesh
