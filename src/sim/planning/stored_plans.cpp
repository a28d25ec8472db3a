// The planner in an archive: each plan that has been used, the queue, and the search under way.

#include "nav/mesh/stored.hpp"
#include "nav/stored.hpp"
#include "sim/planning/planner.hpp"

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

constexpr std::array plan_flags{&Plan::goal_is_off, &Plan::wanted,     &Plan::known,
                                &Plan::reaches,     &Plan::partial,    &Plan::straight,
                                &Plan::looked,      &Plan::improvable, &Plan::is_wrong};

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

void transfer_detour(Archive& archive, nav::Detour& detour) {
  archive(detour.count);
  if (detour.count == 0) return;
  archive.require(detour.count <= detour.corners.size(), "a detour");
  archive(detour.next, detour.goal);
  archive.items(detour.corners.data(), detour.count);
  const auto is_sound = [](Point point) { return nav::is_sound(to_vec3(point)); };
  archive.require(is_sound(detour.goal) && std::ranges::all_of(detour.corners, is_sound),
                  "a detour");
}

void transfer_diversion(Archive& archive, nav::Diversion& diversion) {
  archive(diversion.left);
  if (diversion.left == 0) return;
  archive(diversion.via[0], diversion.via[1], diversion.goal);
  archive.require(diversion.left <= diversion.via.size() &&
                      nav::is_sound(to_vec3(diversion.via[0])) &&
                      nav::is_sound(to_vec3(diversion.via[1])),
                  "a diversion");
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
    archive(stored, plan(index).body);
    levels[stored.herd].of_body(plan(index).body)->transfer_way(archive, plan(index));
    transfer_detour(archive, plan(index).detour);
    transfer_diversion(archive, plan(index).diversion);
  }
  StoredPlan end;
  archive(end, queue_);
}

void Planner::read_plans(Archive& archive, Levels levels, std::size_t indices) {
  clear();
  StoredPlan stored;
  for (archive(stored); stored.index != no_index; archive(stored)) {
    archive.require(stored.index < indices && !has_plan(stored.index) &&
                        stored.herd < levels.size() && levels[stored.herd].navigates &&
                        stored.trip != 0 && stored.count <= Plan::most_corners,
                    "a plan");
    Plan& own = add_plan(stored.index);
    unpack(stored, own);
    archive(own.body);
    archive.require(!own.wanted || levels[own.herd].may_search_for(own), "a plan");
    levels[own.herd].of_body(own.body)->transfer_way(archive, own);
    transfer_detour(archive, own.detour);
    transfer_diversion(archive, own.diversion);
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
  archive(improvements_);
  if (queue_.empty()) return;
  const Plan& first = plan(queue_.front());
  bool under_way = level_ != nullptr;
  bool is_dropped = under_way && first.trip != trip_;
  archive(under_way, is_dropped);
  if (!under_way) return;
  if (archive.reads()) {
    trip_ = is_dropped ? 0 : first.trip;
    level_ = levels[first.herd].of_body(first.body);
  }
  if (is_dropped) return;
  archive(sought_);
  archive.require(nav::is_sound(sought_.position), "a search's goal");
  level_->transfer_search(archive, search_);
}

}  // namespace veld
