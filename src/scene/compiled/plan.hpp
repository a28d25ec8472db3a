// A state with choose="plan", as the planner sees it. Its programs read a situation: `Op::var` is
// first each of the vars that results change, and then each of the givens.
#pragma once

#include <cstdint>
#include <vector>

#include "scene/compiled/brain.hpp"

namespace veld {

struct PlanStep {
  struct Result {
    std::uint32_t var = 0;  // in the situation
    bool adds = false;
    Program value{};
  };

  Program precondition{};
  Program cost{};
  std::vector<Result> results{};  // none if no plan could need the step
};

/// How many steps of its plan an agent keeps. After those it asks for the rest.
inline constexpr std::uint32_t kept_plan_steps = 16;

enum PlanKey : std::uint32_t { in_step_key, answer_key, plan_cost_key, plan_keys };
/// The steps take a byte each. The failed steps and the digest of a refused situation take two
/// words each.
enum PlanWord : std::uint32_t {
  steps_word = 0,
  begun_word = kept_plan_steps / 4,
  requested_word,
  failed_word,
  refused_word = failed_word + 2,
  plan_words = refused_word + 2
};

enum class PlanAnswer : std::uint32_t { none, just_refused, refused };

struct CompiledPlan {
  std::uint32_t branch = 0;
  Formula live_goal{};
  std::vector<std::uint32_t> vars{};  // of the species
  std::vector<Program> givens{};      // the largest parts of its formulas that read none of those
  std::vector<Program> goal{};        // terms that must all be true
  std::vector<PlanStep> steps{};      // one for each of the branch's children
  std::uint32_t key = 0;              // the first `PlanKey`
  std::uint32_t timestamp = 0;        // the first `PlanWord`

  /// Whether no step changes what a program gives.
  [[nodiscard]] bool is_fixed(Term term) const {
    return term.size() == 1 && (term[0].op == Op::constant || term[0].index >= vars.size());
  }
};

}  // namespace veld
