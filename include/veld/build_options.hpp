// How a navmesh's build is shared among threads, watched and cancelled.
#pragma once

#include <functional>

#include "veld/error.hpp"
#include "veld/systems.hpp"

namespace veld {

/// None of these changes the mesh that is built.
struct BuildOptions {
  /// 0 is one for each core.
  int threads = 0;
  /// The game's own, in place of threads of Veld's.
  JobSystem jobs{};
  /// Gets the share that is done after each tile, on any of the threads but on one at a time. If it
  /// returns false, the build stops and throws `BuildCancelled`.
  std::function<bool(float done)> progress{};
};

class BuildCancelled : public Error {
 public:
  BuildCancelled() : Error("the navmesh's build was cancelled") {}
};

}  // namespace veld
