// The hard rule of obstacles: a move stops at the first piece in its way, and slides along it.
#pragma once

#include <span>

#include "space/obstacles/piece.hpp"

namespace veld::rule {

/// How a body meets obstacles.
struct Collider {
  float radius = 0;
  int level = 0;  // the axis that it cannot be pushed along, or 0 if there is none
  bool bounces = false;
  float dt = 0;
};

template <class Real, int N>
struct Slid {
  Vec<Real, N> position;
  Vec<Real, N> velocity;
  Condition<Real> touched;
};

/// The farthest that `slide` looks, where no piece moves by more than `shift`.
template <class Real>
VELD_INLINE Real reach_of_slide(Real way, float radius, float shift) {
  return way * 1.01F + (2 * radius + 4 * shift);
}

/// The way to be pushed off a surface, scaled so that it clears one unit of the normal.
template <class Real, int N>
VELD_INLINE Vec<Real, N> push_off(Vec<Real, N> normal, const Collider& collider) {
  if (collider.level == 0) return normal;
  const Vec<Real, N> flat = level(normal, collider.level);
  return flat * (1.0F / max(dot(flat, flat), Real(0.25F)));
}

/// `way`, with what it takes to get clear of the pieces that it already overlaps.
template <class Real, int N>
VELD_INLINE Vec<Real, N> getting_clear(std::span<const Piece> pieces, Vec<Real, N> position,
                                       Vec<Real, N> way, const Collider& collider) {
  Vec<Real, N> out = zero<Real, N>();
  auto overlaps = way[0] > infinity;
  for (const Piece& piece : pieces) {
    const Ball<Real, N> ball = ball_beside(piece, position, Real(collider.radius));
    const auto [normal, distance] = from_core(piece, ball.offset);
    const Real depth = ball.reach - distance;
    const auto deep = both(depth > ball.skin, faces(piece, ball.offset));
    const Real lacking = max(depth - dot(out, normal), Real(0.0F));
    out = select(deep, out + push_off(normal, collider) * lacking, out);
    overlaps = either(overlaps, deep);
  }
  const auto [outward, distance] = split(out);
  const Real lacking = max(min(distance, Real(collider.radius)) - dot(way, outward), Real(0.0F));
  return select(overlaps, way + outward * lacking, way);
}

/// Moves along `way` without entering a piece. One that moves pushes it along. What is left of the
/// way after a few touches, as in a corner, is not gone.
template <class Real, int N>
VELD_INLINE Slid<Real, N> slide(std::span<const Piece> pieces, Vec<Real, N> position,
                                Vec<Real, N> velocity, Vec<Real, N> asked_way,
                                const Collider& collider) {
  constexpr int most_touches = 4;
  Vec<Real, N> way = getting_clear(pieces, position, asked_way, collider);
  Slid<Real, N> slid{position, velocity, dot(way - asked_way, way - asked_way) > 0.0F};
  Real left = 1.0F;  // of the step
  auto moving = left > 0.0F;
  for (int touches = 0; touches < most_touches && any(moving); ++touches) {
    Hit<Real, N> first{infinity, zero<Real, N>()};
    Vec<Real, N> shift = zero<Real, N>();
    for (const Piece& piece : pieces) {
      const Vec<Real, N> own = broadcast<Real, N>(piece.shift);
      const Hit<Real, N> hit = cast(
          piece, ball_beside(piece, slid.position - own * (1.0F - left), Real(collider.radius)),
          way - own * left);
      const auto sooner = hit.share < first.share;
      first = {min(hit.share, first.share), select(sooner, hit.normal, first.normal)};
      shift = select(sooner, own, shift);
    }
    const Real share = min(first.share, Real(1.0F));
    slid.position = select(moving, slid.position + way * share, slid.position);
    moving = both(moving, first.share < infinity);
    slid.touched = either(slid.touched, moving);
    left = left * (1.0F - share);
    way = way * (1.0F - share);

    const Vec<Real, N> off = push_off(first.normal, collider);
    const Vec<Real, N> closing = shift * left - way;
    way = way + off * (dot(closing, first.normal) + length(closing) * 1e-6F);
    const Real into = max(dot(shift * (1 / collider.dt) - slid.velocity, first.normal), Real(0.0F));
    slid.velocity = select(moving, slid.velocity + off * (into * (collider.bounces ? 2.0F : 1.0F)),
                           slid.velocity);
  }
  if (!collider.bounces) slid.velocity = select(moving, zero<Real, N>(), slid.velocity);
  return slid;
}

}  // namespace veld::rule
