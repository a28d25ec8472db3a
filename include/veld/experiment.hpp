// Measuring worlds, and running a scene many times over. docs/experiments.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "veld/world.hpp"

namespace veld {

inline constexpr std::size_t max_sweep_rows = 1'000'000;

/// An expression about a whole world. It can read `time`, `GRID.total`, `SPECIES.alive`, and
/// `SPECIES.sum(...)`, `mean`, `min` and `max` of any expression of that species. The last three
/// are NaN if none is alive, and then so is the whole.
[[nodiscard]] float measure(const World& world, std::string_view expression);

/// Called before each step of a run, which it can end by throwing.
using BeforeStep = std::function<void()>;

/// How a species is scored in one run.
struct Trial {
  std::string species{};
  std::string fitness = "1";  ///< An expression. With 1, the score is its seconds alive.
  double seconds = 60;
};

/// Runs until the time is up or none of the species is left. Returns the fitness, summed over the
/// living and over time, for each that began.
double run_trial(World& world, const Trial& trial, const BeforeStep& before_step = {});

struct Variation {
  std::string name{};  ///< SPECIES.PARAM, or SPECIES for how many it starts with.
  std::vector<double> values{};
  bool is_range = false;  ///< The two values are the ends of a range to draw from.
};

struct SweepPlan {
  std::vector<Variation> variations{};
  std::size_t samples = 0;  ///< How many points are drawn from the ranges, as a Latin hypercube.
  std::size_t seeds = 1;
  std::uint64_t first_seed = 1;
  std::uint64_t steps = 0;
  std::vector<std::string> measures{};
};

/// A run for each mix of the listed values, each sample and each seed. Its rows can be run in any
/// order, by any number of threads at once.
class Sweep {
 public:
  struct Inputs {
    std::vector<double> values{};  ///< One for each variation.
    std::uint64_t seed = 0;
  };
  struct Result {
    std::vector<float> measures{};
    /// If the values make no sound scene, or a species hit its `limit`. The measures are then NaN.
    std::string why_cut_short{};
  };

  /// Throws `Error` for a name or a measure that does not fit the scene, or if no row can start.
  Sweep(Scene scene, SweepPlan plan);

  [[nodiscard]] const SweepPlan& plan() const { return plan_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// The seed changes fastest, then the sample, and the first variation slowest.
  [[nodiscard]] Inputs inputs(std::size_t row) const;
  [[nodiscard]] Result run(std::size_t row, const BeforeStep& before_step = {}) const;

 private:
  [[nodiscard]] World first_world() const;
  [[nodiscard]] Scene scene_for(const Inputs& inputs) const;

  Scene scene_;
  SweepPlan plan_;
  std::size_t rows_;
  std::vector<std::vector<double>> drawn_;  // for each variation; empty unless it is a range
};

/// Equal for two sweeps only if they give the same table, so a sweep that was cut short can know
/// its own rows. `version` stands for all else that they depend on, such as the release of Veld.
[[nodiscard]] std::uint64_t sweep_digest(const Scene& scene, const SweepPlan& plan,
                                         std::string_view version);

/// Calls `task` with each index below `count`, such as a sweep's rows, on so many threads; 0 is one
/// a core. It returns when all are done, and passes on an exception that one threw.
void run_in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& task);

}  // namespace veld
