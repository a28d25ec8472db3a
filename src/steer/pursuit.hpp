// Going to a target, or from it. A rule gives the velocity to ask for, and its `to_` arguments are
// offsets from the agent.
#pragma once

#include "base/vec.hpp"

namespace veld::rule {

template <class Real, int N>
VELD_INLINE Vec<Real, N> seek(Vec<Real, N> to_goal, Real speed) {
  return direction(to_goal) * speed;
}

/// From a threat on the very same spot, it runs straight ahead.
template <class Real, int N>
VELD_INLINE Vec<Real, N> flee(Vec<Real, N> to_threat, Vec<Real, N> heading, Real speed) {
  const auto [toward, distance] = split(to_threat);
  return select(distance > 0.0F, zero<Real, N>() - toward, heading) * speed;
}

/// The velocity that reaches the goal soonest and can still stop there, moving in steps of `dt`.
template <class Real, int N>
VELD_INLINE Vec<Real, N> arrive(Vec<Real, N> to_goal, Real speed, Real braking, Real dt) {
  const auto [toward, distance] = split(to_goal);
  // Solves distance = v² / (2 braking) + v dt / 2, in the form that loses no digits.
  const Real half_step = braking * dt * 0.5F;
  const Real reach = 2.0F * braking * distance;
  const Real curve = reach / max(sqrt(half_step * half_step + reach) + half_step, Real(tiny));
  return toward * min(min(speed, curve), distance / max(dt, Real(tiny)));
}

/// Each coordinate brakes onto the target's and then keeps pace with it. A plain "full speed
/// toward" would overshoot in every step, and jitter.
template <class Real, int N>
VELD_INLINE Vec<Real, N> basic_chase(Vec<Real, N> to_target, Vec<Real, N> target_velocity,
                                     Real speed, Real braking, Real dt) {
  Vec<Real, N> asked = target_velocity;
  for (int axis = 0; axis < N; ++axis) {
    const Real closing = arrive(Vec<Real, 1>{{to_target[axis]}}, 2.0F * speed, braking, dt)[0];
    asked[axis] = clamp(asked[axis] + closing, 0.0F - speed, speed);
  }
  return limit(asked, speed);
}

/// The offset with each part made -1, 0 or 1. Fleeing from that is the basic evasion.
template <class Real, int N>
VELD_INLINE Vec<Real, N> signs_of(Vec<Real, N> offset) {
  for (int axis = 0; axis < N; ++axis) {
    offset[axis] = select(offset[axis] > 0.0F, Real(1.0F),
                          select(offset[axis] < 0.0F, Real(-1.0F), Real(0.0F)));
  }
  return offset;
}

/// Where the target will be at the earliest time the two could meet. Looking no further keeps the
/// prediction from passing through the agent and turning it the wrong way.
template <class Real, int N>
VELD_INLINE Vec<Real, N> predict(Vec<Real, N> to_target, Vec<Real, N> target_velocity, Real speed,
                                 Real lookahead) {
  const Real soonest = length(to_target) / max(speed + length(target_velocity), Real(tiny));
  return to_target + target_velocity * min(soonest, lookahead);
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> pursue(Vec<Real, N> to_target, Vec<Real, N> target_velocity, Real speed,
                                Real lookahead) {
  return seek(predict(to_target, target_velocity, speed, lookahead), speed);
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> evade(Vec<Real, N> to_threat, Vec<Real, N> threat_velocity,
                               Vec<Real, N> heading, Real speed, Real lookahead) {
  return flee(predict(to_threat, threat_velocity, speed, lookahead), heading, speed);
}

template <class Real, int N>
struct Course {
  Vec<Real, N> velocity;
  Real closing_speed;  // the target cannot be caught unless this is above 0
};

/// The course on which the target's bearing stays the same: match its speed across the line of
/// sight, and spend the rest of `speed` along it.
template <class Real, int N>
VELD_INLINE Course<Real, N> collision_course(Vec<Real, N> to_target, Vec<Real, N> target_velocity,
                                             Real speed) {
  const Vec<Real, N> toward = direction(to_target);
  const Vec<Real, N> across = sideways(target_velocity, toward);
  const Real spare = speed * speed - dot(across, across);
  const Real along = sqrt(max(spare, Real(0.0F)));
  const Real closing = along - dot(target_velocity, toward);
  return {across + toward * along, select(spare >= 0.0F, closing, Real(0.0F))};
}

template <class Real, int N>
VELD_INLINE Vec<Real, N> intercept(Vec<Real, N> to_target, Vec<Real, N> target_velocity, Real speed,
                                   Real lookahead) {
  const Course<Real, N> course = collision_course(to_target, target_velocity, speed);
  return select(course.closing_speed > 0.0F, course.velocity,
                pursue(to_target, target_velocity, speed, lookahead));
}

/// Aims where the target will be after the distance over the relative speed. Two that keep pace
/// would never close, so the time is capped.
template <class Real, int N>
VELD_INLINE Vec<Real, N> intercept_by_closing_time(Vec<Real, N> to_target,
                                                   Vec<Real, N> target_velocity,
                                                   Vec<Real, N> velocity, Real speed) {
  const Real slowest = max(max(speed, length(target_velocity)) * 0.25F, Real(tiny));
  const Real time = length(to_target) / max(length(target_velocity - velocity), slowest);
  return seek(to_target + target_velocity * time, speed);
}

/// Proportional navigation: the heading turns by `lead` seconds of the line of sight's own turning.
/// That mends a large error too slowly, so it takes over only near the collision course.
template <class Real, int N>
VELD_INLINE Vec<Real, N> home_in(Vec<Real, N> to_target, Vec<Real, N> target_velocity,
                                 Vec<Real, N> velocity, Real speed, Real lead) {
  constexpr float locked_on = 0.95F;  // the cosine of 18 degrees
  const Vec<Real, N> heading = direction(velocity);
  const Vec<Real, N> course = intercept(to_target, target_velocity, speed, Real(2.0F));
  const auto [toward, distance] = split(to_target);
  const Vec<Real, N> swing =
      sideways(target_velocity - velocity, toward) * (1.0F / max(distance, Real(1e-6F)));
  const Vec<Real, N> turn =
      direction(sideways(swing, heading)) * min(min(length(swing), Real(1e6F)) * lead, Real(2.0F));
  return select(dot(course, heading) > speed * locked_on, direction(heading + turn) * speed,
                course);
}

/// Pack mates push each other from this many times the ring's radius, which is past its far side.
inline constexpr float pack_reach = 2.5F;

/// From the hunter to the nearest point of the ring round its prey.
template <class Real, int N>
VELD_INLINE Vec<Real, N> to_ring(Vec<Real, N> to_prey, Vec<Real, N> heading, float radius) {
  const auto [toward, distance] = split(to_prey);
  return select(distance > 0.0F, toward, zero<Real, N>() - heading) * (distance - radius);
}

/// Keeps pace with the prey, takes `closing` to the ring, and slides round it as the pack pushes.
template <class Real, int N>
VELD_INLINE Vec<Real, N> surround(Vec<Real, N> to_prey, Vec<Real, N> prey_velocity,
                                  Vec<Real, N> closing, Vec<Real, N> push, Real speed) {
  const Vec<Real, N> toward = direction(to_prey);
  const Vec<Real, N> round = sideways(push, toward);
  // In single file nothing pushes sideways, so one with a mate behind it steps aside.
  const Real from_behind = dot(push, toward);
  const auto in_file = length(round) < from_behind * 0.01F;
  const Vec<Real, N> slide = select(in_file, left_of(toward) * from_behind, round);
  return limit(prey_velocity + closing + limit(slide * 0.5F, 1.0F) * speed, speed);
}

}  // namespace veld::rule
