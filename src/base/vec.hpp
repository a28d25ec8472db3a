#pragma once

#include <array>
#include <type_traits>

#include "base/real.hpp"
#include "veld/vec3.hpp"

namespace veld {

/// A vector of N dimensions: one agent's if `Real` is a float, or one for each lane.
template <class Real, int N>
struct Vec {
  std::array<Real, N> parts;

  VELD_INLINE Real& operator[](int axis) { return parts[axis]; }
  VELD_INLINE const Real& operator[](int axis) const { return parts[axis]; }
};

using Point = Vec<float, 3>;

inline Point to_point(Vec3 v) { return {{v.x, v.y, v.z}}; }
inline Vec3 to_vec3(Point p) { return {p[0], p[1], p[2]}; }

/// A `Real` argument that a plain float may be passed for.
template <class Real>
using Scalar = std::type_identity_t<Real>;

/// The first N parts of one point, in every lane.
template <class Real, int N>
VELD_INLINE Vec<Real, N> broadcast(Point point) {
  Vec<Real, N> result{};
  for (int axis = 0; axis < N; ++axis) result[axis] = Real(point[axis]);
  return result;
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> zero() {
  return broadcast<Real, N>({});
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> operator+(Vec<Real, N> a, Vec<Real, N> b) {
  for (int axis = 0; axis < N; ++axis) a[axis] = a[axis] + b[axis];
  return a;
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> operator-(Vec<Real, N> a, Vec<Real, N> b) {
  for (int axis = 0; axis < N; ++axis) a[axis] = a[axis] - b[axis];
  return a;
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> operator*(Vec<Real, N> a, Scalar<Real> factor) {
  for (int axis = 0; axis < N; ++axis) a[axis] = a[axis] * factor;
  return a;
}

template <class Truth, class Real, int N>
VELD_INLINE Vec<Real, N> select(Truth condition, Vec<Real, N> yes, Vec<Real, N> no) {
  for (int axis = 0; axis < N; ++axis) yes[axis] = select(condition, yes[axis], no[axis]);
  return yes;
}

template <class Real, int N>
VELD_INLINE Real dot(Vec<Real, N> a, Vec<Real, N> b) {
  Real sum = a[0] * b[0];
  for (int axis = 1; axis < N; ++axis) sum = sum + a[axis] * b[axis];
  return sum;
}

template <class Real, int N>
VELD_INLINE Real length(Vec<Real, N> v) {
  return sqrt(dot(v, v));
}

/// Anything shorter has no direction. Its square is still an ordinary float.
inline constexpr float tiny = 1e-15F;

template <class Real, int N>
struct Split {
  Vec<Real, N> direction;
  Real length;
};

/// A vector's direction and length. Both are zero for a tiny one.
template <class Real, int N>
VELD_INLINE Split<Real, N> split(Vec<Real, N> v) {
  const Real size = length(v);
  const auto real = size > tiny;
  return {v * select(real, 1.0F / max(size, Real(tiny)), Real(0.0F)),
          select(real, size, Real(0.0F))};
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> direction(Vec<Real, N> v) {
  return split(v).direction;
}

/// `v`, shortened to `longest` if it is longer.
template <class Real, int N>
VELD_INLINE Vec<Real, N> limit(Vec<Real, N> v, Scalar<Real> longest) {
  const Real square = dot(v, v);
  const auto too_long = square > longest * longest;
  if (!any(too_long)) return v;
  return select(too_long, v * (longest / max(sqrt(square), Real(tiny))), v);
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> lerp(Vec<Real, N> from, Vec<Real, N> to, Scalar<Real> share) {
  return from + (to - from) * share;
}

/// The part of `v` that is at right angles to the unit vector `forward`.
template <class Real, int N>
VELD_INLINE Vec<Real, N> sideways(Vec<Real, N> v, Vec<Real, N> forward) {
  return v - forward * dot(v, forward);
}

/// The level part of `forward`, turned a quarter to the left. The axis `up` is y or z.
template <class Real, int N>
VELD_INLINE Vec<Real, N> turned_left(Vec<Real, N> forward, int up) {
  Vec<Real, N> left = zero<Real, N>();
  if (N == 3 && up == 1) {
    left[0] = forward[N - 1];
    left[N - 1] = 0.0F - forward[0];
  } else {
    left[0] = 0.0F - forward[1];
    left[1] = forward[0];
  }
  return left;
}

/// The level unit vector to the left of `forward`.
template <class Real, int N>
VELD_INLINE Vec<Real, N> left_of(Vec<Real, N> forward, int up = 2) {
  const auto [unit, size] = split(turned_left(forward, up));
  return select(size > 0.0F, unit, broadcast<Real, N>({{1, 0, 0}}));
}

/// The unit vector at right angles to `forward` on the side that `v` is on; the left if on neither.
template <class Real, int N>
VELD_INLINE Vec<Real, N> side_of(Vec<Real, N> v, Vec<Real, N> forward, int up = 2) {
  const auto [side, off_line] = split(sideways(v, forward));
  const auto on_line = off_line * off_line <= dot(v, v) * 1e-10F;
  return any(on_line) ? select(on_line, left_of(forward, up), side) : side;
}

template <class Real>
VELD_INLINE Vec<Real, 3> cross(Vec<Real, 3> a, Vec<Real, 3> b) {
  return {{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
}

/// `v` without its part along the axis `up`. A 2D vector has none along z.
template <class Real, int N>
VELD_INLINE Vec<Real, N> level(Vec<Real, N> v, int up) {
  for (int axis = 1; axis < N; ++axis) {
    if (axis == up) v[axis] = 0.0F;
  }
  return v;
}

/// The side to pass others on: the level right. One that goes steeply up or down has no such side,
/// and takes one that is opposite for the opposite way.
template <class Real, int N>
VELD_INLINE Vec<Real, N> passing_side(Vec<Real, N> forward, int up) {
  const Vec<Real, N> right = zero<Real, N>() - left_of(forward, up);
  if constexpr (N == 3) {
    const auto steep = abs(forward[up]) > 0.9F;
    if (any(steep))
      return select(steep, direction(cross(forward, broadcast<Real, 3>({{1, 0, 0}}))), right);
  }
  return right;
}

/// As `side_of`, but the `passing_side` if on neither.
template <class Real, int N>
VELD_INLINE Vec<Real, N> side_or_right(Vec<Real, N> v, Vec<Real, N> forward, int up) {
  const auto [side, off_line] = split(sideways(v, forward));
  const auto on_line = off_line * off_line <= dot(v, v) * 1e-8F;
  return any(on_line) ? select(on_line, passing_side(forward, up), side) : side;
}

/// The offset that is `local[0]` along the unit vector `heading`, `[1]` to its left and `[2]`
/// above.
template <class Real, int N>
VELD_INLINE Vec<Real, N> from_local(Vec<Real, N> local, Vec<Real, N> heading, int up) {
  const Vec<Real, N> left = left_of(heading, up);
  Vec<Real, N> offset = heading * local[0] + left * local[1];
  if constexpr (N == 3) offset = offset + cross(heading, left) * local[2];
  return offset;
}

inline Point unit_along(int axis) {
  Point unit{};
  unit[axis] = 1;
  return unit;
}

/// The direction of a velocity; along x for one at rest.
inline Point heading_of(Vec3 velocity) {
  const auto [onward, speed] = split(to_point(velocity));
  return speed > 0 ? onward : Point{{1, 0, 0}};
}

}  // namespace veld
