#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/pursuit.hpp"

namespace veld::behaviours {

struct HomeIn {
  float gain = 0;

  static constexpr BehaviourDescription description{
      "home-in", "Proportional navigation, for a target that turns.", Reads::nearest, Aim::reach};
  static constexpr std::tuple settings{setting(
      &HomeIn::gain,
      number("gain", "3", "How many times as fast as the line of sight it turns.", 0, 100))};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return rule::home_in(agents.to_target(), agents.target_velocity(), agents.velocity(),
                         agents.speed, agents.reaction_time() * gain);
  }
};

}  // namespace veld::behaviours
