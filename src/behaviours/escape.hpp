#pragma once

#include "behaviours/chase.hpp"
#include "behaviours/flee.hpp"

namespace veld::behaviours {

struct Escape : Chase {
  static constexpr BehaviourDescription description{"escape", "The reverse of `chase`.",
                                                    Reads::nearest, Aim::leave, Gives::danger};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const Vec<Real, N> to_threat = agents.to_target();
    return agents.on_the_line(
        run_from(agents, method == chase::Method::basic ? rule::signs_of(to_threat) : to_threat));
  }
};

}  // namespace veld::behaviours
