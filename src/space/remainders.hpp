// A move that is short for its distance from the origin is changed by rounding, or lost. What it
// fell short by is its remainder, which is added to the next.
#pragma once

#include "base/compensated.hpp"
#include "space/edges.hpp"

namespace veld {

template <class Real, int N>
VELD_INLINE Real largest_part(Vec<Real, N> v) {
  Real largest = abs(v[0]);
  for (int axis = 1; axis < N; ++axis) largest = max(largest, abs(v[axis]));
  return largest;
}

/// The least that each coordinate counts as. In a wrapped world 0 is beside the far edge.
inline Point least_coordinates(const Space& space) {
  return space.edges == Edges::wrap ? to_point(space.size) : Point{};
}

template <class Real, int N>
VELD_INLINE Condition<Real> is_short_move(Vec<Real, N> way, Vec<Real, N> position, float least) {
  return largest_part(way) < max(largest_part(position), Real(least)) * small_share;
}

/// The remainder after a move from `start` to `end`, whose velocity asked for `way`. A difference
/// that is more than rounding, as at a wall, is not made up for.
template <class Real, int N>
VELD_INLINE Vec<Real, N> remainder_after(Vec<Real, N> remainder, Vec<Real, N> way,
                                         Vec<Real, N> start, Vec<Real, N> end, const Space& space) {
  const Point least = least_coordinates(space);
  const auto is_short = is_short_move(way, end, largest_part(least));
  const Vec<Real, N> moved = offset_between(start, end, space);
  for (int axis = 0; axis < N; ++axis) {
    const Real lost = way[axis] + remainder[axis] - moved[axis];
    const auto is_rounding = abs(lost) <= max(abs(end[axis]), Real(least[axis])) * 0x1p-22F;
    const auto stopped = both(way[axis] == 0.0F, moved[axis] != 0.0F);
    remainder[axis] = select(both(both(is_short, is_rounding), !stopped), lost, Real(0.0F));
  }
  return remainder;
}

}  // namespace veld
