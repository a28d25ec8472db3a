// The tiles that solid bodies have taken.
#pragma once

#include <cstddef>

#include "sim/bodies/tile.hpp"
#include "sim/world/simulation.hpp"

namespace veld {

[[nodiscard]] std::size_t count_solids(const Simulation& simulation);

/// Fills `simulation.taken` anew, with room for `more`. False if two solid bodies share a tile.
bool retake_tiles(Simulation& simulation, std::size_t more = 0);

/// Makes room for `more` insertions in `simulation.taken`.
void reserve_tiles(Simulation& simulation, std::size_t more);

/// Gives each claimed tile to the claimant of lowest index. The others try again in the next step.
void settle_claims(Simulation& simulation);

/// Changes an agent's tile and nothing else. False if it is solid and the tile is taken.
bool take_tile(Simulation& simulation, Herd& herd, std::size_t row, Tile tile);
[[noreturn]] void refuse_taken_tile(Tile tile);

/// Puts an agent on an open tile. Throws `Error` if it is solid and the tile is taken.
void place_on_tile(Simulation& simulation, Herd& herd, std::size_t row, Tile tile);

}  // namespace veld
