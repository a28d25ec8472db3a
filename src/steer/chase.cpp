
#include "space/obstacles/convex_shape.hpp"
#include "steer/body.hpp"
#include "steer/evade.hpp"
#include "steer/flock.hpp"
#include "steer/potential.hpp"
#include "steer/projectile.hpp"

namespace veld::chase {
namespace {

rule::Walls<float, 3> walls_of(const Pen& pen, Vec3 position) {
  rule::Walls<float, 3> walls{};
  for (int axis = 0; axis < 3; ++axis) {
    walls.below[axis] = rule::closeness(to_point(position - pen.low)[axis], pen.margin);
    walls.above[axis] = rule::closeness(to_point(pen.high - position)[axis], pen.margin);
  }
  return walls;
}

}  // namespace

Vec3 basic(Vec3 position, Motion target, float speed, float dt) {
  const float at_once = 1e3F * speed / max(dt, 1e-6F);
  return to_vec3(rule::basic_chase(to_point(target.position - position), to_point(target.velocity),
                                   speed, at_once, dt));
}

Vec3 basic_away(Vec3 position, Vec3 threat, float speed) {
  return to_vec3(rule::flee(rule::signs_of(to_point(threat - position)), heading_of({}), speed));
}

std::optional<Interception> intercept(Vec3 position, Motion target, float speed, Vec3 gravity) {
  const Point to_target = to_point(target.position - position);
  const float distance = split(to_target).length;
  if (distance == 0) return Interception{.point = position};
  rule::Shot<float, 3> shot{};
  if (gravity == Vec3{}) {
    const auto course = rule::collision_course(to_target, to_point(target.velocity), speed);
    shot = {course.velocity, course.closing_speed > 0 ? distance / course.closing_speed : 0};
  } else {
    shot = rule::lead(to_target, to_point(target.velocity), speed, to_point(gravity));
  }
  if (shot.time == 0) return std::nullopt;
  return Interception{to_vec3(shot.velocity), target.position + target.velocity * shot.time,
                      shot.time};
}

Vec3 intercept_by_closing_time(Motion self, Motion target, float speed) {
  return to_vec3(rule::intercept_by_closing_time(to_point(target.position - self.position),
                                                 to_point(target.velocity), to_point(self.velocity),
                                                 speed));
}

Vec3 home_in(Motion self, Motion target, float speed, float dt, float gain) {
  return to_vec3(rule::home_in(to_point(target.position - self.position), to_point(target.velocity),
                               to_point(self.velocity), speed, gain * dt));
}

Vec3 within_turn(Vec3 asked, Vec3 heading, float distance, float turn, float min_speed,
                 float target_speed) {
  return to_vec3(rule::within_turn(to_point(asked), heading_of(heading), distance, target_speed,
                                   turn * radians_per_degree, min_speed));
}

Vec3 potential_force(Vec3 position, std::span<const Motion> others, const Potential& law) {
  Point force{};
  for (const Motion& other : others) {
    const auto [toward, distance] = split(to_point(other.position - position));
    force = force + toward * rule::lennard_jones(distance, law).force;
  }
  return to_vec3(force);
}

Vec3 obstacle_force(Vec3 position, std::span<const Shape> obstacles, float distance,
                    const Space& space) {
  Point force{};
  for (const Shape& shape : obstacles) {
    if (shape.points.empty()) continue;
    const auto [outward, gap] = clearance(to_point(position), ConvexShape(shape, space));
    force = force + outward * rule::shunning(gap, distance);
  }
  return to_vec3(force);
}

Vec3 surround(Vec3 position, Motion prey, std::span<const Motion> pack, float speed, float radius,
              float braking) {
  const Point push = rule::crowding_of(pack, position, radius * rule::pack_reach).push;
  const Point to_prey = to_point(prey.position - position);
  const Point closing =
      rule::arrive(rule::to_ring(to_prey, heading_of({}), radius), speed, braking, 0.0F);
  return to_vec3(rule::surround(to_prey, to_point(prey.velocity), closing, push, speed));
}

Vec3 evade(Motion self, std::span<const Motion> threats, float speed, const std::optional<Pen>& pen,
           float lookahead) {
  if (threats.empty()) return self.velocity;
  const Point heading = heading_of(self.velocity);
  Point sum{};
  const Motion* nearest = threats.data();
  float total = 0;
  float greatest = 0;
  for (const Motion& threat : threats) {
    const Point to_threat = to_point(threat.position - self.position);
    const auto [away, weight] =
        rule::threat_of(to_threat, to_point(threat.velocity), heading, speed, lookahead);
    sum = sum + away * weight;
    total += weight;
    if (weight > greatest) nearest = &threat;
    greatest = max(greatest, weight);
  }
  const auto walls = pen ? walls_of(*pen, self.position) : rule::Walls<float, 3>{};
  return to_vec3(rule::way_out(sum * (1 / total), to_point(nearest->position - self.position),
                               to_point(nearest->velocity), heading, walls) *
                 speed);
}

std::optional<Vec3> dodge(Vec3 position, Motion threat, float speed, float distance) {
  const Point to_threat = to_point(threat.position - position);
  if (!rule::must_dodge(to_threat, to_point(threat.velocity), distance)) return std::nullopt;
  return to_vec3(rule::dodge(to_threat, to_point(threat.velocity), speed));
}

}  // namespace veld::chase
