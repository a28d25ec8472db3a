// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), with contacts
// that hold when it leaves no safe velocity.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "space/obstacles/piece.hpp"
#include "steer/crowd_response.hpp"
#include "steer/half_spaces.hpp"
#include "steer/mover.hpp"
#include "steer/other.hpp"
#include "veld/scene.hpp"

namespace veld::rule {

/// The velocities that do this agent's `share` toward not touching another within `horizon`. If
/// there is slack instead, `slack_share` of that is its to use. `level` is as in `OrcaRules`.
template <class Real, int N>
VELD_INLINE HalfSpace<Real, N> orca_half_space(const Mover<Real, N>& self, Split<Real, N> bearing,
                                               Vec<Real, N> other_velocity, Real radii,
                                               Real horizon, Real share, Real slack_share,
                                               int level = 0) {
  const auto [axis, distance] = bearing;
  const Vec<Real, N> relative = self.velocity - other_velocity;
  const Real closing = dot(relative, axis);
  Vec<Real, N> side{};
  if (N == 2 || level != 0) {
    const Vec<Real, N> left = turned_left(axis, level);
    side = select(dot(relative, left) > 0.0F, left, zero<Real, N>() - left);
  } else {
    side = side_or_right(relative, axis, self.up);
  }
  const Real passing = dot(relative, side);

  // The velocities that lead to a touch are a cone, cut off by a ball at the horizon.
  const auto overlaps = distance < radii;
  const Real per_second = select(overlaps, Real(1 / max(self.dt, 0.2F)), 1.0F / horizon);
  const Real beyond = closing - distance * per_second;
  const Real square = beyond * beyond + passing * passing;
  const auto at_cutoff = either(
      overlaps, both(beyond<0.0F, beyond * beyond * distance * distance> radii * radii * square));
  const Real root = sqrt(select(at_cutoff, square, distance * distance - radii * radii));
  const Real scale = 1.0F / max(select(at_cutoff, root, distance), Real(tiny));
  // Of two that overlap, one that rushes in is sent back, not on through the other.
  const auto back = both(overlaps, beyond > -tiny);
  const Real to_axis = select(back, Real(-1.0F), select(at_cutoff, beyond, 0.0F - radii) * scale);
  const Real to_side = select(back, Real(0.0F), select(at_cutoff, passing, root) * scale);
  const Real depth = select(at_cutoff, radii * per_second + select(back, beyond, 0.0F - root),
                            0.0F - (closing * to_axis + passing * to_side));
  const Vec<Real, N> normal = axis * to_axis + side * to_side;
  return {normal, dot(normal, self.velocity) + depth * select(depth > 0.0F, share, slack_share)};
}

/// Gathers the limits on one agent's velocity, and then chooses it.
template <class Real, int N>
class Orca {
 public:
  static constexpr std::size_t most_pieces = N + 1;
  static constexpr std::size_t most_edges = 3;

  VELD_INLINE Orca(const Mover<Real, N>& self, Real index, const OrcaRules& rules,
                   AvoidanceState<Real> state, const Destination<Real, N>& goal)
      : self_(self),
        rules_(rules),
        index_(index),
        response_(self, rules, index, state, goal),
        give_(select(state.give > 0.0F, state.give, Real(give_of(rules.priority)))),
        horizon_(response_.horizon()),
        horizon_in_throng_(response_.horizon_in_throng()) {}

  /// How near it has to be to a piece to heed it.
  [[nodiscard]] VELD_INLINE float reach_to_pieces() const {
    return rules_.top_speed * seconds_to_pieces() + self_.radius;
  }

  /// Slows for the nearest few pieces within `reach`, where it `heeds` them. Pieces come before
  /// neighbours.
  VELD_INLINE void add_pieces(std::span<const Piece> pieces, Condition<Real> heeds, float reach) {
    if (pieces.empty()) return;
    has_pieces_ = true;
    for (; count_ < most_pieces; ++count_) limits_[count_] = {zero<Real, N>(), -1e30F};
    contact_count_ = most_pieces;  // `choose` fills these in
    for (const Piece& piece : pieces) {
      const Ball<Real, N> ball = ball_beside(piece, self_.position, Real(self_.radius));
      const auto [outward, distance] = from_core(piece, ball.offset);
      const Vec<Real, N> normal =
          rules_.level == 0 ? outward : direction(level(outward, rules_.level));
      const Real least = min(ball.reach - distance, Real(0.0F)) * (1 / seconds_to_pieces());
      const auto matters = both(both(heeds, faces(piece, ball.offset)),
                                distance - ball.reach < reach - self_.radius);
      if (!any(matters)) continue;
      HalfSpace<Real, N> next{normal, select(matters, least, Real(-infinity))};
      for (std::size_t i = 0; i < count_; ++i) {
        const HalfSpace<Real, N> kept = limits_[i];
        const auto nearer = next.least > kept.least;
        limits_[i] = {select(nearer, next.normal, kept.normal),
                      select(nearer, next.least, kept.least)};
        next = {select(nearer, kept.normal, next.normal), select(nearer, kept.least, next.least)};
      }
    }
  }

  /// Keeps its centre behind an edge that is `gap` away. Edges come between pieces and neighbours.
  /// One whose normal is zero is none.
  VELD_INLINE void add_edge(Vec<Real, N> normal, Real gap) {
    const auto exists = dot(normal, normal) > 0.0F;
    limits_[count_++] = only_where<Real, N>(exists, {normal, gap * (-1 / seconds_to_pieces())});
    contacts_[contact_count_++] = only_where<Real, N>(exists, {normal, gap * (-1 / self_.dt)});
  }

  /// The nearest neighbour comes first.
  VELD_INLINE void add(const Other<Real, N>& other) {
    const Split<Real, N> bearing = bearing_of(other, index_, rules_.level);
    const Real radii = other.radius + self_.radius;
    const Real gap = bearing.length - radii;
    const Real share = give_ / (give_ + other.give);
    response_.notice(other, bearing.direction, gap, radii, share);
    firmness_[others_++] = min(share * 2.0F, Real(1.0F));

    // One that gives way keeps a little more room, which is what lets the other push through.
    const auto avoids = other.give > 0.0F;
    const Real room = select(avoids, max(share - 0.5F, Real(0.0F)) * 0.5F, Real(0.0F));
    // If nearly all the work is its own, it has to start in good time.
    const Real horizon = select(share < 0.9F, horizon_in_throng_, horizon_);
    limits_[count_++] = only_where<Real, N>(
        other.exists, orca_half_space(self_, bearing, other.velocity, radii + radii * room, horizon,
                                      share, select(avoids, 1.0F - share, share), rules_.level));

    // If neither closes more than half the gap in a step, they cannot overlap.
    const Real may_close = max(gap, Real(0.0F)) * (0.5F / self_.dt);
    const auto touching = both(other.exists, may_close < rules_.top_speed);
    if (any(touching)) {
      contacts_[contact_count_++] =
          only_where<Real, N>(touching, {zero<Real, N>() - bearing.direction, 0.0F - may_close});
    }
  }

  struct Choice {
    Vec<Real, N> change;  // of velocity, within the body's force
    Vec<Real, N> shove;   // a further change, without which it would overlap another
    AvoidanceState<Real> state;
  };

  /// A body takes up `gain` of the way to the best velocity, or more if that is needed to be safe.
  [[nodiscard]] VELD_INLINE Choice choose(Vec<Real, N> wanted, Real gain) {
    const Real top_speed = rules_.top_speed;
    Vec<Real, N> course = response_.swerved(wanted);
    if (has_pieces_) {  // a swerve into a wall would only stall it, so the others have to go round
      const Real breach = max(limits_[0].breach(wanted), Real(0.0F));
      course = select(both(limits_[0].breach(course) > breach, dot(course, wanted) > 0.0F), wanted,
                      course);
      // Or else an obstacle would turn its move aside, and into a neighbour.
      for (std::size_t i = 0; i < most_pieces; ++i) {
        contacts_[i] = {limits_[i].normal,
                        max(limits_[i].least, Real(-1e10F)) * (seconds_to_pieces() / self_.dt)};
      }
    }
    const Vec<Real, N> best =
        response_.stilled(nearest_allowed(limits_.data(), count_, response_.jostled(wanted, course),
                                          response_.fastest(), rules_.level),
                          course);

    const Vec<Real, N> way = best - self_.velocity;
    for (std::size_t i = 0; i < count_; ++i) {
      const Real breach = limits_[i].breach(self_.velocity);
      const Real relief = max(dot(limits_[i].normal, way), Real(tiny));
      const auto unsafe = breach > gain * relief;
      if (any(unsafe)) gain = select(unsafe, min(breach, relief) / relief, gain);
    }
    const Vec<Real, N> change = limit(way * gain, rules_.force * self_.dt);
    const Vec<Real, N> velocity = limit(self_.velocity + change, top_speed);
    const Vec<Real, N> safe = nearest_allowed(contacts_.data(), contact_count_, velocity,
                                              top_speed * 1.001F, rules_.level);
    return {change, safe - velocity, response_.after(wanted, course, best, speed_loss_to(wanted))};
  }

 private:
  [[nodiscard]] VELD_INLINE SpeedLoss<Real> speed_loss_to(Vec<Real, N> wanted) const {
    SpeedLoss<Real> most{0.0F, 0.0F};
    for (std::size_t i = 0; i < others_; ++i) {
      const Real denied = limits_[count_ - others_ + i].breach(wanted);
      most = {max(most.by_anyone, denied), max(most.by_the_firm, denied * firmness_[i])};
    }
    return most;
  }

  [[nodiscard]] VELD_INLINE float seconds_to_pieces() const {
    const float stopping = rules_.top_speed / max(rules_.force, tiny);
    return max(min(stopping, rules_.horizon), self_.dt);
  }

  const Mover<Real, N>& self_;
  const OrcaRules& rules_;
  Real index_;
  CrowdResponse<Real, N> response_;
  Real give_;
  Real horizon_;
  Real horizon_in_throng_;
  bool has_pieces_ = false;
  std::size_t count_ = 0;
  std::size_t others_ = 0;  // the last of the limits
  std::size_t contact_count_ = 0;
  std::array<HalfSpace<Real, N>, most_pieces + most_edges + max_nearest> limits_;
  std::array<Real, max_nearest> firmness_;  // of each other, from 0 to 1
  std::array<HalfSpace<Real, N>, most_pieces + most_edges + max_nearest> contacts_;
};

}  // namespace veld::rule
