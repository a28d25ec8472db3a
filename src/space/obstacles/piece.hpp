// Every obstacle is made of convex pieces of one kind: a box with rounded edges. With no thickness
// it is a wall, with no height too it is a rod, and with no size at all it is a ball.
#pragma once

#include <array>
#include <cstdint>

#include "base/vec.hpp"

namespace veld {

/// Half the height of a piece that has no top or bottom.
inline constexpr float endless = 4e9F;

struct Piece {
  enum class Form : std::uint8_t {
    solid,
    edge,      // of a polygon, which lies behind its second axis; it stops nothing from there
    interior,  // the box round a polygon, for finding who is inside it
  };

  Point centre{};
  std::array<Point, 3> axes = {{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};  // the last is the upward
  Point half{};                                                           // its size along each
  float radius = 0;
  Point shift{};  // how far it moves in this step
  Form form = Form::solid;
  std::uint32_t owner = 0;
  std::uint32_t number = 0;  // among its owner's

  /// Half the size of the box round it.
  [[nodiscard]] Point extent() const {
    Point extent{};
    for (int i = 0; i < 3; ++i) {
      extent[i] = abs(axes[0][i]) * half[0] + abs(axes[1][i]) * half[1] +
                  abs(axes[2][i]) * half[2] + max(radius, 0);
    }
    return extent;
  }
};

/// The way out of a piece's core and the distance from it, which is negative inside. `offset` is
/// from the piece's centre.
template <class Real, int N>
VELD_INLINE Split<Real, N> from_core(const Piece& piece, Vec<Real, N> offset) {
  Vec<Real, N> local{};
  Vec<Real, N> outside = zero<Real, N>();
  for (int i = 0; i < N; ++i) {
    const Vec<Real, N> axis = broadcast<Real, N>(piece.axes[i]);
    local[i] = dot(offset, axis);
    const Real beyond = local[i] - clamp(local[i], Real(-piece.half[i]), Real(piece.half[i]));
    outside = outside + axis * beyond;
  }
  Split<Real, N> way = split(outside);
  const auto inside = way.length == 0.0F;
  if (!any(inside)) return way;

  way.length = select(inside, Real(-infinity), way.length);
  for (int i = 0; i < N; ++i) {
    const Real distance = abs(local[i]) - piece.half[i];
    const auto nearer = both(inside, distance > way.length);
    const Real sign = select(local[i] < 0.0F, Real(-1.0F), Real(1.0F));
    way.direction = select(nearer, broadcast<Real, N>(piece.axes[i]) * sign, way.direction);
    way.length = select(nearer, distance, way.length);
  }
  return way;
}

/// Whether a piece can stop what is at `offset` from its centre.
template <class Real, int N>
VELD_INLINE Condition<Real> faces(const Piece& piece, Vec<Real, N> offset) {
  const float least = piece.form == Piece::Form::edge ? 0 : -infinity;
  return dot(offset, broadcast<Real, N>(piece.axes[1])) >= least;
}

/// A ball beside a piece. Even one of no size is kept a skin away, thicker than any rounding.
template <class Real, int N>
struct Ball {
  Vec<Real, N> offset;  // from the piece's centre
  Real skin;
  Real reach;  // how far from the core it touches
};

template <class Real, int N>
VELD_INLINE Ball<Real, N> ball_beside(const Piece& piece, Vec<Real, N> position, Real radius) {
  const Vec<Real, N> offset = position - broadcast<Real, N>(piece.centre);
  Real scale = 1.0F;
  for (int i = 0; i < N; ++i) scale = max(scale, max(abs(position[i]), abs(offset[i])));
  const Real skin = scale * 0x1p-20F;
  return {offset, skin, max(radius + piece.radius, skin * 2.0F)};
}

template <class Real, int N>
struct Hit {
  Real share;  // of the way; infinite for a miss
  Vec<Real, N> normal;
};

/// A quick test, against a ball round the piece.
template <class Real, int N>
VELD_INLINE Condition<Real> may_touch(const Piece& piece, const Ball<Real, N>& ball,
                                      Vec<Real, N> way) {
  const Real square = dot(way, way);
  const Real along = clamp(0.0F - dot(ball.offset, way), Real(0.0F), square);
  const Vec<Real, N> nearest = ball.offset + way * (along / max(square, Real(1e-30F)));
  const Real reach =
      (ball.reach + (piece.half[0] + piece.half[1] + (N == 3 ? piece.half[2] : 0))) * 1.01F;
  return dot(nearest, nearest) <= reach * reach;
}

/// Where a ball that goes along `way` first touches a piece. The distance from a convex thing is
/// convex, so Newton's steps toward the touch never pass it, at any speed.
template <class Real, int N>
VELD_INLINE Hit<Real, N> cast(const Piece& piece, const Ball<Real, N>& ball, Vec<Real, N> way) {
  constexpr int most_steps = 8;
  Hit<Real, N> hit{0.0F, zero<Real, N>()};
  auto open = both(may_touch(piece, ball, way), faces(piece, ball.offset));
  auto missed = !open;
  for (int step = 0; step < most_steps && any(open); ++step) {
    const auto [normal, distance] = from_core(piece, ball.offset + way * hit.share);
    const Real gap = distance - ball.reach;
    const Real closing = 0.0F - dot(normal, way);
    const auto clears = closing * (1.0F - hit.share) <= max(gap + ball.skin * 0.5F, Real(0.0F));
    missed = either(missed, both(open, clears));
    hit.normal = select(open, normal, hit.normal);
    const auto goes_on = both(open, !clears);
    hit.share =
        select(goes_on, hit.share + max(gap, Real(0.0F)) / max(closing, Real(tiny)), hit.share);
    open = both(goes_on, gap > ball.skin + ball.reach * 1e-3F);
  }
  hit.share = select(missed, Real(infinity), hit.share);
  return hit;
}

}  // namespace veld
