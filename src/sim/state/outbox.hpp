// What agents do to the rest of the world waits here until the step is committed.
#pragma once

#include <string_view>

#include "sim/state/block.hpp"
#include "veld/event.hpp"

namespace veld {

/// Something that an agent did.
struct ActionRecord {
  EventKind kind = EventKind::entered;
  std::uint32_t herd = 0;
  std::uint32_t row = 0;
  std::uint32_t order = 0;
  std::string_view name{};
  AgentId other{};             // of one that was sensed, the index alone
  std::uint32_t seen_ago = 0;  // steps since that one was seen
  float value = 0;
  float range = 0;
  const CompiledAction* action = nullptr;  // of a signal or a birth
  std::uint32_t branch = 0;                // of a task
  bool of_order = false;                   // it tells of the way to where its order takes it
};

/// A solid body's request for a tile that was free at the start of the step.
struct TileClaim {
  std::uint32_t index = 0;
  std::uint32_t herd = 0;
  std::uint32_t row = 0;
  Tile tile{};
  Tile move{};
};

/// One for each thread.
struct Outbox {
  Array<ActionRecord> actions;
  std::size_t signals = 0;  // how many of those count towards `most_signals`
  std::size_t most_signals = 0;
  Array<TileClaim> claims;
  Array<std::uint32_t> slow_herds;  // that need remainders, and have none

  void add(ActionRecord record, const Block& block, std::size_t at) {
    record.herd = block.herd_number;
    record.row = static_cast<std::uint32_t>(block.first + at);
    record.order = static_cast<std::uint32_t>(actions.size());
    actions.push_back(record);
  }
};

}  // namespace veld
