// Agents, one at a time and in bulk, and the roles that they play.
#ifndef VELD_C_AGENT_H
#define VELD_C_AGENT_H

#include "veld/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How one agent starts. All zeros is the default.
typedef struct veld_birth {
  veld_vec3 position;
  veld_vec3 velocity;
  uint64_t user_data;
  bool has_velocity;  ///< If not, it has the body's `min-speed` in a random direction.
} veld_birth;

VELD_API veld_status veld_agent_spawn(veld_world* world, const char* species,
                                      const veld_birth* birth, veld_agent_id* id);

/// Many agents, as the scene's `spawn` element makes them.
typedef struct veld_group {
  int count;
  float radius;               ///< Round `at`.
  const veld_vec3* at;        ///< If null, they are all over the world.
  const veld_vec3* velocity;  ///< May be null.
  const char* pattern;        ///< As the attribute. May be null.
} veld_group;

/// One agent, anywhere.
VELD_API veld_group veld_default_group(void);

/// `ids` gets an array of the group's `count`. If memory runs out, those born so far stay.
VELD_API veld_status veld_world_spawn_group(veld_world* world, const char* species,
                                            const veld_group* group, const veld_agent_id** ids);
/// The same, with a heading at birth unless it is null.
VELD_API veld_status veld_world_spawn_group_facing(veld_world* world, const char* species,
                                                   const veld_group* group,
                                                   const veld_vec3* heading,
                                                   const veld_agent_id** ids);

VELD_API veld_status veld_agent_despawn(veld_world* world, veld_agent_id id);

/// The one function of an agent for which a stale id is no failure.
VELD_API veld_status veld_agent_alive(veld_world* world, veld_agent_id id, bool* alive);

/// Where to draw an agent. After `veld_world_advance` it is between the last two steps, so that it
/// is smooth at any frame rate.
typedef struct veld_pose {
  veld_vec3 position;
  veld_vec3 heading;  ///< A unit vector.
  /// Turns a model that faces along x, with the world's up axis up, to its heading and its bank.
  /// In 2D, up is z.
  veld_quat rotation;
} veld_pose;

typedef struct veld_agent {
  const char* species;
  const char* state;      ///< The innermost, if states nest.
  const char* animation;  ///< The state's `animation`, or else its name.
  uint64_t user_data;
  veld_vec3 position;  ///< This and the velocity are as of the last step.
  veld_vec3 velocity;
  veld_pose pose;
} veld_agent;

VELD_API veld_status veld_agent_get(veld_world* world, veld_agent_id id, veld_agent* agent);

/// Whether it is in that state, or in one inside it.
VELD_API veld_status veld_agent_is_in(veld_world* world, veld_agent_id id, const char* state,
                                      bool* is_in);

/// An entry of the species' `look`, as a name; "" if it has none.
VELD_API veld_status veld_agent_look(veld_world* world, veld_agent_id id, const char* name,
                                     const char** text);

VELD_API veld_status veld_agent_var(veld_world* world, veld_agent_id id, const char* var,
                                    float* value);
VELD_API veld_status veld_agent_set_var(veld_world* world, veld_agent_id id, const char* var,
                                        float value);

/// A number of the game's own, such as an entity's handle. It is saved, but is not in the hash.
VELD_API veld_status veld_agent_set_user_data(veld_world* world, veld_agent_id id,
                                              uint64_t user_data);

/// Puts an agent somewhere. If `velocity` is null, a host body's is derived from one call to the
/// next, and any other body keeps its own.
VELD_API veld_status veld_agent_place(veld_world* world, veld_agent_id id, veld_vec3 position,
                                      const veld_vec3* velocity);

/// What the last step asked of a body with `physics`: the velocity to have, and the change of it in
/// a second, which times the mass is the force to apply. It fails for another body.
VELD_API veld_status veld_agent_wanted(veld_world* world, veld_agent_id id, veld_vec3* velocity,
                                       veld_vec3* force);

/// How many of a species are alive.
VELD_API veld_status veld_world_count(veld_world* world, const char* species, int* count);

/// An array whose items are `stride` bytes apart, such as one member of an array of structs. They
/// need not be aligned. With a `stride` of 0 they are packed, and with no `first` it is left out.
typedef struct veld_strided {
  void* first;
  size_t stride;
} veld_strided;

/// The same, to be read.
typedef struct veld_const_strided {
  const void* first;
  size_t stride;
} veld_const_strided;

/// A pose, column by column, as OpenGL and Unity keep a matrix.
typedef struct veld_matrix {
  float items[16];
} veld_matrix;

/// Where `veld_world_read` writes. Start with all zeros.
typedef struct veld_agent_arrays {
  veld_strided id;               ///< `veld_agent_id`
  veld_strided position;         ///< `veld_vec3`, of the pose
  veld_strided heading;          ///< `veld_vec3`
  veld_strided rotation;         ///< `veld_quat`
  veld_strided matrix;           ///< `veld_matrix`
  veld_strided velocity;         ///< `veld_vec3`
  veld_strided wanted_velocity;  ///< `veld_vec3`, of bodies with `physics`
  veld_strided wanted_force;     ///< `veld_vec3`, likewise
  veld_strided state;            ///< `uint32_t`: its place among the `states` of `veld_species`
  veld_strided user_data;        ///< `uint64_t`
} veld_agent_arrays;

/// Writes up to `capacity` agents of a species, in an order that changes from step to step.
VELD_API veld_status veld_world_read(veld_world* world, const char* species,
                                     const veld_agent_arrays* arrays, int capacity, int* count);

typedef struct veld_placements {
  int count;
  veld_const_strided id;        ///< `veld_agent_id`
  veld_const_strided position;  ///< `veld_vec3`
  veld_const_strided velocity;  ///< `veld_vec3`. It may be left out.
} veld_placements;

/// As `veld_agent_place` for each. If one is refused, none is moved.
VELD_API veld_status veld_world_place_all(veld_world* world, const veld_placements* placements);

// A role that nobody plays is no error: it has no players.

VELD_API veld_status veld_agent_add_role(veld_world* world, veld_agent_id id, const char* role);
VELD_API veld_status veld_agent_remove_role(veld_world* world, veld_agent_id id, const char* role);
VELD_API veld_status veld_agent_plays(veld_world* world, veld_agent_id id, const char* role,
                                      bool* plays);

/// In order of id.
VELD_API veld_status veld_world_players(veld_world* world, const char* role,
                                        const veld_agent_id** ids, int* count);

/// The nearest first, measured across wrapped edges. `radius` may be infinite.
VELD_API veld_status veld_world_players_within(veld_world* world, const char* role,
                                               veld_vec3 centre, float radius,
                                               const veld_agent_id** ids, int* count);

/// `id` gets `veld_nobody` if the role has no player.
VELD_API veld_status veld_world_nearest_player(veld_world* world, const char* role, veld_vec3 point,
                                               veld_agent_id* id);

#ifdef __cplusplus
}
#endif

#endif
