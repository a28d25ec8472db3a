#include "sim/perception/looking.hpp"

namespace veld {
namespace {

void find_nothing(Reading& reading, const Needs& needs, std::size_t at) {
  set_no_target(reading, at);
  set_no_sums(reading, needs, at);
  reading.few.count[at] = reading.bodies.count[at] = 0;
  for (std::size_t i = 0; i < needs.facts.size(); ++i) reading.facts[i][at] = 0;
}

}  // namespace

void read_facts(const SenseJob& job, std::uint32_t sense) {
  const CompiledSense& compiled = job.species.senses[sense];
  Reading& reading = job.percepts.readings[sense];
  for (std::size_t i = 0; i < compiled.needs.facts.size(); ++i) {
    const float* const by_index = job.roles.public_facts.of(compiled.role, compiled.needs.facts[i]);
    for (std::size_t at = 0; at < job.count; ++at) {
      reading.facts[i][at] = reading.finds(at) ? by_index[to_word(reading.nearest_index[at])] : 0;
    }
  }
}

void delay_reaction(const SenseJob& job, std::uint32_t sense) {
  constexpr float noticed = -1;
  const CompiledSense& compiled = job.species.senses[sense];
  Reading& reading = job.percepts.readings[sense];
  float* const steps = job.blackboard(compiled.reaction_key.value_or(0) + watched_key);
  float* const delay = job.blackboard(compiled.reaction_key.value_or(0) + delay_key);
  const float* const age =
      compiled.memory_key ? job.blackboard(*compiled.memory_key + age_key) : nullptr;
  const Channel& seconds = job.evaluate(compiled.reaction);
  for (std::size_t at = 0; at < job.count; ++at) {
    if (steps[at] == 0) delay[at] = reading.finds(at) ? seconds[at] : 0;
    if (steps[at] > 0) steps[at] += job.elapsed(at) - 1;
    const bool expects = steps[at] == noticed || (age != nullptr && age[at] > 0);
    if (!reading.finds(at)) {
      steps[at] = 0;
    } else if (expects || steps[at] / job.settings.rate >= delay[at]) {
      steps[at] = noticed;
    } else {
      ++steps[at];
      find_nothing(reading, compiled.needs, at);
    }
  }
}

void remember_target(const SenseJob& job, std::uint32_t sense) {
  const CompiledSense& compiled = job.species.senses[sense];
  const Space& space = job.settings.space;
  Reading& reading = job.percepts.readings[sense];
  const std::uint32_t first_key = compiled.memory_key.value_or(0);
  float* const age = job.blackboard(first_key + age_key);
  float* const span = job.blackboard(first_key + span_key);
  const auto last = [&](int axis) { return job.blackboard(first_key + last_place_key + axis); };
  const Channel& seconds = job.evaluate(compiled.memory);
  for (std::size_t at = 0; at < job.count; ++at) {
    if (age[at] > 0) age[at] += job.elapsed(at) - 1;
    if (reading.finds(at)) {
      const Point place =
          keep_inside(job.position(at) + get(reading.to_nearest, at, space.dimensions), space);
      for (int axis = 0; axis < 3; ++axis) last(axis)[at] = place[axis];
      age[at] = 1;
      span[at] = seconds[at];
    } else if (age[at] == 0 || age[at] / job.settings.rate > span[at]) {
      age[at] = 0;
    } else {
      const Point place{{last(0)[at], last(1)[at], last(2)[at]}};
      set_target(reading, at, offset_between(job.position(at), place, space), {}, -1);
      ++age[at];
    }
  }
}

}  // namespace veld
