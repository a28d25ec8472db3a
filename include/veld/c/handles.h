// Names that are looked up once, and vars in bulk.
#ifndef VELD_C_HANDLES_H
#define VELD_C_HANDLES_H

#include "veld/c/agent.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A species, a var, a state or a signal. It lasts as long as its world, through any reload or
/// restore. Its `name` serves wherever a name does.
typedef struct veld_handle {
  const char* name;
  uint32_t length;
  uint32_t place;
} veld_handle;

// Each fails for a name that is unknown, or a signal that nobody hears.

VELD_API veld_status veld_world_species_handle(veld_world* world, const char* name,
                                               veld_handle* handle);
VELD_API veld_status veld_world_var_handle(veld_world* world, const char* species, const char* name,
                                           veld_handle* handle);
VELD_API veld_status veld_world_state_handle(veld_world* world, const char* species,
                                             const char* name, veld_handle* handle);
VELD_API veld_status veld_world_signal_handle(veld_world* world, const char* name,
                                              veld_handle* handle);

// These do what their namesakes with a name do.

/// `heading` may be null.
VELD_API veld_status veld_agent_spawn_by_handle(veld_world* world, const veld_handle* species,
                                                const veld_birth* birth, const veld_vec3* heading,
                                                veld_agent_id* id);
VELD_API veld_status veld_agent_is_in_by_handle(veld_world* world, veld_agent_id id,
                                                const veld_handle* state, bool* is_in);
VELD_API veld_status veld_agent_set_state_by_handle(veld_world* world, veld_agent_id id,
                                                    const veld_handle* state);
VELD_API veld_status veld_agent_signal_by_handle(veld_world* world, veld_agent_id receiver,
                                                 const veld_handle* signal, veld_agent_id sender,
                                                 float value);

/// One var of each of `count` agents, who may be of several species. If one is refused, nothing is
/// written.
VELD_API veld_status veld_world_read_vars(veld_world* world, const veld_agent_id* ids, int count,
                                          const veld_handle* var, float* values);
VELD_API veld_status veld_world_set_vars(veld_world* world, const veld_agent_id* ids, int count,
                                         const veld_handle* var, const float* values);

#ifdef __cplusplus
}
#endif

#endif
