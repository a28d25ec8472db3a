#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>

namespace veld::cli {

/// Tells how far a run is: on a terminal in one line that is redrawn and at last erased, and
/// elsewhere in a new line every few seconds.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `done` is from 0 to 1. `state` is called only when a line is due.
  void show(double done, const std::function<std::string()>& state);

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
  std::size_t width_ = 0;  // of the line on the terminal
};

}  // namespace veld::cli
