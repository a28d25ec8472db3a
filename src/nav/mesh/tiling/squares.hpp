// The squares that tiles cover, and which of them a triangle lies over.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "nav/mesh/plan_view.hpp"
#include "veld/navmesh_tile.hpp"

namespace veld::navmesh {

using Corners = std::array<Vec3, 3>;

inline Box box_round(std::span<const Vec3> points) {
  Box box;
  for (const Vec3 point : points) box.add(point);
  return box;
}

/// Twice the size in plan, above 0 if the corners run anticlockwise.
inline float turn_of(const Corners& triangle, Up up) {
  return cross(plan_of(triangle[1] - triangle[0], up), plan_of(triangle[2] - triangle[0], up));
}

/// Where a triangle's plane is above a point, and how far inside it that is: the least share of a
/// corner, which is below 0 outside.
struct PointOnTriangle {
  float height = 0;
  float inside = -infinity;
};
[[nodiscard]] PointOnTriangle point_on(const Corners& triangle, Up up, Point2 point);

struct Square {
  std::int32_t column = 0;
  std::int32_t row = 0;

  friend bool operator==(Square, Square) = default;
  /// Row by row.
  friend std::strong_ordering operator<=>(Square a, Square b) {
    return a.row != b.row ? a.row <=> b.row : a.column <=> b.column;
  }
};

/// A triangle, or what is left of one that was clipped to a box.
struct Clipped {
  std::array<Vec3, 12> corners{};
  std::size_t count = 0;

  Clipped() = default;
  explicit Clipped(const Corners& triangle)
      : corners{triangle[0], triangle[1], triangle[2]}, count(3) {}

  /// The part from `low` to `high` along an axis.
  [[nodiscard]] Clipped between(float Vec3::*axis, float low, float high) const;
  /// The part on the right of a line in plan.
  [[nodiscard]] Clipped right_of(Point2 from, Point2 to, Up up) const;
  [[nodiscard]] Box box() const { return box_round({corners.data(), count}); }
  void add_triangles_to(std::vector<Corners>& triangles) const;
};

struct Squares {
  Up up = Up::y;
  float side = 0;

  /// Where a column or a row begins. Corners on a seam have exactly this coordinate.
  [[nodiscard]] float seam(std::int32_t index) const { return static_cast<float>(index) * side; }
  [[nodiscard]] Point2 low(Square square) const { return {seam(square.column), seam(square.row)}; }
  [[nodiscard]] Point2 high(Square square) const {
    return low({square.column + 1, square.row + 1});
  }
  /// The outermost, for what lies beyond them all.
  [[nodiscard]] std::int32_t index_at(float coordinate) const;
  [[nodiscard]] Square at(Vec3 point) const {
    return {index_at(point.x), index_at(plan_of(point, up).y)};
  }

  /// Replaces `found` by the squares that are within `margin` of a triangle along both axes.
  void under(const Corners& triangle, float margin, std::vector<Square>& found) const;
  [[nodiscard]] Clipped clip(const Corners& triangle, Square square, float margin) const;
  /// The square under the middle of a box.
  [[nodiscard]] Square home_of(const Box& box) const { return at((box.low + box.high) * 0.5F); }
  /// By how much the parts of a triangle overlap, so that no line of sight slips between them.
  [[nodiscard]] float overlap() const { return side / 1024; }
  /// Adds what belongs to a square of a triangle, which may be nothing.
  void add_to_shape(const Corners& triangle, Square square, std::vector<Corners>& shape) const;
};

}  // namespace veld::navmesh
