// Questions between steps. Any number of threads may ask those that take a `const` world at once,
// and once warm they allocate nothing.
#ifndef VELD_C_QUERIES_H
#define VELD_C_QUERIES_H

#include "veld/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct veld_way {
  float length;
  int corners;   ///< With its start and its end. They may be more than the buffer took.
  bool reaches;  ///< If not, the way ends as near to the goal as the body gets.
} veld_way;

/// Writes up to `capacity` corners of the way, for a body of that species.
VELD_API veld_status veld_world_find_way(const veld_world* world, const char* species,
                                         veld_vec3 from, veld_vec3 to, veld_vec3* corners,
                                         int capacity, veld_way* way);

/// The same, from where an agent stands to where an order or a `navigate` takes it. With no such
/// goal, the way has no corners. Its length is the distance that remains.
VELD_API veld_status veld_agent_way(veld_world* world, veld_agent_id id, veld_vec3* corners,
                                    int capacity, veld_way* way);

VELD_API veld_status veld_world_can_reach(const veld_world* world, const char* species,
                                          veld_vec3 from, veld_vec3 to, bool* reaches);

/// Whether such a body, which can get from one place to the other now, could not once `shape` were
/// an obstacle. It changes nothing.
VELD_API veld_status veld_world_would_cut_off(const veld_world* world, const char* species,
                                              const veld_shape* shape, veld_vec3 from, veld_vec3 to,
                                              bool* cuts_off);

/// The nearest place where such a body can stand.
VELD_API veld_status veld_world_nearest_ground(const veld_world* world, const char* species,
                                               veld_vec3 point, veld_vec3* place);

/// One within `radius` that it can reach. One seed gives one place. `place` is written only if it
/// has `found` one.
VELD_API veld_status veld_world_random_place(const veld_world* world, const char* species,
                                             veld_vec3 from, float radius, uint32_t seed,
                                             veld_vec3* place, bool* found);

/// Whether one that stood at `from` would see another at `to`, with no range or field of view.
VELD_API veld_status veld_world_sees(const veld_world* world, const char* species, veld_vec3 from,
                                     veld_vec3 to, bool* sees);

/// How far such a body gets in a straight line.
VELD_API veld_status veld_world_cast(const veld_world* world, const char* species, veld_vec3 from,
                                     veld_vec3 to, veld_vec3* end, bool* blocked);

typedef int veld_volume_kind;
enum {
  VELD_VOLUME_BALL,  ///< Of `radius` round the origin.
  VELD_VOLUME_BOX,   ///< Of the size `extent` round the origin, turned to the left by `degrees`.
  VELD_VOLUME_CONE,  ///< From the origin, as far as `extent` and within `degrees` in all round it.
  VELD_VOLUME_SEGMENT  ///< From the origin along `extent`, with a `radius`.
};

typedef struct veld_volume {
  veld_volume_kind kind;
  veld_vec3 origin;
  veld_vec3 extent;
  float radius;
  float degrees;
} veld_volume;

/// The players whose bodies touch a volume, the nearest to its origin first. It writes up to
/// `capacity`, and `count` gets how many there are.
VELD_API veld_status veld_world_find_players(const veld_world* world, const char* role,
                                             const veld_volume* volume, veld_agent_id* ids,
                                             int capacity, int* count);

#ifdef __cplusplus
}
#endif

#endif
