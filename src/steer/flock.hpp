// The rules of flocking. Each of the classic three fades to "carry on as you are" as its cause
// fades, so a flock in balance does not jitter.
#pragma once

#include <span>

#include "base/vec.hpp"
#include "veld/vec3.hpp"

namespace veld::rule {

/// Turns `velocity` into `speed` along `urge`: wholly if the urge's length is 1, less if less.
template <class Real, int N>
VELD_INLINE Vec<Real, N> follow_urge(Vec<Real, N> velocity, Vec<Real, N> urge, Real speed) {
  const auto [toward, strength] = split(urge);
  return lerp(velocity, toward * speed, min(strength, Real(1.0F)));
}

/// How crowded one neighbour on the agent's very spot makes it.
inline constexpr float same_spot = 1e12F;

/// The space that an agent wants round it.
class PersonalSpace {
 public:
  explicit PersonalSpace(float distance)
      : square_(max(distance * distance, 1e-20F)), least_square_(square_ / same_spot) {}

  /// How much a neighbour at `square` distance² crowds it: 0 at its edge, rising to `same_spot`.
  template <class Real>
  [[nodiscard]] VELD_INLINE Real crowding(Real square) const {
    return rough_quotient(square_, clamp(square, Real(least_square_), Real(square_))) - 1.0F;
  }

 private:
  float square_;
  float least_square_;
};

/// `pressure` is the sum of each neighbour's offset times its `crowding`.
template <class Real, int N>
VELD_INLINE Vec<Real, N> push_from(Vec<Real, N> pressure, float distance) {
  return pressure * (-1 / max(distance, tiny));
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> separate(Vec<Real, N> velocity, Vec<Real, N> push, Real speed) {
  return follow_urge(velocity, push, speed);
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> align(Vec<Real, N> velocity, Vec<Real, N> mean_velocity, Real speed) {
  return follow_urge(velocity, limit(mean_velocity, speed) * (1.0F / max(speed, Real(tiny))),
                     speed);
}

/// The urge is full once the centre is as far as `range`, the farthest that a neighbour can be.
template <class Real, int N>
VELD_INLINE Vec<Real, N> cohere(Vec<Real, N> velocity, Vec<Real, N> to_centre, Real speed,
                                float range) {
  return follow_urge(velocity, to_centre * (1 / max(range, tiny)), speed);
}

/// The zones of Couzin and others (2002). Each argument is a sum of unit vectors over a zone: the
/// ways to those too close, the headings of those near, and the ways to those farther off.
template <class Real, int N>
VELD_INLINE Vec<Real, N> school(Vec<Real, N> heading, Vec<Real, N> too_close, Vec<Real, N> courses,
                                Vec<Real, N> far_off, Real speed) {
  const Vec<Real, N> along =
      select(dot(courses, courses) > 0.0F, direction(courses + heading), zero<Real, N>());
  const auto [way, size] = split(select(dot(too_close, too_close) > 0.0F,
                                        zero<Real, N>() - too_close, along + direction(far_off)));
  return select(size > 0.0F, way, heading) * speed;
}

/// How a list of neighbours bears on one agent.
struct Crowding {
  Point push;
  float crowding;
};

/// From those within `distance` of a position.
inline Crowding crowding_of(std::span<const Motion> neighbours, Vec3 position, float distance) {
  const PersonalSpace room(distance);
  Point pressure{};
  float total = 0;
  for (const Motion& neighbour : neighbours) {
    const Point offset = to_point(neighbour.position - position);
    const float crowding = room.crowding(dot(offset, offset));
    pressure = pressure + offset * crowding;
    total += crowding;
  }
  return {push_from(pressure, distance), total};
}

}  // namespace veld::rule
