// Far from every camera, agents take turns to look and to run their networks.
#pragma once

#include <optional>
#include <span>

#include "sim/state/block.hpp"

namespace veld {

/// For a species with a `detail`.
struct Turns {
  Channel far;         // 1 beyond its range of every camera
  Channel since_turn;  // the steps since its band's turn; 0 if it is near
};

namespace phase {
/// Finds who is far from every camera, and how long ago each of those had its turn.
void find_turns(const Block& block, std::span<const Point> cameras, Turns& turns);
}  // namespace phase

/// How many of a block's agents take part in a look or in a network's run.
enum class Due : std::uint8_t { none, some, all };

/// For something that runs in this step, and `every` so many. If `detail` has given it a timestamp,
/// this gives a 1 in `marks` to those who are due, and sets their timestamps.
[[nodiscard]] Due find_due(const Block& block, const Turns& turns,
                           std::optional<std::uint32_t> timestamp, std::uint32_t every,
                           Channel& marks);

}  // namespace veld
