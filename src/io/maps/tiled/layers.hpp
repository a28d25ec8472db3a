// What a level's layers make of a map.
#pragma once

#include "io/maps/tiled/canvas.hpp"
#include "io/maps/tiled/level.hpp"
#include "io/maps/tiled/rules.hpp"
#include "veld/map_file.hpp"

namespace veld::maps::tiled {

/// Paints the walls and costs of a layer's tiles, on a canvas whose tile 0,0 is `origin`.
void paint_tiles(const Layer& layer, Level& level, const Rules& rules, Tile origin, Canvas& canvas);

/// Adds the tiles and objects of every layer to a map of plain ground, from the bottom up.
void add_layers(LoadedMap& map, Level& level, const Rules& rules, const Request& request,
                Report& report);

}  // namespace veld::maps::tiled
