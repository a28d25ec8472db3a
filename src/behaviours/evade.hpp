#pragma once

#include "behaviours/behaviour.hpp"
#include "behaviours/flee.hpp"

namespace veld::behaviours {

struct Evade {
  float lookahead = 0;
  SumId threats{};

  static constexpr BehaviourDescription description{
      "evade",
      "Heads away from where all the threats will soon be, sideways between two, and along a "
      "wall.",
      Reads::nearest, Aim::leave, Gives::danger};
  static constexpr std::tuple settings{
      setting(&Evade::lookahead, number("lookahead", "2", "The most seconds it predicts ahead."))};

  void prepare(const BehaviourCompiler& compiler) {
    threats = compiler.sum_over(
        compiler.compiled.sense,
        {.kind = NeighbourSum::threats, .speed = compiler.body().speed, .lookahead = lookahead});
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    if (!agents.behaviour.sense) return run_from(agents, agents.to_target());
    // The sample of a thinned crowd can miss the one threat in range.
    const auto [sum, total] = agents.sum(threats);
    const Vec<Real, N> away = select(total > 0.0F, sum * (1.0F / max(total, 1e-30F)),
                                     zero<Real, N>() - direction(agents.to_target()));
    return rule::way_out(away, agents.to_target(), agents.target_velocity(), agents.heading(),
                         agents.walls(), agents.up()) *
           agents.speed;
  }
};

}  // namespace veld::behaviours
