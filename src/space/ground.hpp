#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "base/vec.hpp"
#include "space/edges.hpp"

namespace veld {

/// Heights at evenly spaced points from one side of the world to the other, in rows along x.
struct HeightField {
  std::size_t columns = 0;
  std::vector<float> heights{};

  [[nodiscard]] std::size_t rows() const { return heights.size() / columns; }
};

/// Between the four nearest of the field's points. Beyond the world it goes on level.
template <class Real>
VELD_INLINE Real height_on(const HeightField& field, const Space& space, Vec<Real, 3> point) {
  const int across = 3 - up_axis(space);
  const auto columns = static_cast<float>(field.columns);
  const auto rows = static_cast<float>(field.rows());
  const Real x = clamp(point[0] * ((columns - 1) / space.size.x), Real(0.0F), Real(columns - 1));
  const Real y = clamp(point[across] * ((rows - 1) / to_point(space.size)[across]), Real(0.0F),
                       Real(rows - 1));
  const Real column = min(floor(x), Real(columns - 2));
  const Real row = min(floor(y), Real(rows - 2));
  const auto corner = to_word(row * columns + column);
  const float* const here = field.heights.data();
  const float* const next = here + field.columns;
  const Vec<Real, 2> sides =
      lerp(Vec<Real, 2>{{gather(here, corner), gather(next, corner)}},
           Vec<Real, 2>{{gather(here + 1, corner), gather(next + 1, corner)}}, x - column);
  return sides[0] + (sides[1] - sides[0]) * (y - row);
}

/// The game's own terrain if it gave one, else the scene's, else a plain at height 0.
struct Ground {
  const Space& space;
  const HeightField& field;
  const std::function<float(Vec3)>& query;

  [[nodiscard]] bool exists() const {
    return space.dimensions == 3 && (query || field.columns > 0);
  }

  /// Where the game's terrain has no height, the point keeps its own.
  [[nodiscard]] float height(Point point) const {
    if (!query) return field.columns > 0 ? height_on(field, space, point) : 0;
    const float height = query(to_vec3(point));
    return abs(height) <= farthest ? height : point[up_axis(space)];
  }
};

}  // namespace veld
