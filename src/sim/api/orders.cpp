// The part of `World` that gives orders, and answers tasks.

#include "sim/api/call.hpp"
#include "sim/api/misspellings.hpp"
#include "sim/level/standing.hpp"
#include "sim/lifecycle/define.hpp"
#include "sim/orders/group_places.hpp"
#include "sim/orders/order_events.hpp"
#include "sim/orders/task_events.hpp"

namespace veld {
namespace {

/// What all who get it have in common. Throws `Error` for one that makes no sense.
AgentOrder checked_order(Simulation& simulation, const Order& given) {
  const std::string_view name = given.name.empty() ? order_kinds[0] : given.name;
  AgentOrder order{.kind = kind_named(name),
                   .name = name,
                   .target = given.target,
                   .value = checked_number(given.value, "value"),
                   .or_nearest = given.or_nearest};
  const Space& space = simulation.settings().space;
  if (given.to)
    order.goal = order.centre = keep_wrapped(simulation.place_of(*given.to, "goal"), space);
  if (given.target) static_cast<void>(simulation.locate(given.target));
  if (given.within) order.within = checked_number(*given.within, R"(order's "within")", 0);

  const auto require = [&](bool holds, const std::string& why) {
    if (!holds) throw Error("the order " + in_quotes(name) + " " + why);
  };
  const bool has_place = given.to || given.target;
  require(!given.to || !given.target, R"(takes "to" or "target", and not both)");
  require(order.kind != OrderKind::move || has_place,
          R"(needs "to", a point, or "target", an agent)");
  require(order.kind != OrderKind::follow || given.target,
          R"(needs "target", the agent to follow)");
  require((order.kind != OrderKind::stop && order.kind != OrderKind::hold) || !has_place,
          R"(takes no "to" and no "target"; queue it after a move)");
  return order;
}

/// Each once, in the order of their indices.
Array<GroupMember> members_of(Simulation& simulation, std::span<const AgentId> ids) {
  Array<GroupMember> members;
  members.reserve(ids.size());
  for (const AgentId id : ids) members.push_back({simulation.locate(id), id.index});
  std::ranges::sort(members, {}, &GroupMember::index);
  members.erase(
      std::unique(members.begin(), members.end(),
                  [](const GroupMember& a, const GroupMember& b) { return a.index == b.index; }),
      members.end());
  return members;
}

/// A species pays for orders only from its first on.
void make_obedient(Simulation& simulation, std::span<const GroupMember> members) {
  std::vector<std::size_t> unready;
  for (const GroupMember& member : members) {
    const CompiledSpecies& species = simulation.compiled.species[member.address.herd];
    if (species.order_timestamp || std::ranges::find(unready, member.address.herd) != unready.end())
      continue;
    if (!species.body.steered)
      throw Error("the game moves the species " + in_quotes(species.name) +
                  R"(, so it takes orders only if its brain reads "order")");
    unready.push_back(member.address.herd);
  }
  let_obey(simulation, unready);
}

/// After a queued order, that is where the last one ends.
Point start_of(const Simulation& simulation, const GroupMember& member, bool queues) {
  const Herd& herd = simulation.herds[member.address.herd];
  Point start = herd.get(herd.position, member.address.row);
  for (const AgentOrder& before : simulation.commands.orders.of(member.index)) {
    if (queues) start = before.goal.value_or(start);
  }
  return start;
}

/// Round a goal that nobody can stand at there are no places, so a group fails there as one alone
/// does.
void arrange_group(Simulation& simulation, std::span<GroupMember> members, const Order& given,
                   AgentOrder& order) {
  const Space& space = simulation.settings().space;
  order.extent = radius_of_pack(simulation, members);
  for (const GroupMember& member : members) {
    const float speed = simulation.compiled.species[member.address.herd].body.speed;
    if ((given.keep_pace || given.keep_shape) && speed > 0) order.pace = min(order.pace, speed);
  }
  if (!order.goal) return;
  const CompiledBody& body = simulation.compiled.species[members[0].address.herd].body_on_ways();
  const Surroundings around = simulation.refreshed_surroundings(members[0].address, body);
  const Point standing = nearest_standing_place(order.centre, body, simulation.settings(), around);
  const float gap =
      length(level(offset_between(order.centre, standing, space), around.level.body().level_axis));
  if (gap > 2 * body.radius + order.within.value_or(body.radius) && !order.or_nearest) return;

  order.centre = standing;
  order.keeps_shape = given.keep_shape;
  for (GroupMember& member : members) member.start = start_of(simulation, member, given.queue);
  find_places(simulation, members, order.centre, given.keep_shape);
  for (const GroupMember& member : members)
    order.extent = max(order.extent, length(offset_between(order.centre, member.place, space)));
  std::ranges::sort(members, {}, &GroupMember::index);
}

Ticket give_order(Simulation& simulation, std::span<GroupMember> members, const Order& given,
                  AgentOrder order) {
  order.name = simulation.game->names.keep(order.name);
  for (GroupMember& member : members) member.place = order.centre;
  if (members.size() > 1 && (order.goal || order.target))
    arrange_group(simulation, members, given, order);
  Orders& orders = simulation.commands.orders;
  std::size_t replaced = 0;
  for (const GroupMember& member : members) {
    orders.reserve(member.index);
    replaced += given.queue ? 0 : orders.of(member.index).size();
  }
  simulation.pending_events.reserve(replaced, 0, 0);

  order.ticket = simulation.commands.issue_ticket();
  for (const GroupMember& member : members) {
    if (!given.queue) fail_orders(simulation, member.address, order_failures::replaced);
    if (order.goal) order.goal = member.place;
    orders.add(member.index, order);
  }
  return order.ticket;
}

}  // namespace

Ticket World::order(AgentId id, const Order& order) {
  return this->order(std::span(&id, 1), order);
}

Ticket World::order(std::span<const AgentId> ids, const Order& order) {
  const Call call(*simulation_);
  const AgentOrder checked = checked_order(*simulation_, order);
  Array<GroupMember> members = members_of(*simulation_, ids);
  make_obedient(*simulation_, members);
  Ticket ticket{};
  call.record_outcome_if_cut_short(
      [&] { ticket = give_order(*simulation_, members, order, checked); });
  call.record<order_call>(ids, order);
  if (checked.kind == OrderKind::games_own) doubt_order(*simulation_, order.name);
  return ticket;
}

void World::cancel_orders(std::span<const AgentId> ids) {
  const Call call(*simulation_);
  const Array<GroupMember> members = members_of(*simulation_, ids);
  call.record_outcome_if_cut_short([&] {
    for (const GroupMember& member : members)
      fail_orders(*simulation_, member.address, order_failures::cancelled);
  });
  call.record<&World::cancel_orders>(ids);
}

void World::cancel_order(Ticket ticket) {
  const Call call(*simulation_);
  Simulation& simulation = *simulation_;
  call.record_outcome_if_cut_short([&] {
    for (std::uint32_t index = 0; index < simulation.commands.orders.indices(); ++index) {
      const std::span<const AgentOrder> queue = simulation.commands.orders.of(index);
      const auto place = static_cast<std::size_t>(
          std::ranges::find(queue, ticket, &AgentOrder::ticket) - queue.begin());
      if (place < queue.size())
        fail_orders(simulation, simulation.ids.locate(index, simulation.herds),
                    order_failures::cancelled, place, 1);
    }
  });
  call.record<&World::cancel_order>(ticket);
}

void World::finish_task(Ticket ticket, bool success) {
  const Call call(*simulation_);
  veld::finish_task(*simulation_, ticket, success);
  call.record<&World::finish_task>(ticket, success);
}

}  // namespace veld
