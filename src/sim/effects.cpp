#include "sim/effects.hpp"

#include <algorithm>

#include "math/compensated.hpp"
#include "sim/phases.hpp"

namespace veld {
namespace {

void assign(float* column, const Program& value, const Selection& who, const Block& block) {
  const Channel& values = evaluate(value, block);
  for (std::size_t at = 0, count = block.count; at < count; ++at) {
    column[at] = select(who.has[at] != 0, values[at], column[at]);
  }
}

/// Keeps values on one side of a formula, if there is one.
template <class Limit>
void limit_by(const Program& formula, const Limit& limit, Channel& values, const Block& block) {
  if (formula.empty()) return;
  const Channel& bounds = evaluate(formula, block);
  for (std::size_t at = 0, count = block.count; at < count; ++at)
    values[at] = limit(values[at], bounds[at]);
}

void change_var(const CompiledAction& action, const Selection& who, const Block& block) {
  const std::size_t count = block.count;
  float* const var = &block.herd.vars[action.index][block.first];
  const std::optional<std::uint32_t> note = block.species.remainder_notes[action.index];
  float* const remainder = note ? block.note(*note) : nullptr;
  const Channel& given = evaluate(action.value, block);

  // What the var comes to but for its bounds, and then within them.
  Channel sums;
  Channel lost;
  Channel values;
  if (action.adds && note) {
    for (std::size_t at = 0; at < count; ++at) {
      const Compensated sum = Compensated{var[at], remainder[at]} + given[at];
      values[at] = sums[at] = sum.value;
      lost[at] = sum.remainder;
    }
  } else {
    std::copy_n(given.begin(), count, values.begin());
    std::copy_n(var, count, sums.begin());
    if (note) std::copy_n(remainder, count, lost.begin());
  }
  limit_by(
      action.least, [](float a, float b) { return max(a, b); }, values, block);
  limit_by(
      action.most, [](float a, float b) { return min(a, b); }, values, block);

  for (std::size_t at = 0; at < count; ++at)
    var[at] = select(who.has[at] != 0, values[at], var[at]);
  if (!note) return;
  for (std::size_t at = 0; at < count; ++at) {
    const float kept = set_to({sums[at], lost[at]}, values[at]).remainder;
    remainder[at] = select(who.has[at] != 0, kept, remainder[at]);
  }
}

std::uint32_t steps_since_look(const CompiledSense& sense, std::size_t at, const Block& block) {
  if (sense.look_stamp) {
    return static_cast<std::uint32_t>(block.step + 1) -
           block.herd.stamps[*sense.look_stamp][block.first + at];
  }
  return static_cast<std::uint32_t>(
      std::min(block.step % sense.every, block.step - block.herd.redefined_at));
}

/// False if the sense finds nobody.
bool name_target(std::uint32_t sense, std::size_t at, const Block& block, Deed& deed) {
  const Reading& reading = block.scratch.readings[sense];
  if (!reading.finds(at)) return false;
  deed.other.index = to_word(reading.nearest_index[at]);
  deed.seen_ago = steps_since_look(block.species.senses[sense], at, block);
  return true;
}

void record_deeds(EventKind kind, const CompiledAction& action, const Selection& who,
                  const OpenLetters& letters, const Block& block) {
  if (block.scratch.signals > block.scratch.most_signals) return;  // `commit` will refuse them all
  const Channel ranges = action.range.empty() ? Channel{} : evaluate(action.range, block);
  const Channel& values = evaluate(action.value, block);
  who.for_each([&](std::size_t at) {
    Deed deed{.kind = kind,
              .name = action.signal,
              .value = clamp(values[at], -largest_number, largest_number),
              .range = clamp(ranges[at], 0.0F, largest_number),
              .action = &action};
    if (action.audience == Audience::sender) deed.other = letters[at]->sender;
    // A birth is recorded all the same, as the gifts that follow belong to it.
    if (action.sense && !name_target(*action.sense, at, block, deed) && kind == EventKind::signal)
      return;
    block.record(deed, at);
    ++block.scratch.signals;
  });
}

}  // namespace

void take_effect(const CompiledAction& action, const Selection& who, const OpenLetters& letters,
                 const Block& block) {
  switch (action.kind) {
    case ActionKind::change:
      return change_var(action, who, block);
    case ActionKind::note:
      return assign(block.note(action.index), action.value, who, block);
    case ActionKind::stamp:
      return who.for_each([&](std::size_t at) {
        block.herd.stamps[action.index][block.first + at] =
            static_cast<std::uint32_t>(block.step + 1);
      });
    case ActionKind::signal:
      return record_deeds(EventKind::signal, action, who, letters, block);
    case ActionKind::breed:
    case ActionKind::endow:
      return record_deeds(EventKind::spawned, action, who, letters, block);
    default:
      return;
  }
}

}  // namespace veld
