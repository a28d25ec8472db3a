// Opens what earlier versions of the formats stored. Blackboard keys, timestamps and a scene's
// attributes are stored by name, so new ones need nothing here.
#pragma once

#include "sim/world/simulation.hpp"

namespace veld {

/// Writes the version of a state, or reads it and tells the archive. Version 1 counts as 2.
void transfer_version(Archive& archive);

/// Plans, searches and fields are stored as the code of their day made them, so those of an earlier
/// version are passed over and the agents plan again.
void pass_over_earlier_ways(Archive& archive, Simulation& simulation);

/// Before version 3 there were no commands. The remainders of rounding begin at 0, a square that
/// walls cut shares its value among its parts, and all signals count as agents'.
void migrate_version_2(Archive& archive, Simulation& simulation);

/// Before version 4 a species with `detail` kept each sense's last reading, and when it was taken.
/// Passes over so many numbers, and returns whether they could be such.
[[nodiscard]] inline bool skip_earlier_detail(Archive& archive, const CompiledSpecies& species,
                                              std::size_t numbers) {
  if (archive.version() >= 4 || !species.detail) return false;
  archive.skip(numbers * sizeof(float));
  return true;
}

/// The hashes in such a recording are of other rules of motion, so a replay goes by its key frames.
/// Every recording's calls end in a hash, and these in one that lacks today's `marker`.
[[nodiscard]] inline bool is_of_earlier_rules(std::span<const std::byte> calls,
                                              std::uint8_t marker) {
  constexpr std::size_t check_bytes = 1 + sizeof(std::uint64_t);
  return calls.size() >= check_bytes && calls[calls.size() - check_bytes] != std::byte{marker};
}

}  // namespace veld
