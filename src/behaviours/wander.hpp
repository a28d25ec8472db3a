#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/body.hpp"
#include "steer/wander.hpp"

namespace veld::behaviours {

struct Wander {
  float turn = 0;
  float period = 0;
  std::uint32_t stream = 0;

  static constexpr BehaviourDescription description{
      .name = "wander",
      .help = "Ambles, turning smoothly from one random course to the next, and away from walls.",
      .aim = Aim::leave,
      .roams = true};
  static constexpr std::tuple settings{
      setting(&Wander::turn, number("turn", "40", "Degrees a second it turns at most.")),
      setting(&Wander::period,
              number("period", "4", "Seconds from one course to the next.", 1e-3F))};

  void prepare(const BehaviourCompiler& compiler) { stream = compiler.add_random_stream(); }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const Vec<Real, N> course =
        rule::wander_course<N>(agents.random_word(Stream::wander, stream, 0),
                               rule::count_periods(agents.seconds(), period));
    // The turn is for a weight of 1, so that a greater weight does turn harder.
    const float reaction = rule::reaction_time(1.0F, agents.body().gain, agents.dt());
    const float most = min(turn * radians_per_degree * reaction, 100);
    const Vec<Real, N> way = rule::wander(agents.heading(), course, Real(1.0F), Real(most));
    return (agents.world().has_walls() ? agents.walls().keep_off(way) : way) * agents.speed;
  }
};

}  // namespace veld::behaviours
