// A sense with `every`, or one that `detail` slows, keeps its reading in the herd between looks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/perception/sense.hpp"

namespace veld {

/// How many columns a sense's cache takes.
[[nodiscard]] std::size_t cache_columns(const CompiledSense& sense, int dimensions);

/// Whether a cache that was read from a file names no agent beyond the ids's `indices`.
[[nodiscard]] bool is_valid_cache(const CompiledSense& sense, std::span<const Column<float>> cache,
                                  const Herd& herd, std::size_t indices);

/// Those who are due to look cache their reading, and the rest restore it. Places are kept where
/// they were in the world, so the way to them follows the agent's own motion. A newborn has nothing
/// cached.
void cache_reading(const SenseJob& job, std::uint32_t sense, Due due);
void restore_reading(const SenseJob& job, std::uint32_t sense, Due due);

}  // namespace veld
