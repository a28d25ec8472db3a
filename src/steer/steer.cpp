#include "veld/steer.hpp"

#include "steer/body.hpp"
#include "steer/flock.hpp"
#include "steer/pursuit.hpp"
#include "steer/wander.hpp"

namespace veld::steer {
namespace {

Point mean(std::span<const Motion> motions, Vec3 Motion::*member, Vec3 origin) {
  Point sum{};
  for (const Motion& motion : motions) sum = sum + to_point(motion.*member - origin);
  return sum * (1 / max(static_cast<float>(motions.size()), 1));
}

}  // namespace

Vec3 seek(Vec3 position, Vec3 goal, float speed) {
  return to_vec3(rule::seek(to_point(goal - position), speed));
}

Vec3 flee(Vec3 position, Vec3 threat, float speed) {
  return to_vec3(rule::flee(to_point(threat - position), heading_of({}), speed));
}

Vec3 arrive(Vec3 position, Vec3 goal, float speed, float braking, float dt) {
  return to_vec3(rule::arrive(to_point(goal - position), speed, max(braking, 0), dt));
}

Vec3 pursue(Vec3 position, Motion target, float speed, float lookahead) {
  return to_vec3(rule::pursue(to_point(target.position - position), to_point(target.velocity),
                              speed, lookahead));
}

Vec3 evade(Vec3 position, Motion threat, float speed, float lookahead) {
  return to_vec3(rule::evade(to_point(threat.position - position), to_point(threat.velocity),
                             heading_of(threat.velocity), speed, lookahead));
}

Vec3 intercept(Vec3 position, Motion target, float speed, float lookahead) {
  return to_vec3(rule::intercept(to_point(target.position - position), to_point(target.velocity),
                                 speed, lookahead));
}

Vec3 wander(Vec3 heading, const Wandering& how, double time, float dt) {
  const std::uint32_t key = random_word(random_key(0, Stream::wander, 0, 0), how.key);
  Point course = rule::wander_course<3>(key, rule::count_periods(time, max(how.period, tiny)));
  if (how.dimensions == 2) course[2] = 0;
  const auto [forward, size] = split(to_point(heading));
  return to_vec3(rule::wander(size > 0 ? forward : direction(course), course, how.speed,
                              how.turn * radians_per_degree * dt));
}

Vec3 separate(Motion self, std::span<const Motion> neighbours, float speed, float distance,
              std::uint32_t key) {
  auto [push, crowded] = rule::crowding_of(neighbours, self.position, distance);
  if (crowded > rule::same_spot / 2) {
    push = push + direction(Rng(random_word(random_key(0, Stream::parting, 0, 0), key)).in_ball(2));
  }
  return to_vec3(rule::separate(to_point(self.velocity), push, speed));
}

Vec3 align(Motion self, std::span<const Motion> neighbours, float speed) {
  return to_vec3(
      rule::align(to_point(self.velocity), mean(neighbours, &Motion::velocity, {}), speed));
}

Vec3 cohere(Motion self, std::span<const Motion> neighbours, float speed, float range) {
  return to_vec3(rule::cohere(to_point(self.velocity),
                              mean(neighbours, &Motion::position, self.position), speed, range));
}

Vec3 accelerate(Vec3 velocity, Vec3 asked, float force, float dt, float response) {
  const float gain = dt / max(response, tiny);
  return velocity + to_vec3(rule::respond(to_point(asked - velocity), 1.0F, gain, force * dt));
}

}  // namespace veld::steer
