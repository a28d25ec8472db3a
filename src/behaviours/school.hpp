#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/flock.hpp"

namespace veld::behaviours {

struct School {
  float repel = 0;
  std::optional<float> orient{};
  SumId too_close{};
  SumId close{};
  SumId far_off{};

  static constexpr BehaviourDescription description{
      "school", "Flocks by Couzin's zones of repulsion, orientation and attraction.",
      Reads::neighbours};
  static constexpr std::tuple settings{
      setting(&School::repel, number("repel", "1", "Within this distance it only turns away.")),
      setting(&School::orient,
              number("orient", "",
                     "Out to this it aligns, and beyond it approaches; the range if absent."))};

  void prepare(const BehaviourCompiler& compiler) {
    if (orient && *orient < repel)
      compiler.error(R"("orient" is measured from the agent; raise it to "repel")");
    const std::optional<std::uint32_t> sense = compiler.compiled.sense;
    const float edge = orient.value_or(compiler.range_of(sense));
    too_close = compiler.sum_over(sense, {NeighbourSum::directions, repel});
    close = compiler.sum_over(sense, {NeighbourSum::headings, edge, repel});
    far_off = compiler.sum_over(sense, {NeighbourSum::directions, infinity, edge});
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return rule::school(agents.heading(), agents.sum(too_close).sum, agents.sum(close).sum,
                        agents.sum(far_off).sum, agents.speed);
  }
};

}  // namespace veld::behaviours
