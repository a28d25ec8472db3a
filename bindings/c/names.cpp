#include "veld/c/handles.h"

#include "handles.hpp"

using namespace veld;
using namespace veld::c;

namespace {

template <class Of>
veld_handle kept(veld_world& world, veld::Handle<Of> handle) {
  return {world.name(handle.name), static_cast<uint32_t>(handle.name.size()), handle.place};
}

template <class Kind>
Kind as(const veld_handle* handle) {
  return {std::string_view(handle->name, handle->length), handle->place};
}

}  // namespace

veld_status veld_world_species_handle(veld_world* world, const char* name, veld_handle* handle) {
  return VELD_GUARD(world, name, handle).run([&] {
    *handle = kept(*world, world->get().species_handle(name));
  });
}

veld_status veld_world_var_handle(veld_world* world, const char* species, const char* name,
                                  veld_handle* handle) {
  return VELD_GUARD(world, species, name, handle).run([&] {
    *handle = kept(*world, world->get().var_handle(species, name));
  });
}

veld_status veld_world_state_handle(veld_world* world, const char* species, const char* name,
                                    veld_handle* handle) {
  return VELD_GUARD(world, species, name, handle).run([&] {
    *handle = kept(*world, world->get().state_handle(species, name));
  });
}

veld_status veld_world_signal_handle(veld_world* world, const char* name, veld_handle* handle) {
  return VELD_GUARD(world, name, handle).run([&] {
    *handle = kept(*world, world->get().signal_handle(name));
  });
}

veld_status veld_agent_spawn_by_handle(veld_world* world, const veld_handle* species,
                                       const veld_birth* birth, const veld_vec3* heading,
                                       veld_agent_id* id) {
  return VELD_GUARD(world, species, birth, id).run([&] {
    Birth facing = from_c(birth);
    if (heading != nullptr) facing.heading = from_c(heading);
    *id = to_c(world->get().spawn(as<SpeciesHandle>(species), facing));
  });
}

veld_status veld_agent_is_in_by_handle(veld_world* world, veld_agent_id id,
                                       const veld_handle* state, bool* is_in) {
  return VELD_GUARD(world, state, is_in).run([&] {
    *is_in = world->get().agent(from_c(id)).is_in(as<StateHandle>(state));
  });
}

veld_status veld_agent_set_state_by_handle(veld_world* world, veld_agent_id id,
                                           const veld_handle* state) {
  return VELD_GUARD(world, state).run([&] {
    world->get().set_state(from_c(id), as<StateHandle>(state));
  });
}

veld_status veld_agent_signal_by_handle(veld_world* world, veld_agent_id receiver,
                                        const veld_handle* signal, veld_agent_id sender,
                                        float value) {
  return VELD_GUARD(world, signal).run([&] {
    world->get().signal(from_c(receiver), as<SignalHandle>(signal), from_c(sender), value);
  });
}

veld_status veld_world_read_vars(veld_world* world, const veld_agent_id* ids, int count,
                                 const veld_handle* var, float* values) {
  return VELD_GUARD(world, items(ids, count), var, room(values, count)).run([&] {
    world->get().read_vars(from_c(items(ids, count)), as<VarHandle>(var),
                           {values, static_cast<std::size_t>(count)});
  });
}

veld_status veld_world_set_vars(veld_world* world, const veld_agent_id* ids, int count,
                                const veld_handle* var, const float* values) {
  return VELD_GUARD(world, items(ids, count), var, items(values, count)).run([&] {
    world->get().set_vars(from_c(items(ids, count)), as<VarHandle>(var),
                          {values, static_cast<std::size_t>(count)});
  });
}
