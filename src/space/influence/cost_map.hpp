#pragma once

#include <span>

#include "space/influence/squares.hpp"

namespace veld {

/// What an influence map does to the cost of the ground: a factor of 1 or more for each square.
struct CostMap {
  SquareLayout layout{};
  Array<float> factors{};  // in rows along x

  /// 1 outside a world that does not wrap.
  [[nodiscard]] float factor_at(Point point) const {
    std::array<std::size_t, 2> place{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const auto count = static_cast<float>(layout.cells[axis]);
      float square = floor(point[layout.axes[axis]] / layout.cell[axis]);
      if (layout.wraps) square -= floor(square / count) * count;
      if (!(square >= 0 && square < count)) return 1;
      place[axis] = static_cast<std::size_t>(square);
    }
    return factors[place[1] * layout.cells[0] + place[0]];
  }
};

/// A cost with the factors of all the maps at a point. It rises no higher than a search can add up.
inline float cost_among(std::span<const CostMap> maps, float cost, Point point) {
  constexpr float dearest = 1e6F;
  for (const CostMap& map : maps) cost = max(cost, min(cost * map.factor_at(point), dearest));
  return cost;
}

}  // namespace veld
