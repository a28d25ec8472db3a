#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/random.hpp"
#include "learn/optimiser.hpp"
#include "veld/learn.hpp"

namespace veld {

/// What differs between backpropagation and evolution. It remembers nothing from round to round.
class TrainingMethod {
 public:
  TrainingMethod() = default;
  TrainingMethod(const TrainingMethod&) = delete;
  TrainingMethod& operator=(const TrainingMethod&) = delete;
  virtual ~TrainingMethod() = default;

  /// The state before the first round.
  [[nodiscard]] virtual Checkpoint start() const = 0;
  /// Runs a round, and leaves the trained network in `network`.
  virtual Scores improve(std::uint64_t round, Optimiser& optimiser, Network& network) = 0;
};

[[nodiscard]] std::unique_ptr<TrainingMethod> backpropagation(Network start, Examples examples,
                                                              const BackpropOptions& options);
[[nodiscard]] std::unique_ptr<TrainingMethod> evolution(Network start, Fitness fitness,
                                                        const EvolutionOptions& options);

/// What the random numbers of training are for.
enum class Draw : std::uint32_t { weights, held_out, order, perturbation, trial };

/// A function of its arguments alone, so training can go on from any round with no saved state.
constexpr std::uint64_t draw(std::uint64_t seed, Draw purpose, std::uint64_t number) {
  const std::uint64_t mixed = scramble(seed + 0x9E3779B97F4A7C15U);
  return scramble(scramble(mixed ^ static_cast<std::uint32_t>(purpose)) + number);
}

inline Rng rng_for(std::uint64_t seed, Draw purpose, std::uint64_t number) {
  return Rng(static_cast<std::uint32_t>(draw(seed, purpose, number)));
}

// Each of these throws `Error`.
void require_sound(const Network& network);
void require_not_diverged(const Network& network);
void require_within(std::string_view what, double value, double least, double most);

/// How many threads an option's number stands for.
[[nodiscard]] std::size_t training_threads(int asked);

/// A digest of the widths and activations.
[[nodiscard]] std::uint64_t digest_of_shape(const Network& network);

}  // namespace veld
