// Getting away from several threats, along walls, and from one that is faster.
#pragma once

#include "base/vec.hpp"
#include "steer/pursuit.hpp"

namespace veld::rule {

template <class Real, int N>
struct Threat {
  Vec<Real, N> away;
  Real weight;
};

/// One threat's part: away from where it will soon be, weighted by the inverse square of its
/// distance.
template <class Real, int N>
VELD_INLINE Threat<Real, N> threat_of(Vec<Real, N> to_threat, Vec<Real, N> threat_velocity,
                                      Vec<Real, N> heading, Real speed, Real lookahead) {
  return {flee(predict(to_threat, threat_velocity, speed, lookahead), heading, Real(1.0F)),
          1.0F / max(dot(to_threat, to_threat), Real(1e-6F))};
}

/// How close a wall is on each side along each axis: 0 for out of mind, 1 for no way on.
template <class Real, int N>
struct Walls {
  Vec<Real, N> below;
  Vec<Real, N> above;

  /// `way`, less what of it leads into a wall.
  [[nodiscard]] VELD_INLINE Vec<Real, N> allow(Vec<Real, N> way) const {
    for (int axis = 0; axis < N; ++axis) {
      way[axis] = way[axis] * (1.0F - select(way[axis] > 0.0F, above[axis], below[axis]));
    }
    return way;
  }

  /// The unit vector `way`, bent away from the walls.
  [[nodiscard]] VELD_INLINE Vec<Real, N> keep_off(Vec<Real, N> way) const {
    return direction(allow(way) + (below - above) * 0.5F);
  }
};

/// A wall is heeded from `margin` away, and fully from half that.
template <class Real>
VELD_INLINE Real closeness(Real gap, float margin) {
  return clamp(2.0F - gap * (2 / max(margin, 1e-6F)), Real(0.0F), Real(1.0F));
}

/// The velocity to run at, as a share of the speed. `away` is the weighted mean of the threats'
/// ways, so it is short where they cancel. The less that threats and walls leave of it, the more
/// the agent goes sideways. In a corner it cowers, until the nearest threat comes on.
template <class Real, int N>
VELD_INLINE Vec<Real, N> way_out(Vec<Real, N> away, Vec<Real, N> to_nearest,
                                 Vec<Real, N> nearest_velocity, Vec<Real, N> heading,
                                 const Walls<Real, N>& walls, int up = 2) {
  const Vec<Real, N> open = walls.allow(away);
  const auto [onward, freedom] = split(open);
  const Real trapped = 2.0F - 2.8F * freedom;  // nothing, for two threats at right angles
  if (!any(trapped > 0.0F)) return onward;

  const Vec<Real, N> preferred = side_of(open * 4.0F + heading, direction(to_nearest), up);
  const Vec<Real, N> one_way = walls.allow(preferred);
  const Vec<Real, N> other_way = walls.allow(zero<Real, N>() - preferred);
  const Real one_room = dot(one_way, one_way);
  const Real other_room = dot(other_way, other_way);
  const Vec<Real, N> aside = select(one_room * 4.0F < other_room, other_way, one_way);
  const auto cowers =
      both(max(one_room, other_room) < 0.95F, dot(to_nearest, nearest_velocity) >= 0.0F);
  return select(trapped > 0.0F, select(cowers, open, direction(open + aside * trapped)), onward);
}

/// Whether a threat is within `distance` and coming on.
template <class Real, int N>
VELD_INLINE auto must_dodge(Vec<Real, N> to_threat, Vec<Real, N> threat_velocity, float distance) {
  return both(dot(to_threat, to_threat) < distance * distance,
              dot(to_threat, threat_velocity) < 0.0F);
}

/// Off the threat's line and a little back past it, into the circle that it cannot turn inside.
template <class Real, int N>
VELD_INLINE Vec<Real, N> dodge(Vec<Real, N> to_threat, Vec<Real, N> threat_velocity, Real speed) {
  const Vec<Real, N> line = direction(threat_velocity);
  return direction(side_of(zero<Real, N>() - to_threat, line) - line * 0.3F) * speed;
}

}  // namespace veld::rule
