// How a point body answers what its behaviours ask.
#pragma once

#include "base/angle.hpp"
#include "base/vec.hpp"

namespace veld::rule {

/// A weight below this counts for nothing, and one above the other counts as that. Both keep sums
/// finite.
inline constexpr float least_weight = 1e-9F;
inline constexpr float greatest_weight = 1e9F;

/// One step's change of velocity. `pull` is the weighted sum of (asked - current). The body takes
/// `gain` of it, but never goes past what was asked and never changes by more than `most`.
template <class Real, int N>
VELD_INLINE Vec<Real, N> respond(Vec<Real, N> pull, Real total_weight, float gain, float most) {
  return limit(pull * min(Real(gain), 1.0F / max(total_weight, Real(least_weight))), most);
}

/// The seconds in which a body would close the gap to one behaviour's velocity, at its first pace.
template <class Real>
VELD_INLINE Real reaction_time(Real weight, float gain, float dt) {
  constexpr float slowest = 1e-4F;
  return dt / clamp(weight * gain, Real(slowest), Real(1.0F));
}

/// The unit vector `wanted`, or as near to it as turning `heading` by `most` comes.
template <class Real, int N>
VELD_INLINE Vec<Real, N> turn_toward(Vec<Real, N> heading, Vec<Real, N> wanted, Angle most,
                                     int up) {
  const Vec<Real, N> side = side_of(wanted, heading, up);
  const Real ahead = dot(wanted, heading);
  // The sine of the angle past the limit; unlike a cosine, it is precise for small angles.
  const auto too_far =
      either(dot(wanted, side) * most.cos - ahead * most.sin > 0.0F, ahead < most.cos - 0.01F);
  return select(too_far, direction(heading * most.cos + side * most.sin), wanted);
}

/// A body that cannot stop would waste its force braking for what is behind it. This asks it to
/// turn.
template <class Real, int N>
VELD_INLINE Vec<Real, N> turn_back(Vec<Real, N> asked, Vec<Real, N> heading, int up) {
  const auto behind = dot(asked, heading) < 0.0F;
  return any(behind) ? select(behind, side_of(asked, heading, up) * length(asked), asked) : asked;
}

/// One that cannot slow down must be asked to turn, and level. Braking would only tip it up or
/// down.
template <class Real, int N>
VELD_INLINE Vec<Real, N> as_a_turn(Vec<Real, N> wanted, Vec<Real, N> heading, float min_speed,
                                   int up) {
  if (min_speed == 0) return wanted;
  const Vec<Real, N> onward = direction(level(heading, up));
  return wanted - level(wanted, up) + turn_back(level(wanted, up), onward, up);
}

/// A target inside the turning circle would be orbited for ever. This asks for no more speed than
/// makes the circle pass through it, on top of its own. If the body cannot go so slowly, it holds
/// on to gain room.
template <class Real, int N>
VELD_INLINE Vec<Real, N> within_turn(Vec<Real, N> asked, Vec<Real, N> heading, Real distance,
                                     Real target_speed, float turn_rate, float min_speed) {
  constexpr float margin = 0.7F;  // a body takes a while to slow down and to start its turn
  const auto [way, speed] = split(asked);
  const Real sine = select(dot(way, heading) > 0.0F, length(sideways(way, heading)), Real(1.0F));
  const Real fastest = target_speed + distance * (turn_rate * margin / 2) / max(sine, Real(1e-6F));
  return select(fastest >= min_speed, way * min(speed, fastest), heading * min_speed);
}

}  // namespace veld::rule
