// The text of a map, for a tool that points at a tile or paints one. This is `veld::io`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "veld/error.hpp"
#include "veld/tile_map.hpp"

namespace veld {

enum class MapFormat { ascii, moving_ai, tiled };

/// What `load_map` takes a text to be, from how it starts.
[[nodiscard]] MapFormat map_format(std::string_view text);

/// A line of a source, less the spaces at both its ends.
struct TextRow {
  std::string_view text{};
  std::size_t width = 0;  ///< In characters.
  Place place{};
};

/// The lines of a stretch of a source, from the first that is not blank to the last. Throws `Error`
/// for more than a map can have.
[[nodiscard]] std::vector<TextRow> rows_of(const Place& stretch);

/// The character in that column, or the end of a shorter row.
[[nodiscard]] Place place_in(const TextRow& row, std::size_t column);

/// The end of a sentence, as in "is in a wall, the tile 3,4; the tile 3,5 is open". Empty for a
/// tile that is neither a wall nor off the map.
[[nodiscard]] std::string why_blocked(const TileMap& map, Tile tile);

}  // namespace veld
