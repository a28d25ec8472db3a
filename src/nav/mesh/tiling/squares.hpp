// The squares that tiles cover, and which of them a triangle lies over.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "nav/mesh/plan_view.hpp"
#include "veld/navmesh_tile.hpp"

namespace veld::navmesh {

using Corners = std::array<Vec3, 3>;

struct Square {
  std::int32_t column = 0;
  std::int32_t row = 0;

  friend bool operator==(Square, Square) = default;
  /// Row by row.
  friend std::strong_ordering operator<=>(Square a, Square b) {
    return a.row != b.row ? a.row <=> b.row : a.column <=> b.column;
  }
};

/// A triangle, or what is left of one that was clipped to a rectangle.
struct Clipped {
  std::array<Vec3, 8> corners{};
  std::size_t count = 0;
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
  /// Adds the triangle to a tile's shape: whole if it is small, and else the part over the square.
  void add_to_shape(const Corners& triangle, Square square, std::vector<Corners>& shape) const;
};

}  // namespace veld::navmesh
