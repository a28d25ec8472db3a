#include <algorithm>
#include <string>

#include "sim/grids.hpp"
#include "sim/navigation/journey.hpp"
#include "sim/phases.hpp"
#include "sim/population.hpp"
#include "sim/simulation.hpp"
#include "sim/tile_bodies.hpp"

namespace veld {
namespace {

/// Nobody if the one that was sensed has died since, as its index may have gone to a newborn.
AgentId sensed_in(const Deed& deed, const Simulation& simulation) {
  if (!deed.other) return {};
  const Roster& roster = simulation.roster;
  const AgentId id = roster.id(deed.other.index);
  const std::uint32_t age = static_cast<std::uint32_t>(simulation.step) - roster[id.index].born;
  return roster.alive(id) && age > deed.seen_ago ? id : AgentId{};
}

void send(Simulation& simulation, const Deed& deed) {
  const CompiledAction& action = *deed.action;
  Event event = simulation.event(EventKind::signal, {deed.herd, deed.row}, deed.name);
  event.value = deed.value;
  const Point origin = to_point(event.position);
  if (action.audience == Audience::all_in_range) {
    const float team =
        team_of(simulation.compiled.species[deed.herd], simulation.herds[deed.herd], deed.row);
    simulation.noises.add(
        {deed.name, action.role, action.teams, team, event.agent, origin, deed.range, deed.value});
  } else if (action.audience != Audience::game) {
    event.other = action.audience == Audience::sender ? deed.other : sensed_in(deed, simulation);
    if (!simulation.roster.alive(event.other)) return;
    simulation.post(deed.name, {event.other, event.agent, 0, deed.value, origin});
  }
  simulation.pending_events.add(event);
}

void tell(Simulation& simulation, const Deed& deed) {
  const Event event = simulation.event(deed.kind, {deed.herd, deed.row}, deed.name);
  simulation.pending_events.add(event);
  const Letter to_itself{event.agent, event.agent, 0, 0, to_point(event.position)};
  if (deed.kind == EventKind::arrived) simulation.post(arrived_signal, to_itself);
  if (deed.kind == EventKind::stuck) simulation.post(stuck_signal, to_itself);
  if (deed.kind == EventKind::no_way) simulation.post(no_way_signal, to_itself);
  note_told(deed, simulation.compiled.species[deed.herd], simulation.herds[deed.herd]);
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

/// Threads stop noting signals at different points, so all are dropped, and the outcome is the
/// same. For that reason too the error names no species.
void refuse_signals(Simulation& simulation, std::size_t most) {
  for (Scratch& scratch : simulation.scratch) {
    std::erase_if(scratch.deeds, [](const Deed& deed) { return deed.action != nullptr; });
  }
  simulation.overflow.emplace(
      "at step " + std::to_string(simulation.step + 1) + " the agents send over " +
      std::to_string(most) + " signals and litters, which is the limit for so many, and none " +
      R"(went out; give "signal" a "when", and see that no handler answers an answer)");
}

void gather_deeds(Simulation& simulation) {
  std::size_t signals = 0;
  for (const Scratch& scratch : simulation.scratch) signals += scratch.signals;
  const std::size_t most = simulation.scratch.front().most_signals;
  if (signals > most) refuse_signals(simulation, most);

  Array<Deed>& deeds = simulation.deeds;
  deeds.clear();
  for (Scratch& scratch : simulation.scratch) {
    deeds.insert(deeds.end(), scratch.deeds.begin(), scratch.deeds.end());
    scratch.deeds.clear();
  }
  std::sort(deeds.begin(), deeds.end(), in_row_order<Deed>);
}

void start_remainders(Simulation& simulation) {
  for (Scratch& scratch : simulation.scratch) {
    for (const std::uint32_t herd : scratch.slow_herds) simulation.herds[herd].keep_remainders();
    scratch.slow_herds.clear();
  }
}

/// `born` is how many the step has borne so far.
void bear(Simulation& simulation, const Deed& deed, std::span<const Deed> gifts, std::size_t born) {
  const CompiledAction& action = *deed.action;
  const CompiledSpecies& species = simulation.compiled.species[action.index];
  const Herd& herd = simulation.herds[deed.herd];
  const std::size_t room =
      species.limit - std::min(simulation.herds[action.index].alive, species.limit);
  CompiledSpawn litter{.species = action.index,
                       .count = to_word(max(deed.value, 0)),
                       .at = herd.get(herd.position, deed.row),
                       .radius = action.radius};
  if (litter.count > room) {
    refuse_births(
        simulation, species,
        "would grow past its limit of " + std::to_string(species.limit) + R"(; raise its "limit")");
    litter.count = room;
  }
  if (litter.count > max_births - born) {
    refuse_births(simulation, species,
                  "would bring the births of one step past " + std::to_string(max_births) +
                      R"(; lower its "count")");
    litter.count = max_births - born;
  }
  if (litter.count == 0) return;
  try {
    reserve_agents(simulation, simulation.compiled, {&litter, 1});
  } catch (const Error& error) {
    const std::string why =
        "has no room for its young (" + error.diagnostics().front().message + ")";
    if (error.kind() == ErrorKind::out_of_memory) overflow(simulation, species, why, error.kind());
    refuse_births(simulation, species, why + "; make more");
    return;
  }
  Parents parents{.bearer = {deed.herd, deed.row}, .gifts = gifts};
  if (const AgentId mate = sensed_in(deed, simulation)) parents.mate = simulation.locate(mate);
  add_agents(simulation, litter, {}, &parents);
}

/// A birth is followed by the vars that the parent gives its young.
void bear_all(Simulation& simulation) {
  const auto is_a = [](ActionKind kind) {
    return [kind](const Deed& deed) { return deed.action != nullptr && deed.action->kind == kind; };
  };
  const Array<Deed>& deeds = simulation.deeds;
  const std::uint64_t before = simulation.births;
  for (auto deed = deeds.begin(); deed != deeds.end(); ++deed) {
    if (!is_a(ActionKind::breed)(*deed)) continue;
    const auto gifts = std::find_if_not(deed + 1, deeds.end(), is_a(ActionKind::endow)) - deed - 1;
    bear(simulation, *deed, {&*deed + 1, static_cast<std::size_t>(gifts)},
         static_cast<std::size_t>(simulation.births - before));
  }
}

}  // namespace

void phase::commit(Simulation& simulation) {
  gather_deeds(simulation);
  const Array<Deed>& deeds = simulation.deeds;
  start_remainders(simulation);
  settle_claims(simulation);
  tend_grids(simulation);
  ++simulation.step;
  simulation.mail.clear();
  simulation.noises.clear();
  simulation.registry.forget();
  for (const Deed& deed : deeds) {
    if (deed.kind == EventKind::spawned || deed.kind == EventKind::died) continue;
    (deed.kind == EventKind::signal ? send : tell)(simulation, deed);
  }
  bear_all(simulation);
  for (const Deed& deed : deeds) {
    if (deed.kind == EventKind::died)
      remove_agent(simulation, {deed.herd, deed.row}, deed.name, deed.other);
  }
}

}  // namespace veld
