#pragma once

#include "space/obstacles/convex_shape.hpp"
#include "steer/mover.hpp"
#include "steer/slide.hpp"

namespace veld::rule {

/// The point, brought `inset` inside a region if it is not. In a corner, leaving one edge can
/// cross another, so it takes a few passes.
template <class Real, int N>
VELD_INLINE Vec<Real, N> brought_inside(Vec<Real, N> point, const ConvexShape& region, Real inset) {
  for (int pass = 0; pass < 3; ++pass) {
    const auto [outward, distance] = clearance(point, region);
    const auto outside = distance + inset > 0.0F;
    if (!any(outside)) break;
    point = select(outside, point - outward * (distance + inset), point);
  }
  return point;
}

/// `wanted`, less what would take the agent out of a region within `seconds`. One that `roams`
/// spends the speed that this saves on turning back in; one that has a goal waits at the edge.
template <class Real, int N>
VELD_INLINE Vec<Real, N> contain(const Fence& fence, const Mover<Real, N>& self,
                                 Vec<Real, N> wanted, float seconds, Condition<Real> roams) {
  const Vec<Real, N> ahead = self.position + wanted * seconds;
  Vec<Real, N> inside = ahead;
  if (!fence.region.corners.empty()) {  // the way ahead may leave a polygon and come back in
    const auto slid = slide<Real, N>(fence.from_inside.pieces, self.position, wanted,
                                     wanted * seconds, {.radius = self.radius, .dt = self.dt});
    inside =
        select(both(slid.touched, is_within(self.position, fence.region)), slid.position, inside);
  }
  const auto [inward, cut] = split(brought_inside(inside, fence.region, Real(self.radius)) - ahead);
  const Real pace = length(wanted);
  const Vec<Real, N> kept = wanted + inward * (cut / seconds);
  const Real lost = select(roams, min(cut / seconds, pace), Real(0.0F));
  // From a side it turns level, or in a corner it would go straight up or down.
  const Vec<Real, N> flat = direction(level(inward, self.up));
  const Vec<Real, N> round =
      select(dot(flat, inward) > 0.7F, side_or_right(level(self.heading, self.up), flat, self.up),
             side_or_right(self.heading, inward, self.up));
  const Vec<Real, N> middle = kept + inward * (lost * 1.5F);
  // In a corner, that side may lead into the other edge.
  const Vec<Real, N> probe = round * (pace * seconds);
  const Real one_side = clearance(self.position + probe, fence.region).length;
  const auto barred =
      both(one_side > 0.0F, clearance(self.position - probe, fence.region).length < one_side);
  const Vec<Real, N> turning = middle + round * select(barred, 0.0F - lost, lost);
  return select(cut > 0.0F, limit(turning, max(pace, min(cut / seconds, self.speed))), wanted);
}

}  // namespace veld::rule
