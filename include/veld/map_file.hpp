// Map files: ASCII, Moving AI and Tiled. This is `veld::io`, and docs/maps.md is its manual.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "veld/error.hpp"
#include "veld/scene.hpp"
#include "veld/tile_map.hpp"

namespace veld {

/// The most bytes in a map, with its tilesets, templates and project.
inline constexpr std::size_t max_map_bytes = std::size_t{64} << 20;

struct MapOptions {
  /// What is a wall. For Tiled: layers, classes and properties, as in "Deep water, solid",
  /// and "collision shapes" for those of all tiles.
  /// For a map in text: characters, as in "T ~".
  std::string blocks{};
  /// For Tiled: the property that holds a cost. For a map in text: a legend, as in "~=3 r=0.5".
  std::string costs{};
  /// A Tiled object whose class is one of these is a spawn. So is one with a `species` property,
  /// unless some are listed here and it names none of them.
  std::vector<std::string> species{};
  /// The kinds of tile that `access` can name. For Tiled: layers, classes and properties, as in
  /// "water, door". For a map in text: a legend, as in "~=water d=door".
  std::string kinds{};
};

/// Every position and length is in tiles.
struct LoadedMap {
  TileMap tiles;
  std::vector<Spawn> spawns{};
  std::vector<Path> paths{};
  std::vector<Obstacle> obstacles{};
  /// Where the tile 0,0 of `tiles` is, from Tiled's cell 0,0. Only in an infinite or a staggered
  /// map is it not 0,0.
  Tile origin{};
  /// The files that were read: the map, then its tilesets, templates and project.
  std::vector<std::filesystem::path> files{};
};

/// Reads a map, whose format is told from its content.
/// Throws `Error` for a mistake in it or in the options. Warnings go to `warnings`, if given.
[[nodiscard]] LoadedMap load_map(const std::filesystem::path& file, const MapOptions& options = {},
                                 std::vector<Diagnostic>* warnings = nullptr);

}  // namespace veld
