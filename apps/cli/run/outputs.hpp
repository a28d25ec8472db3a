#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "run/options.hpp"
#include "run/recorder.hpp"
#include "run/summary.hpp"

namespace veld::cli {

/// Declares the options that `run` and `replay` share, and returns `--trace`.
Option add_outputs(Command command, OutputOptions& options);

[[nodiscard]] std::vector<std::string> files_of(const OutputOptions& options);

/// All that `run` and `replay` tell of a world: the summary, and the files that were asked for.
class Outputs {
 public:
  /// Opens the files. The world is about to run until `last_step`.
  Outputs(const OutputOptions& options, const World& world, std::uint64_t last_step,
          const std::string& title);

  /// Called at the start, and after each step.
  void observe(const World& world);
  /// Puts the files in place, and prints the summary, which `more` ends unless it is JSON.
  void finish(const World& world, double ns_per_agent_step, const std::string& more = "");

 private:
  const OutputOptions& options_;
  Summary summary_;
  std::vector<std::unique_ptr<Recorder>> recorders_;
};

}  // namespace veld::cli
