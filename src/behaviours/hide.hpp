#pragma once

#include "behaviours/behaviour.hpp"
#include "behaviours/flee.hpp"
#include "steer/obstacles.hpp"

namespace veld::behaviours {

struct Hide {
  float gap = 0;
  float range = 0;

  static constexpr BehaviourDescription description{
      "hide", "Goes behind the nearest obstacle as the target sees it, and flees if there is none.",
      Reads::nearest, Aim::leave};
  static constexpr std::tuple settings{
      setting(&Hide::gap, number("gap", "1", "How far behind the obstacle it stands.")),
      setting(&Hide::range, number("range", "30", "The farthest that it goes for cover."))};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    Vec<Real, N> asked = run_from(agents, agents.to_target());
    const float reach = (range + gap + agents.body().radius) * 1.01F;
    for (auto near = agents.near_pieces(reach, agents.active); near.next();) {
      const auto [toward, distance] =
          rule::to_cover(near.pieces(), agents.mover(), agents.to_target(), gap, range);
      const auto hides = both(near.group(), distance < infinity);
      const Vec<Real, N> to_spot = toward * select_or_zero(hides, distance);
      asked = select(hides, agents.keep_station(to_spot, zero<Real, N>(), hides), asked);
    }
    return asked;
  }
};

}  // namespace veld::behaviours
