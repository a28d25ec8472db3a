#include "sim/lifecycle/commit.hpp"

#include "sim/lifecycle/links/crossings.hpp"
#include "sim/lifecycle/population.hpp"
#include "sim/lifecycle/solid_tiles.hpp"
#include "sim/navigation/errand.hpp"
#include "sim/orders/order_events.hpp"
#include "sim/orders/task_events.hpp"

namespace veld {
namespace {

AgentId sensed_in(const ActionRecord& record, const Simulation& simulation) {
  return record.other ? simulation.ids.seen(record.other.index, simulation.step, record.seen_ago)
                      : AgentId{};
}

void commit_signal(Simulation& simulation, const ActionRecord& record) {
  const CompiledAction& action = *record.action;
  Event event = simulation.event(EventKind::signal, {record.herd, record.row}, record.name);
  event.value = record.value;
  const Point origin = to_point(event.position);
  if (action.audience == Audience::all_in_range) {
    const float team = team_of(simulation.compiled.species[record.herd],
                               simulation.herds[record.herd], record.row);
    simulation.noises.add({record.name, action.role, action.teams, team, event.agent, origin,
                           record.range, record.value});
  } else if (action.audience != Audience::game) {
    event.other =
        action.audience == Audience::sender ? record.other : sensed_in(record, simulation);
    if (!simulation.ids.alive(event.other)) return;
    send_signal({event.other, event.agent, 0, record.value, origin}, record.name,
                simulation.compiled, simulation.ids, simulation.signals);
  }
  simulation.pending_events.add(event);
}

/// Births and deaths come later.
void commit_record(Simulation& simulation, const ActionRecord& record) {
  const CompiledSpecies& species = simulation.compiled.species[record.herd];
  switch (record.kind) {
    case EventKind::spawned:
    case EventKind::died:
      return;
    case EventKind::signal:
      return commit_signal(simulation, record);
    case EventKind::task:
      return begin_task(simulation, {record.herd, record.row}, record.branch);
    case EventKind::task_cancelled:
      return cancel_task(simulation, {record.herd, record.row},
                         species.branches[record.branch].task.value_or(CompiledTask{}));
    case EventKind::order_done:
    case EventKind::order_failed:
      commit_order_end(simulation, record);
      break;
    case EventKind::crossing:
    case EventKind::crossed:
      return commit_crossing(simulation, record);
    default:
      commit_event(simulation, record);
  }
  mark_as_told(record, species, simulation.herds[record.herd]);
}

/// The step is finished all the same, and the first such error is thrown after it.
void overflow(Simulation& simulation, const CompiledSpecies& species, const std::string& why,
              ErrorKind kind = ErrorKind::bad_input) {
  if (simulation.overflow) return;
  const Diagnostic fault{.place = find_named(simulation.scene.species, species.name)->name.place,
                         .message = "at step " + std::to_string(simulation.step) + " the species " +
                                    in_quotes(species.name) + " " + why};
  simulation.overflow.emplace(std::vector{fault}, kind);
}

void refuse_births(Simulation& simulation, const CompiledSpecies& species, const std::string& why) {
  if (species.skips_at_limit) return;
  overflow(simulation, species, why + R"(, slow its breeding, or give it at-limit="skip")");
}

/// Threads stop recording signals at different points, so all are dropped, and the outcome is the
/// same. For that reason too the error names no species.
void refuse_signals(Simulation& simulation, std::size_t most) {
  for (Workspace& work : simulation.workspaces) {
    std::erase_if(work.outbox.actions,
                  [](const ActionRecord& record) { return record.action != nullptr; });
  }
  simulation.overflow.emplace(
      "at step " + std::to_string(simulation.step + 1) + " the agents send over " +
      std::to_string(most) + " signals and litters, which is the limit for so many, and none " +
      R"(went out; give "signal" a "when", and see that no handler answers an answer)");
}

void gather_actions(Simulation& simulation) {
  std::size_t signals = 0;
  for (const Workspace& work : simulation.workspaces) signals += work.outbox.signals;
  const std::size_t most = simulation.workspaces.front().outbox.most_signals;
  if (signals > most) refuse_signals(simulation, most);

  Array<ActionRecord>& records = simulation.actions;
  records.clear();
  for (Workspace& work : simulation.workspaces) {
    records.insert(records.end(), work.outbox.actions.begin(), work.outbox.actions.end());
    work.outbox.actions.clear();
  }
  std::sort(records.begin(), records.end(), in_row_order<ActionRecord>);
}

void start_remainders(Simulation& simulation) {
  for (Workspace& work : simulation.workspaces) {
    for (const std::uint32_t herd : work.outbox.slow_herds)
      simulation.herds[herd].keep_remainders();
    work.outbox.slow_herds.clear();
  }
}

/// `born` is how many the step has borne so far.
void give_birth(Simulation& simulation, const ActionRecord& record,
                std::span<const ActionRecord> set_vars, std::size_t born) {
  const CompiledAction& action = *record.action;
  const CompiledSpecies& species = simulation.compiled.species[action.index];
  const Herd& herd = simulation.herds[record.herd];
  const std::size_t room =
      species.limit - std::min(simulation.herds[action.index].alive, species.limit);
  CompiledSpawn young{.species = action.index,
                      .count = to_word(max(record.value, 0)),
                      .at = herd.get(herd.position, record.row),
                      .radius = action.radius};
  if (young.count > room) {
    refuse_births(
        simulation, species,
        "would grow past its limit of " + std::to_string(species.limit) + R"(; raise its "limit")");
    young.count = room;
  }
  if (young.count > max_births - born) {
    refuse_births(simulation, species,
                  "would bring the births of one step past " + std::to_string(max_births) +
                      R"(; lower its "count")");
    young.count = max_births - born;
  }
  if (young.count == 0) return;
  try {
    reserve_agents(simulation, simulation.compiled, {&young, 1});
  } catch (const Error& error) {
    const std::string why =
        "has no room for its young (" + error.diagnostics().front().message + ")";
    if (error.kind() == ErrorKind::out_of_memory) overflow(simulation, species, why, error.kind());
    refuse_births(simulation, species, why + "; make more");
    return;
  }
  Parents parents{.bearer = {record.herd, record.row}, .set_vars = set_vars};
  if (const AgentId mate = sensed_in(record, simulation)) parents.mate = simulation.locate(mate);
  add_agents(simulation, young, {}, &parents);
}

/// A birth is followed by the vars that the parent gives its young.
void give_births(Simulation& simulation) {
  const auto is_a = [](ActionKind kind) {
    return [kind](const ActionRecord& record) {
      return record.action != nullptr && record.action->kind == kind;
    };
  };
  const Array<ActionRecord>& records = simulation.actions;
  const std::uint64_t before = simulation.births;
  for (auto record = records.begin(); record != records.end(); ++record) {
    if (!is_a(ActionKind::breed)(*record)) continue;
    const auto set_vars =
        std::find_if_not(record + 1, records.end(), is_a(ActionKind::set_young_var)) - record - 1;
    give_birth(simulation, *record, {&*record + 1, static_cast<std::size_t>(set_vars)},
               static_cast<std::size_t>(simulation.births - before));
  }
}

}  // namespace

void commit_event(Simulation& simulation, const ActionRecord& record) {
  Event event = simulation.event(record.kind, {record.herd, record.row}, record.name);
  if (record.of_order) event.ticket = begun_order(simulation, {record.herd, record.row});
  simulation.pending_events.add(event);
  const auto send_itself = [&](std::string_view name) {
    // A brain that leaves its orders alone would take this for news of its own way.
    if (record.of_order && simulation.compiled.species[record.herd].obedience_key) return;
    send_signal({event.agent, event.agent, 0, 0, to_point(event.position)}, name,
                simulation.compiled, simulation.ids, simulation.signals);
  };
  if (record.kind == EventKind::arrived) send_itself(arrived_signal);
  if (record.kind == EventKind::stuck) send_itself(stuck_signal);
  if (record.kind == EventKind::no_way) send_itself(no_way_signal);
  if (record.kind == EventKind::crossing) send_itself(crossing_signal);
  if (record.kind == EventKind::crossed) send_itself(crossed_signal);
}

void phase::commit(Simulation& simulation) {
  gather_actions(simulation);
  const Array<ActionRecord>& records = simulation.actions;
  start_remainders(simulation);
  settle_claims(simulation);
  update_influence_maps(simulation);
  ++simulation.step;
  simulation.signals.clear();
  simulation.noises.clear();
  simulation.role_queries.forget();
  for (const ActionRecord& record : records) commit_record(simulation, record);
  give_births(simulation);
  for (const ActionRecord& record : records) {
    if (record.kind == EventKind::died)
      remove_agent(simulation, {record.herd, record.row}, record.name, record.other);
  }
  simulation.commands.tasks.tidy();
  simulation.commands.controls.tidy();
}

void abandon_step(Simulation& simulation) noexcept {
  for (Workspace& work : simulation.workspaces) {
    work.outbox.actions.clear();
    work.outbox.claims.clear();
    work.brain.plan_requests.clear();
    work.outbox.slow_herds.clear();
  }
  for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
    const CompiledSpecies& species = simulation.compiled.species[i];
    Herd& herd = simulation.herds[i];
    for (std::size_t row = 0; row < herd.rows && species.started_key; ++row) {
      if (herd.state[row] < species.states.size()) continue;
      herd.state[row] = 0;  // it was choosing its first, and will again
      herd.blackboard[*species.started_key][row] = 0;
    }
  }
  for (ValueGrid& grid : simulation.grids) grid.settle();
  simulation.role_queries.forget();
}

}  // namespace veld
