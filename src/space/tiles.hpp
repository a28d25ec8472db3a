// Moves and lines on tiles. `Ground` is anything that tells if a tile is `blocked`.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "base/vec.hpp"
#include "veld/tile_map.hpp"
#include "veld/tools/text.hpp"

namespace veld {

constexpr int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

/// The tiles round 0,0 in widening squares. Turn 0 is that tile itself.
inline Tile spiral(std::int64_t turn) {
  if (turn == 0) return {};
  const auto ring = (static_cast<std::int64_t>(std::sqrt(static_cast<double>(turn))) + 1) / 2;
  const std::int64_t along = turn - (2 * ring - 1) * (2 * ring - 1);
  // Each ring starts at the middle of its four sides, which are the nearest, and works outward.
  const auto aside = static_cast<int>((along / 4 + 1) / 2 * (along / 4 % 2 == 0 ? -1 : 1));
  const auto out = static_cast<int>(ring);
  return std::array<Tile, 4>{
      {{out, aside}, {-aside, out}, {-out, -aside}, {aside, -out}}}[along % 4];
}

template <class Ground>
bool is_clear_move(const Ground& ground, Tile from, Tile move) {
  if (ground.blocked(from + move)) return false;
  if (move.x == 0 || move.y == 0) return true;
  return !ground.blocked(from + Tile{move.x, 0}) && !ground.blocked(from + Tile{0, move.y});
}

/// Whether the line between two points touches no wall, not even at a corner.
template <class Ground>
bool is_clear_ray(const Ground& ground, Point from, Point to) {
  constexpr double never = std::numeric_limits<double>::infinity();
  Tile tile = tile_at(to_vec3(from));
  const Tile last = tile_at(to_vec3(to));
  const Tile way{sign(last.x - tile.x), sign(last.y - tile.y)};
  const double across = std::abs(double{to[0]} - from[0]);
  const double down = std::abs(double{to[1]} - from[1]);
  if (ground.blocked(tile)) return false;
  while (tile != last) {
    // How soon it meets the next column and the next row, both times `across * down`.
    const double column = tile.x + (way.x > 0 ? 1 : 0);
    const double row = tile.y + (way.y > 0 ? 1 : 0);
    const double by_x = tile.x == last.x ? never : std::abs(column - from[0]) * down;
    const double by_y = tile.y == last.y ? never : std::abs(row - from[1]) * across;
    const Tile move{by_x <= by_y ? way.x : 0, by_y <= by_x ? way.y : 0};
    if (!is_clear_move(ground, tile, move)) return false;
    tile = tile + move;
  }
  return true;
}

/// The same between the centres of two tiles. The answer is the same from either end.
template <class Ground>
bool is_clear_line(const Ground& ground, Tile from, Tile to) {
  return !ground.blocked(from) && !ground.blocked(to) &&
         is_clear_ray(ground, to_point(centre_of(from)), to_point(centre_of(to)));
}

}  // namespace veld
