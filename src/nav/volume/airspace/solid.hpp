// One convex thing that a flyer has to keep off: a triangle of the level, or a piece of an
// obstacle.
#pragma once

#include <array>
#include <span>

#include "space/obstacles/piece.hpp"

namespace veld::nav {

struct Cube {
  Point centre{};
  float half = 0;

  [[nodiscard]] Point low() const { return centre - Point{{half, half, half}}; }
  [[nodiscard]] Point high() const { return centre + Point{{half, half, half}}; }
};

struct Solid {
  const Piece* piece = nullptr;  // null for a triangle
  std::array<Point, 3> corners{};

  /// Of a triangle. Zero if it has no area.
  [[nodiscard]] Point normal() const {
    return direction(cross(corners[1] - corners[0], corners[2] - corners[0]));
  }
  /// The way out from its surface and the distance to that, which is negative inside.
  [[nodiscard]] Split<float, 3> gap_to(Point point) const;
  /// Where a ball first touches it. One that touches it already may leave.
  [[nodiscard]] Hit<float, 3> sweep(Point from, Point way, float radius) const;
  /// For one whose bounds meet the cube. True is always a safe answer.
  [[nodiscard]] bool meets(const Cube& cube) const;
};

/// Whether the solids that meet a cube leave no passage in it for a ball of `radius` that the
/// cube's corners would miss. That is so if they have a point in common, or are one sheet with no
/// hole. Their order does not matter.
[[nodiscard]] bool hide_no_passage(std::span<const Solid> solids, const Cube& cube, float radius);

/// Whether a line meets the box from `low` to `high`.
class SlabTest {
 public:
  SlabTest(Point from, Point way) : from_(from) {
    for (int axis = 0; axis < 3; ++axis)
      scale_[axis] = 1 / (abs(way[axis]) > 1e-20F ? way[axis] : 1e-20F);
  }

  bool operator()(Point low, Point high) const {
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const float first = (low[axis] - from_[axis]) * scale_[axis];
      const float second = (high[axis] - from_[axis]) * scale_[axis];
      enters = max(enters, min(first, second));
      leaves = min(leaves, max(first, second));
    }
    return enters <= leaves;
  }

 private:
  Point from_;
  Point scale_{};
};

}  // namespace veld::nav
