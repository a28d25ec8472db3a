// A body that can only thrust forward and turn. Its spin is the velocity of its heading's tip,
// which serves in 2D and 3D alike.
#pragma once

#include "base/vec.hpp"
#include "steer/pursuit.hpp"
#include "veld/ship.hpp"

namespace veld::rule {

template <class Real, int N>
struct ShipState {
  Vec<Real, N> velocity;
  Vec<Real, N> heading;
  Vec<Real, N> spin;
};

/// Shares of the full thrusts.
template <class Real, int N>
struct Thrust {
  Real forward;
  Vec<Real, N> side;  // the way that the nose is pushed
};

/// Full side thrust toward the side that `way` is on, once it is past the tolerance or astern.
template <class Real, int N>
VELD_INLINE Vec<Real, N> steer_by_sign(const ShipState<Real, N>& ship, Vec<Real, N> way,
                                       float tolerance) {
  const auto off_course =
      either(length(sideways(way, ship.heading)) > tolerance, dot(way, ship.heading) < 0.0F);
  return select(off_course, side_of(way, ship.heading), zero<Real, N>());
}

/// Arrives at the heading as a point arrives at a goal, so that the spin ends with the turn.
template <class Real, int N>
VELD_INLINE Vec<Real, N> steer_damped(const ShipState<Real, N>& ship, Vec<Real, N> way,
                                      const chase::ShipDesign& design, float dt) {
  const float nimbleness = design.side_thrust / design.inertia;
  const Real turn = select(dot(way, way) > 0.0F, length(way - ship.heading), Real(0.0F));
  const Vec<Real, N> spin = arrive(side_of(way, ship.heading) * turn, Real(design.top_spin),
                                   Real(nimbleness * 0.8F), Real(dt));
  const Vec<Real, N> torque = (spin - ship.spin) * (design.inertia / dt) + spin * design.spin_drag;
  return limit(torque * (1 / max(design.side_thrust, 1e-6F)), 1.0F);
}

/// A ship whose drag would take longer than this to slow it turns round and burns instead.
inline constexpr float longest_glide = 3;

/// Which thrusters to fire so as to reach the `asked` velocity.
template <class Real, int N>
VELD_INLINE Thrust<Real, N> fire(const ShipState<Real, N>& ship, Vec<Real, N> asked,
                                 const chase::ShipDesign& design, float dt) {
  const auto [course, speed] = split(asked);
  // A damped ship also leans against its drift, as a ferry does against a current.
  const Vec<Real, N> drift = select(speed > 0.0F, sideways(ship.velocity, course), zero<Real, N>());
  Vec<Real, N> way = design.damped ? direction(asked - drift) : course;

  constexpr float seconds_to_speed = 0.25F;
  const Real lacking = speed - dot(ship.velocity, course);
  Real needed = design.drag * speed + lacking * (design.mass / max(seconds_to_speed, dt));
  if (design.drag * longest_glide < design.mass) {
    const auto [back, excess] = split(asked - ship.velocity);
    const auto too_fast = length(ship.velocity) > speed * 1.25F + 1e-3F;
    way = select(too_fast, back, way);
    needed = select(too_fast, excess * (design.mass / max(1, dt)), needed);
  }
  const Real throttle = clamp(needed / max(design.thrust, tiny), Real(0.0F), Real(1.0F));
  return {throttle * max(dot(way, ship.heading), Real(0.0F)),
          design.damped ? steer_damped(ship, way, design, dt)
                        : steer_by_sign(ship, way, design.tolerance)};
}

/// One step of `dt`. Drag is taken implicitly, so that any amount of it is stable.
template <class Real, int N>
VELD_INLINE ShipState<Real, N> fly(ShipState<Real, N> ship, const Thrust<Real, N>& burn,
                                   const chase::ShipDesign& design, float dt) {
  const float turning = dt / (design.inertia + design.spin_drag * dt);
  const Vec<Real, N> spin =
      limit(ship.spin + (burn.side * design.side_thrust - ship.spin * design.spin_drag) * turning,
            min(design.top_spin, 1 / dt));
  ship.heading = direction(ship.heading + spin * dt);
  ship.spin = direction(sideways(spin, ship.heading)) * length(spin);

  const Vec<Real, N> force =
      ship.heading * (burn.forward * design.thrust) - ship.velocity * design.drag;
  ship.velocity =
      limit(ship.velocity + force * (dt / (design.mass + design.drag * dt)), design.top_speed);
  return ship;
}

}  // namespace veld::rule
