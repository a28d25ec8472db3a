#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/flock.hpp"

namespace veld::behaviours {

struct Align {
  static constexpr BehaviourDescription description{.name = "align",
                                                    .help = "Heads the way its neighbours do.",
                                                    .reads = Reads::means,
                                                    .roams = true};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return rule::align(agents.cruise(), agents.mean_velocity(), agents.speed);
  }
};

}  // namespace veld::behaviours
