// Orders, tasks and control.
#ifndef VELD_C_COMMANDS_H
#define VELD_C_COMMANDS_H

#include "veld/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// For each agent it ends in exactly one event. Start with `veld_default_order`.
typedef struct veld_order {
  const char* name;  ///< "move" if null; "stop", "hold", "follow", or a kind of the game's own.
  veld_vec3 to;
  veld_agent_id target;  ///< In place of `to`.
  float within;          ///< How near counts as there; below 0 for the body's radius.
  float value;           ///< A brain reads it as `order.value`.
  bool has_to;
  bool queue;       ///< It comes after the agent's other orders, and does not replace them.
  bool or_nearest;  ///< With no way, it goes as near as it can, and is then done.
  bool keep_shape;  ///< A group keeps the shape that it sets out in, and so one pace.
  bool keep_pace;   ///< A group goes no faster than its slowest.
} veld_order;

/// A move, which has yet to be given `to` or a `target`.
VELD_API veld_order veld_default_order(void);

/// A species obeys by itself, unless its brain reads `order`. If one agent is refused, none gets
/// it. `ticket` may be null.
VELD_API veld_status veld_world_order(veld_world* world, const veld_agent_id* ids, int count,
                                      const veld_order* order, veld_ticket* ticket);

/// All of those agents' orders.
VELD_API veld_status veld_world_cancel_orders(veld_world* world, const veld_agent_id* ids,
                                              int count);
/// That order, for all who still have it.
VELD_API veld_status veld_world_cancel_order(veld_world* world, veld_ticket ticket);

typedef struct veld_given_order {
  const char* name;
  veld_vec3 to;  ///< In a group, this agent's own place.
  veld_agent_id target;
  veld_ticket ticket;
  float value;
  bool has_to;
} veld_given_order;

/// The one that it is carrying out is first.
VELD_API veld_status veld_agent_orders(veld_world* world, veld_agent_id id,
                                       const veld_given_order** orders, int* count);

/// The state that gave the task succeeds or fails in the next step. A stale ticket is ignored.
VELD_API veld_status veld_world_finish_task(veld_world* world, veld_ticket ticket, bool success);

/// Adds a velocity to the agent's own. No limit clamps it, walls stop it, and it fades by the
/// body's `force`.
VELD_API veld_status veld_agent_push(veld_world* world, veld_agent_id id, veld_vec3 velocity);

/// Turns it at once.
VELD_API veld_status veld_agent_set_heading(veld_world* world, veld_agent_id id, veld_vec3 heading);

/// It is a host body until it is released. Its brain goes on, and its orders wait.
VELD_API veld_status veld_agent_take_control(veld_world* world, veld_agent_id id);
/// It goes on from the nearest place where it can stand.
VELD_API veld_status veld_agent_release_control(veld_world* world, veld_agent_id id);
/// Puts it at the far end of the link that it is crossing, if any. From the `crossing` event of a
/// driven link until this call, the game has control of it.
VELD_API veld_status veld_agent_finish_crossing(veld_world* world, veld_agent_id id);
VELD_API veld_status veld_agent_controlled(veld_world* world, veld_agent_id id, bool* controlled);

/// At once, whatever the state's `if`. What happens on leaving and entering happens in the next
/// step.
VELD_API veld_status veld_agent_set_state(veld_world* world, veld_agent_id id, const char* state);

/// An agent, or with `veld_nobody` a point.
typedef struct veld_target {
  veld_agent_id agent;
  veld_vec3 position;
} veld_target;

/// Puts it in one of the agent's memories. With a null `target`, the agent forgets.
VELD_API veld_status veld_agent_set_target(veld_world* world, veld_agent_id id, const char* memory,
                                           const veld_target* target);

/// Of a memory, of a sense as it would look now, or of "order". `target` is written only if it has
/// one.
VELD_API veld_status veld_agent_target(veld_world* world, veld_agent_id id, const char* name,
                                       veld_target* target, bool* has_one);

/// Whether it stands still, and has arrived or has nowhere to go.
VELD_API veld_status veld_agent_settled(veld_world* world, veld_agent_id id, bool* settled);

#ifdef __cplusplus
}
#endif

#endif
