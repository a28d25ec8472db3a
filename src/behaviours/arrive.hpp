#pragma once

#include "behaviours/behaviour.hpp"

namespace veld::behaviours {

struct Arrive {
  static constexpr BehaviourDescription description{"arrive", "Goes to the target and stops on it.",
                                                    Reads::nearest, Aim::reach};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return rule::close_on(agents.mover(), agents.to_target(), zero<Real, N>());
  }
};

}  // namespace veld::behaviours
