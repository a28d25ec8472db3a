#include <algorithm>

#include "expr/number.hpp"
#include "veld/experiment.hpp"

namespace veld {

double run_trial(World& world, const Trial& trial, const BeforeStep& before_step) {
  if (!(trial.seconds > 0 && trial.seconds <= 1e9)) {
    throw Error("a trial lasts above 0 and at most 1e9 seconds");
  }
  const auto founders = static_cast<double>(world.agents(trial.species).size());
  if (founders == 0) throw Error("the scene starts with no " + trial.species + "; add a <spawn>");
  // In a small world, evaluating an expression takes longer than the step.
  const std::optional<float> constant = to_number<float>(trial.fitness);

  double total = 0;
  for (long long left = std::max(std::llround(trial.seconds * world.rate()), 1LL); left > 0;
       --left) {
    if (before_step) before_step();
    world.step();
    const std::size_t living = world.agents(trial.species).size();
    if (living == 0) break;
    if (constant) {
      total += *constant * static_cast<double>(living);
    } else {
      for (const float value : world.evaluate(trial.species, trial.fitness)) total += value;
    }
  }
  return total / world.rate() / founders;
}

}  // namespace veld
