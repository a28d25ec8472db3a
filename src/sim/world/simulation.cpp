#include "sim/world/simulation.hpp"

namespace veld {

std::size_t Simulation::herd_of(SpeciesHandle species) const {
  const CompiledSpecies* found = find_named(compiled.species, species);
  if (found == nullptr) throw_unknown("species", species, names_of(compiled.species));
  return found - compiled.species.data();
}

Point Simulation::place_of(Vec3 given, std::string_view what) const {
  const Point point = checked(given, what, settings().space);
  if (!origin.is_shifted()) return point;
  return checked(origin.to_scene(given), what, settings().space);
}

Address Simulation::locate(AgentId id) {
  if (!ids.alive(id)) {
    throw Error(id ? "the agent " + std::to_string(id.number()) +
                         " is dead, or is not of this world; ask World::alive first"
                   : "the agent id is empty",
                ErrorKind::stale_id);
  }
  return ids.locate(id.index, herds);
}

std::uint32_t Simulation::var_of(std::size_t herd, VarHandle name) const {
  const CompiledSpecies& species = compiled.species[herd];
  const auto index = index_of(species.var_names, name);
  if (!index) throw_unknown("var", name, species.var_names, species.name);
  return *index;
}

std::uint32_t Simulation::branch_of(std::size_t herd, StateHandle name) const {
  const CompiledSpecies& species = compiled.species[herd];
  const auto states = std::span(species.branches).subspan(1);
  const Branch* const branch = find_named(states, name);
  if (branch == nullptr) throw_unknown("state", name, names_of(states), species.name);
  return static_cast<std::uint32_t>(branch - species.branches.data());
}

Block Simulation::block(std::size_t herd, std::size_t first, const CompiledSpecies& species) {
  const std::size_t count = std::min(block_size, herds[herd].rows - first);
  return {settings(),
          species,
          herds[herd],
          static_cast<std::uint32_t>(herd),
          first,
          count,
          step,
          simd,
          species.body,
          species.bodies[0].settings.get(),
          &herds[herd].state[first]};
}

Event Simulation::event(EventKind kind, Address address, std::string_view name,
                        AgentId other) const {
  const Herd& herd = herds[address.herd];
  return {.kind = kind,
          .position = to_vec3(herd.get(herd.position, address.row)),
          .step = step,
          .agent = id_at(address),
          .other = other,
          .species = compiled.species[address.herd].name,
          .name = name,
          .user_data = ids.user_data(herd.index[address.row])};
}

std::optional<ObstacleId> find_obstacle(const Simulation& simulation, std::string_view name) {
  for (std::size_t i = 0; i < simulation.scene_obstacles.size() && !name.empty(); ++i) {
    const ObstacleId id = simulation.scene_obstacles[i];
    if (simulation.scene.obstacles[i].name.text == name && simulation.obstacles.has(id)) return id;
  }
  return std::nullopt;
}

Point checked(Vec3 given, std::string_view what, const Space& space) {
  Point point = to_point(given);
  for (const float part : point.parts) {
    if (abs(part) <= largest_number) continue;
    throw Error("the " + std::string(what) + " " + in_quotes(Value(given).text) +
                " must be finite, and no part of it beyond " + number_text(largest_number));
  }
  if (space.dimensions == 2) point[2] = 0;
  return point;
}

}  // namespace veld
