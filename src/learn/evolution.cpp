// The evolution strategy of Salimans and others, 2017: opposite pairs of random variants, ranked,
// give the slope of the fitness.
#include <numeric>

#include "base/digest.hpp"
#include "base/float_mode.hpp"
#include "base/jobs.hpp"
#include "expr/spelling.hpp"
#include "learn/method.hpp"

namespace veld {
namespace {

constexpr std::uint64_t first_training_seed = std::uint64_t{1} << 63U;
constexpr int perturbation_draws = 4;

double finite_fitness(const Fitness& fitness, const Network& network, std::uint64_t seed) {
  const double result = fitness(network, seed);
  if (std::fabs(result) <= 1e30) return result;
  throw Error("the fitness is " + (std::isnan(result) ? "NaN" : number_text(result)) +
              " in the trial with the seed " + std::to_string(seed) +
              "; keep it finite, as with min(distance, 100)");
}

/// `measure(i)` for each i. Trials are slow, so once one has thrown no more are begun.
template <class Measure>
std::vector<double> measure_all(Jobs& jobs, std::size_t count, const Measure& measure) {
  std::vector<double> results(count);
  std::atomic<bool> failed = false;
  jobs.for_each(count, [&](std::size_t index, std::size_t /*thread*/) {
    try {
      if (!failed) results[index] = measure(index);
    } catch (...) {
      failed = true;
      throw;
    }
  });
  return results;
}

float mean_of(const std::vector<double>& values) {
  return static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0) /
                            static_cast<double>(values.size()));
}

float held_out_fitness(Jobs& jobs, const Network& network, const Fitness& fitness,
                       const EvolutionOptions& options) {
  return mean_of(measure_all(jobs, options.held_out_trials, [&](std::size_t trial) {
    return finite_fitness(fitness, network, (options.seed + trial) % first_training_seed);
  }));
}

/// From -0.5 to 0.5, so that one lucky variant counts no more than any other best. Equals share
/// one.
std::vector<float> ranks_of(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::sort(sorted.begin(), sorted.end());
  std::vector<float> ranks;
  ranks.reserve(values.size());
  for (const double value : values) {
    const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), value);
    const auto worse_less_better = (first - sorted.begin()) - (sorted.end() - end);
    ranks.push_back(static_cast<float>(worse_less_better) / static_cast<float>(2 * values.size()));
  }
  return ranks;
}

void require_fitness(const Fitness& fitness) {
  if (!fitness) throw Error("the fitness function is empty");
}

class Evolution final : public TrainingMethod {
 public:
  Evolution(Network start, Fitness fitness, const EvolutionOptions& options)
      : start_(std::move(start)),
        fitness_(std::move(fitness)),
        options_(options),
        jobs_(training_threads(options.threads)) {}

  [[nodiscard]] Checkpoint start() const override {
    const Digest recipe(digest_of_shape(start_), options_.population, options_.trials,
                        options_.held_out_trials, options_.spread, options_.rate, options_.seed);
    return {
        .network = start_, .recipe = recipe.value(), .state = Optimiser::starting_at(start_).state};
  }

  Scores improve(std::uint64_t round, Optimiser& optimiser, Network& network) override {
    constexpr float patience = 100;
    const std::vector<double> results =
        measure_all(jobs_, options_.population,
                    [&](std::size_t index) { return try_variant(round, index, optimiser); });
    const std::vector<float> ranks = ranks_of(results);
    std::vector<float> slopes(optimiser.parameters().size());
    for (std::size_t index = 0; index < ranks.size(); index += 2) {
      Rng rng = perturbations(round, index);
      for (float& slope : slopes)
        slope -= (ranks[index] - ranks[index + 1]) * rng.bell(perturbation_draws);
    }
    optimiser.descend(slopes, options_.rate, patience);
    set_parameters(network, optimiser.parameters());
    require_not_diverged(network);

    Scores scores{.learned = mean_of(results)};
    if (options_.held_out_trials > 0) {
      scores.held_out = held_out_fitness(jobs_, network, fitness_, options_);
    }
    return scores;
  }

 private:
  /// The two of a pair share them.
  [[nodiscard]] Rng perturbations(std::uint64_t round, std::size_t index) const {
    return rng_for(options_.seed, Draw::perturbation, round * max_population + index / 2);
  }

  [[nodiscard]] double try_variant(std::uint64_t round, std::size_t index,
                                   const Optimiser& optimiser) const {
    std::vector parameters(optimiser.parameters().begin(), optimiser.parameters().end());
    const float spread = index % 2 == 0 ? options_.spread : -options_.spread;
    Rng rng = perturbations(round, index);
    for (float& parameter : parameters) parameter += spread * rng.bell(perturbation_draws);
    Network variant = start_;
    set_parameters(variant, parameters);
    require_not_diverged(variant);

    double total = 0;
    for (std::size_t trial = 0; trial < options_.trials; ++trial) {
      const std::uint64_t seed = draw(options_.seed, Draw::trial, round * max_trials + trial);
      total += finite_fitness(fitness_, variant, seed | first_training_seed);
    }
    return total / static_cast<double>(options_.trials);
  }

  Network start_;
  Fitness fitness_;
  EvolutionOptions options_;
  Jobs jobs_;
};

}  // namespace

std::unique_ptr<TrainingMethod> evolution(Network start, Fitness fitness,
                                          const EvolutionOptions& options) {
  require_sound(start);
  require_fitness(fitness);
  require_within("the population", static_cast<double>(options.population), 2, max_population);
  if (options.population % 2 != 0) {
    throw Error("the population must be even, as variants come in pairs; it is " +
                std::to_string(options.population));
  }
  require_within("the trials", static_cast<double>(options.trials), 1, max_trials);
  require_within("the held-out trials", static_cast<double>(options.held_out_trials), 0,
                 max_trials);
  require_within("the spread", options.spread, 1e-9F, max_network_number);
  require_within("the rate", options.rate, 1e-9F, max_network_number);
  return std::make_unique<Evolution>(std::move(start), std::move(fitness), options);
}

float score(const Network& network, const Fitness& fitness, const EvolutionOptions& options) {
  const StandardFloatMode float_mode;
  require_sound(network);
  require_fitness(fitness);
  require_within("the held-out trials", static_cast<double>(options.held_out_trials), 1,
                 max_trials);
  Jobs jobs(training_threads(options.threads));
  return held_out_fitness(jobs, network, fitness, options);
}

}  // namespace veld
