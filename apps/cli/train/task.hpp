#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "train/options.hpp"
#include "veld/learn.hpp"

namespace veld::cli {

/// What is to be learned, and from what.
struct TrainingTask {
  enum class Measure { accuracy, error, fitness };

  Measure measure = Measure::fitness;
  std::string source{};  // as in "on 500 examples"
  std::vector<std::string> inputs{};
  std::vector<std::string> outputs{};
  std::uint64_t usual_rounds = 0;
  std::string out{};
  /// Only one of these is called, and only once.
  std::function<Trainer()> start{};
  std::function<float()> score{};
};

[[nodiscard]] TrainingTask prepare_task(const TrainOptions& options);

}  // namespace veld::cli
