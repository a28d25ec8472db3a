// A `Shape`, cut into pieces.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "base/array.hpp"
#include "space/obstacles/piece.hpp"
#include "space/obstacles/piece_tree.hpp"
#include "veld/space.hpp"

namespace veld {

struct ConvexShape {
  Array<Piece> pieces{};
  Array<Point> corners{};  // of a polygon
  int across = 1;          // the level axis that is not x

  ConvexShape() = default;
  ConvexShape(const Shape& shape, const Space& space) { cut(shape, space); }
  /// Makes this the figure of another shape, in the memory that it has.
  void cut(const Shape& shape, const Space& space);
  [[nodiscard]] Bounds bounds() const;
};

/// A region, as those who are to stay in it meet it.
struct Fence {
  ConvexShape region;
  ConvexShape from_inside;  // a polygon's edges stop what is inside it, rather than what is outside

  Point middle{};

  explicit Fence(const ConvexShape& figure);

  /// In a wrapped world, what takes a point to its image that is nearest the region; else zero.
  template <class Real, int N>
  [[nodiscard]] VELD_INLINE Vec<Real, N> to_nearest_image(Vec<Real, N> point,
                                                          const Space& space) const {
    Vec<Real, N> shift = zero<Real, N>();
    for (int axis = 0; axis < N && space.edges == Edges::wrap; ++axis) {
      const float size = to_point(space.size)[axis];
      shift[axis] = floor((middle[axis] - point[axis]) / size + 0.5F) * size;
    }
    return shift;
  }
};

/// Either may be null.
[[nodiscard]] bool is_same_region(const Fence* a, const Fence* b);

/// The pieces of all the shapes.
[[nodiscard]] Array<Piece> pieces_of(std::span<const Shape> shapes, const Space& space);

/// The end of a sentence on what is wrong with a shape; empty if nothing is.
[[nodiscard]] std::string why_invalid(const Shape& shape, const Space& space);

/// Whether a ray from the point along x crosses an odd number of a polygon's edges.
template <class Real, int N>
VELD_INLINE Condition<Real> is_within(Vec<Real, N> point, const ConvexShape& figure) {
  const Real x = point[0];
  const Real y = figure.across == 1 ? point[1] : point[N - 1];
  Real side = 1.0F;
  for (std::size_t i = 0; i < figure.corners.size(); ++i) {
    const Point from = figure.corners[i];
    const Point to = figure.corners[(i + 1) % figure.corners.size()];
    const float start = from[figure.across];
    const float end = to[figure.across];
    const auto level_with = both(y >= min(start, end), y < max(start, end));
    const Real turn = (y - start) * (to[0] - from[0]) - (x - from[0]) * (end - start);
    side = select(both(level_with, turn * (end > start ? 1.0F : -1.0F) > 0.0F), 0.0F - side, side);
  }
  return side < 0.0F;
}

/// The way out from a figure's surface and the distance to it, which is negative inside.
template <class Real, int N>
VELD_INLINE Split<Real, N> clearance(Vec<Real, N> point, const ConvexShape& figure) {
  Split<Real, N> nearest{zero<Real, N>(), infinity};
  for (const Piece& piece : figure.pieces) {
    const auto [outward, distance] = from_core(piece, point - broadcast<Real, N>(piece.centre));
    nearest.direction = select(distance < nearest.length, outward, nearest.direction);
    nearest.length = min(distance, nearest.length);
  }
  const Real sign =
      select(both(is_within(point, figure), nearest.length > 0.0F), Real(-1.0F), Real(1.0F));
  return {nearest.direction * sign, nearest.length * sign - figure.pieces[0].radius};
}

}  // namespace veld
