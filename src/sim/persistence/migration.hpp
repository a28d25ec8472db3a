// Opens what earlier versions of the formats stored. Blackboard keys, timestamps and a scene's
// attributes are stored by name, so new ones need nothing here.
#pragma once

#include "sim/planning/forgetting.hpp"
#include "sim/world/simulation.hpp"

namespace veld {

/// From version 3 on a state begins with a mark, where the earlier ones have a count that cannot be
/// so high. Returns whether the mark is there.
[[nodiscard]] inline bool transfer_version_mark(Archive& archive) {
  std::uint64_t mark = ~std::uint64_t{0};
  const auto is_set = [](std::byte part) { return part == std::byte{0xFF}; };
  const std::span<const std::byte> unread = archive.unread();
  if (archive.reads() &&
      (unread.size() < sizeof mark || !std::ranges::all_of(unread.first(sizeof mark), is_set)))
    return false;
  archive(mark);
  return true;
}

/// An earlier state is read as far as the level. Its plans and fields knew nothing of obstacles or
/// of a body's size, so the agents plan again. The remainders of rounding begin at 0, a square that
/// walls cut shares its value among its parts, and all signals count as agents'.
inline void migrate_earlier_snapshot(Archive& archive, WorldState& state) {
  archive.skip(archive.unread().size());
  state.navigator.clear(state.compiled);
  state.commands = {};
  for (std::size_t i = 0; i < state.herds.size(); ++i)
    forget_ways(state.compiled.species[i], state.herds[i]);
  for (ValueGrid& grid : state.grids) grid.restore_without_parts();
}

/// The hashes in such a recording are of other rules of motion, so a replay goes by its key frames.
/// Every recording's calls end in a hash, and these in one that lacks today's `marker`.
[[nodiscard]] inline bool is_of_earlier_rules(std::span<const std::byte> calls,
                                              std::uint8_t marker) {
  constexpr std::size_t check_bytes = 1 + sizeof(std::uint64_t);
  return calls.size() >= check_bytes && calls[calls.size() - check_bytes] != std::byte{marker};
}

}  // namespace veld
