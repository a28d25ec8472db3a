#pragma once

#include <array>
#include <optional>
#include <span>

#include "sim/level/surroundings.hpp"
#include "sim/state/percepts.hpp"

namespace veld {

using ExpressionStack = std::array<Channel, max_stack_depth>;

/// The signal that each agent of a block is handling.
struct SignalChannels {
  Channel value;
  VecChannel origin;
};

/// Where an agent or a target is, and how far above that it sees and is seen.
struct EyePoint {
  Point position{};
  float eye = 0;
};

/// Works out expressions for all the agents of a block. These are all that one can read.
struct Evaluator {
  const Block& block;
  const Surroundings& around;
  const Percepts& percepts;
  std::span<const ValueGrid> grids;
  ExpressionStack& stack;
  const SignalChannels* signal = nullptr;
  std::uint32_t round = 0;            // which of an agent's signals that is
  const float* candidates = nullptr;  // the indices of those that `where` or `prefer` is run for

  /// The values last until the next call.
  const Channel& operator()(const Program& program) const;
  /// A point, from a program for each axis.
  void operator()(std::span<const Program> parts, VecChannel& points) const;
  /// Of one agent's target, or of `self_target`. A place has the eye of the agent itself.
  [[nodiscard]] std::optional<EyePoint> eye_point(std::uint32_t target, std::size_t at) const;
};

}  // namespace veld
