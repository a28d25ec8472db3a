#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/pursuit.hpp"

namespace veld::behaviours {

struct Pursue {
  float lookahead = 0;

  static constexpr BehaviourDescription description{
      "pursue", "Heads for where the target will soon be.", Reads::nearest, Aim::reach};
  static constexpr std::tuple settings{
      setting(&Pursue::lookahead, number("lookahead", "2", "The most seconds it predicts ahead."))};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return rule::pursue(agents.to_target(), agents.target_velocity(), agents.speed,
                        Real(lookahead));
  }
};

}  // namespace veld::behaviours
