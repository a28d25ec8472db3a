#pragma once

#include <array>

#include "nav/mesh/radix_tree.hpp"
#include "nav/volume/airspace/solid.hpp"
#include "space/obstacles/piece_tree.hpp"

namespace veld::navmesh {
class LevelShape;
}

namespace veld::nav {

/// The level's triangles and the pieces of the still obstacles. No answer depends on the order in
/// which they came.
class Solids {
 public:
  enum class Kinds { all, triangles };

  Solids(const navmesh::LevelShape* shape, int up) : shape_(shape), up_(up) {}

  void add(const Piece& piece);
  /// One that was added.
  void remove(const Piece& piece);
  [[nodiscard]] bool empty() const { return shape_ == nullptr && pieces_.size() == vacant_.size(); }
  /// Widens a box to hold them all, but for the height of those that have no top.
  void widen(Bounds& box) const;

  /// Whether a ball touches none on its way.
  [[nodiscard]] bool is_clear(Point from, Point to, float radius) const;
  /// Where it first touches one of the triangles.
  [[nodiscard]] Hit<float, 3> sweep_triangles(Point from, Point way, float radius) const;
  /// The move that takes a ball out of the one that it is deepest in. Zero if it is in none.
  [[nodiscard]] Point way_out(Point centre, float radius, Kinds kinds) const;
  /// Lists those that meet a cube. False if there are more than `most`.
  bool gather(const Cube& cube, std::size_t most, Array<Solid>& found) const;

 private:
  template <class Meets, class Visit>
  bool any(Kinds kinds, const Meets& meets, const Visit& visit) const;

  const navmesh::LevelShape* shape_;  // null if there is none
  int up_;
  Array<Piece> pieces_;
  Array<std::uint32_t> vacant_;              // among those
  std::array<navmesh::RadixTree, 2> trees_;  // of those that have a top, and of the rest
};

}  // namespace veld::nav
