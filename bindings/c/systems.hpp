// The game's job system, allocator and log.
#pragma once

#include <atomic>
#include <cstddef>

#include "veld/veld.h"
#include "veld/world.hpp"

/// The game takes tickets, not numbers, so no mistake of its own can run a task twice or leave one
/// out.
struct veld_tasks {
  void share(const veld::Tasks& given, veld_jobs jobs);
  /// False if all have been started.
  bool run_one();

 private:
  void finish();

  veld::Tasks tasks_;
  std::atomic<std::size_t> unstarted_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
};

namespace veld::c {

void write_to(veld_log log, const Diagnostic& diagnostic);

/// `def` may be null. `tasks` must outlive the world.
[[nodiscard]] WorldOptions options_of(const veld_world_def* def, veld_tasks& tasks);

}  // namespace veld::c
