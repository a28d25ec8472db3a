#pragma once

#include <cstdint>

#include "behaviours/navigate.hpp"
#include "sim/commands/commands.hpp"
#include "sim/navigation/traveller.hpp"
#include "sim/state/percepts.hpp"

namespace veld {

/// The next leg of the way of each agent of a block.
struct Legs {
  VecChannel offset;
  Channel kind;  // a `nav::LegKind`
};

/// For those in one state who follow its `navigate`.
struct LegsJob : WayJob {
  const CompiledBehaviour& behaviour;
  std::uint32_t state;
  const Channel& weights;  // 0 for the others

  const VecChannel& live_at;
  const Percepts& percepts;
  const Commanded& commanded;
  Legs& legs;

  /// Null unless the behaviour's target is the order.
  [[nodiscard]] const AgentOrder* order(std::size_t at) const {
    return species.aims_at_order(behaviour) ? percepts.orders[at] : nullptr;
  }
  [[nodiscard]] const behaviours::Navigate& navigate() const {
    return behaviour.as<behaviours::Navigate>();
  }
};

void find_legs(const LegsJob& job);

}  // namespace veld
