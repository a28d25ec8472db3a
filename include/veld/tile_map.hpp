#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "veld/vec3.hpp"

namespace veld {

/// A tile, or a move between tiles. The tile in column x of row y spans x to x+1 and y to y+1.
struct Tile {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Tile, Tile) = default;
  friend constexpr Tile operator+(Tile a, Tile b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Tile operator-(Tile a, Tile b) { return {a.x - b.x, a.y - b.y}; }
};

/// No tile is farther than this from the origin along an axis.
inline constexpr int farthest_tile = 1 << 22;
/// The most tiles in a map, and the most along one side.
inline constexpr std::size_t max_map_tiles = std::size_t{1} << 26;
inline constexpr int max_map_side = 1 << 16;
/// The most kinds of tile in a map, with "ground".
inline constexpr std::size_t max_tile_kinds = 256;

[[nodiscard]] Tile tile_at(Vec3 point);
[[nodiscard]] constexpr Vec3 centre_of(Tile tile) {
  return {static_cast<float>(tile.x) + 0.5F, static_cast<float>(tile.y) + 0.5F};
}

/// A rectangle of tiles. Each is a wall, or ground with a cost: entering it takes that many times
/// as long as on plain ground. All round the map is wall.
class TileMap {
 public:
  static constexpr float wall = std::numeric_limits<float>::infinity();

  /// All plain ground. Throws `Error` for a size below 1 or past the limits.
  TileMap(int width, int height);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool contains(Tile tile) const {
    return tile.x >= 0 && tile.x < width_ && tile.y >= 0 && tile.y < height_;
  }
  [[nodiscard]] float cost(Tile tile) const { return contains(tile) ? costs_[index(tile)] : wall; }
  [[nodiscard]] bool blocked(Tile tile) const { return cost(tile) == wall; }
  /// Row by row.
  [[nodiscard]] std::span<const float> costs() const { return costs_; }
  /// Throws `Error` for a tile off the map, or a cost that is not above 0.
  void set_cost(Tile tile, float cost);

  /// A kind is a name, such as "water", by which a species' `access` gives tiles a cost or closes
  /// them. A tile is "ground" until it is given another. Throws `Error` for a tile off the map, an
  /// empty name, or more than `max_tile_kinds`.
  void set_kind(Tile tile, std::string_view kind);
  [[nodiscard]] std::string_view kind(Tile tile) const { return kinds_[kind_number(tile)]; }
  /// "ground", and then the others in the order that they were first given.
  [[nodiscard]] std::span<const std::string> kinds() const { return kinds_; }
  /// The place of a tile's kind among those.
  [[nodiscard]] std::size_t kind_number(Tile tile) const {
    return kind_numbers_.empty() || !contains(tile) ? 0 : kind_numbers_[index(tile)];
  }

  /// Whether a move to a neighbouring tile ends on ground and cuts no wall's corner.
  [[nodiscard]] bool can_move(Tile from, Tile move) const;
  /// Whether the line between two tiles' centres touches no wall, not even at a corner.
  /// If `a` sees `b`, then `b` sees `a`.
  [[nodiscard]] bool visible(Tile a, Tile b) const;

  friend bool operator==(const TileMap& a, const TileMap& b);

 private:
  [[nodiscard]] std::size_t index(Tile tile) const {
    return static_cast<std::size_t>(tile.y) * width_ + tile.x;
  }

  int width_;
  int height_;
  std::vector<float> costs_;
  std::vector<std::string> kinds_{"ground"};
  std::vector<std::uint8_t> kind_numbers_;  // empty while all is "ground"
};

}  // namespace veld
