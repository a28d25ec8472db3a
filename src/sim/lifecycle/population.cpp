#include "sim/lifecycle/population.hpp"

#include <new>

#include "behaviours/ways.hpp"
#include "sim/lifecycle/birthplace.hpp"
#include "sim/lifecycle/solid_tiles.hpp"
#include "sim/orders/task_events.hpp"

namespace veld {
namespace {

[[noreturn]] void refuse(const CompiledSpawn& group, const std::string& why,
                         ErrorKind kind = ErrorKind::bad_input) {
  throw Error(
      {Diagnostic{.place = group.place,
                  .message = "a count of " + std::to_string(group.count) + " is too large" + why}},
      kind);
}

/// Returns how many of the groups' agents are solid.
std::size_t check_tiles(const Simulation& simulation, const CompiledScene& scene,
                        std::span<const CompiledSpawn> groups) {
  const std::size_t standing = count_solids(simulation);
  std::size_t added = 0;
  for (const CompiledSpawn& group : groups) {
    const CompiledBody& body = scene.species[group.species].body;
    if (!scene.settings.minds_tiles(body) || group.count == 0) continue;
    if (body.solid) {
      const std::size_t room = free_tiles(scene.settings, standing + added, group.count);
      if (room < group.count)
        refuse(group, " for solid bodies: " + std::to_string(room) + " tiles are free");
      added += group.count;
    } else if (free_tiles(scene.settings, 0, 1) == 0) {
      refuse(group, " for a map that is all wall");
    }
  }
  return added;
}

/// The births of a great spawn are folded, but for those that take the ids of the dead.
void reserve_births(Simulation& simulation, std::span<const CompiledSpawn> groups, int dimensions) {
  std::size_t singles = 0;
  std::size_t great_spawns = 0;
  std::size_t folded = 0;
  for (const CompiledSpawn& group : groups) {
    (group.count >= EventLog::great ? folded : singles) += group.count;
    great_spawns += group.count >= EventLog::great ? 1 : 0;
  }
  simulation.pending_events.reserve(singles + std::min(folded, simulation.ids.vacancies()),
                                    great_spawns, folded * dimensions);
}

AgentId add_agent(Simulation& simulation, const CompiledSpawn& group, Birthplaces& places,
                  const Parents* parents) {
  const CompiledSpecies& species = simulation.compiled.species[group.species];
  const CompiledSettings& settings = simulation.settings();
  Herd& herd = simulation.herds[group.species];
  Rng rng(random_key(settings.seed, Stream::birth, 0, simulation.births));
  const int level_axis = species.body.walks ? up_axis(settings.space) : 0;
  const Point any_way =
      group.heading.value_or(heading_of(to_vec3(level(rng.in_ball(herd.dimensions), level_axis))));
  const Point velocity = group.velocity.value_or(any_way * species.body.min_speed + Point{});
  const auto [onward, speed] = split(level(velocity, level_axis));
  const Point position = places.next(rng);  // the last that can fail

  const std::size_t row = herd.rows++;
  ++herd.alive;
  ++simulation.births;
  const bool is_new_index = simulation.ids.vacancies() == 0;
  const AgentId id = simulation.ids.acquire(group.species, row, simulation.step);
  for_each_column(herd, [row](auto& column) { column[row] = 0; });
  herd.index[row] = id.index;
  for (std::size_t number = 0; number < species.roles.size(); ++number) {
    const RoleBit role = RoleBit::of_number(number);
    herd.roles[role.word][row] |= role.bit;
  }
  herd.entered[row] = static_cast<std::uint32_t>(simulation.step);
  herd.set(herd.position, row, position);
  herd.set(herd.velocity, row, velocity);
  herd.set(herd.heading, row, speed > 0 && !group.heading ? onward : any_way);
  start_vars(simulation, group, row, parents, rng);

  simulation.role_queries.note_arrival(herd, {group.species, row});
  const Event birth =
      simulation.event(EventKind::spawned, {group.species, row}, species.states[0].name,
                       parents != nullptr ? simulation.id_at(parents->bearer) : AgentId{});
  if (is_new_index && group.count >= EventLog::great) {
    simulation.pending_events.fold(birth, herd.dimensions);
  } else {
    simulation.pending_events.add(birth);
  }
  return id;
}

}  // namespace

void reserve_agents(Simulation& simulation, const CompiledScene& scene,
                    std::span<const CompiledSpawn> groups, std::span<Herd> new_herds) {
  const std::size_t solids = check_tiles(simulation, scene, groups);
  std::size_t total = 0;
  for (const CompiledSpawn& group : groups) {
    total += group.count;
    if (total > max_agents - simulation.ids.population()) {
      refuse(group, ": a world holds " + std::to_string(max_agents) + " agents");
    }
  }
  std::vector<Herd>& herds = simulation.herds;
  const CompiledSpawn* largest = groups.data();
  try {
    for (std::size_t i = 0; i < scene.species.size(); ++i) {
      std::size_t count = 0;
      for (const CompiledSpawn& group : groups) {
        if (group.species == i) count += group.count;
        if (group.count > largest->count) largest = &group;
      }
      (i < herds.size() ? herds[i] : new_herds[i - herds.size()]).reserve(count);
    }
    simulation.ids.reserve(total);
    reserve_births(simulation, groups, scene.settings.space.dimensions);
    reserve_tiles(simulation, solids);
  } catch (const std::bad_alloc&) {
    if (groups.empty()) throw;
    refuse(*largest, " for the memory that is free; spawn fewer", ErrorKind::out_of_memory);
  }
}

void add_agents(Simulation& simulation, const CompiledSpawn& group, std::span<AgentId> ids,
                const Parents* parents) {
  Birthplaces places(group, simulation);
  for (std::size_t i = 0; i < group.count; ++i) {
    const AgentId id = add_agent(simulation, group, places, parents);
    if (!ids.empty()) ids[i] = id;
  }
}

void remove_agent(Simulation& simulation, Address address, std::string_view cause, AgentId killer) {
  Herd& herd = simulation.herds[address.herd];
  const std::uint32_t index = herd.index[address.row];
  // So that it cannot fail half way. Each state round it may have a task.
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  simulation.pending_events.reserve(
      1 + simulation.commands.orders.of(index).size() + species.branches.size(), 0, 0);
  release_commands(simulation, address);
  simulation.navigator.planner.release(index);
  simulation.pending_events.add(simulation.event(EventKind::died, address, cause, killer));
  if (species.way_key) herd.blackboard[*species.way_key + behaviours::flags_key][address.row] = 0;
  simulation.ids.release(index);
  herd.index[address.row] = Members::dead;
  --herd.alive;
  if (herd.solid) simulation.taken.erase(tile_of(herd, address.row));
  simulation.role_queries.note_departure(index);
}

}  // namespace veld
