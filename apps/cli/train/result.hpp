// What `veld train` tells and draws.
#pragma once

#include <string>
#include <vector>

#include "train/task.hpp"

namespace veld::cli {

/// The last round of a curve that is not empty, with no line end.
[[nodiscard]] std::string round_as_text(const TrainingTask& task, const std::vector<Scores>& curve);
[[nodiscard]] std::string result_as_text(const TrainingTask& task, const Checkpoint& end,
                                         const TrainOptions& options);
[[nodiscard]] std::string score_as_text(const TrainingTask& task, float score, bool json);
[[nodiscard]] std::string curve_as_svg(const TrainingTask& task, const std::vector<Scores>& curve);

}  // namespace veld::cli
