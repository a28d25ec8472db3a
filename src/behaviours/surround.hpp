#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/pursuit.hpp"

namespace veld::behaviours {

struct Surround {
  float radius = 0;
  SenseName pack{};
  SumId crowding{};

  static constexpr BehaviourDescription description{
      "surround", "Spreads out with its pack on a ring round the target.", Reads::nearest};
  static constexpr std::tuple settings{
      setting(&Surround::radius, number("radius", "5", "Of the ring.")),
      setting(&Surround::pack,
              name("pack", "The sense of the other hunters. It should reach across the ring."))};

  void prepare(const BehaviourCompiler& compiler) {
    crowding =
        compiler.sum_over(pack, {.distance = min(radius * rule::pack_reach, largest_number)});
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    Vec<Real, N> to_ring = rule::to_ring(agents.to_target(), agents.heading(), radius);
    if (agents.body().on_tiles) {  // no tile need be nearer the ring than half a diagonal
      to_ring = select(dot(to_ring, to_ring) < 0.51F, zero<Real, N>(), to_ring);
    }
    const Vec<Real, N> closing = rule::close_on(agents.mover(), to_ring, agents.target_velocity());
    return rule::surround(agents.to_target(), agents.target_velocity(), closing,
                          agents.push(crowding), agents.speed);
  }
};

}  // namespace veld::behaviours
