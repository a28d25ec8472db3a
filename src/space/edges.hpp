#pragma once

#include "base/vec.hpp"
#include "veld/space.hpp"

namespace veld {

/// An open world ends here all the same, so that squared distances stay finite.
inline constexpr float farthest = 1e9F;

constexpr int axis_of(Up up) { return up == Up::y ? 1 : 2; }

/// The axis that points up. In 2D that is z, which no vector has.
inline int up_axis(const Space& space) { return space.dimensions == 3 ? axis_of(space.up) : 2; }

/// The shortest of the offsets that lead to one point of a wrapped world. `axes` has a bit for each
/// along which it may be another.
template <class Real, int N>
VELD_INLINE Vec<Real, N> shortest_wrap(Vec<Real, N> offset, Point size, unsigned axes = 7) {
  for (int axis = 0; axis < N; ++axis) {
    if ((axes >> axis & 1U) == 0) continue;
    const Real part = offset[axis];
    const float half = size[axis] / 2;
    offset[axis] =
        select(part > half, part - size[axis], select(part < -half, part + size[axis], part));
  }
  return offset;
}

/// From one point inside the space to another, by the shortest way.
template <class Real, int N>
VELD_INLINE Vec<Real, N> offset_between(Vec<Real, N> from, Vec<Real, N> to, const Space& space) {
  return space.edges == Edges::wrap ? shortest_wrap(to - from, to_point(space.size)) : to - from;
}

/// The point wrapped into the space, or stopped at its edge.
template <class Real, int N>
VELD_INLINE Vec<Real, N> keep_inside(Vec<Real, N> point, const Space& space) {
  for (int axis = 0; axis < N; ++axis) {
    const Real size = to_point(space.size)[axis];
    Real& part = point[axis];
    if (space.edges == Edges::open) {
      part = clamp(part, Real(-farthest), Real(farthest));
    } else if (space.edges == Edges::wall || axis >= space.dimensions) {
      part = clamp(part, Real(0.0F), size);
    } else if (const auto outside = either(part < 0.0F, part >= size); any(outside)) {
      const Real wrapped = part - floor(part / size) * size;  // rounding can leave it just outside
      part =
          select(outside, select(both(wrapped >= 0.0F, wrapped < size), wrapped, Real(0.0F)), part);
    }
  }
  return point;
}

/// The point wrapped into the space, if that wraps.
inline Point keep_wrapped(Point point, const Space& space) {
  return space.edges == Edges::wrap ? keep_inside(point, space) : point;
}

/// The point that stands for `point` in a wrapped world and is nearest to `beside`. Either may be
/// beyond the edge.
inline Point nearest_image(Point point, Point beside, const Space& space) {
  for (int axis = 0; axis < space.dimensions && space.edges == Edges::wrap; ++axis) {
    const float size = to_point(space.size)[axis];
    point[axis] += floor((beside[axis] - point[axis]) / size + 0.5F) * size;
  }
  return point;
}

/// Stops the parts of a velocity whose way from `unchecked` a wall cut short, or turns them back.
template <class Real, int N>
VELD_INLINE Vec<Real, N> after_walls(Vec<Real, N> velocity, Vec<Real, N> unchecked,
                                     Vec<Real, N> position, bool bounces) {
  for (int axis = 0; axis < N; ++axis) {
    velocity[axis] = select(unchecked[axis] != position[axis],
                            bounces ? 0.0F - velocity[axis] : Real(0.0F), velocity[axis]);
  }
  return velocity;
}

}  // namespace veld
