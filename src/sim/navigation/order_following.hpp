#pragma once

#include "sim/navigation/legs.hpp"

namespace veld {

namespace phase {
/// Ends the orders to stop that have been carried out, and says how each that obeys by itself is
/// steered.
void obey(const Block& block, const Percepts& percepts, Outbox& outbox);
}  // namespace phase

/// What an order adds to following a way.
class OrderFollowing {
 public:
  OrderFollowing(const LegsJob& job, const nav::FollowRules& rules, const AgentOrder& order,
                 Traveller& traveller);

  /// Those of the behaviour, with the order's own nearness.
  [[nodiscard]] const nav::FollowRules& rules() const { return rules_; }
  /// None where it needs a way of its own.
  [[nodiscard]] nav::WayLeg shared_leg(const nav::Follower& self) const;
  /// The leg by which it is told how it has fared.
  [[nodiscard]] nav::WayLeg judged(const nav::Follower& self, nav::WayLeg leg) const;
  /// Where it makes for on that leg, so as to keep with its group and clear of its target.
  [[nodiscard]] Point aim(const nav::Follower& self, const nav::WayLeg& leg) const;

 private:
  [[nodiscard]] Point in_shape(const nav::Follower& self, Point offset) const;
  [[nodiscard]] float look_ahead() const {
    return 4 * rules_.radius + min(order_.pace, job_.body.speed);
  }

  const LegsJob& job_;
  const AgentOrder& order_;
  Traveller& traveller_;
  nav::FollowRules rules_;
  float stop_short_ = 0;
};

}  // namespace veld
