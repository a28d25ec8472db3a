#pragma once

#include "behaviours/behaviour.hpp"

namespace veld::behaviours {

struct Climb {
  enum class Slope { up, down };

  GridName grid{};
  Slope direction{};

  static constexpr BehaviourDescription description{
      "climb", "Follows the slope of a grid, and has nothing to say where nothing is better.",
      Reads::nothing};
  static constexpr std::tuple settings{
      setting(&Climb::grid, name("grid", "The grid to follow.")),
      setting(&Climb::direction,
              choice("direction", "up down", "Toward more of it, or toward less."))};

  void prepare(const BehaviourCompiler& compiler) const {
    for (int axis = 0; axis < compiler.world.space.dimensions && grid; ++axis) {
      compiler.compiled.live_at.push_back({{Op::grid_way, *grid, static_cast<std::uint32_t>(axis),
                                            direction == Slope::up ? 1.0F : -1.0F}});
    }
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const auto [way, slope] = split(agents.live_at());
    return rule::Desired<Real, N>{way * agents.speed, select_or_zero(slope > 0.0F, 1.0F)};
  }
};

}  // namespace veld::behaviours
