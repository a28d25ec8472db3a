// Looking ahead at other agents: stepping aside for them, and waiting behind them.
#pragma once

#include "steer/mover.hpp"
#include "steer/other.hpp"

namespace veld::rule {

/// One neighbour's urge to step aside: nothing unless the two would touch within `horizon`, and
/// the greater the sooner they would.
template <class Real, int N>
VELD_INLINE Vec<Real, N> sidestep(const Mover<Real, N>& self, const Other<Real, N>& other,
                                  Split<Real, N> bearing, float horizon) {
  const Real radii = (other.radius + self.radius) * 1.2F;
  const Vec<Real, N> relative = self.velocity - other.velocity;
  const Real closing = dot(relative, other.offset);
  const Real apart = bearing.length * bearing.length - radii * radii;
  const Real root = closing * closing - dot(relative, relative) * apart;
  const Real seconds =
      max(apart, Real(0.0F)) / max(closing + sqrt(max(root, Real(0.0F))), Real(tiny));
  const auto threatens = both(both(other.exists, seconds < horizon),
                              either(apart < 0.0F, both(closing > 0.0F, root > 0.0F)));

  const Vec<Real, N> away = zero<Real, N>() - bearing.direction;
  const Vec<Real, N> aside = side_or_right(relative, bearing.direction, self.up);
  const Vec<Real, N> way = select(apart < 0.0F, away + aside * 0.5F, aside + away * 0.3F);
  return select(threatens, way * ((horizon - seconds) / (seconds + horizon * 0.1F)),
                zero<Real, N>());
}

/// `urge` is the sum of the neighbours' `sidestep`s.
template <class Real, int N>
VELD_INLINE Desired<Real, N> avoid_collisions(const Mover<Real, N>& self, Vec<Real, N> urge) {
  const auto [way, strength] = split(urge);
  return {limit(self.velocity + way * self.speed, self.speed), min(strength, Real(20.0F))};
}

/// The speed that keeps `seconds` behind a neighbour; infinite unless it is in the way along the
/// unit vector `ahead`. Nobody waits for one that is coming the other way.
template <class Real, int N>
VELD_INLINE Real pace_behind(const Mover<Real, N>& self, const Other<Real, N>& other,
                             Vec<Real, N> ahead, float seconds) {
  const Real radii = other.radius + self.radius;
  const Real distance = length(other.offset);
  const Real along = dot(other.offset, ahead);
  const auto in_the_way =
      both(both(along > distance * 0.5F, distance * distance - along * along < radii * radii),
           both(other.exists, dot(other.velocity, ahead) >= self.speed * -0.1F));
  // It always creeps, or two that each wait for the other would stand for ever.
  return select(in_the_way, max((distance - radii) / seconds, self.speed * 0.02F), Real(infinity));
}

}  // namespace veld::rule
