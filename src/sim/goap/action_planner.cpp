#include "sim/goap/action_planner.hpp"

#include <algorithm>
#include <tuple>

#include "sim/goap/agent_plan.hpp"

namespace veld {

void PlanRequests::take(PlanRequests& other) {
  for (Request request : other.list) {
    request.first_value += values.size();
    list.push_back(request);
  }
  values.insert(values.end(), other.values.begin(), other.values.end());
  other.clear();
}

std::optional<FoundPlan> ActionPlanner::search(const PlanRequests::Request& request,
                                               const CompiledPlan& plan,
                                               std::span<const float> values, Exclusions excluded,
                                               bool may_spend) {
  const std::size_t herd = request.address.herd;
  const auto hash = static_cast<std::uint32_t>(
      Digest(PlanSituation{values, excluded.at_first, excluded.ever}.digest(), herd, request.plan)
          .value());
  const std::optional<std::uint32_t> known = index_.find(hash, [&](std::uint32_t number) {
    const Search& other = searches_[number];
    return other.herd == herd && other.plan == request.plan && other.excluded == excluded &&
           std::equal(values.begin(), values.end(), values_.data() + other.first_value);
  });
  if (known && searches_[*known].charged_in == round_) return searches_[*known].result;
  if (!may_spend) return std::nullopt;
  if (!known) {
    const Search fresh{herd, request.plan, values_.size(), excluded,
                       search_.run(plan, values, excluded)};
    values_.insert(values_.end(), values.begin(), values.end());
    reserve_more(searches_, 1);
    index_.add(hash);
    searches_.push_back(fresh);
  }
  Search& done = searches_[known.value_or(searches_.size() - 1)];
  done.charged_in = round_;
  budget_ -= done.result.nodes;
  return done.result;
}

/// If the first step of the best plan is blocked, the agent takes the steps in another order at the
/// same cost, or else does without. If it cannot, it keeps the best plan, so as to queue for that
/// step.
void ActionPlanner::answer(const PlanRequests::Request& request, const CompiledPlan& plan,
                           Herd& herd, std::uint64_t step) {
  const PlanSituation situation{
      {requests.values.data() + request.first_value, plan.vars.size() + plan.givens.size()},
      request.blocked,
      request.failed};
  const bool may_spend = budget_ > 0;
  const auto without = [&](StepSet ever, StepSet at_first) {
    return search(request, plan, situation.values, {situation.failed | ever, at_first}, may_spend);
  };
  const std::optional<FoundPlan> best = without(0, 0);
  std::optional<FoundPlan> chosen = best;
  if (best && best->length > 0 && (situation.blocked & only(best->steps[0])) != 0) {
    constexpr double rounding = 1e-9;
    chosen = without(0, situation.blocked);
    if (chosen && chosen->outcome != FoundPlan::no_plan &&
        (chosen->outcome != FoundPlan::found || chosen->cost > best->cost * (1 + rounding)))
      chosen = without(situation.blocked, 0);
  }
  if (!best || !chosen) return;

  const AgentPlan own(plan, herd, request.address.row);
  own.keep(chosen->outcome == FoundPlan::found ? *chosen : *best);
  if (chosen->outcome != FoundPlan::found) own.refuse(situation);
  if (chosen->outcome != FoundPlan::past_the_limit) return;
  own.begin_pause(step);
  past_the_limit_.push_back(request.address);
}

std::span<const Address> ActionPlanner::answer(const CompiledScene& scene, std::uint64_t rules,
                                               std::span<Herd> herds, std::uint64_t step) {
  constexpr std::size_t most_kept = 4096;
  if (std::exchange(rules_, rules) != rules || searches_.size() > most_kept) {
    searches_.clear();
    values_.clear();
    index_.clear();
  }
  ++round_;
  budget_ = scene.settings.plan_budget;
  past_the_limit_.clear();
  std::ranges::sort(requests.list, [](const auto& a, const auto& b) {
    return std::tie(a.since, a.index, a.plan) < std::tie(b.since, b.index, b.plan);
  });
  for (const PlanRequests::Request& request : requests.list) {
    const std::size_t herd = request.address.herd;
    answer(request, scene.species[herd].plans[request.plan], herds[herd], step);
  }
  return past_the_limit_;
}

}  // namespace veld
