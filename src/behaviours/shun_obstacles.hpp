#pragma once

#include "behaviours/behaviour.hpp"
#include "space/obstacles/piece.hpp"
#include "steer/potential.hpp"

namespace veld::behaviours {

struct ShunObstacles {
  float distance = 0;

  static constexpr BehaviourDescription description{
      "shun-obstacles",
      "Is pushed round obstacles and walls by a potential, with more say the nearer it comes.",
      Reads::nothing, Aim::other, Gives::danger};
  static constexpr std::tuple settings{
      setting(&ShunObstacles::distance,
              number("distance", "4", "How far from a surface the push begins.", 0, 1e4F))};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const float radius = agents.body().radius;
    Vec<Real, N> force = zero<Real, N>();
    const bool has_walls = agents.world().walls_in(agents.body());
    const float reach = has_walls ? min(distance, agents.wall_range()) : distance;
    for (auto near = agents.near_pieces(reach + radius, agents.active,
                                        has_walls ? std::optional(radius) : std::nullopt);
         near.next();) {
      // Each obstacle pushes once, and so do all the walls together, from its nearest piece.
      Split<Real, N> nearest{zero<Real, N>(), infinity};
      const std::span<const Piece> pieces = near.pieces();
      for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = pieces[i];
        const auto [outward, gap] =
            from_core(piece, agents.position() - broadcast<Real, N>(piece.centre));
        nearest = {select(gap < nearest.length, outward, nearest.direction),
                   min(gap, nearest.length)};
        if (i + 1 < pieces.size() && pieces[i + 1].owner == piece.owner) continue;
        const Real push = rule::shunning(nearest.length - piece.radius - radius, reach);
        force = select(both(near.group(), push > 0.0F), force + nearest.direction * push, force);
        nearest.length = infinity;
      }
    }
    const auto [away, strength] = split(force);
    return rule::Desired<Real, N>{rule::go_round(away, agents.heading(), agents.speed),
                                  min(strength, 100.0F)};
  }
};

}  // namespace veld::behaviours
