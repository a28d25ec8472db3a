#pragma once

#include "base/vec.hpp"
#include "space/edges.hpp"
#include "steer/pursuit.hpp"
#include "veld/mover.hpp"

namespace veld::rule {

/// An agent, as the rules that have to allow for its body see it.
template <class Real, int N>
struct Mover {
  Vec<Real, N> position;
  Vec<Real, N> velocity;
  Vec<Real, N> heading;
  Real speed;  // that it is to go at
  Real braking;
  Real reaction;  // the seconds that it lags behind what is asked; `dt` at least
  float radius;
  float dt;
  int up;  // the axis
};

/// Whole steps need up to an eighth more than the braking curve does.
inline constexpr float braking_share = 0.85F;

inline Mover<float, 3> mover_of(const steer::Mover& given) {
  const auto [heading, size] = split(to_point(given.heading));
  const float dt = max(given.dt, 1e-6F);
  return {to_point(given.position),
          to_point(given.velocity),
          size > 0 ? heading : heading_of(given.velocity),
          given.speed,
          max(given.force, 0) * braking_share,
          max(given.response, dt),
          given.radius,
          dt,
          axis_of(given.up)};
}

/// A body lags behind what is asked, but the point where it would come to rest does not. Steering
/// that point to a goal stops the body there, whatever its response.
template <class Real, int N>
VELD_INLINE Vec<Real, N> from_rest(const Mover<Real, N>& self, Vec<Real, N> to_goal,
                                   Vec<Real, N> goal_velocity) {
  // This near, it would only chase the rounding of its position, and turn on the spot.
  const Real there = length(self.position) * self.reaction * (0x1p-20F / self.dt);
  const Vec<Real, N> offset = to_goal - (self.velocity - goal_velocity) * (self.reaction - self.dt);
  return select(dot(to_goal, to_goal) <= there * there, zero<Real, N>(), offset);
}

/// The velocity, beside the goal's own, that closes on it and stops there.
template <class Real, int N>
VELD_INLINE Vec<Real, N> close_on(const Mover<Real, N>& self, Vec<Real, N> to_goal,
                                  Vec<Real, N> goal_velocity) {
  return arrive(from_rest(self, to_goal, goal_velocity), self.speed, self.braking, Real(self.dt));
}

/// Goes to a moving point, and then along with it.
template <class Real, int N>
VELD_INLINE Vec<Real, N> keep_station(const Mover<Real, N>& self, Vec<Real, N> to_goal,
                                      Vec<Real, N> goal_velocity) {
  return limit(goal_velocity + close_on(self, to_goal, goal_velocity), self.speed);
}

/// The velocity that a behaviour asks for, and what its weight is multiplied by.
template <class Real, int N>
struct Desired {
  Vec<Real, N> velocity;
  Real urgency;
};

}  // namespace veld::rule
