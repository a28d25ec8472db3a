#pragma once

#include <span>

#include "nav/tiles/cells.hpp"

namespace veld::nav {

/// Whether two open cells would have no way between them if these tiles were walls too. The tiles
/// may lie beyond the map. If so, its time follows the smaller of the two parts.
[[nodiscard]] bool are_parted_by(const Cells& cells, std::span<const Tile> walls, Node a, Node b);

}  // namespace veld::nav
