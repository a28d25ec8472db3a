#include "sim/attention.hpp"

#include "sim/looking.hpp"
#include "sim/phases.hpp"
#include "sim/role_index.hpp"
#include "space/edges.hpp"

namespace veld {
namespace {

void find_nothing(Reading& reading, const Needs& needs, std::size_t at) {
  set_no_target(reading, at);
  set_no_sums(reading, needs, at);
  reading.few.count[at] = reading.bodies.count[at] = 0;
  for (std::size_t i = 0; i < needs.facts.size(); ++i) reading.facts[i][at] = 0;
}

}  // namespace

void read_facts(const Block& block, std::uint32_t sense) {
  const CompiledSense& eyes = block.species.senses[sense];
  Reading& reading = block.scratch.readings[sense];
  for (std::size_t i = 0; i < eyes.needs.facts.size(); ++i) {
    const float* const by_index = block.roles.dossiers.of(eyes.role, eyes.needs.facts[i]);
    for (std::size_t at = 0; at < block.count; ++at) {
      reading.facts[i][at] = reading.finds(at) ? by_index[to_word(reading.nearest_index[at])] : 0;
    }
  }
}

void delay_reaction(const Block& block, std::uint32_t sense) {
  constexpr float noticed = -1;
  const CompiledSense& eyes = block.species.senses[sense];
  Reading& reading = block.scratch.readings[sense];
  float* const steps = block.note(eyes.alert_note.value_or(0) + watched_note);
  float* const delay = block.note(eyes.alert_note.value_or(0) + delay_note);
  const float* const age = eyes.trace_note ? block.note(*eyes.trace_note + age_note) : nullptr;
  const Channel& seconds = evaluate(eyes.reaction, block);
  for (std::size_t at = 0; at < block.count; ++at) {
    if (steps[at] == 0) delay[at] = reading.finds(at) ? seconds[at] : 0;
    const bool expects = steps[at] == noticed || (age != nullptr && age[at] > 0);
    if (!reading.finds(at)) {
      steps[at] = 0;
    } else if (expects || steps[at] / block.settings.rate >= delay[at]) {
      steps[at] = noticed;
    } else {
      ++steps[at];
      find_nothing(reading, eyes.needs, at);
    }
  }
}

void keep_trace(const Block& block, std::uint32_t sense) {
  const CompiledSense& eyes = block.species.senses[sense];
  const Space& space = block.settings.space;
  Reading& reading = block.scratch.readings[sense];
  const std::uint32_t first_note = eyes.trace_note.value_or(0);
  float* const age = block.note(first_note + age_note);
  float* const span = block.note(first_note + span_note);
  const auto last = [&](int axis) { return block.note(first_note + last_place_note + axis); };
  const Channel& seconds = evaluate(eyes.memory, block);
  for (std::size_t at = 0; at < block.count; ++at) {
    if (reading.finds(at)) {
      const Point place =
          keep_inside(block.position(at) + get(reading.to_nearest, at, space.dimensions), space);
      for (int axis = 0; axis < 3; ++axis) last(axis)[at] = place[axis];
      age[at] = 1;
      span[at] = seconds[at];
    } else if (age[at] == 0 || age[at] / block.settings.rate > span[at]) {
      age[at] = 0;
    } else {
      const Point place{{last(0)[at], last(1)[at], last(2)[at]}};
      set_target(reading, at, offset_between(block.position(at), place, space), {}, -1);
      ++age[at];
    }
  }
}

}  // namespace veld
