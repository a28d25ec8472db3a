#pragma once

#include <optional>
#include <string>

#include "veld/space.hpp"

namespace veld::cli {

enum class PathMethod { a_star, jump_points };

struct PathOptions {
  std::string level;
  /// As typed: what they mean depends on the kind of level.
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> scenario;
  std::string blocks;
  std::string costs;
  std::optional<PathMethod> method;
  bool diagonals = true;
  std::optional<double> radius;
  std::optional<Up> up;
  std::optional<double> scale;
  bool smooth = false;
  bool nearest = false;
  bool json = false;
  std::optional<std::string> svg;
};

}  // namespace veld::cli
