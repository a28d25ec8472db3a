// Obstacles as tiles.
#pragma once

#include <span>

#include "nav/tiles/bits.hpp"
#include "nav/tiles/cells.hpp"
#include "space/obstacles/piece.hpp"

namespace veld::nav {

/// A bit for each node of the cells. A tile is covered if a ball of `radius` cannot stand on its
/// centre. So is one tile of each pair that an obstacle stands between, however thin it is.
[[nodiscard]] Bits covered_tiles(const Cells& cells, std::span<const Piece> pieces, float radius);

}  // namespace veld::nav
