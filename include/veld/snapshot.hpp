// A whole world at one moment. docs/snapshots.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "veld/boxed.hpp"
#include "veld/scene.hpp"

namespace veld {

struct SavedWorld;

/// The version of the snapshots and recordings that this release writes. It reads all up to this.
inline constexpr std::uint32_t saved_format_version = 4;

/// What `World::save` fills: the rules, the level and every agent. Its bytes hold no function.
/// It may outlive its world, and any number of threads may restore from it at once.
class Snapshot {
 public:
  /// True until something is saved in it. The rest then throw `Error`.
  [[nodiscard]] bool empty() const;
  [[nodiscard]] std::uint64_t steps() const;
  [[nodiscard]] const Scene& scene() const;
  /// The bytes of memory that it holds, but for the scene, which snapshots share.
  [[nodiscard]] std::size_t memory() const;

  /// Versioned, checksummed, and the same on every machine.
  [[nodiscard]] std::vector<std::byte> to_bytes() const;
  /// Throws `Error` for bytes that are cut off, damaged or of a newer release. Messages call them
  /// `name`.
  [[nodiscard]] static Snapshot from_bytes(std::span<const std::byte> bytes,
                                           std::string_view name = "snapshot");

 private:
  friend class World;
  friend struct RecordingData;
  Boxed<SavedWorld> saved_;
};

}  // namespace veld
