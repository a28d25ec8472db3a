#include "veld/avoid.hpp"

#include "steer/contain.hpp"
#include "steer/obstacles.hpp"
#include "steer/orca.hpp"
#include "steer/traffic.hpp"

namespace veld::steer {
namespace {

Space space_of(const Mover& self) { return {.dimensions = self.dimensions, .up = self.up}; }

/// The axis that it cannot move along, or 0.
int level_axis(const Mover& self) { return self.dimensions == 2 ? 2 : 0; }

std::span<const Nearby> at_most_nearest(std::span<const Nearby> others) {
  return others.first(std::min(others.size(), max_nearest));
}

float index_of(std::uint32_t key) { return to_real(key & 0xFFFFFFU); }

rule::Other<float, 3> other_of(const Nearby& other, const Mover& self) {
  return {to_point(other.position - self.position),
          to_point(other.velocity),
          other.radius,
          other.temper.give,
          other.temper.rest,
          index_of(other.key),
          true};
}

}  // namespace

Vec3 avoid_obstacles(const Mover& self, Vec3 wanted, std::span<const Shape> obstacles,
                     std::optional<Vec3> goal, float lookahead, float margin) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  const Array<Piece> pieces = pieces_of(obstacles, space_of(self));
  const auto [ahead, pace] = split(to_point(wanted));
  const Point to_goal = goal ? to_point(*goal - self.position) : unit_along(0) * endless;
  const float reach = rule::feeler_reach(mover, pace, length(to_goal), lookahead, margin);
  Point resolve{};
  return to_vec3(rule::steer_round<float, 3>({mover, pieces, self.radius + margin, reach}, ahead,
                                             to_goal, self.dimensions == 2, resolve) *
                 pace);
}

Motion move_among(const Mover& self, std::span<const Shape> obstacles) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  const auto slid =
      rule::slide(pieces_of(obstacles, space_of(self)), mover.position, mover.velocity,
                  mover.velocity * mover.dt, {self.radius, level_axis(self), false, mover.dt});
  return {to_vec3(slid.position), to_vec3(slid.velocity)};
}

Vec3 contain(const Mover& self, Vec3 wanted, const Shape& region, float lookahead) {
  if (region.points.empty()) return wanted;
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  return to_vec3(rule::contain(Fence(ConvexShape(region, space_of(self))), mover, to_point(wanted),
                               max(lookahead, mover.dt), true));
}

std::optional<Vec3> hide(const Mover& self, Vec3 threat, std::span<const Shape> obstacles,
                         float gap) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  const auto [toward, distance] = rule::to_cover(pieces_of(obstacles, space_of(self)), mover,
                                                 to_point(threat - self.position), gap, farthest);
  if (distance == infinity) return std::nullopt;
  return to_vec3(rule::close_on(mover, toward * distance, Point{}));
}

std::optional<Vec3> avoid_collisions(const Mover& self, std::uint32_t key,
                                     std::span<const Nearby> others, float horizon) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  Point urge{};
  for (const Nearby& nearby : at_most_nearest(others)) {
    const rule::Other<float, 3> other = other_of(nearby, self);
    urge = urge + rule::sidestep(mover, other,
                                 rule::bearing_of(other, index_of(key), level_axis(self)),
                                 max(horizon, mover.dt));
  }
  const auto [velocity, urgency] = rule::avoid_collisions(mover, urge);
  return urgency > 0 ? std::optional(to_vec3(velocity)) : std::nullopt;
}

Vec3 queue(const Mover& self, Vec3 wanted, std::span<const Nearby> others, float gap) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  auto [ahead, pace] = split(to_point(wanted));
  for (const Nearby& other : at_most_nearest(others)) {
    pace = min(pace, rule::pace_behind(mover, other_of(other, self), ahead, max(gap, mover.dt)));
  }
  return to_vec3(ahead * pace);
}

Vec3 avoid_agents(const Mover& self, Vec3 wanted, std::span<const Nearby> others, Temper& temper,
                  const Avoidance& how) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  const rule::OrcaRules rules{max(how.horizon, mover.dt),
                              max(how.priority, 0),
                              how.swerve,
                              self.speed,
                              self.force,
                              level_axis(self),
                              rule::right_of_way_at(how.time, up_axis(space_of(self)))};
  const Point to_goal = to_point(how.goal.value_or(self.position) - self.position);
  rule::Orca<float, 3> orca(
      mover, index_of(how.key), rules,
      {temper.give, temper.rest, temper.held, temper.waited, temper.stalled, 0},
      {to_goal, how.goal ? length(to_goal) : infinity, to_goal});
  orca.add_pieces(pieces_of(how.obstacles, space_of(self)), true, orca.reach_to_pieces());
  for (const Nearby& other : at_most_nearest(others)) orca.add(other_of(other, self));
  const auto choice = orca.choose(to_point(wanted), mover.dt / mover.reaction);
  temper = {choice.state.give, choice.state.rest, choice.state.held, choice.state.waited,
            choice.state.stalled};
  return to_vec3(limit(mover.velocity + choice.change, self.speed) + choice.shove);
}

}  // namespace veld::steer
