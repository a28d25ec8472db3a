#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/group.hpp"

namespace veld::behaviours {

struct Orbit {
  enum class Side { left, right };

  float radius = 0;
  Side turn{};

  static constexpr BehaviourDescription description{"orbit", "Circles the target, level with it.",
                                                    Reads::nearest};
  static constexpr std::tuple settings{
      setting(&Orbit::radius, number("radius", "5", "Of the circle.")),
      setting(&Orbit::turn, choice("turn", "left right", "The way that it keeps turning."))};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return rule::orbit(agents.mover(), agents.to_target(), agents.target_velocity(), radius,
                       turn == Side::left ? 1.0F : -1.0F);
  }
};

}  // namespace veld::behaviours
