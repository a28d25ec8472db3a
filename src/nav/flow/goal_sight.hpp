// Which cells have a straight way to a goal. Rays leave each goal, and a cell passes on the
// rays that reach it as the front settles it, so it takes no line to be walked.
#pragma once

#include <cstdint>

#include "base/array.hpp"
#include "nav/flow/fast_marching.hpp"
#include "nav/tiles/cells.hpp"

namespace veld::nav {

struct Sight {
  /// The rays from `low` to `high`, where 0 is along x and 1 is along y.
  struct RayFan {
    float low = 0;
    float high = 1;
    std::int32_t goal = -1;
  };
  struct GoalSource {
    Tile cell{};
    float x = 0;  // within that cell
    float y = 0;
    float cost = 1;
  };

  Paged<RayFan> fans;         // valid for the goals' cells, and those `settled_in_sight`
  Array<GoalSource> sources;  // for each goal

  void place_source(const Cells& cells, std::int32_t goal, Node node, Vec3 point, float cost);
  /// For a cell just settled: the goal that all of it sees, over ground of one cost, or -1.
  std::int32_t light(const Cells& cells, March& march, Node node, float cost);
};

}  // namespace veld::nav
