#include "sim/navigation/errand.hpp"

#include "sim/commands/memory.hpp"

namespace veld {
namespace {

using behaviours::chosen_from_key, behaviours::goal_age_key, behaviours::goal_key,
    behaviours::has_arrived, behaviours::has_no_way, behaviours::target_key;

/// A way round a wall may lead toward another player of the role first. To turn to whichever is
/// nearest would be to pace between them, so it keeps to the place of the first unless the other is
/// plainly the better.
bool keeps_to_last(const LegsJob& job, const Traveller& traveller, Point to_last,
                   Point to_nearest) {
  const CompiledSense& sense = job.species.senses[job.behaviour.sense.value_or(0)];
  if (sense.chooses() || sense.is_stored() || !sense.hears.empty() || !job.around.level.has_ways())
    return false;
  if (traveller.has(has_arrived) || traveller.has(has_no_way)) return false;
  const CompiledBody& body = job.body;
  const float distance = length(to_nearest);
  // If the first were still there and nearer, the sense would have found it.
  const bool is_gone = distance > length(to_last) + body.speed * job.dt();
  if (is_gone || length(to_last) <= 4 * body.radius + job.navigate().within.value_or(0))
    return false;
  return distance >= 0.8F * job.errand_column(chosen_from_key)[traveller.at()] &&
         job.around.walk(traveller.spot(), to_nearest).blocked;
}

void begin_errand(Traveller& traveller) {
  traveller.set(behaviours::all_way_flags & ~(behaviours::has_plan | behaviours::wants_plan),
                false);
  traveller.cease_to_rest();
}

/// Rather than for a sense's target, or for an agent.
bool is_for_a_point(const LegsJob& job, std::size_t at) {
  const std::optional<std::uint32_t> sense = job.behaviour.sense;
  return !sense ||
         (job.species.senses[*sense].is_stored() && !job.percepts.readings[*sense].finds(at));
}

Point point_to_go_to(const LegsJob& job, std::size_t at) {
  const Space& space = job.settings.space;
  if (!job.behaviour.sense)
    return keep_wrapped(point_of(job.behaviour, job.live_at, at, space), space);
  if (const AgentOrder* const order = job.order(at)) return order->goal.value_or(job.position(at));
  return AgentMemory(job.species.senses[*job.behaviour.sense], job.herd, job.first + at).place();
}

/// Whether it stands against those who rest at its goal.
bool is_in_the_pack(const LegsJob& job, const Traveller& traveller, float distance) {
  if (job.navigate().away) return false;
  // Within its radius of a goal it rests too, but `within` may ask for more.
  const bool rests = traveller.rests() && distance > 1.5F * job.body.radius;
  return rests || traveller.has(behaviours::is_hemmed_in);
}

}  // namespace

Errand renew_errand(const LegsJob& job, Traveller& traveller) {
  const std::size_t at = traveller.at();
  const auto kept = [&](std::uint32_t key) -> float& { return job.errand_column(key)[at]; };
  const Space& space = job.settings.space;
  const Point position = job.position(at);
  const Point last{{kept(goal_key), kept(goal_key + 1), kept(goal_key + 2)}};
  Errand errand;
  if (is_for_a_point(job, at)) {
    errand.goal = point_to_go_to(job, at);
    kept(target_key) = 0;
    const float moved =
        last.parts == errand.goal.parts ? 0 : length(offset_between(last, errand.goal, space));
    if (moved > 0 && job.order(at) == nullptr &&
        job.navigate().is_new_goal(moved, kept(goal_age_key) / job.settings.rate))
      begin_errand(traveller);
    kept(goal_age_key) =
        moved > 0 ? 0 : min(kept(goal_age_key) + to_real(job.steps), job.settings.rate);
  } else {
    const Reading& reading = job.percepts.readings[job.behaviour.sense.value_or(0)];
    const Point offset = get(reading.to_nearest, at, space.dimensions);
    errand = {keep_wrapped(position + offset, space), reading.nearest_index[at]};
    const bool is_another = errand.target >= 0 && errand.target + 1 != kept(target_key) &&
                            job.navigate().way != behaviours::Navigate::Sharing::shared;
    if (is_another && kept(target_key) > 0 &&
        keeps_to_last(job, traveller, offset_between(position, last, space), offset)) {
      errand = {last, kept(target_key) - 1};
    } else if (is_another) {
      begin_errand(traveller);
      kept(target_key) = errand.target + 1;
      kept(chosen_from_key) = length(offset);
    }
  }
  for (int axis = 0; axis < 3; ++axis) kept(goal_key + axis) = errand.goal[axis];
  if (job.body.on_tiles) errand.goal = to_point(centre_of(tile_at(errand.goal)));
  errand.goal = nearest_image(errand.goal, position, space);
  return errand;
}

bool check_arrival(const LegsJob& job, Traveller& traveller, const nav::Follower& self,
                   const nav::WayLeg& leg) {
  const bool reaches = leg.outlook == nav::WayLeg::Outlook::reaches;
  if (leg.outlook == nav::WayLeg::Outlook::no_way)
    tell(job, traveller, has_no_way, EventKind::no_way);
  if (reaches) traveller.set(has_no_way, false);

  // Waypoints may be on several floors, and nothing else tells those apart.
  const bool has_floors = job.navigator.of(job.herd_number).kind == LevelKind::waypoints;
  const Point offset = level(leg.offset, has_floors ? 0 : job.level_axis());
  const float within = self.rules.within;
  const float square = leg.kind == nav::LegKind::corner ? infinity : dot(offset, offset);
  const float distance = length(level(self.goal - self.position, job.level_axis()));
  const bool in_pack = is_in_the_pack(job, traveller, min(distance, sqrt(square)));
  const bool at_end = square <= within * within || in_pack;
  float& arrived_from = job.errand_column(behaviours::arrived_from_key)[traveller.at()];
  if (at_end && reaches && !traveller.has(has_arrived)) {
    tell(job, traveller, has_arrived, EventKind::arrived);
    arrived_from = in_pack ? distance : 0;
  }

  // To be jostled by those who come later, or to swing out for them, is not to leave.
  const bool is_jostled =
      job.species.avoidance_key && job.errand_column(target_key)[traveller.at()] == 0;
  const float slack =
      2 * (within + arrived_from) + (is_jostled ? 8 * self.rules.radius + 2 * job.body.speed : 0);
  if (!at_end && square > 4 * within * within && (job.navigate().away || distance > slack)) {
    traveller.set(has_arrived, false);
  }
  if (reaches) traveller.set(behaviours::is_hemmed_in, false);
  return at_end || traveller.has(has_arrived);
}

void tell(const LegsJob& job, Traveller& traveller, WayFlag flag, EventKind kind) {
  if (traveller.has(flag)) return;
  const AgentOrder* const order = job.order(traveller.at());
  const bool by_itself = order != nullptr && job.species.obedience_key;
  const auto record = [&](EventKind told, std::string_view name) {
    job.outbox.add(
        {.kind = told, .name = name, .value = to_real(flag), .of_order = order != nullptr}, job,
        traveller.at());
  };
  if (!by_itself || kind == EventKind::stuck) record(kind, job.species.steering(job.state).name);
  if (order == nullptr || kind == EventKind::stuck) return;
  // What a kind of the game's own means is for a brain to say.
  if (order->kind == OrderKind::move || (by_itself && order->kind == OrderKind::games_own)) {
    record(kind == EventKind::arrived ? EventKind::order_done : EventKind::order_failed,
           order_failures::no_way);
  } else if (by_itself) {
    traveller.set(flag, true);
  }
}

void mark_as_told(const ActionRecord& record, const CompiledSpecies& species, Herd& herd) {
  if (record.value == 0) return;
  float& flags = herd.blackboard[species.way_key.value_or(0) + behaviours::flags_key][record.row];
  flags = to_real(to_word(flags) | to_word(record.value));
}

}  // namespace veld
