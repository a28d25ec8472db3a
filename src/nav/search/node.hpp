#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

#include "veld/error.hpp"
#include "veld/vec3.hpp"

namespace veld::nav {

/// The number of a cell or of a waypoint.
using Node = std::uint32_t;
inline constexpr Node no_node = std::numeric_limits<Node>::max();

inline double distance_between(Vec3 a, Vec3 b) {
  const double x = static_cast<double>(a.x) - b.x;
  const double y = static_cast<double>(a.y) - b.y;
  const double z = static_cast<double>(a.z) - b.z;
  return std::sqrt(x * x + y * y + z * z);
}

/// Tiles have no height.
constexpr Vec3 flattened(Vec3 point) { return {point.x, point.y}; }

inline void require_finite_point(Vec3 point, const char* what) {
  if (std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z)) return;
  throw Error(std::string(what) + " has a coordinate that is infinite or not a number");
}

}  // namespace veld::nav
