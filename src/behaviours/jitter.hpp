#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/wander.hpp"

namespace veld::behaviours {

struct Jitter {
  float angle = 0;
  std::uint32_t stream = 0;

  static constexpr BehaviourDescription description{"jitter", "Errs from its course at random.",
                                                    Reads::nothing, Aim::other, Gives::constraint};
  static constexpr std::tuple settings{setting(
      &Jitter::angle,
      number("angle", "10", "The most degrees that it errs by, anew in each step.", 0, 180))};

  void prepare(const BehaviourCompiler& compiler) { stream = compiler.add_random_stream(); }

  template <class Real, int N>
  VELD_INLINE void constrain(const Agents<Real, N>& agents) const {
    const auto word = agents.random_word(Stream::jitter, stream, agents.step());
    agents.constrain_to(
        rule::jitter(agents.wanted(), word, angle * radians_per_degree, agents.level_axis()),
        agents.active);
  }
};

}  // namespace veld::behaviours
