#include "sim/spots/spot_requests.hpp"

#include "sim/commands/memory.hpp"
#include "sim/level/mesh_spots.hpp"

namespace veld {
namespace {

/// The `situation_key` of each agent, as it would be now.
void find_situations(const Evaluator& evaluate, const CompiledSpot& spot, Channel& situations) {
  constexpr std::size_t exact_bits = 22;  // that a float can add up
  const std::size_t count = evaluate.block.count;
  const Array<Reading>& readings = evaluate.percepts.readings;
  situations.fill(1);
  for (std::size_t i = 0; i < spot.watched.size(); ++i) {
    const Channel& distance = readings[spot.watched[i]].distance;
    const float bit = to_real(1U << i % exact_bits);
    for (std::size_t at = 0; at < count; ++at) situations[at] += distance[at] < infinity ? bit : 0;
  }
  for (std::size_t at = 0; at < count && spot.around != self_target; ++at) {
    if (readings[spot.around].distance[at] == infinity) situations[at] = 0;
  }
  if (spot.precondition.empty()) return;
  const Channel& holds = evaluate(spot.precondition);
  for (std::size_t at = 0; at < count; ++at) situations[at] = holds[at] != 0 ? situations[at] : 0;
}

/// Whether its place is no longer within the radius of what it is `around`, as when the next order
/// has begun.
bool is_left_behind(const Evaluator& evaluate, const CompiledSpot& spot, std::size_t at) {
  const Block& block = evaluate.block;
  const Reading& centre = evaluate.percepts.readings[spot.around];
  const Reading& place = evaluate.percepts.readings[spot.target];
  if (centre.distance[at] == infinity || place.distance[at] == infinity) return false;
  const int dimensions = block.herd.dimensions;
  const Point apart = offset_between(get(centre.to_nearest, at, dimensions),
                                     get(place.to_nearest, at, dimensions), block.settings.space);
  return length(level(apart, block.level_axis())) > spot.radius + 2 * spot.spacing;
}

SpotAsker asker_at(const Evaluator& evaluate, const CompiledSpot& spot, std::size_t at) {
  const Block& block = evaluate.block;
  const std::size_t row = block.first + at;
  const AgentMemory chosen(block.species.senses[spot.target], block.herd, row);
  return {.index = block.herd.index[row],
          .herd = block.herd_number,
          .spot = spot_of(evaluate.around.level, block, at, block.position(at)),
          .heading = block.herd.get(block.herd.heading, row),
          .eye = evaluate.around.eyes.of(block.herd.index[row]),
          .centre = evaluate.eye_point(spot.around, at).value_or(EyePoint{}).position,
          .present = chosen.age() > 0 ? std::optional(chosen.place()) : std::nullopt};
}

void ask_for_spot(const Evaluator& evaluate, std::uint32_t number, SpotRequests& requests) {
  const Block& block = evaluate.block;
  const CompiledSpot& spot = block.species.spots[number];
  const std::size_t subject = block.observer != nullptr ? block.observer->subject() : block_size;
  float* const last_situations = block.blackboard(spot.key + situation_key);
  const std::uint32_t* const chosen_at = &block.herd.timestamps[spot.timestamp][block.first];
  Channel situations;
  find_situations(evaluate, spot, situations);

  const std::size_t first = requests.all.size();
  for (std::size_t at = 0; at < block.count; ++at) {
    if (spot.around != self_target && is_left_behind(evaluate, spot, at)) {
      AgentMemory(block.species.senses[spot.target], block.herd, block.first + at).forget();
      last_situations[at] = 0;
    }
    const bool is_urgent = situations[at] != last_situations[at];
    const std::uint32_t waited = static_cast<std::uint32_t>(block.step + 1) - chosen_at[at];
    const bool is_due = is_urgent || waited >= spot.every;
    if (!is_due && at != subject) continue;
    if (situations[at] == 0 || block.herd.index[block.first + at] == Members::dead) {
      if (is_urgent)
        AgentMemory(block.species.senses[spot.target], block.herd, block.first + at).forget();
      last_situations[at] = 0;
      continue;
    }
    requests.all.push_back({.asker = asker_at(evaluate, spot, at),
                            .row = static_cast<std::uint32_t>(block.first + at),
                            .spot = number,
                            .situation = situations[at],
                            .overdue = is_urgent ? waited : waited - spot.every,
                            .is_due = is_due,
                            .is_urgent = is_urgent,
                            .is_explained = at == subject,
                            .first_target = requests.targets.size(),
                            .first_input = requests.inputs.size()});
    for (const std::uint32_t target : spot.targets)
      requests.targets.push_back(evaluate.eye_point(target, at));
    requests.inputs.resize(requests.inputs.size() + spot.inputs.size());
  }
  for (std::size_t i = 0; i < spot.inputs.size() && first < requests.all.size(); ++i) {
    const Channel& values = evaluate(spot.inputs[i]);
    for (const SpotRequest& request : std::span(requests.all).subspan(first))
      requests.inputs[request.first_input + i] = values[request.row - block.first];
  }
}

}  // namespace

void phase::ask_for_spots(const Evaluator& evaluate, SpotRequests& requests) {
  for (std::uint32_t number = 0; number < evaluate.block.species.spots.size(); ++number)
    ask_for_spot(evaluate, number, requests);
}

}  // namespace veld
