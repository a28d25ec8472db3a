#pragma once

#include <cstdint>

#include "behaviours/ways.hpp"
#include "sim/level/surroundings.hpp"
#include "sim/planning/navigator.hpp"
#include "sim/state/outbox.hpp"

namespace veld {

using behaviours::WayFlag;

/// What finding ways for a block's agents works with.
struct WayJob : Block {
  const Surroundings& around;
  Channel& speeds;       // that the states ask for. A group may slow them
  Navigator& navigator;  // of which only these agents' own plans are written
  Outbox& outbox;        // for what they are told

  /// The column of a `WayKey`, from the block's first row on.
  [[nodiscard]] float* way_column(std::uint32_t key) const {
    return blackboard(species.way_key.value_or(0) + key);
  }
  [[nodiscard]] float* errand_column(std::uint32_t key) const {
    return blackboard(species.errand_key.value_or(0) + key);
  }
};

[[nodiscard]] nav::FollowRules follow_rules_of(const WayJob& job, float within, float spread,
                                               bool has_target);

/// One agent that is finding its way. It writes its flags and its polygon back when it goes.
class Traveller {
 public:
  Traveller(const WayJob& job, std::size_t at);
  Traveller(const Traveller&) = delete;
  Traveller& operator=(const Traveller&) = delete;
  ~Traveller();

  [[nodiscard]] std::size_t at() const { return at_; }
  [[nodiscard]] const MeshSpot& spot() const { return spot_; }
  [[nodiscard]] bool has(WayFlag flag) const { return (flags_ & flag) != 0; }
  void set(std::uint32_t flags, bool value) { flags_ = value ? flags_ | flags : flags_ & ~flags; }
  /// For one that has a plan or is on a detour.
  [[nodiscard]] nav::Plan& plan() const { return job_.navigator.planner.plan(index_); }

  [[nodiscard]] nav::Follower follower(const nav::FollowRules& rules, Point goal) {
    return {rules, index_, to_point(spot_.position), spot_, goal, way_polygon_};
  }
  /// The next leg of its own way. There is none until the planner has given it a plan, and made a
  /// search.
  [[nodiscard]] nav::WayLeg by_plan(const nav::Follower& self);
  void drop_plan();
  /// The same by a field.
  [[nodiscard]] nav::WayLeg by_field(const nav::Follower& self, const nav::GoalField& field) const;

  /// Whether it has settled at its goal, or against those who have. Only one that avoids others
  /// does.
  [[nodiscard]] bool rests() const { return job_.species.avoidance_key && rest() > 0; }
  void cease_to_rest() const {
    if (job_.species.avoidance_key) rest() = 0;
  }

  [[nodiscard]] bool is_crossing() const;
  /// Whether it is as near to the link ahead as those let it who stand there, as a lift's riders
  /// do.
  [[nodiscard]] bool is_kept_from_link(const nav::WayLeg& leg) const;
  /// Joins the queue for the link that a leg leads to, or leaves one. Returns whether it is in one.
  [[nodiscard]] bool queue_for(const nav::WayLeg& leg) const;
  /// One that cannot get to the link in its turn lets the others go first.
  void go_to_back_of_queue() const {
    if (job_.species.link_key) link_key(behaviours::queued_key) = 0;
  }
  /// Sets out across the link that a leg has come to.
  void begin_crossing(const nav::WayLeg& leg) const;
  [[nodiscard]] Point to_landing() const;

 private:
  [[nodiscard]] float& rest() const {
    return job_.blackboard(job_.species.avoidance_key.value_or(0) + rest_key)[at_];
  }
  [[nodiscard]] float& link_key(std::uint32_t key) const {
    return job_.blackboard(job_.species.link_key.value_or(0) + key)[at_];
  }

  const WayJob& job_;
  std::size_t at_;
  std::uint32_t index_;
  MeshSpot spot_;
  bool has_cursor_;
  std::uint32_t flags_;
  std::uint32_t way_polygon_ = 0;
};

}  // namespace veld
