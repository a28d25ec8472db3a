#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "nav/mesh/graph.hpp"

namespace veld::navmesh {

/// The solid shape of a level that has a navmesh: its triangles, and walls round the areas that are
/// closed.
class LevelShape {
 public:
  LevelShape(std::shared_ptr<const MeshData> data, std::shared_ptr<const NavMesh> mesh);

  /// Whether it has the level's own triangles. If not, the mesh is its floor, with a wall behind
  /// each edge.
  [[nodiscard]] bool is_known() const { return !data_->shape.empty(); }
  /// The answer is the same from either end.
  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const;
  /// Whether one triangle hides all of a box. False is always a safe answer, to this and the next.
  [[nodiscard]] bool hides_all(Vec3 eye, const Box& box) const;
  [[nodiscard]] bool is_empty(const Box& box) const;

  /// Whether a point of the ground has the backs of walls all round it, as the floor inside a block
  /// has.
  [[nodiscard]] bool encloses(Vec3 ground) const;
  /// Whether no wall is between two points of the ground, at the height of a knee. Closed areas do
  /// not count.
  [[nodiscard]] bool joins(Vec3 ground, Vec3 other) const;

  [[nodiscard]] Box bounds() const { return tree_.empty() ? Box{} : tree_[0].box; }
  /// Calls `visit` with each triangle whose box it `meets`, until that returns true.
  template <class Meets, class Visit>
  bool any_triangle(const Meets& meets, const Visit& visit) const {
    return any_leaf(tree_, meets, [&](const BvhNode& leaf) {
      return is_there(leaf.item, true) && visit(triangle(leaf.item));
    });
  }

 private:
  using Triangle = std::array<Vec3, 3>;

  void add_wall(Index polygon, const Edge& edge, float offset, Index area);
  void add_floors();
  [[nodiscard]] const Triangle& triangle(Index number) const;
  [[nodiscard]] bool is_there(Index number, bool with_areas) const;
  /// Calls `visit(triangle's number, hit)` for those that a line meets, until that returns true.
  template <class Visit>
  bool any_hit(Vec3 from, Vec3 to, bool with_areas, const Visit& visit) const;
  [[nodiscard]] Vec3 knee_above(Vec3 ground) const;

  std::shared_ptr<const MeshData> data_;
  std::shared_ptr<const NavMesh> mesh_;
  std::vector<Triangle> made_;  // numbered after the level's own
  std::vector<Index> areas_;    // of each of those: it is there while that is closed, or always
  BoxTree tree_;
};

}  // namespace veld::navmesh
