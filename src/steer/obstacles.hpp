// Steering round obstacles, and hiding behind them.
#pragma once

#include <span>

#include "space/obstacles/piece.hpp"
#include "steer/mover.hpp"

namespace veld::rule {

/// What an agent looks ahead with.
template <class Real, int N>
struct Feeler {
  const Mover<Real, N>& self;
  std::span<const Piece> pieces;
  float radius;  // the agent's, with its margin
  Real reach;
  Real room_below = infinity;  // to the ground, or to the edge of its band
  Real room_above = infinity;

  /// A piece that moves is taken where it will be when the two could first meet.
  [[nodiscard]] VELD_INLINE Ball<Real, N> beside(const Piece& piece) const {
    Ball<Real, N> ball = ball_beside(piece, self.position, Real(radius));
    if (piece.shift.parts == Point{}.parts) return ball;
    const Real gap = max(from_core(piece, ball.offset).length - ball.reach, Real(0.0F));
    const Real steps = min(gap, reach) / (self.speed * self.dt + length(piece.shift) + tiny);
    ball.offset = ball.offset - broadcast<Real, N>(piece.shift) * steps;
    return ball;
  }
};

/// How far to look at `pace`. It stops short of the goal, which may be right beside an obstacle.
template <class Real, int N>
VELD_INLINE Real feeler_reach(const Mover<Real, N>& self, Real pace, Real goal_distance,
                              float seconds, float margin) {
  return max(min(pace * seconds, goal_distance - (self.radius + margin) * 2), Real(0.0F));
}

/// A direction in a plane, as the parts along two axes, and how far off it grazes a piece.
template <class Real>
struct Tangent {
  Real ahead;
  Real aside;
  Real distance;
  Real detour;  // the least that the way to the goal is long, round the piece on that side
};

/// The least turn from `ahead` toward `side` that clears every corner of a piece.
template <class Real, int N>
VELD_INLINE Tangent<Real> tangent_to(const Piece& piece, const Ball<Real, N>& ball,
                                     Vec<Real, N> ahead, Vec<Real, N> side, Vec<Real, N> to_goal) {
  const Vec<Real, 2> goal{{dot(to_goal, ahead), dot(to_goal, side)}};
  const Real radius = ball.reach * 1.02F + ball.skin * 4.0F;
  Tangent<Real> widest{0.99985F, 0.01745F, length(ball.offset),
                       0.0F};  // a degree, so that it always gets on
  Vec<Real, N> from = ball.offset;
  if (piece.half[2] == endless) from = sideways(from, broadcast<Real, N>(piece.axes[2]));
  for (unsigned signs = 0; signs < 1U << N; ++signs) {
    Point corner{};
    bool repeated = false;
    for (int i = 0; i < N; ++i) {
      const bool flipped = (signs >> i & 1U) != 0;
      const float half = piece.half[i] == endless ? 0 : piece.half[i];
      corner = corner + piece.axes[i] * (flipped ? -half : half);
      repeated = repeated || (flipped && half == 0);
    }
    if (repeated) continue;
    const Vec<Real, N> offset = broadcast<Real, N>(corner) - from;
    const auto [toward, distance] = split(Vec<Real, 2>{{dot(offset, ahead), dot(offset, side)}});
    const Real sin = radius / max(distance, radius);
    const Real cos = sqrt(1.0F - sin * sin);
    const Real past_ahead = toward[0] * cos - toward[1] * sin;
    const Real past_aside = toward[1] * cos + toward[0] * sin;
    const auto wider = both(past_aside > 0.0F, past_ahead < widest.ahead);
    const Real reach = distance * cos;
    const Real detour = reach + length(goal - Vec<Real, 2>{{past_ahead, past_aside}} * reach);
    widest = {select(wider, past_ahead, widest.ahead), select(wider, past_aside, widest.aside),
              select(wider, reach, widest.distance),
              select(past_aside > 0.0F, max(detour, widest.detour), widest.detour)};
  }
  return widest;
}

template <class Real, int N>
struct WayRound {
  Vec<Real, N> way;
  Real detour;               // infinite if half a turn finds no way
  Condition<Real> dead_end;  // there is none, or it leads into a corner
};

/// Turns from `ahead` toward `side` until the way is clear as far as the corner that it rounds.
template <class Real, int N>
VELD_INLINE WayRound<Real, N> sweep(const Feeler<Real, N>& feeler, Vec<Real, N> ahead,
                                    Vec<Real, N> side, Vec<Real, N> to_goal,
                                    Condition<Real> blocked) {
  constexpr int most_passes = 12;
  const Vec<Real, N> first_side = side;
  Real reach = feeler.reach;
  Real detour = 0.0F;
  auto possible = blocked;
  auto cornered = detour < 0.0F;
  for (int pass = 0; pass < most_passes && any(blocked); ++pass) {
    auto turned = reach < -infinity;
    for (const Piece& piece : feeler.pieces) {
      const Ball<Real, N> ball = feeler.beside(piece);
      const auto hits = both(blocked, cast(piece, ball, ahead * reach).share < infinity);
      if (!any(hits)) continue;
      const Tangent<Real> tangent = tangent_to(piece, ball, ahead, side, to_goal);
      const Vec<Real, N> past = ahead * tangent.ahead + side * tangent.aside;
      side = select(hits, side * tangent.ahead - ahead * tangent.aside, side);
      ahead = select(hits, past, ahead);
      reach = select(hits, min(max(tangent.distance, ball.reach * 0.5F), feeler.reach), reach);
      cornered = either(cornered, both(hits, both(detour > 0.0F, tangent.ahead < 0.7F)));
      detour = select(hits, max(tangent.detour, detour), detour);
      const Real upward = abs(dot(first_side, broadcast<Real, N>(piece.axes[2])));
      const auto fails = either(dot(ahead, first_side) < 0.0F,
                                upward > (piece.half[2] == endless ? 0.7F : infinity));
      const Real rise = ahead[N == 3 ? feeler.self.up : 0] * tangent.distance;
      const auto no_room = either(
          rise<0.0F - max(feeler.room_below, ball.skin), rise> max(feeler.room_above, ball.skin));
      possible = both(possible, !both(hits, either(fails, no_room)));
      blocked = both(blocked, possible);
      turned = either(turned, hits);
    }
    blocked = both(blocked, turned);
  }
  return {ahead, select(possible, detour, Real(infinity)), either(cornered, !possible)};
}

/// The unit vector `ahead`, turned as little as clears what is in the way. It favours the side that
/// it is already heading for, so it does not dither. With `level_only` it goes neither over nor
/// under. `to_goal` is `endless` if there is none.
/// Once it has seen a dead end it keeps the other way in `resolve`, and holds to it until it is
/// past.
template <class Real, int N>
VELD_INLINE Vec<Real, N> steer_round(const Feeler<Real, N>& feeler, Vec<Real, N> ahead,
                                     Vec<Real, N> to_goal, bool level_only, Vec<Real, N>& resolve) {
  const int up = feeler.self.up;
  Hit<Real, N> first{infinity, zero<Real, N>()};
  auto holds_goal = first.share < 0.0F;
  for (const Piece& piece : feeler.pieces) {
    const Ball<Real, N> ball = feeler.beside(piece);
    const Hit<Real, N> hit = cast(piece, ball, ahead * feeler.reach);
    const auto sooner = hit.share < first.share;
    if (!any(sooner)) continue;
    first = {min(hit.share, first.share), select(sooner, hit.normal, first.normal)};
    // Going round would never reach a goal inside the piece.
    const auto inside = from_core(piece, ball.offset + to_goal).length < piece.radius;
    holds_goal = either(both(sooner, inside), both(!sooner, holds_goal));
  }
  const auto blocked = both(first.share < infinity, !holds_goal);
  resolve = select(blocked, resolve, zero<Real, N>());
  if (!any(blocked)) return ahead;

  const Vec<Real, N> side =
      side_or_right(level_only ? level(first.normal, up) : first.normal, ahead, up);
  Vec<Real, N> best = ahead;
  Real least = infinity;
  auto dead_end = dot(resolve, resolve) > 0.0F;
  for (int way = 0; way < (N == 2 || level_only ? 2 : 4); ++way) {
    Vec<Real, N> toward = side;
    if constexpr (N == 3) toward = way < 2 ? side : cross(ahead, side);
    const auto [past, detour, ends] =
        sweep(feeler, ahead, toward * (way % 2 == 0 ? 1.0F : -1.0F), to_goal, blocked);
    // With a goal it takes the shorter way round, and else the smaller turn.
    const Real turn = 1.0F - dot(past, feeler.self.heading);
    const Real turning_back = select(dot(past, resolve) < 0.0F, Real(1e3F), Real(1.0F));
    const Real cost =
        turning_back * select(length(to_goal) < endless / 2, detour + turn * feeler.reach * 0.2F,
                              1.0F - dot(past, ahead) + turn * 0.6F);
    const auto better = both(detour < infinity, cost * 1.0001F < least);
    best = select(better, past, best);
    least = select(better, cost, least);
    if (N == 2 || level_only) dead_end = either(dead_end, both(blocked, ends));
  }
  resolve = select(dead_end, best, resolve);
  return best;
}

/// From the agent to the nearest spot within `range` that a piece screens from a threat, `gap`
/// behind it. Its length is infinite if there is none.
template <class Real, int N>
VELD_INLINE Split<Real, N> to_cover(std::span<const Piece> pieces, const Mover<Real, N>& self,
                                    Vec<Real, N> to_threat, float gap, float range) {
  Vec<Real, N> best = zero<Real, N>();
  Real least = infinity;
  for (const Piece& piece : pieces) {
    Vec<Real, N> to_centre = broadcast<Real, N>(piece.centre) - self.position;
    if (piece.half[2] == endless) to_centre = level(to_centre, self.up);
    const Vec<Real, N> away = direction(to_centre - to_threat);
    Real through = infinity;  // from the centre to the far side of the core
    for (int i = 0; i < N; ++i) {
      const Real share = abs(dot(away, broadcast<Real, N>(piece.axes[i])));
      through = min(through, (piece.half[i] + 1e-6F) / max(share, Real(1e-12F)));
    }
    const float standoff = piece.radius + self.radius + gap;
    const Vec<Real, N> behind = away * (through + standoff);
    const auto [outward, distance] = from_core(piece, behind);
    const Vec<Real, N> spot = to_centre + behind + outward * max(standoff - distance, Real(0.0F));
    const Real far = length(spot);
    const auto better = both(both(far < least, far <= range), faces(piece, away));
    best = select(better, spot, best);
    least = select(better, far, least);
  }
  return {direction(best), least};
}

}  // namespace veld::rule
