// A navmesh in a file, with how it was made, so that a stale one is noticed and can be made again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/files/reading.hpp"
#include "veld/navmesh_build.hpp"
#include "veld/navmesh_review.hpp"
#include "veld/navmesh_tile.hpp"

namespace veld {

struct BakeInputs {
  std::filesystem::path level{};  // in a file, it is relative to that file
  LevelOptions options{};
  MeshSettings settings{};
};

/// From version 2 on, the digest covers which triangles are double-sided. Version 3 has the level's
/// shape, and version 4 is in tiles.
inline constexpr std::uint32_t baked_version = 4;

struct BakedMesh {
  MeshData mesh{};
  std::optional<BakeInputs> inputs{};
  std::uint64_t level_digest = 0;
  std::uint32_t version = baked_version;  // of the file that it was read from
};

/// A baked file that is open. After the header that all files have comes a table, with all but the
/// tiles, and then each tile. Each of those parts has a header and a checksum of its own.
class BakedFile {
 public:
  /// Both read only the table, or the whole of a file from before version 4.
  explicit BakedFile(const std::filesystem::path& file);
  BakedFile(std::span<const std::byte> bytes, std::filesystem::path file);

  /// Empty for a square that has no tile.
  [[nodiscard]] MeshTile read_tile(std::int32_t column, std::int32_t row) const;
  [[nodiscard]] std::optional<std::size_t> find(std::int32_t column, std::int32_t row) const;

  std::filesystem::path name;
  BakedMesh table;  // a tiled mesh is without its tiles
  std::vector<std::array<std::int32_t, 2>> squares;

 private:
  void read_table();

  FileParts parts_;
  std::vector<std::uint64_t> starts_;  // of each tile, and the end of the last
};

void write_baked(BakedMesh baked, const std::filesystem::path& file);
/// With all its tiles.
[[nodiscard]] BakedMesh read_baked(const std::filesystem::path& file);

/// Of its triangles and their names, so that comments, textures and line ends do not count.
[[nodiscard]] std::uint64_t digest_of_level(const std::filesystem::path& level,
                                            std::uint32_t version = baked_version);

/// Against its level, if that is there and is as it was when it was baked.
[[nodiscard]] MeshReview review_baked(const BakedMesh& baked);

/// Says nothing if the level is not there, as a game need not ship it.
void warn_if_stale(const BakedMesh& baked, const std::filesystem::path& file,
                   std::vector<Diagnostic>& warnings);

/// Why `wanted` would give other polygons, as `with radius 0.4, not 0.5`. Empty if it would not.
[[nodiscard]] std::string change_of_shape(const BakeInputs& baked, const BakeInputs& wanted);

}  // namespace veld
