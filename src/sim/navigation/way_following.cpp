#include "sim/navigation/way_following.hpp"

#include "sim/level/mesh_spots.hpp"

namespace veld {
namespace {

using nav::LegKind, nav::WayLeg;

nav::FollowRules follow_rules_of(const LegsJob& job) {
  const CompiledBody& body = job.species.body;
  const auto& navigate = job.behaviour.as<behaviours::Navigate>();
  return {.lines = job.around,
          .step = job.step,
          .radius = body.radius,
          .stride = body.speed * job.settings.step_seconds(),
          .flow_leg = max(2, min(body.speed * body.speed / max(body.force, 1e-6F), 1e6F)),
          .within = navigate.within.value_or(0),
          .spread = navigate.spread.value_or(0),
          .level_axis = job.level_axis(),
          .on_tiles = body.on_tiles,
          .has_target = job.behaviour.sense.has_value(),
          .flees = navigate.away.has_value()};
}

}  // namespace

void mark_as_told(const ActionRecord& record, const CompiledSpecies& species, Herd& herd) {
  if (record.value == 0) return;
  float& flags = herd.blackboard[species.way_key.value_or(0) + flags_key][record.row];
  flags = to_real(to_word(flags) | to_word(record.value));
}

WayFollowing::WayFollowing(const LegsJob& job)
    : job_(job),
      rules_(follow_rules_of(job)),
      field_(job.behaviour.as<behaviours::Navigate>().shares_a_field(job.herd.alive)
                 ? job.navigator.of(job.herd_number).fields[job.state].get()
                 : nullptr),
      field_is_current_(field_ != nullptr && field_->current()),
      has_ways_(job.around.level.has_ways()),
      // Waypoints may be on several floors, and nothing else tells those apart.
      arrival_axis_(
          job.navigator.of(job.herd_number).kind == LevelKind::waypoints ? 0 : job.level_axis()),
      flows_(field_ != nullptr && field_->live() ? field_->get().flows() : std::nullopt) {}

bool WayFollowing::find_leg(std::size_t at) const {
  const Point position = job_.position(at);
  const nav::Follower self{
      rules_, job_.herd.index[job_.first + at], position,
      job_.species.spot_key ? spot_of(job_.around.level, job_, at, position) : MeshSpot{},
      goal_of(at, position)};
  float& kept_flags = job_.way_column(flags_key)[at];
  std::uint32_t flags = to_word(kept_flags);
  WayLeg leg = field_ != nullptr ? by_field(self, at, flags) : by_plan(self, flags);
  if (leg.link != no_index) {
    put_on_spot(job_.species, job_.herd, job_.first + at, leg.landing);
    const std::string_view link = job_.settings.mesh->links()[leg.link].name;
    job_.outbox.add({.kind = EventKind::crossed, .name = link}, job_, at);
  }
  if (job_.herd.solid && is_beside_taken_goal(position, leg)) leg.offset = {};
  const bool there = leg.kind != LegKind::none && check_arrival(self, at, leg, flags);
  kept_flags = to_real(flags);
  job_.legs.kind[at] = static_cast<float>(leg.kind);
  set(job_.legs.offset, at, leg.offset);
  return there;
}

void WayFollowing::get_stuck(std::size_t at) const {
  const std::uint32_t flags = to_word(job_.way_column(flags_key)[at]);
  tell(is_stuck, EventKind::stuck, at, flags);
  if ((flags & has_plan) != 0)
    job_.navigator.planner.plan(job_.herd.index[job_.first + at]).wanted = true;
}

Point WayFollowing::goal_of(std::size_t at, Point position) const {
  const Space& space = job_.settings.space;
  const CompiledBehaviour& behaviour = job_.behaviour;
  Point goal = behaviour.sense ? position + get(job_.percepts.readings[*behaviour.sense].to_nearest,
                                                at, space.dimensions)
                               : point_of(behaviour, job_.live_at, at, space);
  if (space.edges == Edges::wrap) goal = keep_inside(goal, space);
  return rules_.on_tiles ? to_point(centre_of(tile_at(goal))) : goal;
}

/// A solid body can get no nearer.
bool WayFollowing::is_beside_taken_goal(Point position, const WayLeg& leg) const {
  return leg.kind != LegKind::corner && dot(leg.offset, leg.offset) < 2.5F &&
         job_.around.taken.contains(tile_at(position + leg.offset));
}

WayLeg WayFollowing::by_field(const nav::Follower& self, std::size_t at,
                              std::uint32_t& flags) const {
  flags &= ~has_plan;
  if (!field_->live()) return {};
  std::array<float, 4> words{};  // zeros are a cursor of no field
  const bool has_cursor = job_.species.spot_key.has_value();
  for (std::uint32_t i = 0; i < words.size() && has_cursor; ++i)
    words[i] = job_.way_column(cursor_key + i)[at];
  auto cursor = std::bit_cast<MeshCursor>(words);
  WayLeg leg = field_->get().follow(self, cursor);
  words = std::bit_cast<decltype(words)>(cursor);
  for (std::uint32_t i = 0; i < words.size() && has_cursor; ++i)
    job_.way_column(cursor_key + i)[at] = words[i];
  // The door may have opened since the field was begun.
  if (leg.outlook == WayLeg::Outlook::no_way && !field_is_current_)
    leg.outlook = WayLeg::Outlook::unknown;
  return leg;
}

WayLeg WayFollowing::by_plan(const nav::Follower& self, std::uint32_t& flags) const {
  if (!has_ways_) {
    return {self.last_leg(), offset_between(self.position, self.goal, job_.settings.space),
            WayLeg::Outlook::reaches};
  }
  nav::Plan& plan = job_.navigator.planner.plan(self.index);
  if ((flags & has_plan) == 0) plan.begin_trip(job_.herd_number);
  flags |= has_plan;
  return job_.around.level.follow(self, plan);
}

void WayFollowing::tell(WayFlag flag, EventKind kind, std::size_t at, std::uint32_t flags) const {
  if ((flags & flag) != 0) return;
  job_.outbox.add(
      {.kind = kind, .name = job_.species.states[job_.state].name, .value = to_real(flag)}, job_,
      at);
}

bool WayFollowing::check_arrival(const nav::Follower& self, std::size_t at, const WayLeg& leg,
                                 std::uint32_t& flags) const {
  if (leg.outlook == WayLeg::Outlook::no_way) tell(has_no_way, EventKind::no_way, at, flags);
  if (leg.outlook == WayLeg::Outlook::reaches) flags &= ~has_no_way;

  const float within = rules_.within;
  const Point offset = level(leg.offset, arrival_axis_);
  const float square = leg.kind == LegKind::corner ? infinity : dot(offset, offset);
  const bool at_end = square <= within * within;
  if (at_end && leg.outlook == WayLeg::Outlook::reaches)
    tell(has_arrived, EventKind::arrived, at, flags);
  const bool has_left = rules_.flees || length(self.goal - self.position) > 2 * within;
  if (square > 4 * within * within && has_left) flags &= ~has_arrived;
  return at_end || (flags & has_arrived) != 0;
}

}  // namespace veld
