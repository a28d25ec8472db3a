#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/pursuit.hpp"
#include "veld/tile_chase.hpp"

namespace veld::behaviours {

struct Chase {
  chase::Method method{};
  std::uint32_t line = 0;  // which of its species' lines a tile body follows

  static constexpr BehaviourDescription description{
      "chase", "Goes to the target along the line of sight, or with each coordinate on its own.",
      Reads::nearest, Aim::reach};
  static constexpr std::tuple settings{setting(
      &Chase::method,
      choice("method", "bresenham divmod basic", "Off tiles, the first two are a straight line."))};

  void prepare(const BehaviourCompiler& compiler) {
    if (compiler.body().on_tiles) line = compiler.species().lines++;
  }

  template <class Real, int N>
  VELD_INLINE void begin_block(const Agents<Real, N>& agents) const {
    if (agents.body().on_tiles) agents.follow_lines(method, line);
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    if (method != chase::Method::basic || agents.body().on_tiles)
      return agents.on_the_line(rule::seek(agents.to_target(), agents.speed));
    return rule::basic_chase(
        rule::from_rest(agents.mover(), agents.to_target(), agents.target_velocity()),
        agents.target_velocity(), agents.speed, agents.braking() * 0.5F,
        Real(agents.dt()));  // the axes share the force
  }
};

}  // namespace veld::behaviours
