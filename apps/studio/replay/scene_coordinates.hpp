// The page knows only the scene's coordinates, in which its map, its navmesh and its text are.
// A game that has shifted its origin takes and gives others.
#pragma once

#include <vector>

#include "veld/world.hpp"

namespace veld::studio {

[[nodiscard]] inline Vec3 in_scene(const World& world, Vec3 point) {
  return point + world.origin();
}

[[nodiscard]] inline Vec3 in_game(const World& world, Vec3 point) { return point - world.origin(); }

[[nodiscard]] inline std::vector<Vec3> in_scene(const World& world, std::vector<Vec3> points) {
  for (Vec3& point : points) point = in_scene(world, point);
  return points;
}

[[nodiscard]] inline Explanation in_scene(const World& world, Explanation told) {
  told.position = in_scene(world, told.position);
  for (Explanation::Sensed& sensed : told.senses) {
    if (sensed.target) sensed.target = in_scene(world, *sensed.target);
  }
  for (Explanation::Spot& spot : told.spots) {
    if (spot.chosen) spot.chosen = in_scene(world, *spot.chosen);
    for (Explanation::Spot::Candidate& candidate : spot.candidates)
      candidate.position = in_scene(world, candidate.position);
  }
  return told;
}

}  // namespace veld::studio
