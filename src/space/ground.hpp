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

/// The square of the field's gradient in the middle of the cell that a point is in. Beyond the
/// world it is 0.
template <class Real>
VELD_INLINE Real square_slope_on(const HeightField& field, const Space& space, Vec<Real, 3> point) {
  const int across = 3 - up_axis(space);
  const auto columns = static_cast<float>(field.columns);
  const auto rows = static_cast<float>(field.rows());
  const float per_column = (columns - 1) / space.size.x;
  const float per_row = (rows - 1) / to_point(space.size)[across];
  const Real x = point[0] * per_column;
  const Real y = point[across] * per_row;
  const auto corner = to_word(clamp(floor(y), Real(0.0F), Real(rows - 2)) * columns +
                              clamp(floor(x), Real(0.0F), Real(columns - 2)));
  const float* const here = field.heights.data();
  const float* const next = here + field.columns;
  const Real diagonal = gather(next + 1, corner) - gather(here, corner);
  const Real other = gather(here + 1, corner) - gather(next, corner);
  const Vec<Real, 2> gradient{
      {(diagonal + other) * (per_column / 2), (diagonal - other) * (per_row / 2)}};
  const auto inside = both(both(x >= 0.0F, x <= columns - 1), both(y >= 0.0F, y <= rows - 1));
  return select(inside, dot(gradient, gradient), Real(0.0F));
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

  /// Whether the scene's ground rises by more than `steepest` for each unit there.
  [[nodiscard]] bool is_too_steep(Point point, float steepest) const {
    return !query && field.columns > 0 &&
           square_slope_on(field, space, point) > steepest * steepest;
  }

  /// Whether it rises above the line between two points. The game's terrain is asked at 15 places.
  [[nodiscard]] bool hides(Point from, Point to) const {
    if (!exists()) return false;
    if (to.parts < from.parts) std::swap(from, to);
    const int up = up_axis(space);
    float parts = 16;
    if (!query) {
      const Point span = to - from;
      const auto samples = static_cast<float>(field.columns + field.rows());
      const float cells =
          abs(span[0]) / space.size.x * static_cast<float>(field.columns) +
          abs(span[3 - up]) / to_point(space.size)[3 - up] * static_cast<float>(field.rows());
      parts = floor(4 * min(cells, 4 * samples)) + 2;
    }
    for (int part = 1; part < static_cast<int>(parts); ++part) {
      const Point point = lerp(from, to, static_cast<float>(part) / parts);
      if (height(keep_inside(point, space)) > point[up] + (abs(point[up]) + 1) * 1e-4F) return true;
    }
    return false;
  }
};

}  // namespace veld
