#include "nav/volume/airspace/relief.hpp"

namespace veld::nav {

Relief::Relief(const Space& space, HeightField heights, const std::function<float(Vec3)>* query)
    : space_(space), heights_(std::move(heights)), query_(query) {
  const std::size_t columns = heights_.columns;
  if (columns == 0) return;
  const std::vector<float>& all = heights_.heights;
  const float wide = space.size.x / static_cast<float>(columns - 1);
  const float deep =
      to_point(space.size)[3 - up_axis(space)] / static_cast<float>(heights_.rows() - 1);
  spacing_ = min(wide, deep);
  lowest_ = highest_ = all[0];
  Vec<float, 2> gradient{};
  for (std::size_t i = 0; i < all.size(); ++i) {
    lowest_ = min(lowest_, all[i]);
    highest_ = max(highest_, all[i]);
    if (i % columns > 0) gradient[0] = max(gradient[0], abs(all[i] - all[i - 1]) / wide);
    if (i >= columns) gradient[1] = max(gradient[1], abs(all[i] - all[i - columns]) / deep);
  }
  steepest_ = length(gradient);
}

float Relief::steepest() const {
  constexpr float assumed_of_the_games = 3;
  return is_the_games() ? assumed_of_the_games : steepest_;
}

float Relief::height(Point point) const {
  point = keep_wrapped(point, space_);
  if (!is_the_games()) return is_flat() ? lowest_ : height_on(heights_, space_, point);
  const float height = (*query_)(to_vec3(point));
  return abs(height) <= farthest ? height : -farthest;
}

Relief::Survey Relief::survey(const Bounds& box) const {
  if (is_flat()) return {lowest_, highest_};
  constexpr float most_parts = 8;
  const int across = 3 - up_axis(space_);
  const Point sides = box.high - box.low;
  const float side = max(sides[0], sides[across]);
  const float needed = is_the_games() ? 4 : floor(2 * side / spacing_) + 2;
  const float parts = min(needed, most_parts);
  const auto height_at = [&](float x, float y) {
    Point point = box.high;
    point[0] = box.low[0] + sides[0] * x;
    point[across] = box.low[across] + sides[across] * y;
    return height(point);
  };
  const Vec<float, 2> near{{height_at(0, 0), height_at(0, 1)}};
  const Vec<float, 2> far{{height_at(1, 0), height_at(1, 1)}};
  Survey found{infinity, -infinity};
  const int last = static_cast<int>(parts);
  for (int column = 0; column <= last; ++column) {
    const float x = static_cast<float>(column) / parts;
    const Vec<float, 2> even = lerp(near, far, x);
    for (int row = 0; row <= last; ++row) {
      const float y = static_cast<float>(row) / parts;
      const float here = height_at(x, y);
      const float deviation = abs(here - (even[0] + (even[1] - even[0]) * y));
      found = {min(found.low, here), max(found.high, here), max(found.roughness, deviation),
               found.samples + 1};
    }
  }
  const float unseen = 0.71F * steepest() * side / parts;
  found.low -= unseen;
  found.high += unseen;
  if (is_the_games()) return found;
  if (needed > parts) found.roughness += min(unseen, highest_ - lowest_);
  return {max(found.low, lowest_), min(found.high, highest_), found.roughness, found.samples};
}

/// Each stride is as long as the steepest ground would let it be.
bool Relief::is_between(Point from, Point to, float low, float high, float margin) const {
  const int up = up_axis(space_);
  const float least = min(from[up], to[up]);
  const float most = max(from[up], to[up]);
  if (!is_the_games() && least - highest_ >= low && most - lowest_ <= high) return true;
  if (is_flat()) return false;
  constexpr float least_stride = 0x1p-16F;
  const float closing = max(most - least + steepest() * length(level(to - from, up)), tiny);
  for (float share = 0; share < 1;) {
    const Point point = lerp(from, to, share);
    const float altitude = point[up] - height(point);
    const float room = min(altitude - low, high - altitude);
    if (room < margin) return false;
    share += max(room / closing, least_stride);
  }
  return true;
}

}  // namespace veld::nav
