#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/obstacles.hpp"

namespace veld::behaviours {

struct AvoidObstacles {
  float lookahead = 0;
  float margin = 0;
  std::uint32_t side_key = 0;  // the way round that it has chosen, with a key for each axis

  static constexpr BehaviourDescription description{
      "avoid-obstacles", "Turns as little as takes it past obstacles, walls and the world's edges.",
      Reads::nothing, Aim::other, Gives::constraint};
  static constexpr std::tuple settings{
      setting(&AvoidObstacles::lookahead,
              number("lookahead", "2", "The seconds ahead that it looks.")),
      setting(&AvoidObstacles::margin,
              number("margin", "0.1", "The room it leaves, beyond its radius."))};

  void prepare(const BehaviourCompiler& compiler) {
    side_key = compiler.add_keys(compiler.world.space.dimensions);
  }

  template <class Real, int N>
  VELD_INLINE void constrain(const Agents<Real, N>& agents) const {
    const rule::Mover<Real, N> self = agents.mover();
    const float radius = self.radius + margin;
    const auto [ahead, pace] = split(agents.wanted());
    const Real goal_distance = agents.goal_distance();
    const Vec<Real, N> to_goal = select(goal_distance < infinity, agents.to_goal(),
                                        broadcast<Real, N>(unit_along(0) * endless));
    const Real reach =
        min(rule::feeler_reach(self, pace, goal_distance, lookahead, margin), agents.wall_range());
    const Real searched = reach * (agents.obstacles_move() ? 2.01F : 1.01F) + radius;
    const auto looks = both(agents.active, reach > 0.0F);
    const auto [room_below, room_above] = agents.vertical_room(looks);

    const Vec<Real, N> chosen = agents.recall_vector(side_key);
    agents.remember(side_key, zero<Real, N>(), agents.active);
    for (auto near = agents.near_pieces(searched, looks, radius); near.next();) {
      const rule::Feeler<Real, N> feeler{
          self, near.pieces(), radius, select_or_zero(near.group(), reach), room_below, room_above};
      Vec<Real, N> side = chosen;
      agents.constrain_to(
          rule::steer_round(feeler, ahead, to_goal, agents.body().walks, side) * pace,
          near.group());
      agents.remember(side_key, side, near.group());
    }
  }
};

}  // namespace veld::behaviours
