#include "sim/goap/cost_estimate.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cmath>

#include "veld/scene.hpp"

namespace veld {
namespace {

/// Later terms get no landmarks, which only makes the bound lower.
constexpr std::size_t most_served = 64;

/// Sums of such numbers are exact in a float.
bool is_small_whole(double number) {
  return number == std::floor(number) && std::abs(number) < 1 << 22;
}

}  // namespace

double CostEstimate::gain_of(const PlanStep& step, const GoalTerm& term, const float* start) {
  double gain = 0;
  for (const PlanStep::Result& result : step.results) {
    if (result.var == term.var) gain += term.sign * value_in(start, result.value);
  }
  return gain;
}

CostEstimate::GoalTerm CostEstimate::read_term(Term test, const CompiledPlan& plan,
                                               const float* start, StepSet usable) {
  GoalTerm term{.test = test};
  const Op op = test.back().op;
  if (test.size() == 3 && op >= Op::less && op <= Op::greater_equal) {
    const bool var_is_first = !plan.is_fixed(test.first(1));
    const Term limit = test.subspan(var_is_first ? 1 : 0, 1);
    term.is_counter = plan.is_fixed(limit);
    term.is_strict = op == Op::less || op == Op::greater;
    term.var = test[var_is_first ? 0 : 1].index;
    term.sign = (op >= Op::greater) == var_is_first ? 1 : -1;
    term.threshold = limit[0].op == Op::constant ? limit[0].value : start[limit[0].index];
  }
  for (std::size_t number = 0; number < plan.steps.size(); ++number) {
    if ((usable & only(number)) == 0) continue;
    for (const PlanStep::Result& result : plan.steps[number].results) {
      if (std::ranges::find(test, Instruction{Op::var, result.var}) == test.end()) continue;
      term.is_counter = term.is_counter && result.adds && plan.is_fixed(result.value) &&
                        (term.helpers & only(number)) == 0;
      term.helpers |= only(number);
    }
  }
  for (std::size_t number = 0; number < plan.steps.size() && term.is_counter; ++number) {
    if ((term.helpers & only(number)) != 0 && gain_of(plan.steps[number], term, start) <= 0)
      term.helpers &= ~only(number);
  }
  return term;
}

void CostEstimate::add_landmarks(const CompiledPlan& plan, const float* start, StepSet usable) {
  for (std::size_t served = 0; served < std::min(terms_.size(), most_served); ++served) {
    const StepSet helpers = terms_[served].helpers;
    if (!std::has_single_bit(helpers)) continue;
    for_each_term(plan.steps[std::countr_zero(helpers)].precondition, [&](Term test) {
      const auto is_it = [&](const GoalTerm& other) {
        return std::ranges::equal(other.test, test);
      };
      if (plan.is_fixed(test) || std::ranges::any_of(terms_, is_it)) return;
      terms_.push_back(read_term(test, plan, start, usable));
      terms_.back().serves = served;
    });
  }
}

void CostEstimate::prepare(const CompiledPlan& plan, const float* start, StepSet usable) {
  terms_.clear();
  for (const Program& test : plan.goal) terms_.push_back(read_term(test, plan, start, usable));
  add_landmarks(plan, start, usable);
  for (std::size_t number = 0; number < plan.steps.size(); ++number) {
    const PlanStep& step = plan.steps[number];
    const auto is_helped = [&](const GoalTerm& term) { return (term.helpers & only(number)) != 0; };
    const double cost =
        plan.is_fixed(step.cost) ? clamp(value_in(start, step.cost), 0.0F, largest_number) : 0;
    const auto helped = static_cast<double>(std::count_if(terms_.begin(), terms_.end(), is_helped));
    for (GoalTerm& term : terms_) {
      if (!is_helped(term)) continue;
      term.least_share = std::min(term.least_share, cost / helped);
      if (!term.is_counter) continue;
      const double gain = gain_of(step, term, start);
      term.gains_are_whole = term.gains_are_whole && is_small_whole(gain);
      term.largest_gain = std::max(term.largest_gain, gain);
      term.least_share_of_a_unit = std::min(term.least_share_of_a_unit, cost / helped / gain);
    }
  }
}

double CostEstimate::bound_of(const GoalTerm& term, const float* situation) {
  const double value = term.is_counter ? situation[term.var] : 0;
  double lack = term.sign * (term.threshold - value);
  if (!term.is_counter || term.helpers == 0 || !std::isfinite(lack + term.largest_gain))
    return term.least_share;
  if (term.gains_are_whole && is_small_whole(value) && is_small_whole(std::floor(term.threshold))) {
    lack = term.is_strict ? std::floor(lack) + 1 : std::ceil(lack);
  } else {
    // Each sum may be rounded up, by less than this share of its size.
    const double rounding =
        (std::abs(value) + std::abs(term.threshold) + term.largest_gain) * 0x1p-23;
    return std::max(std::ceil(lack / (term.largest_gain + rounding)), 1.0) * term.least_share;
  }
  return std::max(std::ceil(lack / term.largest_gain) * term.least_share,
                  lack * term.least_share_of_a_unit);
}

std::optional<double> CostEstimate::operator()(const float* situation) const {
  std::optional<double> bound;
  std::bitset<most_served> is_wanted;
  for (std::size_t number = 0; number < terms_.size(); ++number) {
    const GoalTerm& term = terms_[number];
    if ((term.serves && !is_wanted[*term.serves]) || value_in(situation, term.test) != 0) continue;
    if (number < most_served) is_wanted[number] = true;
    bound = bound.value_or(0) + bound_of(term, situation);
  }
  return bound;
}

}  // namespace veld
