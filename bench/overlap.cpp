#include "overlap.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "veld/tools/math.hpp"

namespace veld::bench {

float deepest_overlap(std::span<const Vec3> positions, float radius, float height, Up up) {
  std::vector<Vec3> sorted(positions.begin(), positions.end());
  std::sort(sorted.begin(), sorted.end(), [](Vec3 a, Vec3 b) { return a.x < b.x; });
  float least = 2 * radius;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (std::size_t j = i + 1; j < sorted.size() && sorted[j].x - sorted[i].x < least; ++j) {
      const Vec3 offset = math::change_up_axis(sorted[j] - sorted[i], up, Up::z);
      if (std::abs(offset.z) >= height) continue;
      least = std::min(least, math::length({offset.x, offset.y}));
    }
  }
  return radius > 0 ? 1 - least / (2 * radius) : 0;
}

}  // namespace veld::bench
