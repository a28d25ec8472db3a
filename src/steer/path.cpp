
#include <algorithm>

#include "steer/flock.hpp"
#include "steer/follow.hpp"
#include "veld/error.hpp"

namespace veld::steer {

std::vector<Vec3> spline(std::span<const Vec3> points, bool loop) {
  return spline_through(points, loop);
}

PathGuide::PathGuide(const Route& route, PathDirection direction, PathEnd end) {
  const auto is_place = [](Vec3 point) { return length(to_point(point)) <= 2 * farthest; };
  if (route.points.empty() || !std::all_of(route.points.begin(), route.points.end(), is_place) ||
      !(route.width >= 0 && route.width <= farthest)) {
    throw Error("a path needs a point, finite numbers, and a width that is not negative");
  }
  legs_ = std::make_shared<PathLegs>(route, direction, end);
}

Vec3 PathGuide::follow(const Mover& self, PathProgress& progress, std::span<const Motion> crowd,
                       float distance) const {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  const float leg = progress.leg && *progress.leg < legs_->legs.size()
                        ? static_cast<float>(*progress.leg)
                        : rule::join(*legs_, mover.position, 0.0F, {});
  const rule::PathProgress<float, 3> on = rule::advance(*legs_, leg, mover, {}, true);
  progress = {to_word(on.number), on.ended};

  const Point push = rule::crowding_of(crowd, self.position, distance).push;
  return to_vec3(rule::follow(*legs_, on, mover, push).velocity);
}

}  // namespace veld::steer
