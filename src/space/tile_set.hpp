#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/array.hpp"
#include "base/random.hpp"
#include "veld/tile_map.hpp"

namespace veld {

/// Some tiles, in memory that follows their number and not the size of the world. It is a hash
/// table of squares of 8 by 8 tiles, each with a bit for a tile. A square keeps its slot until
/// `reset`.
class TileSet {
 public:
  /// Empties it, and makes room for `most` insertions.
  void reset(std::size_t most) {
    squares_.assign(std::bit_ceil(most + most / 2 + 2), {});
    used_ = 0;
  }
  [[nodiscard]] bool has_room_for(std::size_t more) const {
    return (used_ + more) * 3 / 2 < squares_.size();
  }

  /// False if it was there already.
  bool insert(Tile tile) {
    Square& square = squares_[find(tile)];
    if ((square.tiles & bit_of(tile)) != 0) return false;
    if (square.key == vacant) ++used_;
    square = {key_of(tile), square.tiles | bit_of(tile)};
    return true;
  }
  void erase(Tile tile) { squares_[find(tile)].tiles &= ~bit_of(tile); }
  [[nodiscard]] bool contains(Tile tile) const {
    return (squares_[find(tile)].tiles & bit_of(tile)) != 0;
  }

 private:
  static constexpr std::uint64_t vacant = ~std::uint64_t{0};

  struct Square {
    std::uint64_t key = vacant;
    std::uint64_t tiles = 0;
  };

  static std::uint64_t positive(int part) { return static_cast<std::uint32_t>(part); }
  static std::uint64_t key_of(Tile tile) {
    return positive(tile.x) / 8 << 32U | positive(tile.y) / 8;
  }
  static std::uint64_t bit_of(Tile tile) {
    return std::uint64_t{1} << (positive(tile.y) % 8 * 8 + positive(tile.x) % 8);
  }

  [[nodiscard]] std::size_t find(Tile tile) const {
    const std::uint64_t key = key_of(tile);
    const std::size_t mask = squares_.size() - 1;
    std::size_t at = scramble(key) & mask;
    while (squares_[at].key != key && squares_[at].key != vacant) at = (at + 1) & mask;
    return at;
  }

  Array<Square> squares_;
  std::size_t used_ = 0;
};

}  // namespace veld
