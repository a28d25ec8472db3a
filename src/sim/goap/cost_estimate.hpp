#pragma once

#include "base/array.hpp"
#include "expr/operators.hpp"
#include "scene/compiled/plan.hpp"
#include "sim/goap/plan_situation.hpp"

namespace veld {

inline float value_in(const float* situation, Term program) {
  const auto read = [situation](Instruction var) { return situation[var.index]; };
  if (program.size() > 1) return run_alone(program, read);
  return program[0].op == Op::constant ? program[0].value : read(program[0]);
}

/// A lower bound on what it still costs to reach a goal. Each step's cost is shared out among the
/// terms of the goal that it helps, so that the terms' bounds can be added up. Where only one step
/// helps a term, the terms of its precondition count too: they are landmarks.
class CostEstimate {
 public:
  void prepare(const CompiledPlan& plan, const float* start, StepSet usable);

  /// Nothing if the goal holds, and infinity if no step helps a term that does not.
  [[nodiscard]] std::optional<double> operator()(const float* situation) const;

 private:
  struct GoalTerm {
    Term test{};
    std::optional<std::size_t> serves{};  // the earlier term that it is a landmark for
    StepSet helpers = 0;
    double least_share = infinity;
    // The rest is for a var that has to pass a fixed threshold, and that steps add fixed amounts
    // to.
    bool is_counter = false;
    bool is_strict = false;
    bool gains_are_whole = true;
    std::uint32_t var = 0;
    double sign = 1;
    double threshold = 0;
    double largest_gain = 0;
    double least_share_of_a_unit = infinity;
  };

  static GoalTerm read_term(Term test, const CompiledPlan& plan, const float* start,
                            StepSet usable);
  void add_landmarks(const CompiledPlan& plan, const float* start, StepSet usable);
  static double gain_of(const PlanStep& step, const GoalTerm& term, const float* start);
  static double bound_of(const GoalTerm& term, const float* situation);

  Array<GoalTerm> terms_;
};

}  // namespace veld
