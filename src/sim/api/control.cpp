// The part of `World` through which the game has a hand on single agents.

#include "sim/api/call.hpp"
#include "sim/commands/memory.hpp"
#include "sim/lifecycle/links/crossings.hpp"
#include "sim/lifecycle/links/handover.hpp"
#include "sim/lifecycle/population.hpp"

namespace veld {
namespace {

const CompiledSense& memory_named(const CompiledSpecies& species, std::string_view name) {
  Words known;
  for (const CompiledSense& sense : species.senses) {
    if (sense.source != CompiledSense::memories) continue;
    if (sense.name == name) return sense;
    known.push_back(sense.name);
  }
  throw_unknown("memory", name, known, species.name);
}

}  // namespace

void World::push(AgentId id, Vec3 velocity) {
  const Call call(*simulation_);
  const CompiledSpecies& species = simulation_->compiled.species[simulation_->locate(id).herd];
  const Point push = checked(velocity, "push", simulation_->settings().space);
  if (species.body.on_tiles)
    throw Error("the species " + in_quotes(species.name) +
                " moves by whole tiles, so it cannot be pushed; place it");
  Controls& controls = simulation_->commands.controls;
  if (!species.body.steered || controls.is_taken(id.index)) return;
  Point& sum = controls.of(id.index).new_push;
  sum = limit(sum + push, largest_number);
  call.record<&World::push>(id, velocity);
}

void World::set_heading(AgentId id, Vec3 heading) {
  const Call call(*simulation_);
  const Address address = simulation_->locate(id);
  turn_to(*simulation_, address, checked_heading(*simulation_, address.herd, heading));
  call.record<&World::set_heading>(id, heading);
}

void World::take_control(AgentId id) {
  const Call call(*simulation_);
  const Address address = simulation_->locate(id);
  const CompiledSpecies& species = simulation_->compiled.species[address.herd];
  Controls& controls = simulation_->commands.controls;
  if (!species.body.steered || controls.is_taken(id.index)) return;
  end_crossing(*simulation_, address);
  hand_to_game(*simulation_, address);
  call.record<&World::take_control>(id);
}

void World::release_control(AgentId id) {
  const Call call(*simulation_);
  Simulation& simulation = *simulation_;
  const Address address = simulation.locate(id);
  if (!simulation.commands.controls.is_taken(id.index)) return;
  take_from_game(simulation, address);
  end_crossing(simulation, address);
  call.record<&World::release_control>(id);
}

void World::finish_crossing(AgentId id) {
  const Call call(*simulation_);
  Simulation& simulation = *simulation_;
  const Address address = simulation.locate(id);
  if (!land_at_once(simulation, address)) return;
  if (simulation.commands.controls.is_taken(id.index)) take_from_game(simulation, address);
  simulation.role_queries.note_arrival(simulation.herds[address.herd], address);
  end_crossing(simulation, address);
  call.record<&World::finish_crossing>(id);
}

void World::set_state(AgentId id, StateHandle state) {
  const Call call(*simulation_);
  const auto [herd, row] = simulation_->locate(id);
  const std::uint32_t branch = simulation_->branch_of(herd, state);
  if (const Branch& named = simulation_->compiled.species[herd].branches[branch]; named.track > 0) {
    throw Error("the state " + in_quotes(named.name) +
                " runs in parallel with those that the game can set; send a signal, and give its "
                "handler a <go>");
  }
  std::uint32_t& own = simulation_->herds[herd].state[row];
  std::optional<StateChange>& change = simulation_->commands.controls.of(id.index).state_change;
  change = {change ? change->from : own, branch};
  own = simulation_->compiled.species[herd].branches[branch].first_state;
  call.record<&World::set_state>(id, state);
}

void World::set_target(AgentId id, std::string_view memory, const std::optional<Target>& target) {
  const Call call(*simulation_);
  const auto [herd, row] = simulation_->locate(id);
  const Space& space = simulation_->settings().space;
  const AgentMemory own(memory_named(simulation_->compiled.species[herd], memory),
                        simulation_->herds[herd], row);
  if (!target) {
    own.forget();
  } else if (target->agent) {
    static_cast<void>(simulation_->locate(target->agent));
    own.hold(target->agent, {});
  } else {
    own.hold({}, keep_wrapped(simulation_->place_of(target->position, "target"), space));
  }
  call.record<&World::set_target>(id, memory, target);
}

}  // namespace veld
