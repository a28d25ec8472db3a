#include "nav/level.hpp"

#include "nav/mesh/level_shape.hpp"

namespace veld::nav {
namespace {

navmesh::Box as_box(const Bounds& bounds) { return {to_vec3(bounds.low), to_vec3(bounds.high)}; }

}  // namespace

bool Sightlines::clear(Point from, Point to, float radius) const {
  if (ray_cast) return ray_cast(to_vec3(from), to_vec3(to));
  return level.sees(from, to) && clear_of_obstacles(from, to, radius);
}

float Sightlines::share_to_obstacle(Point from, Point to, float radius) const {
  const Point rim{{radius, radius, level.space().dimensions == 3 ? radius : 0}};
  Bounds box{from - rim, from + rim};
  box.include({to - rim, to + rim});
  obstacles.find(box, found);
  float share = infinity;
  for (const Piece& piece : found.pieces)
    share = min(share, cast(piece, ball_beside(piece, from, radius), to - from).share);
  return share;
}

bool Sightlines::has_obstacles() const { return !obstacles.empty() && !level.body().ghost; }

Walk Sightlines::walk(const MeshSpot& from, Point way) const {
  const Walk walked = level.cast(from, way);
  if (!has_obstacles()) return walked;
  const Point start = to_point(from.position);
  const Point end = to_point(walked.end.position);
  const float share =
      share_to_obstacle(start, end, level.body().on_tiles ? 0 : level.body().radius * 0.99F);
  if (share == infinity) return walked;
  return {level.cast(from, (end - start) * share).end, true};
}

Point Sightlines::fitted(Point point) const {
  const BodyFit& body = level.body();
  if (body.on_tiles) return point;
  constexpr int most_pushes = 3;
  for (int push = 0; push < most_pushes; ++push) {
    point = level.off_walls(point);
    const std::optional<Point> out =
        has_obstacles() ? obstacles.way_out(point, body.radius, body.radius * 0.999F,
                                            body.level_axis != 0, found)
                        : std::nullopt;
    if (!out) break;
    point = point + *out;
  }
  return point;
}

Walk Level::cast(const MeshSpot& from, Point way) const {
  const Point end = to_point(from.position) + way;
  if (space().edges != Edges::wall) return {{to_vec3(end)}};
  const Point beyond = level(end - keep_inside(end, space()), body().level_axis);
  return {{to_vec3(end - beyond)}, dot(beyond, beyond) > 0};
}

void Level::add_walls(const Bounds& box, float radius, Array<Piece>& pieces) const {
  const Point size = to_point(space().size);
  for (int axis = 0; axis < space().dimensions && space().edges == Edges::wall; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      if (axis == body().level_axis && axis != 0) continue;
      // A slab that lies beyond the edge, as thick as the world.
      const Piece slab{.centre = size * 0.5F + unit_along(axis) * (side * size[axis]),
                       .half = size * 0.5F,
                       .radius = -radius};
      if (bounds_of(slab).meets(box)) pieces.push_back(slab);
    }
  }
}

bool Level::sees(Point eye, Point other) const {
  return shape() == nullptr || shape()->is_clear(to_vec3(eye), to_vec3(other));
}

bool Level::hides_all(Point eye, const Bounds& box, std::uint32_t /*count*/) const {
  return shape() != nullptr && shape()->hides_all(to_vec3(eye), as_box(box));
}

bool Level::hides_none(const Bounds& box, std::uint32_t /*count*/) const {
  return shape() == nullptr || shape()->is_empty(as_box(box));
}

bool Level::find_way(const Follower& self, WayFinder& finder) const {
  const Walk walk = cast(self.spot, self.goal - self.position);
  finder.corners.assign(1, to_vec3(self.position));
  finder.add_corner(to_point(walk.end.position));
  return length(self.goal - to_point(walk.end.position)) <= self.rules.within;
}

void Level::trace(const Plan& plan, const MeshSpot& from, float /*margin*/,
                  const WayTracer& line) const {
  Point last = to_point(from.position);
  if (plan.straight) return line(last, nearest_image(plan.goal, last, space()));
  for (std::size_t i = plan.next; plan.known && i < plan.count; ++i) {
    const Point corner = nearest_image(plan.corners[i], last, space());
    line(std::exchange(last, corner), corner);
  }
}

void Level::transfer_way(Archive& archive, Plan& plan) const {
  archive.items(plan.corners.data(), plan.count);
}

}  // namespace veld::nav
