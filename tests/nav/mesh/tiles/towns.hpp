// Levels of several tiles.
#pragma once

#include "nav/mesh/levels.hpp"
#include "veld/navmesh_streaming.hpp"

namespace veld::test {

/// From -20 to 20 both ways, with blocks that are 2 high.
inline Level town_of_blocks(std::uint32_t seed, int blocks = 14) {
  const auto draw = [&](float low, float high) {
    seed = seed * 1664525U + 1013904223U;
    return low + (high - low) * static_cast<float>(seed >> 8U) / (1 << 24);
  };
  Level level;
  add_floor(level, {-20, 0, -20}, {20, 0, 20});
  for (int i = 0; i < blocks; ++i) {
    const Vec3 corner{draw(-17, 13), 0, draw(-17, 13)};
    add_block(level, corner, corner + Vec3{draw(1, 4), 2, draw(1, 4)});
  }
  return level;
}

inline std::vector<std::vector<std::byte>> bytes_of(const std::vector<MeshTile>& tiles) {
  std::vector<std::vector<std::byte>> all;
  all.reserve(tiles.size());
  for (const MeshTile& tile : tiles) all.push_back(tile_to_bytes(tile));
  return all;
}

inline std::vector<std::vector<std::byte>> bytes_of(const MeshData& mesh) {
  return bytes_of(split_into_tiles(mesh));
}

}  // namespace veld::test
