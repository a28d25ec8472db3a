#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/evade.hpp"

namespace veld::behaviours {

struct Dodge {
  float distance = 0;

  static constexpr BehaviourDescription description{"dodge",
                                                    "Sidesteps a threat that is about to catch it.",
                                                    Reads::nearest, Aim::other, Gives::danger};
  static constexpr std::tuple settings{
      setting(&Dodge::distance,
              number("distance", "5",
                     "How near it lets the threat come; about the threat's turning radius."))};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const auto must = rule::must_dodge(agents.to_target(), agents.target_velocity(), distance);
    return rule::Desired<Real, N>{
        rule::dodge(agents.to_target(), agents.target_velocity(), agents.speed),
        select_or_zero(must, 1.0F)};
  }
};

}  // namespace veld::behaviours
