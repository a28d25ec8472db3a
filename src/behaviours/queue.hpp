#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/traffic.hpp"

namespace veld::behaviours {

struct Queue {
  float gap = 0;

  static constexpr BehaviourDescription description{"queue",
                                                    "Slows to stay behind whoever is in its way.",
                                                    Reads::bodies, Aim::other, Gives::constraint};
  static constexpr std::tuple settings{
      setting(&Queue::gap, number("gap", "1", "The seconds that it stays behind."))};

  template <class Real, int N>
  VELD_INLINE void constrain(const Agents<Real, N>& agents) const {
    const auto others = agents.nearest_bodies();
    const rule::Mover<Real, N> self = agents.mover();
    auto [ahead, pace] = split(agents.wanted());
    for (std::size_t slot = 0; slot < others.size(); ++slot) {
      pace = min(pace, rule::pace_behind(self, others.met(slot), ahead, max(gap, agents.dt())));
    }
    agents.constrain_to(ahead * pace, agents.active);
  }
};

}  // namespace veld::behaviours
