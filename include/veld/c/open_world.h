// Shifting the origin, and unloading agents with a region.
#ifndef VELD_C_OPEN_WORLD_H
#define VELD_C_OPEN_WORLD_H

#include "veld/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes that point the origin: every position that the world takes or gives from now on is less
/// by so much, in callbacks too. It changes nothing that happens, and not the hash. A scene and its
/// formulas, tiles, grids and the navmesh keep the scene's coordinates.
VELD_API veld_status veld_world_shift_origin(veld_world* world, veld_vec3 new_origin);
/// Where the origin now lies in the scene.
VELD_API veld_status veld_world_origin(veld_world* world, veld_vec3* origin);

/// Takes agents out of the world, and gives all their state as bytes, which a game may keep on
/// disk. They are valid until the world next unloads any. Each agent gives a `died` event with the
/// name "unloaded". Its orders go with it.
VELD_API veld_status veld_world_unload_agents(veld_world* world, const veld_agent_id* ids,
                                              int count, const void** bytes, size_t* size);
/// The same for all who are from `low` to below `high` along the ground, at any height, but for
/// host bodies and those whom the game has taken control of.
VELD_API veld_status veld_world_unload_region(veld_world* world, veld_vec3 low, veld_vec3 high,
                                              const void** bytes, size_t* size);
/// Brings them back as they left, with new ids, in the order that they were unloaded in. Damaged
/// bytes are refused, and change nothing.
VELD_API veld_status veld_world_load_agents(veld_world* world, const void* bytes, size_t size,
                                            const veld_agent_id** ids, int* count);

#ifdef __cplusplus
}
#endif

#endif
