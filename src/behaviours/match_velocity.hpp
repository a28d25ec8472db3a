#pragma once

#include "behaviours/behaviour.hpp"

namespace veld::behaviours {

struct MatchVelocity {
  Point velocity{};

  static constexpr BehaviourDescription description{.name = "match-velocity",
                                                    .help = "Goes as the target does.",
                                                    .reads = Reads::nearest,
                                                    .needs_target = false};
  static constexpr std::tuple settings{setting(
      &MatchVelocity::velocity, point("velocity", "A velocity to keep, in place of `target`."))};

  static void prepare(const BehaviourCompiler& compiler) {
    if (compiler.understood && compiler.written.at.empty() &&
        compiler.written.target.empty() != compiler.has("velocity")) {
      compiler.error(R"(<match-velocity> needs either "target", a sense, or "velocity")");
    }
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return limit(agents.behaviour.sense ? agents.target_velocity() : broadcast<Real, N>(velocity),
                 agents.speed);
  }
};

}  // namespace veld::behaviours
