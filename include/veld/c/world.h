// A living scene as a whole: the game's systems in it, time, events and debug lines.
#ifndef VELD_C_WORLD_H
#define VELD_C_WORLD_H

#include "veld/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The tasks of one part of a step. They never wait for each other.
typedef struct veld_tasks veld_tasks;

/// The game's job system. `run` has `veld_run_task(tasks)` called `count` times, on any threads,
/// and returns when those calls have. The world itself runs any task that is left over.
typedef struct veld_jobs {
  void (*run)(void* user, veld_tasks* tasks, int count);
  void* user;
} veld_jobs;

/// Runs one task that has not been started, if there is one. Any number of threads may be in it.
VELD_API veld_status veld_run_task(veld_tasks* tasks);

/// Where a world takes all that grows with its agents. Give both functions or neither. They may be
/// called from several threads at once, until the world is destroyed.
typedef struct veld_allocator {
  /// Returns null if there is none to be had.
  void* (*allocate)(void* user, size_t bytes, size_t alignment);
  void (*release)(void* user, void* memory, size_t bytes, size_t alignment);
  void* user;
} veld_allocator;

/// How a world runs. Nothing here changes its results.
typedef struct veld_world_def {
  int threads;       ///< The caller's included; 0 is one a core. A small world starts none.
  const char* simd;  ///< "avx512", "avx2", "sse4", "neon", "wasm" or "scalar"; null is fastest.
  veld_jobs jobs;    ///< With it, the world starts no thread, and makes up to `threads` tasks.
  veld_allocator allocator;
  veld_log log;  ///< Gets what is amiss but does not stop a call.
} veld_world_def;

VELD_API veld_world_def veld_default_world_def(void);

/// Worlds share nothing, so each can be on a thread of its own. `def` may be null.
VELD_API veld_status veld_world_create(const veld_scene* scene, const veld_world_def* def,
                                       veld_world** world);
VELD_API veld_status veld_world_destroy(veld_world** world);

/// Runs one step of 1 / `rate` seconds. If a species would breed past its `limit`, or a callback
/// throws, this and `veld_world_advance` finish that step and then fail.
VELD_API veld_status veld_world_step(veld_world* world);

/// Runs the steps that `seconds` of game time hold, and keeps the rest for the next call. After a
/// stall, time beyond `max_steps` is dropped. `steps` gets how many it ran, and may be null.
VELD_API veld_status veld_world_advance(veld_world* world, double seconds, int max_steps,
                                        int* steps);

typedef struct veld_world_info {
  uint64_t steps;
  double time;     ///< Stepped so far.
  float rate;      ///< Steps a second.
  int population;  ///< Of all species.
  veld_space space;
} veld_world_info;

VELD_API veld_status veld_world_get_info(veld_world* world, veld_world_info* info);

/// A digest of every agent. One scene, seed and list of calls give one hash on any machine.
VELD_API veld_status veld_world_hash(veld_world* world, uint64_t* hash);

typedef int veld_event_kind;
enum {
  VELD_EVENT_SPAWNED,  ///< `name` is its first state, and `other` its parent if it was bred.
  VELD_EVENT_ENTERED,  ///< `name` is the new state.
  VELD_EVENT_SIGNAL,   ///< `agent` sent the signal `name`, to `other` if it has a receiver.
  VELD_EVENT_DIED,     ///< Of the signal `name` that `other` sent, or else `name` is "".
  VELD_EVENT_ARRIVED,  ///< At the end of the path `name`, or at the goal of the state `name`.
  VELD_EVENT_STUCK,    ///< This and the next come from `navigate`, in the state `name`.
  VELD_EVENT_NO_WAY,
  VELD_EVENT_CROSSED,         ///< It has landed at the end of the navmesh's link `name`.
  VELD_EVENT_CROSSING,        ///< It has set out across that link.
  VELD_EVENT_ORDER_DONE,      ///< `name` is the order's. This and the next three have a `ticket`.
  VELD_EVENT_ORDER_FAILED,    ///< `name` says why.
  VELD_EVENT_TASK,            ///< A state waits for the game to do the task `name`.
  VELD_EVENT_TASK_CANCELLED,  ///< It waits no longer.
  VELD_EVENT_GROUND_LOST,     ///< Its ground went with a tile of the navmesh, and it waits.
  VELD_EVENT_GROUND_FOUND     ///< There is ground under it again.
};

/// Something that the game may want to show or play.
typedef struct veld_event {
  veld_event_kind kind;
  veld_vec3 position;  ///< This, `species` and `user_data` are of `agent`.
  uint64_t step;       ///< The first count of steps at which it shows.
  veld_agent_id agent;
  veld_agent_id other;  ///< `veld_nobody` if there is none.
  const char* species;
  const char* name;
  uint64_t user_data;
  float value;  ///< Of a signal.
  veld_ticket ticket;
} veld_event;

/// What happened in the last step or advance, after the game's own spawns and despawns before it.
VELD_API veld_status veld_world_events(veld_world* world, const veld_event** events, int* count);

/// Adds all that another scene holds, but for its `world` element and map. If memory runs out
/// in its spawns, the rest of it and those born so far stay.
VELD_API veld_status veld_world_add(veld_world* world, const veld_scene* scene);

/// Swaps the rules and the level for those of a changed scene. Agents keep their ids and positions,
/// and their vars and states by name. If it fails, the old rules go on.
VELD_API veld_status veld_world_reload(veld_world* world, const veld_scene* scene);

/// A new scene, with every species, param and weight as it now stands.
VELD_API veld_status veld_world_copy_scene(veld_world* world, veld_scene** scene);

/// Species with a `detail` take longer steps far from these, and from the players of its role.
VELD_API veld_status veld_world_set_cameras(veld_world* world, const veld_vec3* positions,
                                            int count);

/// The things that can be drawn. Join them with `|`.
typedef uint32_t veld_layers;
enum {
  VELD_LAYER_BODIES = 1,      ///< Each agent's outline and heading.
  VELD_LAYER_VELOCITIES = 2,  ///< One second of travel.
  VELD_LAYER_SENSES = 4,      ///< Ranges and fields of view.
  VELD_LAYER_WAYS = 8,        ///< The corners that those who `navigate` make for.
  VELD_LAYER_REASONS = 16,    ///< The targets and pulls of the agent given to `veld_world_explain`.
  VELD_LAYER_SCENERY = 32,    ///< The world's edges, obstacles, regions and paths.
  VELD_LAYER_LEVEL = 64,      ///< Walls, waypoints and the navmesh.
  VELD_LAYER_ALL = 127
};

typedef struct veld_debug_line {
  veld_vec3 from;
  veld_vec3 to;
  uint32_t colour;  ///< 0xRRGGBB.
  veld_layers layer;
} veld_debug_line;

typedef struct veld_debug_view {
  veld_layers layers;
  veld_vec3 centre;
  float range;  ///< What is wholly beyond it from `centre` is left out. It may be infinite.
} veld_debug_view;

/// Every layer, everywhere.
VELD_API veld_debug_view veld_default_debug_view(void);

/// What the world knows, as lines for the game's renderer. It does not change how the world goes
/// on.
VELD_API veld_status veld_world_draw(veld_world* world, const veld_debug_view* view,
                                     const veld_debug_line** lines, int* count);

#ifdef __cplusplus
}
#endif

#endif
