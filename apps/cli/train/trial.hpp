#pragma once

#include <string>

#include "train/trainable_network.hpp"
#include "veld/learn.hpp"

namespace veld::cli {

/// `run_trial` in the network's scene. Throws `Error` if that could not work.
[[nodiscard]] Fitness trials_of(const TrainableNetwork& trainable, const std::string& expression,
                                double seconds);

}  // namespace veld::cli
