#include "veld/c/open_world.h"

#include "handles.hpp"

using namespace veld;
using namespace veld::c;

namespace {

void hand_out_unloaded(veld_world& world, std::vector<std::byte> unloaded, const void** bytes,
                       size_t* size) {
  world.answers.unloaded = std::move(unloaded);
  *bytes = world.answers.unloaded.data();
  *size = world.answers.unloaded.size();
}

}  // namespace

veld_status veld_world_shift_origin(veld_world* world, veld_vec3 new_origin) {
  return VELD_GUARD(world, new_origin).run([&] { world->get().shift_origin(from_c(new_origin)); });
}

veld_status veld_world_origin(veld_world* world, veld_vec3* origin) {
  return VELD_GUARD(world, origin).run([&] { *origin = to_c(world->get().origin()); });
}

veld_status veld_world_unload_agents(veld_world* world, const veld_agent_id* ids, int count,
                                     const void** bytes, size_t* size) {
  return VELD_GUARD(world, items(ids, count), bytes, size).run([&] {
    hand_out_unloaded(*world, world->get().unload_agents(from_c(items(ids, count))), bytes, size);
  });
}

veld_status veld_world_unload_region(veld_world* world, veld_vec3 low, veld_vec3 high,
                                     const void** bytes, size_t* size) {
  return VELD_GUARD(world, low, high, bytes, size).run([&] {
    hand_out_unloaded(*world, world->get().unload_region(from_c(low), from_c(high)), bytes, size);
  });
}

veld_status veld_world_load_agents(veld_world* world, const void* bytes, size_t size,
                                   const veld_agent_id** ids, int* count) {
  return VELD_GUARD(world, Bytes{bytes, size}, ids, count).run([&] {
    world->answers.loaded = world->get().load_agents(from_c(Bytes{bytes, size}));
    hand_out(world->answers.loaded, ids, count);
  });
}
