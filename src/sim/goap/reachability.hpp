#pragma once

#include "base/array.hpp"
#include "expr/interval.hpp"
#include "scene/compiled/plan.hpp"
#include "sim/goap/plan_situation.hpp"

namespace veld {

/// Bounds on all the situations that steps can lead to. They rule out most goals that no plan
/// reaches, for which a search among counters would never end.
class Reachability {
 public:
  void find(const CompiledPlan& plan, std::span<const float> start, StepSet allowed);

  /// Those of the allowed whose preconditions may come to hold.
  [[nodiscard]] StepSet usable() const { return usable_; }
  [[nodiscard]] bool may_hold(const Program& condition) const {
    return bounds(condition).may_be_true();
  }

 private:
  [[nodiscard]] Interval bounds(const Program& program) const;
  bool widen(const PlanStep::Result& result, bool is_fixed);

  Array<Interval> values_;
  StepSet usable_ = 0;
};

}  // namespace veld
