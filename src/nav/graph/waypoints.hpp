#pragma once

#include <functional>
#include <map>
#include <string>

#include "veld/nav.hpp"

namespace veld::nav {

/// A scene's waypoints, which the game knows by their names.
struct Waypoints {
  Graph graph;
  std::map<std::string, Waypoint, std::less<>> numbers;
};

}  // namespace veld::nav
