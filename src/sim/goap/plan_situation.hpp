#pragma once

#include <cstdint>
#include <span>

#include "base/digest.hpp"

namespace veld {

/// A bit for each step of a `CompiledPlan`.
using StepSet = std::uint64_t;

constexpr StepSet only(std::size_t step) { return StepSet{1} << step; }

/// All that an agent's plan depends on.
struct PlanSituation {
  std::span<const float> values{};  // that the plan's programs read; none is -0
  // Both of these are among the steps whose preconditions hold.
  StepSet blocked = 0;  // closed all the same, as by a claim
  StepSet failed = 0;

  [[nodiscard]] std::uint64_t digest() const {
    Digest digest(blocked, failed);
    for (const float value : values) digest.add(value);
    return digest.value();
  }
};

}  // namespace veld
