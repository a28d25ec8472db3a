// Opens what earlier versions of the formats stored. Blackboard keys, timestamps and a scene's
// attributes are stored by name, so new ones need nothing here.
#pragma once

#include "sim/world/simulation.hpp"

namespace veld {

/// The state of a version 1 snapshot ends where version 2 goes on.
[[nodiscard]] inline bool ends_as_version_1(const Archive& archive) {
  return archive.reads() && archive.unread().empty();
}

/// Makes up what it lacks: the parts of squares that walls cut. It has no remainders, and all its
/// signals count as agents'.
inline void migrate_snapshot_from_version_1(WorldState& state) {
  for (ValueGrid& grid : state.grids) grid.restore_without_parts();
}

/// The hashes in such a recording are of other rules of motion, so a replay goes by its key frames.
/// Every recording's calls end in a hash, and these in one that is marked as of version 1.
[[nodiscard]] inline bool is_version_1(std::span<const std::byte> calls, std::uint8_t marker) {
  constexpr std::size_t check_bytes = 1 + sizeof(std::uint64_t);
  return calls.size() >= check_bytes && calls[calls.size() - check_bytes] == std::byte{marker};
}

}  // namespace veld
