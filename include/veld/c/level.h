// Where agents live: obstacles, the ground, sight, tiles, links and grids.
#ifndef VELD_C_LEVEL_H
#define VELD_C_LEVEL_H

#include "veld/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Names one obstacle of a world, and no other unless a restore undoes its making.
typedef struct veld_obstacle_id {
  uint32_t number;
} veld_obstacle_id;

/// One that is added, or turned, on top of an agent pushes it out in the next step.
VELD_API veld_status veld_obstacle_add(veld_world* world, const veld_shape* shape,
                                       veld_obstacle_id* id);
VELD_API veld_status veld_obstacle_remove(veld_world* world, veld_obstacle_id id);

/// The scene's obstacle of that name.
VELD_API veld_status veld_obstacle_find(veld_world* world, const char* name, veld_obstacle_id* id);

/// Its first point glides to `position` during the next step or advance, and it pushes whoever is
/// in its way. This ends any `velocity` that the scene gave it.
VELD_API veld_status veld_obstacle_move(veld_world* world, veld_obstacle_id id, veld_vec3 position);

/// Sets its `angle`, at once.
VELD_API veld_status veld_obstacle_turn(veld_world* world, veld_obstacle_id id, float degrees);

/// As they now stand, the oldest first.
VELD_API veld_status veld_world_obstacles(veld_world* world, const veld_shape** shapes, int* count);

/// The ground's height under or over a point, or NaN if it has none.
typedef float (*veld_ground_function)(void* user, const veld_vec3* point);

/// Gives a 3D world the game's own terrain in place of the scene's `heights`; null undoes that.
/// `height` is called from several threads at once. `user` may be null.
VELD_API veld_status veld_world_set_ground(veld_world* world, veld_ground_function height,
                                           void* user);
VELD_API veld_status veld_world_ground_height(veld_world* world, veld_vec3 point, float* height);

/// Whether nothing is between two points.
typedef bool (*veld_ray_cast_function)(void* user, const veld_vec3* from, const veld_vec3* to);

/// Lets the game say what is in sight, in place of the map, the obstacles and the navmesh; null
/// undoes that. `is_clear` is called from several threads at once. `user` may be null.
VELD_API veld_status veld_world_set_ray_cast(veld_world* world, veld_ray_cast_function is_clear,
                                             void* user);

// Plain ground costs 1, and a cost of INFINITY is a wall. Those who `navigate` plan again after a
// change.

/// All round the map is wall. It fails if the world has no map.
VELD_API veld_status veld_world_tile(veld_world* world, veld_tile tile, float* cost);

/// Whoever stands on a tile that becomes a wall is put on the nearest open one.
VELD_API veld_status veld_world_set_tile(veld_world* world, veld_tile tile, float cost);

/// The same for a rectangle of tiles with both of those corners, at once. Whoever is in new walls
/// steps out of them by the shortest way.
VELD_API veld_status veld_world_set_tiles(veld_world* world, veld_tile corner, veld_tile opposite,
                                          float cost);

/// Whether such a body, which can get from one place to the other now, could not if that rectangle
/// were walls. It changes nothing.
VELD_API veld_status veld_world_tiles_would_cut_off(const veld_world* world, const char* species,
                                                    veld_tile corner, veld_tile opposite,
                                                    veld_vec3 from, veld_vec3 to, bool* cuts_off);

/// Sets the cost of the links between two waypoints.
VELD_API veld_status veld_world_set_link(veld_world* world, const char* waypoint, const char* other,
                                         float cost);

/// These two change each area and link of the navmesh that has that name.
VELD_API veld_status veld_world_set_open(veld_world* world, const char* name, bool open);
VELD_API veld_status veld_world_set_cost(veld_world* world, const char* name, float cost);

/// Makes the navmesh's ground in a box an area of its own, from its lowest corner to its highest.
VELD_API veld_status veld_world_add_area(veld_world* world, const char* name, veld_vec3 low,
                                         veld_vec3 high, float cost, bool open);

/// A way that is not walked: a jump, a ladder, a lift. A member that is zero has its default.
typedef struct veld_link {
  const char* name;
  veld_vec3 from;
  veld_vec3 to;
  float cost;         ///< For each unit of its length; 1 by default.
  float duration;     ///< In seconds; by the agent's speed by default.
  uint32_t capacity;  ///< How many may be on it at once, while the rest queue; any by default.
  bool one_way;
  bool closed;
  bool driven;  ///< The game takes an agent across, and then calls `veld_agent_finish_crossing`.
} veld_link;

/// It fails if an end is off the navmesh.
VELD_API veld_status veld_world_add_link(veld_world* world, const veld_link* link);
/// Removes each link of that name, but for the generated ones. Whoever is on one gets across.
VELD_API veld_status veld_world_remove_link(veld_world* world, const char* name);

/// Puts a baked tile into the navmesh, in the place of any that is there. The bytes are copied.
/// A message about one that is damaged, or of another bake, has its `name`.
VELD_API veld_status veld_world_add_mesh_tile(veld_world* world, const void* bytes, size_t size,
                                              const char* name);
/// Does nothing if none is there. Each walker on it gives `VELD_EVENT_GROUND_LOST`, and waits.
VELD_API veld_status veld_world_remove_mesh_tile(veld_world* world, int column, int row);
VELD_API veld_status veld_world_has_mesh_tile(const veld_world* world, int column, int row,
                                              bool* has);

/// A grid of scent or food, which covers the ground from 0 to the world's size.
typedef struct veld_grid {
  const char* name;
  int columns;
  int rows;
  const float* values;  ///< In rows along x. They are the world's own, and last until it changes.
} veld_grid;

VELD_API veld_status veld_world_grids(veld_world* world, const veld_grid** grids, int* count);
VELD_API veld_status veld_world_grid_value(veld_world* world, const char* grid, veld_vec3 point,
                                           float* value);
VELD_API veld_status veld_world_deposit(veld_world* world, const char* grid, veld_vec3 point,
                                        float amount);

#ifdef __cplusplus
}
#endif

#endif
