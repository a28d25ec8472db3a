// How orders begin and end.
#pragma once

#include "sim/world/simulation.hpp"

namespace veld {

namespace phase {
/// Ends the orders whose targets have died, and begins those that have come first. It notes where
/// each agent stands that an order or a memory holds, and how each group stands.
void command(Simulation& simulation);
}  // namespace phase

/// Notes the same agents alone, and changes nothing.
void track_targets(Simulation& simulation);

/// For the `order_done` or `order_failed` that an agent recorded. One order ends once.
void commit_order_end(Simulation& simulation, const ActionRecord& record);

/// Ends some of an agent's orders with `order_failed`.
void fail_orders(Simulation& simulation, Address address, std::string_view why,
                 std::size_t first = 0, std::size_t count = SIZE_MAX);

/// Of the order that it has begun, if any.
[[nodiscard]] Ticket begun_order(const Simulation& simulation, Address address);

}  // namespace veld
