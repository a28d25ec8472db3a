#pragma once

#include "run/options.hpp"

namespace veld::cli {

/// The world that `--resume` names. `scene` is that of the command, with its changes.
[[nodiscard]] World resume(const RunOptions& options, Scene scene);

}  // namespace veld::cli
