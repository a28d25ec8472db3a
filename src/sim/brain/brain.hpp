// The phases in which an agent thinks and decides.
#pragma once

#include <array>
#include <span>

#include "sim/commands/commands.hpp"
#include "sim/detail/level_of_detail.hpp"
#include "sim/expressions/evaluator.hpp"
#include "sim/signals/signal.hpp"
#include "sim/state/outbox.hpp"
#include "sim/state/selection.hpp"

namespace veld {

/// Memory to work in.
struct BrainBuffers {
  Channel due;
  Array<Channel> network_inputs;
  Array<float> network_workspace;
  Array<Channel> packed;  // a network's inputs and outputs, for those who are due alone
  SignalChannels signal;
  Array<Channel> verdicts;  // for each branch: whether it is open, and its score
  Array<std::uint8_t> has_verdict;

  void fit(const CompiledSpecies& species);
};

struct DecideJob : Block {
  const Evaluator& evaluate;
  std::span<PendingSignal>
      signals;  // that were delivered, by row. Each agent's are sorted in place
  const Commanded& commanded;
  Percepts& percepts;  // of which only the readings of memories are written
  BrainBuffers& buffers;
  Outbox& outbox;  // the result, beside the agents' own states and vars
};

namespace phase {
/// Runs the networks. Their outputs go to the blackboard.
void think(const Block& block, const Evaluator& evaluate, BrainBuffers& buffers);
/// Runs handlers, then routines, then transitions.
void decide(const DecideJob& job);
}  // namespace phase

/// The signal that each agent of a block is handling; null outside a handler.
using OpenSignals = std::array<const PendingSignal*, block_size>;

/// Does what an action does to an agent's numbers, or records it for the rest of the world.
/// Changing state and dying are the decider's own.
void apply_action(const CompiledAction& action, const Selection& who, const OpenSignals& signals,
                  const DecideJob& job);

}  // namespace veld
