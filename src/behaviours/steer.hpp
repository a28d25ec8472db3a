#pragma once

#include "behaviours/behaviour.hpp"

namespace veld::behaviours {

struct Steer {
  Program ahead{};
  Program left{};
  Program up{};

  static constexpr BehaviourDescription description{
      "steer", "Asks for the velocity that formulas give, such as a network's outputs.",
      Reads::nothing};
  static constexpr std::tuple settings{
      setting(&Steer::ahead,
              formula("ahead", "0", "The share of the state's speed along its heading.")),
      setting(&Steer::left, formula("left", "0", "The same to its left.")),
      setting(&Steer::up, formula("up", "0", "The same upward, in 3D."))};

  void prepare(const BehaviourCompiler& compiler) const {
    compiler.compiled.live_at = {ahead, left, up};
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return from_local(limit(agents.live_at(), 1.0F), agents.heading(), agents.up()) * agents.speed;
  }
};

}  // namespace veld::behaviours
