// A Moving AI scenario: a list of searches on one map, each with its published length.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "veld/tile_map.hpp"

namespace veld::cli {

struct ScenarioRow {
  Tile from;
  Tile to;
  double published = 0;
  std::size_t line = 0;

  /// That is published as a length of 0.
  [[nodiscard]] bool has_no_way() const { return published == 0 && from != to; }
};

/// Throws `Error` for a mistake in the file, and if it was made for another size of map.
std::vector<ScenarioRow> load_scenario(const std::string& file, const TileMap& map);

}  // namespace veld::cli
