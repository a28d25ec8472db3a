#include "veld/c/world.h"

#include "handles.hpp"

using namespace veld;
using namespace veld::c;

veld_world_def veld_default_world_def() { return {}; }

veld_status veld_world_create(const veld_scene* scene, const veld_world_def* def,
                              veld_world** world) {
  return VELD_GUARD(scene, maybe(def), world).create(world, [&] {
    auto made = std::make_unique<veld_world>();
    made->own.emplace(scene->scene, options_of(def, made->tasks));
    return made;
  });
}

veld_status veld_world_destroy(veld_world** world) { return VELD_GUARD(world).destroy(world); }

veld_status veld_world_step(veld_world* world) {
  return VELD_GUARD(world).run([&] { world->get().step(); });
}

veld_status veld_world_advance(veld_world* world, double seconds, int max_steps, int* steps) {
  return VELD_GUARD(world).run([&] {
    const int ran = world->get().advance(seconds, max_steps);
    if (steps != nullptr) *steps = ran;
  });
}

veld_status veld_world_get_info(veld_world* world, veld_world_info* info) {
  return VELD_GUARD(world, info).run([&] {
    const World& it = world->get();
    *info = {it.steps(), it.time(), it.rate(), static_cast<int>(it.population()),
             to_c<veld_space>(it.space())};
  });
}

veld_status veld_world_hash(veld_world* world, uint64_t* hash) {
  return VELD_GUARD(world, hash).run([&] { *hash = world->get().hash(); });
}

veld_status veld_world_events(veld_world* world, const veld_event** events, int* count) {
  return VELD_GUARD(world, events, count).run([&] {
    std::vector<veld_event>& kept = world->answers.events;
    kept.clear();
    for (const Event& event : world->get().events()) {
      kept.push_back({.kind = static_cast<veld_event_kind>(event.kind),
                      .position = to_c(event.position),
                      .step = event.step,
                      .agent = to_c(event.agent),
                      .other = to_c(event.other),
                      .species = world->name(event.species),
                      .name = world->name(event.name),
                      .user_data = event.user_data,
                      .value = event.value,
                      .ticket = static_cast<veld_ticket>(event.ticket)});
    }
    hand_out(kept, events, count);
  });
}

veld_status veld_world_add(veld_world* world, const veld_scene* scene) {
  return VELD_GUARD(world, scene).run([&] { world->get().add(scene->scene); });
}

veld_status veld_world_reload(veld_world* world, const veld_scene* scene) {
  return VELD_GUARD(world, scene).run([&] { world->get().reload(scene->scene); });
}

veld_status veld_world_copy_scene(veld_world* world, veld_scene** scene) {
  return VELD_GUARD(world, scene).create(scene, [&] {
    return std::make_unique<veld_scene>(world->get().scene());
  });
}

veld_status veld_world_set_cameras(veld_world* world, const veld_vec3* positions, int count) {
  return VELD_GUARD(world, items(positions, count)).run([&] {
    world->get().set_cameras(from_c(items(positions, count)));
  });
}

veld_debug_view veld_default_debug_view() { return to_c<veld_debug_view>({}); }

veld_status veld_world_draw(veld_world* world, const veld_debug_view* view,
                            const veld_debug_line** lines, int* count) {
  return VELD_GUARD(world, view, lines, count).run([&] {
    world->get().draw(world->answers.lines, from_c(view));
    hand_out(world->answers.lines, lines, count);
  });
}
