#pragma once

#include <cstdint>

#include "behaviours/navigate.hpp"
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
  Legs& legs;

  [[nodiscard]] const behaviours::Navigate& navigate() const {
    return behaviour.as<behaviours::Navigate>();
  }
};

void find_legs(const LegsJob& job);

}  // namespace veld
