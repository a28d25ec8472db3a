// The velocity nearest to a wanted one among those that some half-spaces allow.
#pragma once

#include <cstddef>

#include "base/vec.hpp"

namespace veld::rule {

/// Allows the velocities whose part along the unit `normal` is at least `least`.
template <class Real, int N>
struct HalfSpace {
  Vec<Real, N> normal;
  Real least;

  [[nodiscard]] VELD_INLINE Real breach(Vec<Real, N> velocity) const {
    return least - dot(normal, velocity);
  }
};

/// One that allows everything where `condition` does not hold.
template <class Real, int N>
VELD_INLINE HalfSpace<Real, N> only_where(Condition<Real> condition, HalfSpace<Real, N> space) {
  return {select(condition, space.normal, zero<Real, N>()),
          select(condition, space.least, Real(-1e30F))};
}

template <class Real, int N>
struct Attempt {
  Vec<Real, N> velocity;
  Condition<Real> allowed;
};

/// On the line along `along` whose slowest velocity is `middle`.
template <class Real, int N>
VELD_INLINE Attempt<Real, N> nearest_on_line(const HalfSpace<Real, N>* spaces, std::size_t count,
                                             Vec<Real, N> middle, Vec<Real, N> along,
                                             Vec<Real, N> wanted, Real top_speed) {
  constexpr float parallel = 1e-6F;
  const Real room = top_speed * top_speed - dot(middle, middle);
  Real high = sqrt(max(room, Real(0.0F)));
  Real low = 0.0F - high;
  for (std::size_t i = 0; i < count; ++i) {
    const Real slope = dot(spaces[i].normal, along);
    const auto rises = slope >= 0.0F;
    const Real bound = (spaces[i].breach(middle) - top_speed * 1e-5F) /
                       select(rises, slope + parallel, slope - parallel);
    low = select(both(rises, bound > low), bound, low);
    high = select(both(!rises, bound < high), bound, high);
  }
  return {middle + along * clamp(dot(wanted, along), low, high), both(room >= 0.0F, low <= high)};
}

/// On the face of the half-space `last`, and within those before it.
template <class Real, int N>
VELD_INLINE Attempt<Real, N> nearest_on_face(const HalfSpace<Real, N>* spaces, std::size_t last,
                                             Vec<Real, N> wanted, Real top_speed,
                                             Condition<Real> needed, int level) {
  const HalfSpace<Real, N>& face = spaces[last];
  const Vec<Real, N> middle = face.normal * face.least;
  if constexpr (N == 2) {
    return nearest_on_line(spaces, last, middle, turned_left(face.normal, 2), wanted, top_speed);
  } else {
    if (level != 0)
      return nearest_on_line(spaces, last, middle, turned_left(face.normal, level), wanted,
                             top_speed);
    const Real room = top_speed * top_speed - face.least * face.least;
    Attempt<Real, N> best{
        middle + limit(sideways(wanted, face.normal), sqrt(max(room, Real(0.0F)))), room >= 0.0F};
    for (std::size_t i = 0; i < last; ++i) {
      const auto breaks =
          both(both(needed, best.allowed), spaces[i].breach(best.velocity) > top_speed * 1e-5F);
      if (!any(breaks)) continue;
      const auto [across, sine] = split(sideways(spaces[i].normal, face.normal));
      const Vec<Real, N> on_both =
          middle + across * (spaces[i].breach(middle) / max(sine, Real(1e-6F)));
      const Attempt<Real, N> next =
          nearest_on_line(spaces, i, on_both, cross(face.normal, across), wanted, top_speed);
      best.velocity = select(breaks, next.velocity, best.velocity);
      best.allowed = both(best.allowed, either(!breaks, both(next.allowed, sine > 1e-5F)));
    }
    return best;
  }
}

/// The first half-spaces count most. One that leaves no velocity beside those before it is eased,
/// in place, until it allows the best so far. If `level` is not 0, nothing has a part along that
/// axis.
template <class Real, int N>
VELD_INLINE Vec<Real, N> nearest_allowed(HalfSpace<Real, N>* spaces, std::size_t count,
                                         Vec<Real, N> wanted, Real top_speed, int level = 0) {
  Vec<Real, N> best = limit(wanted, top_speed);
  for (std::size_t i = 0; i < count; ++i) {
    const auto breaks = spaces[i].breach(best) > 0.0F;
    if (!any(breaks)) continue;
    const Attempt<Real, N> next = nearest_on_face(spaces, i, wanted, top_speed, breaks, level);
    best = select(both(breaks, next.allowed), next.velocity, best);
    spaces[i].least =
        select(both(breaks, !next.allowed), dot(spaces[i].normal, best), spaces[i].least);
  }
  return best;
}

}  // namespace veld::rule
