// The tiles of a layer, in each of Tiled's encodings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "scene/values/report.hpp"
#include "veld/tile_map.hpp"
#include "veld/tools/xml.hpp"

namespace veld::maps::tiled {

/// Numbers a tile among all of a map's tilesets, with flags in its top bits. 0 is no tile.
using Gid = std::uint32_t;

inline constexpr Gid flipped_horizontally = 1U << 31U;
inline constexpr Gid flipped_vertically = 1U << 30U;
inline constexpr Gid flipped_diagonally = 1U << 29U;  // which comes before the other two
inline constexpr Gid all_but_flags = 0x0FFFFFFF;

/// Throws `Error` for what is not a tile's number.
[[nodiscard]] Gid to_gid(const Value& written);

/// A whole layer, or one chunk of an infinite one.
struct Patch {
  Tile corner{};
  int width = 0;
  std::vector<Gid> gids{};  // row by row

  /// Calls `visit(cell, gid)` wherever there is a tile.
  template <class Visit>
  void for_each(Visit visit) const {
    const int count = static_cast<int>(gids.size());
    for (int i = 0; i < count; ++i) {
      if (gids[i] != 0) visit(corner + Tile{i % width, i / width}, gids[i]);
    }
  }
};

/// Reads the layers of one map, which together hold at most `max_map_tiles`.
class TileData {
 public:
  TileData(const XmlElement& map, Report& report);

  [[nodiscard]] bool infinite() const { return infinite_; }
  /// Throws `Error` if the data is damaged, or is not of the size that the map says.
  [[nodiscard]] std::vector<Patch> read(const XmlElement& layer);

 private:
  Patch read_patch(const XmlElement& sized, const XmlElement& holder, const XmlElement& data);

  const XmlElement& map_;
  Report& report_;
  bool infinite_;
  std::size_t room_ = max_map_tiles;
};

}  // namespace veld::maps::tiled
