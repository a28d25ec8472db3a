#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/flock.hpp"

namespace veld::behaviours {

struct Cohere {
  static constexpr BehaviourDescription description{
      "cohere", "Heads for the middle of its neighbours.", Reads::means};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return rule::cohere(agents.cruise(), agents.to_centre(), agents.speed, agents.sense().range);
  }
};

}  // namespace veld::behaviours
