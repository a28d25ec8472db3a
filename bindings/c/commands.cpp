#include "veld/c/commands.h"

#include "handles.hpp"

using namespace veld;
using namespace veld::c;

veld_order veld_default_order() {
  veld_order order{};
  order.target = to_c(AgentId{});
  order.within = -1;
  return order;
}

veld_status veld_world_order(veld_world* world, const veld_agent_id* ids, int count,
                             const veld_order* order, veld_ticket* ticket) {
  return VELD_GUARD(world, items(ids, count), order).run([&] {
    Order given{.name = or_empty(order->name),
                .target = from_c(order->target),
                .queue = order->queue,
                .or_nearest = order->or_nearest,
                .keep_shape = order->keep_shape,
                .keep_pace = order->keep_pace,
                .value = order->value};
    if (order->has_to) given.to = from_c(order->to);
    if (order->within >= 0) given.within = order->within;
    const Ticket issued = world->get().order(from_c(items(ids, count)), given);
    if (ticket != nullptr) *ticket = static_cast<veld_ticket>(issued);
  });
}

veld_status veld_world_cancel_orders(veld_world* world, const veld_agent_id* ids, int count) {
  return VELD_GUARD(world, items(ids, count)).run([&] {
    world->get().cancel_orders(from_c(items(ids, count)));
  });
}

veld_status veld_world_cancel_order(veld_world* world, veld_ticket ticket) {
  return VELD_GUARD(world).run([&] { world->get().cancel_order(Ticket{ticket}); });
}

veld_status veld_agent_orders(veld_world* world, veld_agent_id id, const veld_given_order** orders,
                              int* count) {
  return VELD_GUARD(world, orders, count).run([&] {
    const std::vector<GivenOrder> all = world->get().agent(from_c(id)).orders();
    std::vector<veld_given_order>& kept = world->answers.orders;
    kept.clear();
    for (const GivenOrder& order : all) {
      kept.push_back({.name = world->name(order.name),
                      .to = to_c(order.to.value_or(Vec3{})),
                      .target = to_c(order.target),
                      .ticket = static_cast<veld_ticket>(order.ticket),
                      .value = order.value,
                      .has_to = order.to.has_value()});
    }
    hand_out(kept, orders, count);
  });
}

veld_status veld_world_finish_task(veld_world* world, veld_ticket ticket, bool success) {
  return VELD_GUARD(world).run([&] { world->get().finish_task(Ticket{ticket}, success); });
}

veld_status veld_agent_push(veld_world* world, veld_agent_id id, veld_vec3 velocity) {
  return VELD_GUARD(world, velocity).run([&] { world->get().push(from_c(id), from_c(velocity)); });
}

veld_status veld_agent_set_heading(veld_world* world, veld_agent_id id, veld_vec3 heading) {
  return VELD_GUARD(world, heading).run([&] {
    world->get().set_heading(from_c(id), from_c(heading));
  });
}

veld_status veld_agent_take_control(veld_world* world, veld_agent_id id) {
  return VELD_GUARD(world).run([&] { world->get().take_control(from_c(id)); });
}

veld_status veld_agent_release_control(veld_world* world, veld_agent_id id) {
  return VELD_GUARD(world).run([&] { world->get().release_control(from_c(id)); });
}

veld_status veld_agent_finish_crossing(veld_world* world, veld_agent_id id) {
  return VELD_GUARD(world).run([&] { world->get().finish_crossing(from_c(id)); });
}

veld_status veld_agent_controlled(veld_world* world, veld_agent_id id, bool* controlled) {
  return VELD_GUARD(world, controlled).run([&] {
    *controlled = world->get().agent(from_c(id)).controlled();
  });
}

veld_status veld_agent_set_state(veld_world* world, veld_agent_id id, const char* state) {
  return VELD_GUARD(world, state).run([&] { world->get().set_state(from_c(id), state); });
}

veld_status veld_agent_set_target(veld_world* world, veld_agent_id id, const char* memory,
                                  const veld_target* target) {
  return VELD_GUARD(world, memory, maybe(target)).run([&] {
    world->get().set_target(from_c(id), memory, from_c(maybe(target)));
  });
}

veld_status veld_agent_target(veld_world* world, veld_agent_id id, const char* name,
                              veld_target* target, bool* has_one) {
  return VELD_GUARD(world, name, target, has_one).run([&] {
    const std::optional<Target> found = world->get().agent(from_c(id)).target(name);
    if (found) *target = to_c<veld_target>(*found);
    *has_one = found.has_value();
  });
}

veld_status veld_agent_settled(veld_world* world, veld_agent_id id, bool* settled) {
  return VELD_GUARD(world, settled).run([&] {
    *settled = world->get().agent(from_c(id)).settled();
  });
}
