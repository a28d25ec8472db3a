#pragma once

#include "chase/options.hpp"
#include "veld/tile_map.hpp"

namespace veld::cli {

/// Throws `Error` if the tile is a wall or off the map. For a map in text, the message quotes the
/// tile's line.
void require_open_tile(std::string_view what, Tile tile, const TileMap& map,
                       const std::string& file);
/// The same for the start and the goal of a chase.
void require_open_endpoints(const ChaseOptions& options, const TileMap& map);

}  // namespace veld::cli
