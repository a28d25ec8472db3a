#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/traffic.hpp"

namespace veld::behaviours {

struct AvoidCollisions {
  float horizon = 0;

  static constexpr BehaviourDescription description{
      "avoid-collisions",
      "Steps aside from those it would run into, with more say the sooner it would.", Reads::bodies,
      Aim::other, Gives::danger};
  static constexpr std::tuple settings{
      setting(&AvoidCollisions::horizon,
              number("horizon", "2", "The seconds ahead that it heeds a collision."))};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const auto others = agents.nearest_bodies();
    const rule::Mover<Real, N> self = agents.mover();
    Vec<Real, N> urge = zero<Real, N>();
    for (std::size_t slot = 0; slot < others.size(); ++slot) {
      const rule::Other<Real, N> other = others.met(slot);
      const auto bearing = rule::bearing_of(other, agents.index(), agents.level_axis());
      urge = urge + rule::sidestep(self, other, bearing, max(horizon, agents.dt()));
    }
    return rule::avoid_collisions(self, urge);
  }
};

}  // namespace veld::behaviours
