#pragma once

#include "nav/level.hpp"
#include "sim/level/eyes.hpp"
#include "sim/state/block.hpp"
#include "space/ground.hpp"
#include "space/tile_set.hpp"

namespace veld {

/// What the agents of a block stand on and move among.
struct Surroundings : nav::Sightlines {
  Ground ground;
  const TileSet& taken;  // by solid bodies
  const Eyes& eyes;

  /// Whether anything could be in the way of a line of sight.
  [[nodiscard]] bool can_hide() const {
    return ray_cast || level.blocks_sight() || !obstacles.empty() || ground.exists();
  }
  /// Between two positions, from an eye that is so far above each. The game's ray cast is given the
  /// positions.
  [[nodiscard]] bool sees(Point position, float eye, Point other, float other_eye) const {
    if (ray_cast) return ray_cast(to_vec3(position), to_vec3(other));
    position[up_axis(ground.space)] += eye;
    other[up_axis(ground.space)] += other_eye;
    return level.unfiltered().sees(position, other) && clear_of_obstacles(position, other) &&
           !ground.hides(position, other);
  }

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
void find_walls(const Block& block, const nav::Level& level, WallChannels& walls);
/// The same for obstacles and a navmesh's edges too, but only for those whose weight is above 0.
void find_walls(const Block& block, const Surroundings& around, const Channel& weights,
                WallChannels& walls);

}  // namespace veld
