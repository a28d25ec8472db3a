#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chase/walk.hpp"
#include "veld/tile_chase.hpp"

namespace veld::cli {

struct ChaseOptions : WalkRules {
  std::optional<std::string> map;
  std::string blocks;
  std::string costs;
  std::vector<chase::Method> methods{chase::Method::basic, chase::Method::bresenham,
                                     chase::Method::divmod};
  bool json = false;
  std::optional<std::string> svg;
};

}  // namespace veld::cli
