#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/pursuit.hpp"

namespace veld::behaviours {

struct Seek {
  static constexpr BehaviourDescription description{"seek", "Heads straight for the target.",
                                                    Reads::nearest, Aim::reach};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return rule::seek(agents.to_target(), agents.speed);
  }
};

}  // namespace veld::behaviours
