#pragma once

#include <array>
#include <cstdint>

#include "sim/goap/cost_estimate.hpp"
#include "sim/goap/hash_index.hpp"
#include "sim/goap/reachability.hpp"

namespace veld {

struct FoundPlan {
  enum Outcome : std::uint8_t { found, no_plan, past_the_limit };

  Outcome outcome = no_plan;
  std::uint8_t length = 0;
  std::array<std::uint8_t, kept_plan_steps> steps{};  // the first so many
  double cost = 0;                                    // of them all
  std::uint32_t nodes = 0;                            // what the search counts as in the budget
};

/// Steps that a plan may not take.
struct Exclusions {
  StepSet ever = 0;
  StepSet at_first = 0;

  friend bool operator==(Exclusions, Exclusions) = default;
};

/// A* through the situations that steps lead to.
class PlanSearch {
 public:
  [[nodiscard]] FoundPlan run(const CompiledPlan& plan, std::span<const float> start,
                              Exclusions excluded);

 private:
  struct Node {
    double cost = 0;
    double estimate = 0;  // below 0 at the goal
    std::uint32_t parent = 0;
    std::uint32_t step = 0;
  };
  struct Open {
    double total = 0;
    double cost = 0;
    std::uint32_t node = 0;
  };

  static bool comes_later(const Open& a, const Open& b);
  void expand(const CompiledPlan& plan, std::uint32_t node, StepSet steps);
  /// Takes in the situation in `next_`.
  void reach(Node by);
  [[nodiscard]] FoundPlan trace(std::uint32_t goal) const;

  Reachability reachability_;
  CostEstimate estimate_;
  std::size_t vars_ = 0;
  std::uint32_t tried_ = 0;
  Array<Node> nodes_;
  Array<float> values_;  // the vars of each node
  HashIndex index_;
  Array<Open> open_;
  Array<float> here_;  // these two are whole situations
  Array<float> next_;
};

}  // namespace veld
