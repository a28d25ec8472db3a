#pragma once

#include <cstdint>

#include "sim/level/surroundings.hpp"
#include "sim/navigation/navigator.hpp"
#include "sim/state/outbox.hpp"
#include "sim/state/percepts.hpp"

namespace veld {

/// The next leg of the way of each agent of a block.
struct Legs {
  VecChannel offset;
  Channel kind;  // a `nav::LegKind`
};

/// For those in one state who follow its `navigate`.
struct LegsJob : Block {
  const CompiledBehaviour& behaviour;
  std::uint32_t state;
  const Channel& weights;  // 0 for the others
  const Channel& speeds;
  const VecChannel& live_at;
  const Percepts& percepts;
  const Surroundings& around;
  Navigator& navigator;  // of which only these agents' own plans are written
  Outbox& outbox;        // for those who have arrived, are stuck or have no way
  Legs& legs;

  /// The column of a `WayKey`, from the block's first row on.
  [[nodiscard]] float* way_column(std::uint32_t key) const {
    return blackboard(species.way_key.value_or(0) + key);
  }
};

void find_legs(const LegsJob& job);

}  // namespace veld
