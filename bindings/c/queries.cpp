#include "veld/c/queries.h"

#include "handles.hpp"

using namespace veld;
using namespace veld::c;

namespace {

veld_way way_of(const WayInfo& info) {
  return {info.length, static_cast<int>(info.corners), info.reaches};
}

}  // namespace

veld_status veld_world_find_way(const veld_world* world, const char* species, veld_vec3 from,
                                veld_vec3 to, veld_vec3* corners, int capacity, veld_way* way) {
  return VELD_GUARD(world, species, from, to, room(corners, capacity), way).run([&] {
    *way = way_of(
        world->get().find_way(species, from_c(from), from_c(to), from_c(room(corners, capacity))));
  });
}

veld_status veld_agent_way(veld_world* world, veld_agent_id id, veld_vec3* corners, int capacity,
                           veld_way* way) {
  return VELD_GUARD(world, room(corners, capacity), way).run([&] {
    *way = way_of(
        world->get().agent(from_c(id)).way(from_c(room(corners, capacity))).value_or(WayInfo{}));
  });
}

veld_status veld_world_would_cut_off(const veld_world* world, const char* species,
                                     const veld_shape* shape, veld_vec3 from, veld_vec3 to,
                                     bool* cuts_off) {
  return VELD_GUARD(world, species, shape, from, to, cuts_off).run([&] {
    *cuts_off = world->get().would_cut_off(species, from_c(shape), from_c(from), from_c(to));
  });
}

veld_status veld_world_can_reach(const veld_world* world, const char* species, veld_vec3 from,
                                 veld_vec3 to, bool* reaches) {
  return VELD_GUARD(world, species, from, to, reaches).run([&] {
    *reaches = world->get().can_reach(species, from_c(from), from_c(to));
  });
}

veld_status veld_world_nearest_ground(const veld_world* world, const char* species, veld_vec3 point,
                                      veld_vec3* place) {
  return VELD_GUARD(world, species, point, place).run([&] {
    *place = to_c(world->get().nearest_ground(species, from_c(point)));
  });
}

veld_status veld_world_random_place(const veld_world* world, const char* species, veld_vec3 from,
                                    float radius, uint32_t seed, veld_vec3* place, bool* found) {
  return VELD_GUARD(world, species, from, radius, place, found).run([&] {
    const std::optional<Vec3> one = world->get().random_place(species, from_c(from), radius, seed);
    if (one) *place = to_c(*one);
    *found = one.has_value();
  });
}

veld_status veld_world_sees(const veld_world* world, const char* species, veld_vec3 from,
                            veld_vec3 to, bool* sees) {
  return VELD_GUARD(world, species, from, to, sees).run([&] {
    *sees = world->get().sees(species, from_c(from), from_c(to));
  });
}

veld_status veld_world_cast(const veld_world* world, const char* species, veld_vec3 from,
                            veld_vec3 to, veld_vec3* end, bool* blocked) {
  return VELD_GUARD(world, species, from, to, end, blocked).run([&] {
    const Cast cast = world->get().cast(species, from_c(from), from_c(to));
    *end = to_c(cast.end);
    *blocked = cast.blocked;
  });
}

veld_status veld_world_find_players(const veld_world* world, const char* role,
                                    const veld_volume* volume, veld_agent_id* ids, int capacity,
                                    int* count) {
  return VELD_GUARD(world, role, volume, room(ids, capacity), count).run([&] {
    const Volume given{static_cast<Volume::Kind>(volume->kind), from_c(volume->origin),
                       from_c(volume->extent), volume->radius, volume->degrees};
    *count = static_cast<int>(world->get().find_players(role, given, from_c(room(ids, capacity))));
  });
}
