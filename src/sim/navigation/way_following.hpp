#pragma once

#include <optional>
#include <span>

#include "sim/navigation/errand.hpp"
#include "sim/navigation/order_following.hpp"

namespace veld {

/// What the agents of one block and state have to do one at a time to follow their ways.
class WayFollowing {
 public:
  explicit WayFollowing(const LegsJob& job);

  [[nodiscard]] const nav::FollowRules& rules() const { return rules_; }
  [[nodiscard]] bool takes_detours() const { return takes_detours_; }
  /// The one field on tiles that they follow. Null if there is none, or if they are so fast that
  /// they have to look beyond their own tile.
  [[nodiscard]] const nav::PagedFlows* flows() const {
    return flows_ && rules_.stride < 1 ? &*flows_ : nullptr;
  }
  /// The index of the target that one has to have for that to serve it, if any.
  [[nodiscard]] std::optional<float> player_of_flows() const {
    return flows_ ? fields_[0]->player() : std::nullopt;
  }

  /// Writes an agent's next leg, and tells it if it has arrived or has no way. Returns whether it
  /// is at the end of its way.
  [[nodiscard]] bool find_leg(std::size_t at) const;
  /// Tells it so, and has it plan again.
  void get_stuck(std::size_t at) const;

 private:
  [[nodiscard]] nav::WayLeg next_leg(Traveller& traveller, const nav::Follower& self, float target,
                                     const OrderFollowing* order) const;
  [[nodiscard]] Point in_band(Point goal) const;
  void take_turn(std::size_t at, const Pacing& pacing, const nav::WayLeg& leg) const;
  [[nodiscard]] nav::WayLeg straight(const nav::Follower& self, bool is_ordered) const;
  [[nodiscard]] nav::WayLeg by_shared_field(const Traveller& traveller,
                                            const nav::Follower& self) const;
  [[nodiscard]] nav::WayLeg round_threat(const nav::Follower& self, Point velocity,
                                         nav::WayLeg leg) const;
  [[nodiscard]] bool is_beside_taken_goal(Point position, const nav::WayLeg& leg) const;

  const LegsJob& job_;
  nav::FollowRules rules_;
  std::span<const std::shared_ptr<SharedField>> fields_;  // none if each has a plan of its own
  bool takes_detours_;
  std::optional<nav::PagedFlows> flows_;
};

}  // namespace veld
