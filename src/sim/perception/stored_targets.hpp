// The readings of memories, of spots and of the order.
#pragma once

#include "sim/commands/commands.hpp"
#include "sim/commands/memory.hpp"
#include "sim/state/percepts.hpp"

namespace veld {

/// It forgets what has lasted its time, and whoever has died.
void read_memory(const Block& block, std::uint32_t sense, const Commanded& commanded,
                 Percepts& percepts);
void read_spot(const Block& block, const CompiledSpot& spot, const Commanded& commanded,
               Percepts& percepts);
void read_order(const Block& block, std::uint32_t sense, const Commanded& commanded,
                Percepts& percepts);

/// The target of a memory or an order, as one agent reads it.
struct StoredTarget {
  AgentId agent{};
  Point position{};
  Point velocity{};
};

void set_stored_target(const Block& block, std::uint32_t sense, std::size_t at,
                       const std::optional<StoredTarget>& target, const PublicFacts& facts,
                       Reading& reading);

}  // namespace veld
