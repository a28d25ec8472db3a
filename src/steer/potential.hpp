#pragma once

#include "base/vec.hpp"
#include "veld/chase.hpp"

namespace veld::rule {

/// Nearer than this, a potential acts as it does at this distance.
inline constexpr float potential_core = 0.01F;
inline constexpr float strongest_force = 1e6F;

template <class Real>
VELD_INLINE Real power(Real base, int exponent) {
  Real result = 1.0F;
  for (int i = 0; i < exponent; ++i) result = result * base;
  return result;
}

template <class Real>
struct Pull {
  Real force;      // toward the other; a push is negative
  Real stiffness;  // how fast its push grows with each unit nearer
};

template <class Real>
VELD_INLINE Pull<Real> lennard_jones(Real distance, const chase::Potential& law) {
  const Real nearness = 1.0F / max(distance, Real(potential_core));
  const Real push = law.repulsion * power(nearness, law.repulsion_power);
  const Real force = law.attraction * power(nearness, law.attraction_power) - push;
  return {clamp(force, Real(-strongest_force), Real(strongest_force)),
          min(push, Real(strongest_force)) * nearness * static_cast<float>(law.repulsion_power)};
}

/// A stiff force would carry an agent past its balance within one `stride`, and a swarm would
/// shake. This is the force where the stride ends, if the other moves as far.
template <class Real, int N>
VELD_INLINE Vec<Real, N> relaxed(Vec<Real, N> force, Real stiffness, Real stride) {
  return force * (1.0F / (1.0F + 2.0F * stride * stiffness));
}

/// A force of 1 asks for the full speed. As it asks for a velocity and not an acceleration, an
/// agent comes to rest where the forces cancel.
template <class Real, int N>
VELD_INLINE Vec<Real, N> follow_force(Vec<Real, N> force, Real speed) {
  return limit(force, 1.0F) * speed;
}

/// The push of a surface that is `gap` away: nothing at `distance`, and the inverse square within.
template <class Real>
VELD_INLINE Real shunning(Real gap, float distance) {
  const chase::Potential law{1, distance * distance, 0, 2};
  return max(0.0F - lennard_jones(gap, law).force, Real(0.0F));
}

/// Off the surface and along it in equal parts, since a push alone would stall one that comes head
/// on.
template <class Real, int N>
VELD_INLINE Vec<Real, N> go_round(Vec<Real, N> away, Vec<Real, N> heading, Real speed) {
  return direction(away + side_of(heading, away)) * speed;
}

}  // namespace veld::rule
