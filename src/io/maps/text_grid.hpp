// What the maps in text share: a row is a line, and a tile is a character.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/maps/request.hpp"
#include "veld/tile_map.hpp"
#include "veld/tools/map_text.hpp"

namespace veld::maps {

/// What each character stands for.
struct Legend {
  std::unordered_map<char32_t, float> costs{};
  std::map<char32_t, std::string> kinds{};
  std::string_view help{};  // the format's own characters, for a message

  void add(std::u32string_view characters, float cost);
  /// Adds what the designer says. Throws `Error` if that is malformed.
  void add(const Request& request);
};

/// Throws `Error` for a row that is not `width` wide, which `reason` explains, and for a character
/// that the legend lacks.
[[nodiscard]] TileMap read_grid(const std::vector<TextRow>& rows, std::size_t width,
                                std::string_view reason, const Legend& legend);

}  // namespace veld::maps
