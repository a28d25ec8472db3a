// The phases in which an agent thinks and decides.
#pragma once

#include <array>
#include <span>

#include "sim/commands/commands.hpp"
#include "sim/detail/level_of_detail.hpp"
#include "sim/expressions/evaluator.hpp"
#include "sim/goap/action_planner.hpp"
#include "sim/signals/signal.hpp"
#include "sim/state/outbox.hpp"
#include "sim/state/selection.hpp"

namespace veld {

/// What a block's agents have to do with one state that plans.
struct PlanBuffers {
  Selection consulted;  // those who have tried to take its next step
  Selection wanted;     // those who need a new plan
  Channel goal;
  Array<Channel> givens;
  bool has_goal = false;
  bool has_givens = false;
  Array<float> situation;
};

/// Memory to work in.
struct BrainBuffers {
  Channel due;
  Array<Channel> network_inputs;
  Array<float> network_workspace;
  Array<Channel> packed;  // a network's inputs and outputs, for those who are due alone
  SignalChannels signal;
  Array<Channel> verdicts;  // for each branch: whether it is open, and its score
  Array<std::uint8_t> has_verdict;
  Selection living;
  Selection waiting;  // for a place or a plan, in any track
  Array<PendingSignal> resumed_signals;
  Array<PlanBuffers> plans;
  PlanRequests plan_requests;  // of all the thread's blocks, until the step ends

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
/// Runs handlers, then the actions of each step, then transitions.
void decide(const DecideJob& job);
}  // namespace phase

/// The signal that each agent of a block is handling; null outside a handler.
using OpenSignals = std::array<const PendingSignal*, block_size>;

/// The agent that is a sense's target; nobody if that is a place, or has died since it was seen.
[[nodiscard]] AgentId sensed_agent(std::uint32_t sense, std::size_t at, const DecideJob& job);
/// Whether the claim's sense still finds, or remembers, the target at which the agent has a place.
[[nodiscard]] bool knows_target_of(const CompiledClaim& claim, std::size_t at,
                                   const DecideJob& job);

/// Does what an action does to an agent's numbers, or records it for the rest of the world.
/// Changing state and dying are the decider's own.
void apply_action(const CompiledAction& action, const Selection& who, const OpenSignals& signals,
                  const DecideJob& job);

}  // namespace veld
