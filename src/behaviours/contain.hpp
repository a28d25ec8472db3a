#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/body.hpp"
#include "steer/contain.hpp"

namespace veld::behaviours {

struct Contain {
  RegionName region{};
  float lookahead = 0;

  static constexpr BehaviourDescription description{
      "contain", "Turns back from the edge of a region, and once inside never leaves it.",
      Reads::nothing, Aim::other, Gives::constraint};
  static constexpr std::tuple settings{
      setting(&Contain::region,
              optional_name("region", "The region to stay in; the world's own box if absent.")),
      setting(&Contain::lookahead,
              number("lookahead", "1", "The seconds before the edge at which it starts to turn."))};

  void prepare(const BehaviourCompiler& compiler) const {
    const Space& space = compiler.world.space;
    const Shape shape = region ? compiler.world.regions[*region].shape
                               : Shape{.points = {space.size * 0.5F}, .size = space.size};
    if (shape.points.empty()) return;  // that is reported
    ConvexShape inside(shape, space);
    if (compiler.body().walks && inside.corners.empty()) {  // the ground decides its height
      for (Piece& piece : inside.pieces) piece.half[2] = endless;
    }
    compiler.compiled.fence = std::make_shared<Fence>(inside);
  }

  template <class Real, int N>
  VELD_INLINE void constrain(const Agents<Real, N>& agents) const {
    const Fence& fence = *agents.behaviour.fence;
    rule::Mover<Real, N> self = agents.mover();
    self.position = self.position + fence.to_nearest_image(self.position, agents.world().space);
    const Vec<Real, N> wanted = agents.wanted();
    const Vec<Real, N> kept = rule::contain(fence, self, wanted, max(lookahead, agents.dt()),
                                            agents.goal_distance() == infinity);
    agents.constrain_to(rule::as_a_turn(kept, self.heading, agents.body().min_speed, self.up),
                        dot(kept - wanted, kept - wanted) > 0.0F);
  }
};

}  // namespace veld::behaviours
