#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "nav/level.hpp"
#include "sim/state/herd.hpp"

namespace veld {

class SharedField;

/// The level as one species meets it. Species that are alike share one, and may share fields.
/// The navigator has one for each species, and after those one for each other set of costs and
/// gates that some agents have. A plan's `herd` is the number of one of these.
struct SpeciesLevel {
  LevelKind kind = LevelKind::open;
  bool navigates = false;
  std::shared_ptr<nav::Level> level{};
  /// For each state, if it navigates: one, one for each rank of a role's players, or none.
  std::vector<std::vector<std::shared_ptr<SharedField>>> fields{};
  /// For each of its bodies: null, or its own volume if it flies and is not the one that `level` is
  /// for.
  std::vector<std::shared_ptr<nav::Level>> in_the_air{};
  bool all_have_plans = false;  // in this step. If not, an agent has to ask for one
  std::uint32_t herd = 0;
  Array<nav::AccessRule> access{};
  bool is_met = true;  // by any agent, in this step
  bool is_vacant = false;
  std::uint64_t met_at = 0;

  [[nodiscard]] const std::shared_ptr<nav::Level>& of_body(std::size_t variant) const {
    return variant < in_the_air.size() && in_the_air[variant] ? in_the_air[variant] : level;
  }
  [[nodiscard]] const nav::Level& met_by(const CompiledBody& body) const {
    return *of_body(body.variant);
  }
  [[nodiscard]] bool uses(const nav::Level* one) const {
    return level.get() == one || level->source().get() == one ||
           std::ranges::any_of(in_the_air, [one](const auto& own) { return own.get() == one; });
  }
  /// A volume also gains and loses its ways with the game's own ground, of which nothing tells.
  [[nodiscard]] bool may_search_for(const nav::Plan& plan) const {
    return of_body(plan.body)->has_ways() || of_body(plan.body)->volume() != nullptr;
  }
};

/// What blocks a line of sight, beside the level.
struct Occlusion {
  const Obstacles& obstacles;
  const nav::RayCast& ray_cast;
  Obstacles::Found& found;

  [[nodiscard]] nav::Sightlines on(const nav::Level& level) const {
    return {level, obstacles, ray_cast, found};
  }
};

/// Holds the plans of agents that find their own way, and searches for them one at a time, in the
/// order that they asked. One that changes its mind goes to the back.
class Planner {
 public:
  using Levels = std::span<const SpeciesLevel>;

  /// Gives an agent a plan if it has none.
  nav::Plan& plan_for(std::uint32_t index) {
    return index < numbers_.size() && numbers_[index] != 0 ? plan(index) : add_plan(index);
  }
  /// The same, and queues it if it wants a search.
  void take_request(std::uint32_t index) {
    nav::Plan& own = plan_for(index);
    if (own.wanted && !std::exchange(own.queued, true)) queue_.push_back(index);
    if (own.improvable && !own.queued) improvable_.push_back(index);
  }
  [[nodiscard]] bool busy() const { return !queue_.empty() || !improvable_.empty(); }
  /// Returns the nodes that it spent.
  std::int64_t work(Levels levels, const Occlusion& occlusion, std::int64_t budget);

  /// For the index of an agent whose requests are taken.
  [[nodiscard]] nav::Plan& plan(std::uint32_t index) { return plans_[numbers_[index] - 1]; }
  [[nodiscard]] const nav::Plan& plan(std::uint32_t index) const {
    return plans_[numbers_[index] - 1];
  }
  /// Whether an agent has one that it has begun a trip with.
  [[nodiscard]] bool has_plan(std::uint32_t index) const {
    return index < numbers_.size() && numbers_[index] != 0 && plans_[numbers_[index] - 1].trip != 0;
  }

  /// Drops any search for an agent that is gone.
  void release(std::uint32_t index) noexcept {
    if (has_plan(index)) plan(index).begin_trip(plan(index).herd);
  }
  /// Makes the plans of a herd's agents blank, and drops any search for one.
  /// They are those of `instead` from then on.
  void forget(std::uint32_t herd, std::uint32_t instead) noexcept;
  void clear();
  /// Every index of an id is below `indices`.
  void transfer(Archive& archive, Levels levels, std::size_t indices);

 private:
  nav::Plan& add_plan(std::uint32_t index);
  std::int64_t serve_queue(Levels levels, const Occlusion& occlusion, std::int64_t budget);
  /// Returns whether the plan needs no more work.
  bool serve(nav::Plan& plan, Levels levels, const Occlusion& occlusion, std::int64_t budget,
             std::int64_t& spent);
  void write_plans(Archive& archive, Levels levels);
  void read_plans(Archive& archive, Levels levels, std::size_t indices);

  Array<std::uint32_t> numbers_;  // for each index, 1 more than its plan's; 0 for none
  Array<nav::Plan> plans_;
  Array<std::uint32_t> queue_;       // of indices
  Array<std::uint32_t> improvable_;  // those of this step, who get what the queue leaves
  std::uint32_t improvements_ = 0;

  // The search under way, which is for the first in the queue.
  std::shared_ptr<nav::Level> level_;  // null if there is none
  nav::WaySearch search_;
  std::uint32_t trip_ = 0;
  MeshSpot sought_;
};

}  // namespace veld
