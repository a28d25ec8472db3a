// Obstacles as tiles.
#pragma once

#include "nav/tiles/cells.hpp"
#include "space/obstacles/piece.hpp"

namespace veld::nav {

/// The tiles that one piece covers, whatever the walls and the other pieces. A tile is covered if a
/// ball of `radius` cannot stand on its centre. So is one tile of each pair that the piece stands
/// between, however thin it is.
class Cover {
 public:
  void find(const Cells& cells, const Piece& piece, float radius);

  /// Round them all. If the map wraps, this and the tiles may lie beyond it.
  [[nodiscard]] TileRange range() const { return range_; }
  [[nodiscard]] std::span<const Tile> tiles() const { return tiles_; }
  /// For `is_clear_move`.
  [[nodiscard]] bool blocked(Tile tile) const {
    return !near_.contains(tile) || bits_.has(static_cast<std::uint32_t>(near_.place_of(tile)));
  }

 private:
  void add(Tile tile);

  TileRange near_;
  Bits bits_;  // for each of those
  TileRange range_;
  Array<Tile> tiles_;
};

}  // namespace veld::nav
