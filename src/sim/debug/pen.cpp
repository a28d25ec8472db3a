#include "sim/debug/pen.hpp"

#include "base/angle.hpp"

namespace veld::draw {

Bounds Pen::view() const {
  const Point reach{{range_, range_, range_}};
  return {centre_ - reach, centre_ + reach};
}

void Pen::line(Point from, Point to) {
  if (from.parts == to.parts) return;
  if (range_ < infinity) {
    const auto [along, size] = split(to - from);
    const Point nearest = from + along * clamp(dot(centre_ - from, along), 0.0F, size);
    if (length(nearest - centre_) > range_) return;
  }
  lines_.push_back({to_vec3(from), to_vec3(to), static_cast<std::uint32_t>(colour), layer_});
}

void Pen::arc(Point centre, Plane plane, float radius, float from, float to, int sides) {
  if (radius == 0 || !sees(centre, radius)) return;
  const float parts = max(std::ceil((to - from) / 360 * static_cast<float>(sides)), 1);
  const Angle turn = from_degrees((to - from) / parts);
  const auto point_at = [&](Angle angle) {
    return centre + (plane.first * angle.cos + plane.second * angle.sin) * radius;
  };
  Angle angle = from_degrees(from);
  for (int part = 0; part < static_cast<int>(parts); ++part) {
    const Angle next{angle.cos * turn.cos - angle.sin * turn.sin,
                     angle.sin * turn.cos + angle.cos * turn.sin};
    line(point_at(angle), point_at(next));
    angle = next;
  }
}

void Pen::arrow(Point from, Point way, int up) {
  const Point tip = from + way;
  const Point barb = left_of(way, up) * (length(way) * 0.06F);
  line(from, tip);
  line(tip, tip - way * 0.15F + barb);
  line(tip, tip - way * 0.15F - barb);
}

}  // namespace veld::draw
