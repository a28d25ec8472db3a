#include "space/volume.hpp"

namespace veld {

VolumeTest::VolumeTest(const Volume& volume, Point extent, int up)
    : kind_(volume.kind),
      extent_(extent),
      axis_(split(extent)),
      radius_(volume.radius),
      angle_(from_degrees(volume.kind == Volume::Kind::cone ? min(volume.degrees / 2, 180)
                                                            : volume.degrees)),
      up_(up) {}

float VolumeTest::reach() const {
  if (kind_ == Volume::Kind::box) return axis_.length / 2;
  return kind_ == Volume::Kind::cone ? axis_.length : radius_;
}

Point VolumeTest::nearest_to(const Capsule& body, Point point) const {
  return body.foot + unit_along(up_) * clamp(point[up_] - body.foot[up_], 0.0F, body.rise);
}

float VolumeTest::gap_to_box(Point point) const {
  const Point left = left_of(unit_along(0), up_);
  const Point along = unit_along(0) * angle_.cos + left * angle_.sin;
  Point local{};
  local[0] = dot(point, along);
  local[3 - up_] = dot(point, left_of(along, up_));
  local[up_] = point[up_];
  for (int axis = 0; axis < 3; ++axis) local[axis] = max(abs(local[axis]) - extent_[axis] / 2, 0);
  return length(local);
}

float VolumeTest::gap_to_cone(Point point) const {
  const float ahead = dot(point, axis_.direction);
  const float aside = length(sideways(point, axis_.direction));
  if (ahead >= length(point) * angle_.cos) return length(point) - axis_.length;
  const float on_edge = clamp(ahead * angle_.cos + aside * angle_.sin, 0.0F, axis_.length);
  return length(Point{{ahead - on_edge * angle_.cos, aside - on_edge * angle_.sin, 0}});
}

/// The segment comes nearest to the body's side, to its foot or to its head.
std::optional<float> VolumeTest::along_segment(const Capsule& body) const {
  const auto [ahead, size] = axis_;
  const Point flat = level(ahead, up_);
  const float reach = radius_ + body.radius;
  std::optional<float> first;
  for (const float guess :
       {dot(body.foot, flat) / max(dot(flat, flat), tiny), dot(body.foot, ahead),
        dot(body.foot + unit_along(up_) * body.rise, ahead)}) {
    const Point nearest = ahead * clamp(guess, 0.0F, size);
    const Point centre = nearest_to(body, nearest);
    if (length(centre - nearest) > reach) continue;
    const Point aside = sideways(centre, ahead);
    first = min(first.value_or(infinity),
                dot(centre, ahead) - sqrt(max(reach * reach - dot(aside, aside), 0)));
  }
  return first;
}

std::optional<float> VolumeTest::rank(const Capsule& body) const {
  if (kind_ == Volume::Kind::segment) return along_segment(body);
  const Point centre = nearest_to(body, {});
  float gap = length(centre) - radius_;
  if (kind_ == Volume::Kind::box) gap = gap_to_box(centre);
  if (kind_ == Volume::Kind::cone) {
    // A cone that tilts meets the body at the height of its own axis there.
    const float flat = max(length(level(axis_.direction, up_)), 1e-3F);
    gap = min(gap_to_cone(centre),
              gap_to_cone(nearest_to(
                  body, axis_.direction * min(length(level(centre, up_)) / flat, axis_.length))));
  }
  return gap <= body.radius ? std::optional(dot(centre, centre)) : std::nullopt;
}

}  // namespace veld
