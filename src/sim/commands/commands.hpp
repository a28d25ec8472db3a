#pragma once

#include "sim/claims/claim_table.hpp"
#include "sim/commands/controls.hpp"
#include "sim/commands/orders.hpp"
#include "sim/commands/tasks.hpp"
#include "sim/index/public_facts.hpp"
#include "sim/state/id_pool.hpp"

namespace veld {

/// What the game has told agents, and they it, that is not over yet.
struct Commands {
  Orders orders;
  AwaitedTasks tasks;
  Controls controls;
  std::uint32_t last_ticket = 0;

  Ticket issue_ticket() {
    last_ticket = std::max(last_ticket + 1, 1U);
    return Ticket{last_ticket};
  }
};

/// An agent that some order or memory holds, as it stood at the start of the step.
struct TrackedAgent {
  Point position{};
  Point velocity{};
  float radius = 0;
};

/// What a block knows of its agents' orders, memories and claims.
struct Commanded {
  Commands& commands;  // of which only these agents' own controls are written
  const IdPool& ids;
  std::span<const TrackedAgent> tracked;  // by index
  const PublicFacts& facts;
  const ClaimTable& claims;
};

}  // namespace veld
