#pragma once

#include "nav/level.hpp"
#include "sim/state/block.hpp"
#include "space/ground.hpp"
#include "space/tile_set.hpp"

namespace veld {

/// What the agents of a block stand on and move among.
struct Surroundings : nav::Sightlines {
  Ground ground;
  const TileSet& taken;  // by solid bodies

  [[nodiscard]] bool has_obstacles_for(const CompiledBody& body) const {
    return !obstacles.empty() && !body.ghost;
  }
};

/// No agent looks for the walls of a map from farther off.
inline constexpr float farthest_wall = 8;

/// A `rule::Walls` for each agent of a block.
struct WallChannels {
  VecChannel below;
  VecChannel above;
};

/// Finds how close the walls of a map or of the world are, on each side along each axis.
void find_walls(const Block& block, WallChannels& walls);

}  // namespace veld
