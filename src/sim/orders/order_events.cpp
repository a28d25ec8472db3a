#include "sim/orders/order_events.hpp"

#include "behaviours/navigate.hpp"
#include "sim/commands/memory.hpp"

namespace veld {
namespace {

void track(Simulation& simulation, AgentId agent) {
  if (!simulation.ids.alive(agent)) return;
  const auto [number, row] = simulation.ids.locate(agent.index, simulation.herds);
  const Herd& herd = simulation.herds[number];
  grow_to(simulation.tracked, std::size_t{agent.index} + 1);
  simulation.tracked[agent.index] = {herd.get(herd.position, row), herd.get(herd.velocity, row),
                                     herd.radius};
}

/// Calls `visit(address, order)` for each agent's first order.
template <class Visit>
void for_each_first_order(Simulation& simulation, const Visit& visit) {
  Orders& orders = simulation.commands.orders;
  for (std::size_t number = 0; number < simulation.herds.size() && !orders.empty(); ++number) {
    const Herd& herd = simulation.herds[number];
    for (std::size_t row = 0;
         row < herd.rows && simulation.compiled.species[number].order_timestamp; ++row) {
      if (AgentOrder* const order = orders.first(herd.index[row]))
        visit(Address{number, row}, *order);
    }
  }
}

void begin_order(Simulation& simulation, Address address, Ticket ticket) {
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  Herd& herd = simulation.herds[address.herd];
  herd.timestamps[species.order_timestamp.value_or(0)][address.row] =
      static_cast<std::uint32_t>(ticket);
  const CompiledBehaviour* const navigate =
      behaviours::navigate_of(species.steering(steering_state_of(species, herd, address.row)));
  const bool goes_elsewhere = navigate != nullptr && !species.aims_at_order(*navigate);
  if (!species.way_key) return;
  float& trip = herd.blackboard[*species.way_key + behaviours::trip_key][address.row];
  if (!goes_elsewhere || trip == behaviours::trip_of_an_order) trip = 0;
}

void begin_next_order(Simulation& simulation, Address address) {
  const std::uint32_t index = simulation.herds[address.herd].index[address.row];
  while (AgentOrder* const order = simulation.commands.orders.first(index)) {
    if (!order->target || simulation.ids.alive(order->target)) {
      order->is_new = order->ticket != begun_order(simulation, address) &&
                      takes_step(simulation.herds[address.herd], address.row);
      if (order->is_new) begin_order(simulation, address, order->ticket);
      return;
    }
    fail_orders(simulation, address, order_failures::target_gone, 0, 1);
  }
}

Point to_go(const Simulation& simulation, Address address, const AgentOrder& order) {
  const Herd& herd = simulation.herds[address.herd];
  const Point position = herd.get(herd.position, address.row);
  return offset_between(position, order.goal.value_or(position), simulation.settings().space);
}

void tally(Simulation& simulation, Address address, const AgentOrder& order) {
  const auto key_of = [](const GroupTally& one) { return std::pair(one.ticket, one.herd); };
  const GroupTally fresh{
      order.ticket,
      level_number_of(simulation.compiled.species[address.herd], simulation.herds[address.herd],
                      address),
      0,
      {},
      order.target ? simulation.tracked[order.target.index].position : order.centre};
  Array<GroupTally>& tallies = simulation.group_tallies;
  auto own = std::ranges::lower_bound(tallies, key_of(fresh), {}, key_of);
  if (own == tallies.end() || key_of(*own) != key_of(fresh)) own = tallies.insert(own, fresh);
  ++own->members;
  own->to_go = own->to_go + to_go(simulation, address, order);
}

/// Over all its herds.
GroupTally whole_group(std::span<const GroupTally> tallies, Ticket ticket) {
  GroupTally whole;
  for (auto part = std::ranges::lower_bound(tallies, ticket, {}, &GroupTally::ticket);
       part != tallies.end() && part->ticket == ticket; ++part) {
    whole.members += part->members;
    whole.to_go = whole.to_go + part->to_go;
  }
  return whole;
}

void keep_groups_together(Simulation& simulation) {
  simulation.group_tallies.clear();
  bool any_shape = false;
  for_each_first_order(simulation, [&](Address address, const AgentOrder& order) {
    if (order.extent == 0 || simulation.commands.controls.is_taken(simulation.id_at(address).index))
      return;
    tally(simulation, address, order);
    any_shape = any_shape || order.keeps_shape;
  });
  Navigator& navigator = simulation.navigator;
  for (const GroupTally& part : simulation.group_tallies) {
    if (part.members >= behaviours::Navigate::worth_a_field)
      navigator.group_fields.want(part.ticket, part.herd, navigator.of(part.herd), part.goal);
  }
  navigator.group_fields.drop_unwanted();
  if (!any_shape) return;
  for_each_first_order(simulation, [&](Address address, AgentOrder& order) {
    if (!order.keeps_shape) return;
    const GroupTally whole = whole_group(simulation.group_tallies, order.ticket);
    order.lag = to_go(simulation, address, order) -
                whole.to_go * (1 / to_real(std::max(whole.members, 1U)));
  });
}

}  // namespace

Ticket begun_order(const Simulation& simulation, Address address) {
  const std::optional<std::uint32_t> column =
      simulation.compiled.species[address.herd].order_timestamp;
  return Ticket{column ? simulation.herds[address.herd].timestamps[*column][address.row] : 0};
}

void fail_orders(Simulation& simulation, Address address, std::string_view why, std::size_t first,
                 std::size_t count) {
  const std::uint32_t index = simulation.herds[address.herd].index[address.row];
  const std::span<const AgentOrder> queue = simulation.commands.orders.of(index);
  count = std::min(count, queue.size() - first);
  if (count == 0) return;
  simulation.pending_events.reserve(count, 0, 0);
  for (const AgentOrder& order : queue.subspan(first, count)) {
    Event event = simulation.event(EventKind::order_failed, address, why, order.target);
    event.ticket = order.ticket;
    simulation.pending_events.add(event);
  }
  simulation.commands.orders.remove(index, first, count);
}

void commit_order_end(Simulation& simulation, const ActionRecord& record) {
  const Address address{record.herd, record.row};
  const std::uint32_t index = simulation.herds[record.herd].index[record.row];
  const AgentOrder* const order = simulation.commands.orders.first(index);
  if (order == nullptr || order->ticket != begun_order(simulation, address)) return;
  if (record.kind == EventKind::order_failed)
    return fail_orders(simulation, address, record.name, 0, 1);
  Event event = simulation.event(EventKind::order_done, address, order->name, order->target);
  event.ticket = order->ticket;
  simulation.pending_events.add(event);
  simulation.commands.orders.remove(index, 0);
}

void track_targets(Simulation& simulation) {
  for (std::size_t number = 0; number < simulation.herds.size(); ++number) {
    Herd& herd = simulation.herds[number];
    for (const CompiledSense& sense : simulation.compiled.species[number].senses) {
      for (std::size_t row = 0; row < herd.rows && sense.source == CompiledSense::memories; ++row)
        track(simulation, AgentMemory(sense, herd, row).agent());
    }
  }
  for_each_first_order(simulation, [&](Address /*address*/, const AgentOrder& order) {
    track(simulation, order.target);
  });
}

void phase::command(Simulation& simulation) {
  for_each_first_order(simulation, [&](Address address, const AgentOrder& /*order*/) {
    begin_next_order(simulation, address);
  });
  track_targets(simulation);
  keep_groups_together(simulation);
}

}  // namespace veld
