#include "sim/brain/brain.hpp"
#include "sim/goap/agent_plan.hpp"
#include "sim/perception/stored_targets.hpp"

namespace veld {
namespace {

void assign(float* column, const Program& value, const Selection& who, const DecideJob& job) {
  const Channel& values = job.evaluate(value);
  for (std::size_t at = 0, count = job.count; at < count; ++at) {
    column[at] = select(who.has[at] != 0, values[at], column[at]);
  }
}

/// Keeps values on one side of a formula, if there is one.
template <class Limit>
void limit_by(const Program& formula, const Limit& limit, Channel& values, const DecideJob& job) {
  if (formula.empty()) return;
  const Channel& bounds = job.evaluate(formula);
  for (std::size_t at = 0, count = job.count; at < count; ++at)
    values[at] = limit(values[at], bounds[at]);
}

void change_var(const CompiledAction& action, const Selection& who, const DecideJob& job) {
  const std::size_t count = job.count;
  float* const var = &job.herd.vars[action.index][job.first];
  const std::optional<std::uint32_t> key = job.species.remainder_keys[action.index];
  float* const remainder = key ? job.blackboard(*key) : nullptr;
  const Channel& given = job.evaluate(action.value);

  // What the var comes to but for its bounds, and then within them.
  Channel sums;
  Channel lost;
  Channel values;
  if (action.adds && key) {
    for (std::size_t at = 0; at < count; ++at) {
      const Compensated sum = Compensated{var[at], remainder[at]} + given[at];
      values[at] = sums[at] = sum.value;
      lost[at] = sum.remainder;
    }
  } else {
    std::copy_n(given.begin(), count, values.begin());
    std::copy_n(var, count, sums.begin());
    if (key) std::copy_n(remainder, count, lost.begin());
  }
  limit_by(
      action.least, [](float a, float b) { return max(a, b); }, values, job);
  limit_by(
      action.most, [](float a, float b) { return min(a, b); }, values, job);

  for (std::size_t at = 0; at < count; ++at)
    var[at] = select(who.has[at] != 0, values[at], var[at]);
  if (!key) return;
  for (std::size_t at = 0; at < count; ++at) {
    const float kept = set_to({sums[at], lost[at]}, values[at]).remainder;
    remainder[at] = select(who.has[at] != 0, kept, remainder[at]);
  }
}

std::uint32_t steps_since_look(const CompiledSense& sense, std::size_t at, const DecideJob& job) {
  if (sense.look_timestamp) {
    return static_cast<std::uint32_t>(job.step + 1) -
           job.herd.timestamps[*sense.look_timestamp][job.first + at];
  }
  return static_cast<std::uint32_t>(
      std::min(job.step % sense.every, job.step - job.herd.redefined_at));
}

/// False if the sense finds nobody.
bool name_target(std::uint32_t sense, std::size_t at, const DecideJob& job, ActionRecord& record) {
  const Reading& reading = job.evaluate.percepts.readings[sense];
  if (!reading.finds(at)) return false;
  record.other.index = to_word(reading.nearest_index[at]);
  record.seen_ago = steps_since_look(job.species.senses[sense], at, job);
  return true;
}

std::optional<StoredTarget> sensed_target(std::uint32_t sense, std::size_t at,
                                          const DecideJob& job) {
  const Reading& reading = job.percepts.readings[sense];
  if (reading.distance[at] == infinity) return std::nullopt;
  const int dimensions = job.herd.dimensions;
  StoredTarget target{.position = job.position(at) + get(reading.to_nearest, at, dimensions)};
  if (!reading.finds(at) || !job.species.senses[sense].hears.empty()) return target;
  target.velocity = get(reading.nearest_velocity, at, dimensions);
  target.agent = sensed_agent(sense, at, job);
  return target.agent ? std::optional(target) : std::nullopt;
}

/// A noise that nobody made is remembered by its place.
std::optional<StoredTarget> sender_of(const PendingSignal& signal, std::size_t at,
                                      const DecideJob& job) {
  const bool is_known = signal.sender ? job.commanded.ids.alive(signal.sender)
                                      : signal.origin.parts != job.position(at).parts;
  return is_known ? std::optional(StoredTarget{signal.sender, signal.origin}) : std::nullopt;
}

/// It shows in the memory's reading at once. With nothing to remember, the memory stays as it is.
void remember(const CompiledAction& action, const Selection& who, const OpenSignals& signals,
              const DecideJob& job) {
  VecChannel places;
  job.evaluate(action.place, places);
  who.for_each([&](std::size_t at) {
    std::optional target = StoredTarget{
        .position = action.place.empty() ? job.position(at) : get(places, at, job.herd.dimensions)};
    if (action.sense) target = sensed_target(*action.sense, at, job);
    if (action.audience == Audience::sender) target = sender_of(*signals[at], at, job);
    if (!target) return;
    AgentMemory(job.species.senses[action.index], job.herd, job.first + at)
        .hold(target->agent, keep_wrapped(target->position, job.settings.space));
    set_stored_target(job, action.index, at, target, job.commanded.facts,
                      job.percepts.readings[action.index]);
  });
}

void forget(const CompiledAction& action, const Selection& who, const DecideJob& job) {
  who.for_each([&](std::size_t at) {
    AgentMemory(job.species.senses[action.index], job.herd, job.first + at).forget();
    set_stored_target(job, action.index, at, std::nullopt, job.commanded.facts,
                      job.percepts.readings[action.index]);
  });
}

void finish_order(const CompiledAction& action, const Selection& who, const DecideJob& job) {
  const ActionRecord record{
      .kind = action.succeeds ? EventKind::order_done : EventKind::order_failed,
      .name = order_failures::refused};
  who.for_each([&](std::size_t at) {
    if (job.percepts.orders[at] != nullptr) job.outbox.add(record, job, at);
  });
}

void change_task(const CompiledAction& action, const Selection& who, const DecideJob& job) {
  const bool begins = action.kind == ActionKind::begin_task;
  float* const status =
      job.blackboard(job.species.branches[action.index].task.value_or(CompiledTask{}).key);
  who.for_each([&](std::size_t at) {
    const float before = std::exchange(status[at], to_real(begins ? task_awaited : no_task));
    if (begins || before == to_real(task_awaited))
      job.outbox.add(
          {.kind = begins ? EventKind::task : EventKind::task_cancelled, .branch = action.index},
          job, at);
  });
}

void begin_plan_step(std::uint32_t branch, const Selection& who, const DecideJob& job) {
  const Branch& planning = job.species.branches[job.species.branches[branch].parent];
  who.for_each([&](std::size_t at) {
    AgentPlan(job.species.plans[planning.plan], job.herd, job.first + at)
        .begin_step(planning.place_of(branch));
  });
}

void record_actions(EventKind kind, const CompiledAction& action, const Selection& who,
                    const OpenSignals& signals, const DecideJob& job) {
  if (job.outbox.signals > job.outbox.most_signals) return;  // `commit` will refuse them all
  const Channel ranges = action.range.empty() ? Channel{} : job.evaluate(action.range);
  const Channel& values = job.evaluate(action.value);
  who.for_each([&](std::size_t at) {
    ActionRecord record{.kind = kind,
                        .name = action.signal,
                        .value = clamp(values[at], -largest_number, largest_number),
                        .range = clamp(ranges[at], 0.0F, largest_number),
                        .action = &action};
    if (action.audience == Audience::sender) record.other = signals[at]->sender;
    // A birth is recorded all the same, as the vars that follow belong to it.
    if (action.sense && !name_target(*action.sense, at, job, record) && kind == EventKind::signal)
      return;
    job.outbox.add(record, job, at);
    ++job.outbox.signals;
  });
}

}  // namespace

AgentId sensed_agent(std::uint32_t sense, std::size_t at, const DecideJob& job) {
  const Reading& reading = job.percepts.readings[sense];
  if (!reading.finds(at)) return {};
  return job.commanded.ids.seen(to_word(reading.nearest_index[at]), job.step + 1,
                                steps_since_look(job.species.senses[sense], at, job));
}

void apply_action(const CompiledAction& action, const Selection& who, const OpenSignals& signals,
                  const DecideJob& job) {
  switch (action.kind) {
    case ActionKind::change:
      return change_var(action, who, job);
    case ActionKind::store:
      return assign(job.blackboard(action.index), action.value, who, job);
    case ActionKind::timestamp:
      return who.for_each([&](std::size_t at) {
        job.herd.timestamps[action.index][job.first + at] =
            static_cast<std::uint32_t>(job.step + 1);
      });
    case ActionKind::signal:
      return record_actions(EventKind::signal, action, who, signals, job);
    case ActionKind::breed:
    case ActionKind::set_young_var:
      return record_actions(EventKind::spawned, action, who, signals, job);
    case ActionKind::remember:
      return remember(action, who, signals, job);
    case ActionKind::forget:
      return forget(action, who, job);
    case ActionKind::finish_order:
      return finish_order(action, who, job);
    case ActionKind::begin_task:
    case ActionKind::end_task:
      return change_task(action, who, job);
    case ActionKind::begin_plan_step:
      return begin_plan_step(action.index, who, job);
    default:
      return;
  }
}

}  // namespace veld
