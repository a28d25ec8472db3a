// Searches that are under way, in an archive. The level may have changed since they
// began, so they cannot be made again, and all that they have touched is stored.
#pragma once

#include <cmath>

#include "base/archive.hpp"
#include "nav/searcher.hpp"

namespace veld::nav {

/// Whether a point that was read is near enough for its square to be finite.
inline bool is_sound(Vec3 point) {
  constexpr float farthest = 1e12F;
  return std::abs(point.x) <= farthest && std::abs(point.y) <= farthest &&
         std::abs(point.z) <= farthest;
}

/// Whether it is so near any map that a line to it is walked in good time.
inline bool is_near_map(Vec3 point) {
  constexpr float farthest = 2.0F * max_map_side;
  return std::abs(point.x) <= farthest && std::abs(point.y) <= farthest && is_sound(point);
}

void transfer(Archive& archive, NearestCell& nearest, const Cells& cells);
void transfer(Archive& archive, Corridor& corridor, const Cells& cells);
/// For one that is not done.
void transfer(Archive& archive, CorridorSearch& routing, AStar& search, const Cells& cells);

/// For a search that is not done. On tiles, it will give only its status and the smoothed way.
void transfer(Archive& archive, Searcher& searcher, const Cells& cells, SearchRules rules);
void transfer(Archive& archive, Searcher& searcher, const GraphData& data, SearchRules rules);

}  // namespace veld::nav
