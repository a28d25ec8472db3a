#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/evade.hpp"

namespace veld::behaviours {

template <class Real, int N>
VELD_INLINE Vec<Real, N> run_from(const Agents<Real, N>& agents, Vec<Real, N> to_threat) {
  const Vec<Real, N> away = rule::flee(to_threat, agents.heading(), Real(1.0F));
  return rule::way_out(away, to_threat, agents.target_velocity(), agents.heading(), agents.walls(),
                       agents.up()) *
         agents.speed;
}

struct Flee {
  static constexpr BehaviourDescription description{
      "flee", "Heads straight away from the target, and along a wall.", Reads::nearest, Aim::leave,
      Gives::danger};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return run_from(agents, agents.to_target());
  }
};

}  // namespace veld::behaviours
