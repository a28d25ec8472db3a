#include "sim/goap/plan_search.hpp"

#include <algorithm>
#include <tuple>

#include "veld/scene.hpp"

namespace veld {

/// Of equals, the one nearest the goal comes first, and then the one that was found first.
bool PlanSearch::comes_later(const Open& a, const Open& b) {
  return std::tie(b.total, a.cost, b.node) < std::tie(a.total, b.cost, a.node);
}

void PlanSearch::reach(Node by) {
  ++tried_;
  const std::span<const float> vars(next_.data(), vars_);
  const auto hash = static_cast<std::uint32_t>(PlanSituation{vars}.digest());
  const std::optional<std::uint32_t> known = index_.find(hash, [&](std::uint32_t node) {
    return std::equal(vars.begin(), vars.end(), values_.data() + node * vars_);
  });
  if (known && nodes_[*known].cost <= by.cost) return;
  by.estimate = known ? nodes_[*known].estimate : estimate_(next_.data()).value_or(-1);
  if (known) {
    nodes_[*known] = by;
  } else {
    index_.add(hash);
    values_.insert(values_.end(), vars.begin(), vars.end());
    nodes_.push_back(by);
  }
  if (by.estimate == infinity) return;
  open_.push_back({by.cost + std::max(by.estimate, 0.0), by.cost,
                   known.value_or(static_cast<std::uint32_t>(nodes_.size() - 1))});
  std::push_heap(open_.begin(), open_.end(), comes_later);
}

void PlanSearch::expand(const CompiledPlan& plan, std::uint32_t node, StepSet steps) {
  std::copy_n(values_.data() + node * vars_, vars_, here_.begin());
  for (std::uint32_t number = 0; number < plan.steps.size(); ++number) {
    const PlanStep& step = plan.steps[number];
    if ((steps & only(number)) == 0 || value_in(here_.data(), step.precondition) == 0) continue;
    std::copy_n(here_.begin(), vars_, next_.begin());
    for (const PlanStep::Result& result : step.results) {
      next_[result.var] = operate(Op::add, result.adds ? next_[result.var] : 0.0F,
                                  value_in(next_.data(), result.value));
    }
    const float cost = clamp(value_in(here_.data(), step.cost), 0.0F, largest_number);
    reach({.cost = nodes_[node].cost + cost, .parent = node, .step = number});
  }
}

FoundPlan PlanSearch::trace(std::uint32_t goal) const {
  std::uint32_t length = 0;
  for (std::uint32_t node = goal; node != 0; node = nodes_[node].parent) ++length;
  FoundPlan plan{.outcome = FoundPlan::found,
                 .length = static_cast<std::uint8_t>(std::min(length, kept_plan_steps)),
                 .cost = nodes_[goal].cost,
                 .nodes = tried_};
  for (std::uint32_t node = goal; node != 0; node = nodes_[node].parent) {
    if (--length < kept_plan_steps)
      plan.steps[length] = static_cast<std::uint8_t>(nodes_[node].step);
  }
  return plan;
}

FoundPlan PlanSearch::run(const CompiledPlan& plan, std::span<const float> start,
                          Exclusions excluded) {
  tried_ = static_cast<std::uint32_t>(plan.steps.size());  // about what getting ready costs
  reachability_.find(plan, start, ~excluded.ever);
  for (const Program& term : plan.goal) {
    if (!reachability_.may_hold(term)) return {.nodes = tried_};
  }
  const StepSet usable = reachability_.usable();
  estimate_.prepare(plan, start.data(), usable);
  vars_ = plan.vars.size();
  nodes_.clear();
  values_.clear();
  index_.clear();
  open_.clear();
  here_.assign(start.begin(), start.end());
  next_.assign(start.begin(), start.end());

  reach({});
  while (!open_.empty()) {
    std::pop_heap(open_.begin(), open_.end(), comes_later);
    const Open best = open_.back();
    open_.pop_back();
    if (best.cost > nodes_[best.node].cost) continue;
    if (nodes_[best.node].estimate < 0) return trace(best.node);
    if (tried_ >= max_plan_nodes) return {.outcome = FoundPlan::past_the_limit, .nodes = tried_};
    expand(plan, best.node, best.node == 0 ? usable & ~excluded.at_first : usable);
  }
  return {.nodes = tried_};
}

}  // namespace veld
