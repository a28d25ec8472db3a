// The places that a spot tries. They are fixed in the world, so that agents can share them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sim/level/surroundings.hpp"

namespace veld {

using LatticeCell = std::array<std::int32_t, 3>;

/// Both ends are in it.
struct LatticeBox {
  LatticeCell low{};
  LatticeCell high{};
};

/// A cell has at most one place, at its middle or as near to that as the body fits. Walkers have
/// one layer of cells, or on a navmesh one for each floor that there is headroom for.
class PlaceLattice {
 public:
  PlaceLattice(const Surroundings& around, const CompiledBody& body, float spacing);

  /// Nothing if no place can be within the radius.
  [[nodiscard]] std::optional<LatticeBox> cells_within(Point centre, float radius) const;
  /// Holds their places, which in a wrapped world may be at the other side.
  [[nodiscard]] Bounds bounds_of(const LatticeBox& cells) const;
  /// The same for what `place_at` gives.
  [[nodiscard]] Bounds bounds_round(Point point) const;
  [[nodiscard]] std::optional<Point> place_in(LatticeCell cell) const;
  /// Where the body stands at a point or close by. Nothing if it has no room.
  [[nodiscard]] std::optional<Point> place_at(Point point) const;

 private:
  [[nodiscard]] std::optional<Point> on_level(Point point) const;
  [[nodiscard]] bool is_near(Point place, Point point) const;

  const Surroundings& around_;
  const CompiledBody& body_;
  const Space& space_;
  int up_;
  bool on_mesh_;
  Point sides_{};  // of a cell; 0 along an axis that has no cells
  float slack_;    // how far a place may be from the middle of its cell
};

}  // namespace veld
