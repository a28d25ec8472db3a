#pragma once

#include "io/maps/tiled/canvas.hpp"
#include "io/maps/tiled/level.hpp"
#include "io/maps/tiled/rules.hpp"

namespace veld::maps::tiled {

/// Paints the walls and costs of a layer's tiles, on a canvas whose tile 0,0 is `origin`.
void paint_tiles(const Layer& layer, Level& level, const Rules& rules, Tile origin, Canvas& canvas);

}  // namespace veld::maps::tiled
