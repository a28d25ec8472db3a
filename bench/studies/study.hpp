// The published results that `veld reproduce` measures. Each runs a scene of bench/scenes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/table.hpp"
#include "figure.hpp"
#include "veld/world.hpp"

namespace veld::cli {

enum class Study { couzin, vicsek, lanes, weidmann };

struct ReproduceOptions {
  Study study = Study::couzin;
  bool quick = false;
  int threads = 0;
  bool json = false;
  std::optional<std::string> svg;
};

struct StudyResult {
  std::vector<Table> tables;
  Figure figure;
};

StudyResult couzin_study(const ReproduceOptions& options);
StudyResult vicsek_study(const ReproduceOptions& options);
StudyResult lanes_study(const ReproduceOptions& options);
StudyResult weidmann_study(const ReproduceOptions& options);

inline void step_for(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

/// Runs `steps`, and returns the mean of what `measure` gives after every tenth.
template <class Measure>
auto mean_over(World& world, int steps, Measure measure) {
  constexpr int interval = 10;
  const int samples = steps / interval;
  decltype(measure(world)) sum{};
  for (int i = 0; i < samples; ++i) {
    step_for(world, interval);
    sum = sum + measure(world);
  }
  return sum * (1.0 / samples);
}

}  // namespace veld::cli
