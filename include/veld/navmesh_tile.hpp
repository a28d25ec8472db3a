// A navmesh in square tiles, which a game streams and rebuilds. docs/navmesh.md is the manual.
//
// Tile (column, row) covers x from `column * side` to `(column + 1) * side`, and the other level
// axis (z if y is up, else y) likewise by its row. It holds every floor above that square.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "veld/navmesh.hpp"

namespace veld {

/// No column or row is farther than this from 0.
inline constexpr std::int32_t max_tile_index = 1 << 20;

struct MeshTile {
  std::string name{};      ///< For messages.
  std::uint64_t bake = 0;  ///< That of the `MeshTiling` that it fits.
  std::int32_t column = 0;
  std::int32_t row = 0;
  /// Their neighbours count within the tile. There are none where the square has no ground.
  std::vector<MeshPolygon> polygons{};
  /// The generated links that start here. One may end in a tile next to this one.
  std::vector<MeshLink> links{};
  /// The level's triangles over the square. Those that reach past it are clipped.
  std::vector<std::array<Vec3, 3>> shape{};
};

/// The column and the row of the tile that holds a point. Throws `Error` for a mesh that is not
/// tiled, as do the next three.
[[nodiscard]] std::array<std::int32_t, 2> tile_at(const MeshData& mesh, Vec3 point);

/// Row by row, and without the squares that hold nothing.
[[nodiscard]] std::vector<MeshTile> split_into_tiles(const MeshData& mesh);
/// What `split_into_tiles` leaves: the settings, the areas and the links that were not generated.
[[nodiscard]] MeshData without_tiles(const MeshData& mesh);
/// Puts tiles into a mesh that has none, and joins their polygons across the seams. Throws `Error`
/// with a tile's name if it is of another bake, does not fit its square or is there twice.
[[nodiscard]] MeshData join_tiles(MeshData mesh, std::vector<MeshTile> tiles);

/// The same on every machine, with a checksum. They do not hold the name.
[[nodiscard]] std::vector<std::byte> tile_to_bytes(const MeshTile& tile);
/// Gives the tile that name, and throws `Error` with it for bytes that are cut off, damaged or of a
/// newer release. With no name, it is called after its column and row.
[[nodiscard]] MeshTile tile_from_bytes(std::span<const std::byte> bytes,
                                       std::string_view name = {});

}  // namespace veld
