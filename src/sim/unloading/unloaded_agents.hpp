// Agents outside any world. They are stored as a snapshot stores a herd, and come back as a reload
// carries one.
#pragma once

#include <span>
#include <vector>

#include "sim/world/simulation.hpp"

namespace veld {

/// Those of one species. In place of an index, each has its number among all who left together.
struct UnloadedHerd {
  CompiledSpecies outline;  // only the names by which their state is carried
  Herd herd;
};

/// An agent in the world that they left.
struct FormerAgent {
  AgentId id{};
  std::uint32_t born = 0;  // which tells it from one of the same id in another world
  std::uint64_t user_data = 0;
};

struct UnloadedSignal {
  std::uint32_t receiver = 0;  // its number
  std::string_view name{};
  PendingSignal signal{};
};

struct UnloadedAgents {
  std::uint64_t step = 0;
  std::vector<UnloadedHerd> herds;
  std::vector<FormerAgent> agents;     // by their numbers
  std::vector<FormerAgent> outsiders;  // whom they refer to, and who stayed
  Orders orders;                       // these two go by their numbers too
  Controls controls;
  std::vector<UnloadedSignal> signals;
};

[[nodiscard]] CompiledSpecies outline_of(const CompiledSpecies& species);

[[nodiscard]] Bytes to_bytes(UnloadedAgents& agents, const CompiledSettings& world,
                             NamePool& names);
/// Throws `Error` for bytes that are damaged, or are of a world with other axes or another rate.
[[nodiscard]] UnloadedAgents agents_from_bytes(std::span<const std::byte> bytes,
                                               const CompiledSettings& world, NamePool& names);

/// Adds some rows of a herd to one that has the same columns, and room.
void append_rows(const Herd& from, std::span<const std::uint32_t> rows, Herd& to);

/// Calls `visit` with each id of another agent that they hold, which it may change.
template <class Visit>
void for_each_reference(UnloadedAgents& agents, const Visit& visit) {
  for (std::uint32_t number = 0; number < agents.agents.size(); ++number) {
    AgentOrder* const first = agents.orders.first(number);
    for (AgentOrder& order : std::span(first, agents.orders.of(number).size())) visit(order.target);
  }
  for (UnloadedSignal& pending : agents.signals) visit(pending.signal.sender);
}

/// The same for the memories of some rows of a herd.
template <class Visit>
void for_each_remembered(const CompiledSpecies& species, Herd& herd, const Visit& visit) {
  for (const CompiledSense& sense : species.senses) {
    for (std::size_t row = 0; row < herd.rows && sense.source == CompiledSense::memories; ++row) {
      std::uint32_t& index = herd.timestamps[sense.agent_timestamp][row];
      std::uint32_t& generation = herd.timestamps[sense.agent_timestamp + 1][row];
      AgentId id{index - 1, generation};
      visit(id);
      index = id.index + 1;
      generation = id.generation;
    }
  }
}

/// Takes living agents out of the world; each must be there once. All of it happens, or none.
[[nodiscard]] Bytes unload_agents(Simulation& simulation, std::span<const AgentId> ids);
/// Returns their new ids. It changes nothing if it throws `Error`.
std::vector<AgentId> load_agents(Simulation& simulation, UnloadedAgents& agents);

}  // namespace veld
