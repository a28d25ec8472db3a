#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/flock.hpp"

namespace veld::behaviours {

struct Separate {
  enum class From { all, nearest };

  std::optional<float> distance{};
  From from{};
  SumId crowding{};

  static constexpr BehaviourDescription description{
      "separate", "Moves away from neighbours that are too close, the closest most.",
      Reads::neighbours, Aim::other, Gives::danger};
  static constexpr std::tuple settings{
      setting(&Separate::distance,
              number("distance", "", "The room it wants; half the sense's range if absent.")),
      setting(&Separate::from, choice("from", "all nearest", "Whom it keeps away from."))};

  void prepare(const BehaviourCompiler& compiler) {
    const std::optional<std::uint32_t> sense = compiler.compiled.sense;
    if (sense && distance > compiler.range_of(sense))
      compiler.warn(R"("distance" is beyond the "range" of its sense; raise that)");
    distance = distance.value_or(compiler.range_of(sense) / 2);
    if (from == From::nearest) return compiler.need_target_of(sense);
    crowding = compiler.sum_over(sense, {.distance = *distance});
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const Vec<Real, N> urge = from == From::all ? agents.push(crowding) : push_of_nearest(agents);
    return rule::Desired<Real, N>{rule::separate(agents.cruise(), urge, agents.speed),
                                  select_or_zero(dot(urge, urge) > 0.0F, 1.0F)};
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE Vec<Real, N> push_of_nearest(const Agents<Real, N>& agents) const {
    const float room = distance.value_or(0);
    const Real gap = agents.target_distance();
    const Real crowded = rule::PersonalSpace(room).crowding(gap * gap);
    return agents.with_parting(rule::push_from(agents.to_target() * crowded, room), crowded);
  }
};

}  // namespace veld::behaviours
