#include "sim/lifecycle/links/handover.hpp"

#include "behaviours/ways.hpp"
#include "sim/level/standing.hpp"

namespace veld {
namespace {

void clear_keys(Simulation& simulation, Address address, std::optional<std::uint32_t> first,
                std::uint32_t count) {
  for (std::uint32_t key = 0; key < count && first; ++key)
    simulation.herds[address.herd].blackboard[*first + key][address.row] = 0;
}

}  // namespace

void hand_to_game(Simulation& simulation, Address address) {
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  Control& control = simulation.commands.controls.of(simulation.id_at(address).index);
  control = {.index = control.index, .state_change = control.state_change, .is_taken = true};
  Herd& herd = simulation.herds[address.herd];
  herd.set(herd.velocity, address.row, {});
  // It makes no way now, and will plan again.
  clear_keys(simulation, address, species.avoidance_key, blocked_key + 1);

  clear_keys(simulation, address, species.way_key, behaviours::flags_key + 1);
  if (species.physics_key)
    clear_keys(simulation, address, *species.physics_key + wanted_velocity_key,
               physics_keys - wanted_velocity_key);
}

void take_from_game(Simulation& simulation, Address address) {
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
  Control& control = simulation.commands.controls.of(herd.index[address.row]);
  control = {.index = control.index, .state_change = control.state_change};
}

}  // namespace veld
