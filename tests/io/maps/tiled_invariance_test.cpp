// A level that is moved, flipped, turned or renumbered is the same level.
#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "io/maps/tiled_support.hpp"
#include "veld/nav.hpp"

namespace veld::test {
namespace {

constexpr int level_side = 12;  // of the level, in tiles of 10 pixels

/// How a level is written. It is flipped as a tile is: diagonally, then in x, then in y.
struct Variant {
  unsigned flips = 0;  // 4 for x, 2 for y and 1 for the diagonal, as in a gid's top bits
  Tile shift{};        // of an infinite map
  bool renumbered = false;

  [[nodiscard]] Vec3 of(Vec3 point, float size) const {
    if ((flips & 1U) != 0) std::swap(point.x, point.y);
    return {(flips & 4U) != 0 ? size - point.x : point.x,
            (flips & 2U) != 0 ? size - point.y : point.y};
  }
  [[nodiscard]] Tile of(Tile tile) const { return tile_at(of(centre_of(tile), level_side)); }
};

struct RandomLevel {
  struct Piece {
    Tile cell;
    bool is_large = false;  // 3 by 3 round its cell, with an L for a collision shape
  };
  std::vector<Piece> pieces;
  std::vector<std::array<Vec3, 3>> slivers;  // in pixels

  explicit RandomLevel(std::mt19937& random) {
    const auto below = [&](unsigned end) { return static_cast<int>(random() % end); };
    // No corner is on a line of the grid or of its centres, where a tie goes right and down.
    const auto pixel = [&] { return static_cast<float>(below(1100)) / 10 + 5.037F; };
    for (int i = 0; i < 12; ++i) pieces.push_back({{i, below(level_side)}, i % 3 == 0});
    for (int i = 0; i < 3; ++i) {
      const Vec3 from{pixel(), pixel()};
      const Vec3 along = (Vec3{pixel(), pixel()} - from) * 0.5F;
      slivers.push_back({from, from + along, from + along + Vec3{1.71F, 2.33F}});
    }
  }
};

std::string chunk_layer(const std::string& name, const std::vector<unsigned>& gids, Tile corner) {
  std::string csv;
  for (const unsigned gid : gids) csv += std::to_string(gid) + ",";
  return "<layer name='" + name + "'><data encoding='csv'><chunk width='12' height='12' x='" +
         std::to_string(corner.x) + "' y='" + std::to_string(corner.y) + "'>" + csv +
         "</chunk></data></layer>";
}

std::string slivers_of(const RandomLevel& level, const Variant& variant) {
  std::string objects;
  int id = variant.renumbered ? 90 : 1;
  for (const auto& sliver : level.slivers) {
    std::string object = "<object id='" + std::to_string(id++) + "' x='" +
                         std::to_string(10 * variant.shift.x) + "' y='" +
                         std::to_string(10 * variant.shift.y) + "'><polygon points='";
    for (const Vec3 corner : sliver) {
      const Vec3 point = variant.of(corner, 10 * level_side);
      object += Value(point.x).text + "," + Value(point.y).text + " ";
    }
    objects.insert(variant.renumbered ? 0 : objects.size(), object + "'/></object>");
  }
  return walls(objects);
}

std::string tmx_of(const RandomLevel& level, const Variant& variant) {
  const unsigned small = variant.renumbered ? 700 : 1;
  const unsigned large = variant.renumbered ? 3 : 10;
  const unsigned id = variant.renumbered ? 41 : 0;
  const std::string small_set = "<tileset firstgid='" + std::to_string(small) + "'/>";
  const std::string large_set =
      "<tileset firstgid='" + std::to_string(large) +
      "' tilewidth='30' tileheight='30'><tileoffset x='-10' y='10'/><tile id='" +
      std::to_string(id) +
      "'><objectgroup><object><polygon points='1,1 28,1 28,3 8,3 8,17 1,17'/></object>"
      "</objectgroup></tile></tileset>";
  std::vector<unsigned> gids(level_side * level_side);
  for (const auto& [cell, is_large] : level.pieces) {
    const Tile tile = variant.of(cell);
    gids[tile.y * level_side + tile.x] = (is_large ? large + id : small) | variant.flips << 29U;
  }
  const std::string ground =
      chunk_layer("ground", std::vector(level_side * level_side, small), variant.shift);
  const std::string tiles = chunk_layer("walls", gids, variant.shift);
  const std::string objects = slivers_of(level, variant);
  return replaced(in_tmx(variant.renumbered ? large_set + small_set + objects + tiles + ground
                                            : small_set + large_set + ground + tiles + objects),
                  "<map", "<map infinite='1'");
}

/// In hundredths of a tile, or -1 for no way.
std::vector<long> lengths_of(const RandomLevel& level, const Variant& variant) {
  const LoadedMap map = map_from(tmx_of(level, variant), {.blocks = "walls"});
  EXPECT_EQ(map.origin, variant.shift);
  const nav::Grid grid(map.tiles);
  std::vector<long> lengths;
  for (int i = 0; i < level_side; ++i) {
    const nav::Way way =
        nav::find_way(grid, centre_of(variant.of(Tile{i, 0})),
                      centre_of(variant.of(Tile{level_side - 1 - i, level_side - 1})),
                      {.nearest = false, .smooth = false});
    lengths.push_back(way.status == nav::Status::found ? std::lround(100 * way.length) : -1);
  }
  return lengths;
}

TEST(TiledInvariance, WaysKeepTheirLengthsWhenALevelIsMovedFlippedOrRenumbered) {
  std::mt19937 random(16);
  std::ptrdiff_t detours = 0;
  for (int trial = 0; trial < 20; ++trial) {
    const RandomLevel level(random);
    const std::vector<long> lengths = lengths_of(level, {});
    detours += std::count_if(lengths.begin(), lengths.end(), [](long it) { return it > 1556; });
    EXPECT_EQ(lengths_of(level, {.renumbered = true}), lengths) << trial;
    EXPECT_EQ(lengths_of(level, {.shift = {-37, 1001}}), lengths) << trial;
    for (unsigned flips = 1; flips < 8; ++flips) {
      EXPECT_EQ(lengths_of(level, {flips, {trial, -trial}, flips % 2 == 0}), lengths)
          << trial << " " << flips;
    }
  }
  EXPECT_GT(detours, 20);  // ways longer than the level's diagonal
}

}  // namespace
}  // namespace veld::test
