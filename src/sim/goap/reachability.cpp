#include "sim/goap/reachability.hpp"

namespace veld {

Interval Reachability::bounds(const Program& program) const {
  return run_on_intervals(program, [&](Instruction read) { return values_[read.index]; });
}

/// A bound that could creep for ever is given up at once.
bool Reachability::widen(const PlanStep::Result& result, bool is_fixed) {
  const Interval before = values_[result.var];
  Interval given = bounds(result.value);
  const bool falls = given.low < (result.adds ? 0 : before.low);
  const bool rises = given.high > (result.adds ? 0 : before.high);
  if (result.adds || !is_fixed)
    given = {falls ? -infinity : before.low, rises ? infinity : before.high};
  values_[result.var] = {min(before.low, given.low), max(before.high, given.high)};
  return values_[result.var].low != before.low || values_[result.var].high != before.high;
}

void Reachability::find(const CompiledPlan& plan, std::span<const float> start, StepSet allowed) {
  values_.clear();
  for (const float value : start) values_.push_back(Interval::of(value));
  usable_ = 0;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (std::size_t number = 0; number < plan.steps.size(); ++number) {
      const PlanStep& step = plan.steps[number];
      if ((allowed & only(number)) == 0) continue;
      if ((usable_ & only(number)) == 0 && !may_hold(step.precondition)) continue;
      usable_ |= only(number);
      for (const PlanStep::Result& result : step.results)
        has_grown = widen(result, plan.is_fixed(result.value)) || has_grown;
    }
  }
}

}  // namespace veld
