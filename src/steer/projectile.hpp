#pragma once

#include "base/vec.hpp"

namespace veld::rule {

template <class Real, int N>
struct Shot {
  Vec<Real, N> velocity;
  Real time;  // 0 if the target is out of reach
};

/// The flattest shot of that speed which meets the target, falling with `gravity`.
///
/// Seen from the falling shot, the target is at `to_target + velocity t - gravity t² / 2`, and the
/// shot can be anywhere `speed t` away. The gap between those never bends down faster than gravity
/// does, so stepping to the root of that parabola closes in on the first meeting and never skips
/// it.
template <class Real, int N>
VELD_INLINE Shot<Real, N> lead(Vec<Real, N> to_target, Vec<Real, N> target_velocity, Real speed,
                               Vec<Real, N> gravity) {
  constexpr int most_steps = 48;
  constexpr float longest_flight = 1e4F;
  const Real pull = length(gravity);
  const Real distance = length(to_target);
  Real time = 0.0F;
  Real gap = distance;
  Vec<Real, N> way = direction(to_target);
  auto searching = gap > 0.0F;
  for (int step = 0; step < most_steps && any(searching); ++step) {
    const Real closing = speed - dot(way, target_velocity - gravity * time);
    const Real later =
        time + 2.0F * gap / max(closing + sqrt(closing * closing + 2.0F * pull * gap), Real(tiny));
    time = select(searching, min(later, Real(longest_flight)), time);
    const auto [toward, span] =
        split(to_target + (target_velocity - gravity * (time * 0.5F)) * time);
    way = toward;
    gap = max(span - speed * time, Real(0.0F));
    searching = both(gap > distance * 1e-5F, time < longest_flight);
  }
  return {way * speed, select(gap <= distance * 1e-4F, time, Real(0.0F))};
}

}  // namespace veld::rule
