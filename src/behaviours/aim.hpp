#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/projectile.hpp"

namespace veld::behaviours {

struct AimShot {
  static constexpr BehaviourDescription description{
      "aim", "Asks for the shot that meets the target under the body's `gravity`.", Reads::nearest};

  /// At a target out of reach, it shoots as far as it can: half way between level and straight up.
  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const Vec<Real, N> gravity = broadcast<Real, N>(agents.body().gravity);
    const auto shot =
        rule::lead(agents.to_target(), agents.target_velocity(), agents.speed, gravity);
    return select(shot.time > 0.0F, shot.velocity,
                  direction(direction(agents.to_target()) - direction(gravity)) * agents.speed);
  }
};

}  // namespace veld::behaviours
