// A body takes a square of whole tiles, and a cell is one place for that square, named by its top
// left tile. So to a search every body is one cell large.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <utility>

#include "base/array.hpp"
#include "nav/search/node.hpp"
#include "nav/tiles/bits.hpp"
#include "nav/tiles/regions.hpp"
#include "nav/tiles/tile_range.hpp"
#include "veld/tile_map.hpp"

namespace veld::nav {

/// Four straight moves, then the diagonal after each of them.
inline constexpr std::array<Tile, 8> compass{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// With a float's few digits, sums of moves are exact, so that ways of one length really tie.
inline constexpr double diagonal_length = std::numbers::sqrt2_v<float>;

/// The length of the shortest way on open ground. `diagonal` is 2 if there are no such moves.
inline double open_length(Tile way, double diagonal) {
  const int across = std::abs(way.x);
  const int down = std::abs(way.y);
  return std::max(across, down) + (diagonal - 1) * std::min(across, down);
}

/// All but the version follows from the first three. The arrays have a rim of closed cells.
struct Cells {
  TileMap map{1, 1};
  float radius = 0;
  bool wraps = false;
  std::uint64_t version = 0;

  int side = 1;  // of the body's square
  int columns = 0;
  int rows = 0;
  Array<std::uint8_t> room;   // the side of the largest square that fits, up to `side`
  Array<float> costs;         // of the tile under the body's centre; a wall if closed
  Array<std::uint8_t> moves;  // a bit for each of the compass
  Bits uneven;                // the open cells that have a neighbour of another cost
  std::size_t uneven_count = 0;
  /// For each straight move, where a jump must stop: at a closed or uneven cell, or just past a
  /// corner. Those for moves along y are stored column by column.
  std::array<Bits, 4> stops;
  Regions regions;
  Array<std::pair<float, std::size_t>> ground;  // how many tiles have each cost, cheapest first

  void build();
  /// After this, setting the costs of these tiles allocates nothing.
  void make_room_for_change(TileRange tiles);
  void set_cost(Tile tile, float cost);

  [[nodiscard]] Lattice lattice() const {
    return {static_cast<Node>(columns), static_cast<Node>(rows), wraps};
  }
  /// The tile of the map that any tile stands for, if the map wraps.
  [[nodiscard]] Tile wrapped(Tile tile) const {
    if (!wraps || map.contains(tile)) return tile;
    return {(tile.x % map.width() + map.width()) % map.width(),
            (tile.y % map.height() + map.height()) % map.height()};
  }
  /// The shortest of the moves that lead to the same tile as one between two tiles of the map.
  [[nodiscard]] Tile shortest(Tile move) const {
    if (!wraps) return move;
    const Tile half{map.width() / 2, map.height() / 2};
    return wrapped(move + half) - half;
  }
  /// The point that stands for `point` and is nearest to `beside`.
  [[nodiscard]] Vec3 nearest_image(Vec3 point, Vec3 beside) const;

  [[nodiscard]] Node node(Tile cell) const {
    return static_cast<Node>((cell.y + 1) * columns + cell.x + 1);
  }
  [[nodiscard]] Node node_by_column(Tile cell) const {
    return static_cast<Node>((cell.x + 1) * rows + cell.y + 1);
  }
  /// What a move adds to a node.
  [[nodiscard]] Node stride(Tile move) const {
    return static_cast<Node>(move.y * columns + move.x);
  }
  [[nodiscard]] Tile cell(Node node) const {
    const auto length = static_cast<Node>(columns);
    return {static_cast<int>(node % length) - 1, static_cast<int>(node / length) - 1};
  }
  [[nodiscard]] bool open(Node node) const { return room[node] == side; }
  /// Whether any number is that of a cell on the map, and not of the rim.
  [[nodiscard]] bool has(Node node) const { return node < room.size() && map.contains(cell(node)); }
  /// For `is_clear_move`. The cell must be on the map or its rim.
  [[nodiscard]] bool blocked(Tile cell) const { return !open(node(wrapped(cell))); }

  /// From the middle of a cell's own tile to the body's centre, along each axis.
  [[nodiscard]] float shift() const { return static_cast<float>(side - 1) / 2; }
  [[nodiscard]] Vec3 position(Tile cell) const { return centre_of(cell) + Vec3{shift(), shift()}; }
  [[nodiscard]] Tile cell_at(Vec3 point) const {
    return wrapped(tile_at(point - Vec3{shift(), shift()}));
  }

  /// A body that has no room in its own cell looks so far for another.
  [[nodiscard]] int entry_reach() const { return 2 + side / 2; }
  /// The cells in which the body covers any of these tiles. They may reach beyond the map.
  [[nodiscard]] TileRange cells_over(TileRange tiles) const {
    return {tiles.low - Tile{side - 1, side - 1}, tiles.high};
  }

  [[nodiscard]] bool uniform() const { return ground.size() <= 1; }
  [[nodiscard]] float least_cost() const { return ground.empty() ? 1 : ground.begin()->first; }

 private:
  void recount(float before, float cost);
  void refresh(Tile low, Tile high);
  void fit_body(Tile cell);
  void link(Tile cell);
};

// Straight lines between any two points of a map.
/// Whether a disc of the cells' radius, moved along the line, overlaps no wall.
[[nodiscard]] bool has_room_along(const Cells& cells, Vec3 from, Vec3 to);

/// The length in each tile times its cost. A wall counts as the cheapest ground.
[[nodiscard]] double cost_along(const Cells& cells, Vec3 from, Vec3 to);

}  // namespace veld::nav
