#pragma once

#include "base/array.hpp"
#include "veld/nav.hpp"

namespace veld::nav {

/// A `Way` in the game's memory.
struct FoundWay {
  Status status = Status::no_way;
  Array<Vec3> points;
  Array<Vec3> smoothed;
  Array<Waypoint> waypoints;
  double length = 0;
  double cost = 0;

  /// Empties it for a new search, and keeps its memory.
  void reset() {
    status = Status::searching;
    points.clear();
    smoothed.clear();
    waypoints.clear();
    length = 0;
    cost = 0;
  }
};

}  // namespace veld::nav
