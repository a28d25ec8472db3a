// Building on a map that agents stand on.
#pragma once

#include "nav/tiles/tile_range.hpp"

namespace veld {

struct Simulation;

/// Sets the cost of some tiles, and puts those who are then in a wall beside it. If it throws, it
/// has changed nothing.
void build_on_tiles(Simulation& simulation, nav::TileRange tiles, float cost);

}  // namespace veld
