#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "veld/recording.hpp"
#include "veld/world.hpp"

namespace veld {

/// Plays a recording in a world of its own.
class Replay {
 public:
  /// Starts at the recording's first step. Throws `Error` as `World::from_snapshot` does.
  explicit Replay(Recording recording, const WorldOptions& options = {},
                  std::span<const CustomBehaviour> customs = {});

  /// Give it the ground and ray cast that the recorded world had, if any. Change nothing else.
  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const World& world() const { return world_; }
  /// Makes the calls up to the next `step` or `advance`, and that one. With none left it makes the
  /// rest and returns false. Throws `Error` if the world then differs from the recorded one.
  bool next();
  /// Goes, by the key frame before it, to the end of the first call that reached `step`.
  /// Throws `Error` for a step that is not in the recording.
  void seek(std::uint64_t step);

 private:
  Recording recording_;
  World world_;
  std::size_t next_call_ = 0;
};

}  // namespace veld
