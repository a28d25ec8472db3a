#include "veld/c/agent.h"

#include "handles.hpp"

using namespace veld;
using namespace veld::c;

namespace {

template <class Item, class Given>
Strided<Item> strided(Given given) {
  return {static_cast<Item*>(given.first), given.stride != 0 ? given.stride : sizeof(Item)};
}

Agent agent_of(veld_world* world, veld_agent_id id) { return world->get().agent(from_c(id)); }

const veld_agent_id* spawn_group(veld_world& world, const char* species, const veld_group& group,
                                 const veld_vec3* heading) {
  Spawn spawn{.species = species, .count = group.count, .pattern = or_empty(group.pattern)};
  if (group.at != nullptr) spawn.at = from_c(group.at);
  if (group.radius != 0) spawn.radius = group.radius;
  if (group.velocity != nullptr) spawn.velocity = from_c(group.velocity);
  if (heading != nullptr) spawn.heading = from_c(heading);
  world.answers.group = world.get().spawn(spawn);
  return array_to_c<veld_agent_id>(world.answers.group.data());
}

}  // namespace

veld_status veld_agent_spawn(veld_world* world, const char* species, const veld_birth* birth,
                             veld_agent_id* id) {
  return VELD_GUARD(world, species, birth, id).run([&] {
    *id = to_c(world->get().spawn(species, from_c(birth)));
  });
}

veld_group veld_default_group() {
  veld_group group{};
  group.count = 1;
  return group;
}

veld_status veld_world_spawn_group(veld_world* world, const char* species, const veld_group* group,
                                   const veld_agent_id** ids) {
  return VELD_GUARD(world, species, group, ids).run([&] {
    *ids = spawn_group(*world, species, *group, nullptr);
  });
}

veld_status veld_world_spawn_group_facing(veld_world* world, const char* species,
                                          const veld_group* group, const veld_vec3* heading,
                                          const veld_agent_id** ids) {
  return VELD_GUARD(world, species, group, ids).run([&] {
    *ids = spawn_group(*world, species, *group, heading);
  });
}

veld_status veld_agent_despawn(veld_world* world, veld_agent_id id) {
  return VELD_GUARD(world).run([&] { world->get().despawn(from_c(id)); });
}

veld_status veld_agent_alive(veld_world* world, veld_agent_id id, bool* alive) {
  return VELD_GUARD(world, alive).run([&] { *alive = world->get().alive(from_c(id)); });
}

veld_status veld_agent_get(veld_world* world, veld_agent_id id, veld_agent* agent) {
  return VELD_GUARD(world, agent).run([&] {
    const Agent it = agent_of(world, id);
    *agent = {.species = world->name(it.species()),
              .state = world->name(it.state()),
              .animation = world->name(it.animation()),
              .user_data = it.user_data(),
              .position = to_c(it.position()),
              .velocity = to_c(it.velocity()),
              .pose = to_c<veld_pose>(it.pose())};
  });
}

veld_status veld_agent_is_in(veld_world* world, veld_agent_id id, const char* state, bool* is_in) {
  return VELD_GUARD(world, state, is_in).run([&] { *is_in = agent_of(world, id).is_in(state); });
}

veld_status veld_agent_look(veld_world* world, veld_agent_id id, const char* name,
                            const char** text) {
  return VELD_GUARD(world, name, text).run([&] {
    *text = world->name(agent_of(world, id).look(name));
  });
}

veld_status veld_agent_var(veld_world* world, veld_agent_id id, const char* var, float* value) {
  return VELD_GUARD(world, var, value).run([&] { *value = agent_of(world, id).var(var); });
}

veld_status veld_agent_set_var(veld_world* world, veld_agent_id id, const char* var, float value) {
  return VELD_GUARD(world, var).run([&] { world->get().set_var(from_c(id), var, value); });
}

veld_status veld_agent_set_user_data(veld_world* world, veld_agent_id id, uint64_t user_data) {
  return VELD_GUARD(world).run([&] { world->get().set_user_data(from_c(id), user_data); });
}

veld_status veld_agent_place(veld_world* world, veld_agent_id id, veld_vec3 position,
                             const veld_vec3* velocity) {
  return VELD_GUARD(world).run([&] {
    if (velocity == nullptr) return world->get().place(from_c(id), from_c(position));
    world->get().place(from_c(id), from_c(position), from_c(velocity));
  });
}

veld_status veld_agent_wanted(veld_world* world, veld_agent_id id, veld_vec3* velocity,
                              veld_vec3* force) {
  return VELD_GUARD(world, velocity, force).run([&] {
    const Agent agent = agent_of(world, id);
    *velocity = to_c(agent.wanted_velocity());
    *force = to_c(agent.wanted_force());
  });
}

veld_status veld_world_count(veld_world* world, const char* species, int* count) {
  return VELD_GUARD(world, species, count).run([&] {
    *count = count_of(world->get().agents(species));
  });
}

veld_status veld_world_read(veld_world* world, const char* species, const veld_agent_arrays* arrays,
                            int capacity, int* count) {
  static_assert(sizeof(veld_matrix) == sizeof(Matrix));
  return VELD_GUARD(world, species, arrays, Whole{capacity}, count).run([&] {
    const AgentArrays into{.id = strided<AgentId>(arrays->id),
                           .position = strided<Vec3>(arrays->position),
                           .heading = strided<Vec3>(arrays->heading),
                           .rotation = strided<Quaternion>(arrays->rotation),
                           .matrix = strided<Matrix>(arrays->matrix),
                           .velocity = strided<Vec3>(arrays->velocity),
                           .wanted_velocity = strided<Vec3>(arrays->wanted_velocity),
                           .wanted_force = strided<Vec3>(arrays->wanted_force),
                           .state = strided<std::uint32_t>(arrays->state),
                           .user_data = strided<std::uint64_t>(arrays->user_data)};
    *count = static_cast<int>(world->get().read(species, into, capacity));
  });
}

veld_status veld_world_place_all(veld_world* world, const veld_placements* placements) {
  return VELD_GUARD(world, placements).run([&] {
    world->get().place_all({.count = static_cast<std::size_t>(placements->count),
                            .id = strided<const AgentId>(placements->id),
                            .position = strided<const Vec3>(placements->position),
                            .velocity = strided<const Vec3>(placements->velocity)});
  });
}

veld_status veld_agent_add_role(veld_world* world, veld_agent_id id, const char* role) {
  return VELD_GUARD(world, role).run([&] { world->get().add_role(from_c(id), role); });
}

veld_status veld_agent_remove_role(veld_world* world, veld_agent_id id, const char* role) {
  return VELD_GUARD(world, role).run([&] { world->get().remove_role(from_c(id), role); });
}

veld_status veld_agent_plays(veld_world* world, veld_agent_id id, const char* role, bool* plays) {
  return VELD_GUARD(world, role, plays).run([&] { *plays = agent_of(world, id).plays(role); });
}

veld_status veld_world_players(veld_world* world, const char* role, const veld_agent_id** ids,
                               int* count) {
  return VELD_GUARD(world, role, ids, count).run([&] {
    world->answers.players = world->get().players(role);
    hand_out(world->answers.players, ids, count);
  });
}

veld_status veld_world_players_within(veld_world* world, const char* role, veld_vec3 centre,
                                      float radius, const veld_agent_id** ids, int* count) {
  return VELD_GUARD(world, role, ids, count).run([&] {
    world->answers.players_within = world->get().players_within(role, from_c(centre), radius);
    hand_out(world->answers.players_within, ids, count);
  });
}

veld_status veld_world_nearest_player(veld_world* world, const char* role, veld_vec3 point,
                                      veld_agent_id* id) {
  return VELD_GUARD(world, role, id).run([&] {
    *id = to_c(world->get().nearest_player(role, from_c(point)).value_or(AgentId{}));
  });
}
