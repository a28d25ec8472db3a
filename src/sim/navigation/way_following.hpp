#pragma once

#include <cstdint>
#include <optional>

#include "behaviours/navigate.hpp"
#include "sim/navigation/legs.hpp"

namespace veld {

using behaviours::anchor_key, behaviours::cursor_key, behaviours::flags_key, behaviours::idle_key,
    behaviours::trip_key;

/// The bits of `flags_key`. Each of the first three is told once, until it has ceased to hold.
enum WayFlag : std::uint32_t { has_arrived = 1, is_stuck = 2, has_no_way = 4, has_plan = 8 };

/// Marks an agent as told of an event. Until then it records the event in every step, so an
/// abandoned step loses none. The record's value is a `WayFlag`, or 0 if it is not of `navigate`.
void mark_as_told(const ActionRecord& record, const CompiledSpecies& species, Herd& herd);

/// What the agents of one block and state have to do one at a time to follow their ways.
class WayFollowing {
 public:
  explicit WayFollowing(const LegsJob& job);

  [[nodiscard]] const nav::FollowRules& rules() const { return rules_; }
  /// The field on tiles that they follow. Null if there is none, or if they are so fast that they
  /// have to look beyond their own tile.
  [[nodiscard]] const nav::FlowView* flows() const {
    return flows_ && rules_.stride < 1 ? &*flows_ : nullptr;
  }
  /// Writes an agent's next leg, and tells it if it has arrived or has no way. Returns whether it
  /// is at the end of its way.
  [[nodiscard]] bool find_leg(std::size_t at) const;
  /// Tells it so, and has it plan again.
  void get_stuck(std::size_t at) const;

 private:
  [[nodiscard]] Point goal_of(std::size_t at, Point position) const;
  [[nodiscard]] bool is_beside_taken_goal(Point position, const nav::WayLeg& leg) const;
  nav::WayLeg by_field(const nav::Follower& self, std::size_t at, std::uint32_t& flags) const;
  nav::WayLeg by_plan(const nav::Follower& self, std::uint32_t& flags) const;
  void tell(WayFlag flag, EventKind kind, std::size_t at, std::uint32_t flags) const;
  bool check_arrival(const nav::Follower& self, std::size_t at, const nav::WayLeg& leg,
                     std::uint32_t& flags) const;

  const LegsJob& job_;
  nav::FollowRules rules_;
  const SharedField* field_;  // null if each has a plan of its own
  bool field_is_current_;
  bool has_ways_;
  int arrival_axis_;  // along which distance does not count, or 0
  std::optional<nav::FlowView> flows_;
};

}  // namespace veld
