#include "veld/frame.hpp"

#include "base/vec.hpp"

namespace veld {
namespace {

std::array<Point, 3> axes_of(const Frame& frame) {
  const Point ahead = direction(to_point(frame.heading));
  const Point up = side_of(to_point(frame.up), ahead);
  return {ahead, cross(up, ahead), up};
}

}  // namespace

Vec3 to_local(Vec3 point, const Frame& frame) {
  const Point offset = to_point(point - frame.origin);
  const auto [ahead, left, up] = axes_of(frame);
  return {dot(offset, ahead), dot(offset, left), dot(offset, up)};
}

Vec3 to_global(Vec3 local, const Frame& frame) {
  const auto [ahead, left, up] = axes_of(frame);
  return frame.origin + to_vec3(ahead * local.x + left * local.y + up * local.z);
}

}  // namespace veld
