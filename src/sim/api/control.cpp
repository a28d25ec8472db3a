// The part of `World` through which the game has a hand on single agents.

#include "behaviours/ways.hpp"
#include "sim/api/call.hpp"
#include "sim/commands/memory.hpp"
#include "sim/level/standing.hpp"
#include "sim/lifecycle/commit.hpp"
#include "sim/lifecycle/population.hpp"

namespace veld {
namespace {

void clear_keys(Simulation& simulation, Address address, std::optional<std::uint32_t> first,
                std::uint32_t count) {
  for (std::uint32_t key = 0; key < count && first; ++key)
    simulation.herds[address.herd].blackboard[*first + key][address.row] = 0;
}

/// A brain or an animation may be waiting for the end of it.
void end_crossing(Simulation& simulation, Address address) {
  const std::optional<std::uint32_t> key = simulation.compiled.species[address.herd].link_key;
  if (!key) return;
  const Herd& herd = simulation.herds[address.herd];
  const float crossing = herd.blackboard[*key + behaviours::crossing_key][address.row];
  if (crossing == 0) return;
  const std::span<const MeshLink> links = simulation.settings().mesh->links();
  const std::uint32_t link = to_word(crossing) - 1;
  ActionRecord record{.kind = EventKind::crossed,
                      .name = link < links.size() ? std::string_view(links[link].name) : ""};
  record.herd = static_cast<decltype(record.herd)>(address.herd);
  record.row = static_cast<std::uint32_t>(address.row);
  commit_event(simulation, record);
  clear_keys(simulation, address, key, behaviours::link_keys);
}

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
  Control& control = controls.of(id.index);
  end_crossing(*simulation_, address);

  control = {.index = id.index, .state_change = control.state_change, .is_taken = true};
  Herd& herd = simulation_->herds[address.herd];
  herd.set(herd.velocity, address.row, {});
  // It makes no way now, and will plan again.
  clear_keys(*simulation_, address, species.avoidance_key, blocked_key + 1);

  clear_keys(*simulation_, address, species.way_key, behaviours::flags_key + 1);
  if (species.physics_key)
    clear_keys(*simulation_, address, *species.physics_key + wanted_velocity_key,
               physics_keys - wanted_velocity_key);
  call.record<&World::take_control>(id);
}

void World::release_control(AgentId id) {
  const Call call(*simulation_);
  Simulation& simulation = *simulation_;
  const Address address = simulation.locate(id);
  if (!simulation.commands.controls.is_taken(id.index)) return;
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  const CompiledBody& body = body_to_place(species);
  Herd& herd = simulation.herds[address.herd];
  if (!body.on_tiles && !body.physics) {
    const Surroundings around = simulation.refreshed_surroundings(address.herd, body);
    herd.teleport(address.row, nearest_standing_place(herd.get(herd.position, address.row), body,
                                                      simulation.settings(), around));
    clear_keys(simulation, address, species.spot_key, 1);
    simulation.role_queries.note_arrival(herd, address);
  }
  Control& control = simulation.commands.controls.of(id.index);
  control = {.index = id.index, .state_change = control.state_change};
  call.record<&World::release_control>(id);
}

void World::set_state(AgentId id, StateHandle state) {
  const Call call(*simulation_);
  const auto [herd, row] = simulation_->locate(id);
  const std::uint32_t branch = simulation_->branch_of(herd, state);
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
