// The planner in an archive: each plan that has been used, the queue, and the search under way.

#include "nav/mesh/stored.hpp"
#include "nav/stored.hpp"
#include "sim/navigation/planner.hpp"

namespace veld {
namespace {

using nav::Plan;

/// A route follows it on a navmesh, and elsewhere its corners.
struct StoredPlan {
  std::uint64_t version = 0;
  std::uint32_t index = no_index;  // none after the last
  std::uint32_t herd = 0;
  std::uint32_t trip = 0;
  std::uint8_t count = 0;
  std::uint8_t next = 0;
  std::uint16_t flags = 0;  // a bit for each of `plan_flags`
  MeshSpot from{};
  MeshSpot to{};
  MeshSpot sought{};
  Point goal{};
};
static_assert(sizeof(StoredPlan) == 96);

constexpr std::array plan_flags{&Plan::goal_is_off, &Plan::wanted,   &Plan::known, &Plan::reaches,
                                &Plan::partial,     &Plan::straight, &Plan::looked};

StoredPlan stored_form(std::uint32_t index, const Plan& plan) {
  unsigned flags = 0;
  for (unsigned bit = 0; bit < plan_flags.size(); ++bit) {
    flags |= static_cast<unsigned>(plan.*plan_flags[bit]) << bit;
  }
  return {plan.version,
          index,
          plan.herd,
          plan.trip,
          plan.count,
          plan.next,
          static_cast<std::uint16_t>(flags),
          plan.from,
          plan.to,
          plan.sought,
          plan.goal};
}

void unpack(const StoredPlan& stored, Plan& plan) {
  for (unsigned bit = 0; bit < plan_flags.size(); ++bit) {
    plan.*plan_flags[bit] = (stored.flags >> bit & 1U) != 0;
  }
  plan.version = stored.version;
  plan.herd = stored.herd;
  plan.trip = stored.trip;
  plan.count = stored.count;
  plan.next = stored.next;
  plan.from = stored.from;
  plan.to = stored.to;
  plan.sought = stored.sought;
  plan.goal = stored.goal;
}

void check_plan(const Archive& archive, const Plan& plan) {
  for (const Vec3 point : {plan.from.position, plan.to.position, plan.sought.position,
                           to_vec3(plan.goal), plan.route.end}) {
    archive.require(nav::is_sound(point), "a plan's end");
  }
  for (const Point corner : plan.corners)
    archive.require(nav::is_sound(to_vec3(corner)), "a corner");
  archive.require(plan.next < std::max<int>(plan.count, 1), "a plan's next corner");
}

}  // namespace

template <>
inline constexpr bool is_packed<StoredPlan> = true;

void Planner::write_plans(Archive& archive, Levels levels) {
  for (std::uint32_t index = 0; index < numbers_.size(); ++index) {
    if (!has_plan(index)) continue;
    StoredPlan stored = stored_form(index, plan(index));
    archive(stored);
    levels[stored.herd].level->transfer_way(archive, plan(index));
  }
  StoredPlan end;
  archive(end, queue_);
}

void Planner::read_plans(Archive& archive, Levels levels, std::size_t indices) {
  level_.reset();
  std::ranges::fill(numbers_, 0);
  plans_.clear();
  StoredPlan stored;
  for (archive(stored); stored.index != no_index; archive(stored)) {
    archive.require(stored.index < indices && !has_plan(stored.index) &&
                        stored.herd < levels.size() && levels[stored.herd].navigates &&
                        levels[stored.herd].level->has_ways() && stored.trip != 0 &&
                        stored.count <= Plan::most_corners,
                    "a plan");
    Plan& own = add_plan(stored.index);
    unpack(stored, own);
    levels[own.herd].level->transfer_way(archive, own);
    if (archive.validates()) check_plan(archive, own);
  }
  archive(queue_);
  for (const std::uint32_t index : queue_) {
    archive.require(has_plan(index) && !plan(index).queued, "the queue for searches");
    plan(index).queued = true;
  }
}

void Planner::transfer(Archive& archive, Levels levels, std::size_t indices) {
  archive.reads() ? read_plans(archive, levels, indices) : write_plans(archive, levels);
  if (queue_.empty()) return;
  const Plan& first = plan(queue_.front());
  bool under_way = level_ && first.trip == trip_;
  archive(under_way);
  if (!under_way) return;
  if (archive.reads()) {
    trip_ = first.trip;
    level_ = levels[first.herd].level;
  }
  archive(sought_);
  archive.require(nav::is_sound(sought_.position), "a search's goal");
  level_->transfer_search(archive, search_);
}

}  // namespace veld
