#pragma once

#include <algorithm>
#include <cstddef>

#include "veld/tile_map.hpp"

namespace veld::nav {

/// A rectangle of tiles, with both of its corners.
struct TileRange {
  Tile low{};
  Tile high{};

  [[nodiscard]] static TileRange between(Tile a, Tile b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }

  [[nodiscard]] int width() const { return high.x - low.x + 1; }
  [[nodiscard]] int height() const { return high.y - low.y + 1; }
  [[nodiscard]] std::size_t count() const {
    return static_cast<std::size_t>(width()) * static_cast<std::size_t>(height());
  }
  [[nodiscard]] bool contains(Tile tile) const { return meets({tile, tile}); }
  [[nodiscard]] bool meets(TileRange other) const {
    return other.high.x >= low.x && other.low.x <= high.x && other.high.y >= low.y &&
           other.low.y <= high.y;
  }
  /// Of a tile that it contains, row by row.
  [[nodiscard]] std::size_t place_of(Tile tile) const {
    return static_cast<std::size_t>(tile.y - low.y) * static_cast<std::size_t>(width()) +
           static_cast<std::size_t>(tile.x - low.x);
  }
  [[nodiscard]] TileRange widened(int by) const {
    return {low - Tile{by, by}, high + Tile{by, by}};
  }
  [[nodiscard]] TileRange joined(TileRange other) const {
    return {between(low, other.low).low, between(high, other.high).high};
  }

  /// Row by row.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) visit(Tile{x, y});
    }
  }
};

}  // namespace veld::nav
