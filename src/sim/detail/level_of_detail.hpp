// What the phases of a block do for agents who do not take every step.
#pragma once

#include <optional>

#include "sim/state/block.hpp"

namespace veld {

/// How many of a block's agents take part in a look or in a network's run.
enum class Due : std::uint8_t { none, some, all };

/// For something that runs `every` so many steps. If it has a timestamp, this gives a 1 in `marks`
/// to those who have yet to make the latest run, and sets their timestamps.
[[nodiscard]] Due find_due(const Block& block, std::optional<std::uint32_t> timestamp,
                           std::uint32_t every, Channel& marks);

/// What the body would be in a world whose steps were so many times as long.
[[nodiscard]] CompiledBody in_long_steps(CompiledBody body, std::uint32_t steps,
                                         float step_seconds);

namespace phase {
/// These two keep a long move, so that it can be drawn over the steps that it stands for.
void begin_long_move(const Block& block);
void end_long_move(const Block& block);
}  // namespace phase

}  // namespace veld
