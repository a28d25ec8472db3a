// What a game did to a world, and playing that again. docs/snapshots.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "veld/boxed.hpp"

namespace veld {

struct RecordingData;

/// Every call that changed a world, and a snapshot of it now and then as a key frame.
class Recording {
 public:
  /// True unless a world or `from_bytes` made it.
  [[nodiscard]] bool empty() const;
  /// The values of `World::steps` at its start and its end.
  [[nodiscard]] std::uint64_t first_step() const;
  [[nodiscard]] std::uint64_t last_step() const;

  /// These two are as those of a `Snapshot`.
  [[nodiscard]] std::vector<std::byte> to_bytes() const;
  [[nodiscard]] static Recording from_bytes(std::span<const std::byte> bytes,
                                            std::string_view name = "recording");

 private:
  friend class World;
  friend class Replay;
  Boxed<RecordingData> data_;
};

}  // namespace veld
