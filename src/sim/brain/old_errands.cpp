#include "sim/brain/old_errands.hpp"

#include "behaviours/navigate.hpp"

namespace veld {

bool is_of_old_errand(const PendingSignal& pending, const DecideJob& job, std::size_t at,
                      std::uint32_t began_in, bool moved) {
  const CompiledSpecies& species = job.species;
  if (!species.errand_key || pending.from_game || pending.sender != pending.receiver) return false;
  const std::string_view name = species.signals[pending.signal];
  if (name != arrived_signal && name != stuck_signal && name != no_way_signal) return false;
  const CompiledBehaviour* const behaviour = behaviours::navigate_of(species.states[began_in]);
  if (behaviour == nullptr) return false;
  if (moved)
    return behaviours::navigate_of(species.states[job.herd.state[job.first + at]]) != nullptr;

  const auto kept = [&](std::uint32_t key) {
    return job.blackboard(*species.errand_key + key)[at];
  };
  if (species.aims_at_order(*behaviour))
    return job.blackboard(species.way_key.value_or(0) + behaviours::trip_key)[at] == 0;
  if (behaviour->sense) {
    const Reading& reading = job.evaluate.percepts.readings[*behaviour->sense];
    const float target = kept(behaviours::target_key);
    return name != stuck_signal && target > 0 && reading.finds(at) &&
           reading.nearest_index[at] + 1 != target;
  }
  if (behaviour->live_at.empty()) return false;
  const Space& space = job.settings.space;
  Point goal{};
  for (int axis = 0; axis < space.dimensions; ++axis)
    goal[axis] = clamp(job.evaluate(behaviour->live_at[axis])[at], -farthest, farthest);
  const Point last{
      {kept(behaviours::goal_key), kept(behaviours::goal_key + 1), kept(behaviours::goal_key + 2)}};
  return behaviour->as<behaviours::Navigate>().is_new_goal(
      length(offset_between(last, keep_wrapped(goal, space), space)),
      kept(behaviours::goal_age_key) / job.settings.rate);
}

}  // namespace veld
