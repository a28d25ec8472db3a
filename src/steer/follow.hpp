// Following a path that has a width. A follower keeps the number of its leg and only ever goes on
// to the next, so a path may cross itself or double back.
#pragma once

#include <cstddef>

#include "space/edges.hpp"
#include "space/path_legs.hpp"
#include "steer/mover.hpp"

namespace veld::rule {

template <class Real, int N>
VELD_INLINE BasicLeg<Real, N> leg_at(const PathLegs& track, Real number) {
  const Leg& first = track.legs[0];
  const auto at = to_word(number) * static_cast<std::uint32_t>(sizeof(Leg) / sizeof(float));
  BasicLeg<Real, N> leg{};
  for (int axis = 0; axis < N; ++axis) {
    leg.middle[axis] = gather(&first.middle[axis], at);
    leg.along[axis] = gather(&first.along[axis], at);
    leg.skew[axis] = gather(&first.skew[axis], at);
  }
  leg.half = gather(&first.half, at);
  leg.room = gather(&first.room, at);
  leg.ends = gather(&first.ends, at);
  return leg;
}

/// The first leg from `last` on whose corridor holds the point, or else the nearest.
template <class Real, int N>
VELD_INLINE Real join(const PathLegs& track, Vec<Real, N> point, Real last, const Space& space) {
  const std::size_t count = track.legs.size() - (track.rests ? 1 : 0);
  const auto legs = static_cast<float>(count);
  Real best = 0.0F;
  Real least = infinity;
  for (std::size_t i = 0; i < count; ++i) {
    const Leg& leg = track.legs[i];
    const Vec<Real, N> along = broadcast<Real, N>(leg.along);
    const Vec<Real, N> offset = offset_between(broadcast<Real, N>(leg.middle), point, space);
    const Real distance =
        length(offset - along * clamp(dot(offset, along), Real(-leg.half), Real(leg.half)));
    const Real later = (static_cast<float>(i) - last) / legs;
    const Real cost = max(distance - track.half_width, Real(0.0F)) +
                      (later - floor(later)) * (distance + track.half_width) * 1e-3F;
    best = select(cost < least, Real(static_cast<float>(i)), best);
    least = min(cost, least);
  }
  return best;
}

template <class Real, int N>
struct PathProgress {
  Real number;  // of its leg
  BasicLeg<Real, N> leg;
  Vec<Real, N> offset;    // from the leg's middle to where it would come to rest
  Condition<Real> ended;  // it came to an end of the path in this step
  Condition<Real> rests;
};

/// How far before a right angle it has to begin its turn.
template <class Real, int N>
VELD_INLINE Real swing_of(const Mover<Real, N>& self) {
  return dot(self.velocity, self.velocity) / max(self.braking * 3.0F, Real(tiny));
}

/// Goes on past the legs that are done with.
template <class Real, int N>
VELD_INLINE PathProgress<Real, N> advance(const PathLegs& track, Real number,
                                          const Mover<Real, N>& self, const Space& space,
                                          Condition<Real> follows) {
  constexpr int most_legs = 64;
  const auto legs = static_cast<float>(track.legs.size());
  const Vec<Real, N> ahead = self.position + self.velocity * (self.reaction - self.dt * 0.5F);
  const Real swing = swing_of(self);
  const Real near = self.speed * 0.02F + (track.half_width + self.radius);
  auto ended = number < 0.0F;
  for (int passed = 0;; ++passed) {
    const BasicLeg<Real, N> leg = leg_at<Real, N>(track, number);
    const Vec<Real, N> offset = offset_between(leg.middle, ahead, space);
    const Vec<Real, N> aside = sideways(offset, leg.along);
    const Real reached = dot(offset, leg.along) + dot(limit(aside, track.half_width), leg.skew) +
                         swing * length(leg.skew);
    const auto rests = number >= (track.rests ? legs - 1 : legs);
    const auto done = both(both(reached >= leg.half, both(follows, !rests)),
                           either(leg.ends == 0.0F, dot(aside, aside) <= near * near));
    if (passed == most_legs || !any(done)) return {number, leg, offset, ended, rests};
    ended = either(ended, both(done, leg.ends > 0.0F));
    number = select(done, select(number + 1.0F < legs, number + 1.0F, Real(0.0F)), number);
  }
}

/// From one that `rests` to the end of the path.
template <class Real, int N>
VELD_INLINE Vec<Real, N> to_end(const PathProgress<Real, N>& on, const Mover<Real, N>& self) {
  return self.velocity * (self.reaction - self.dt * 0.5F) - on.offset;
}

/// Along the leg, no faster than the corners allow, and aside as `push` has it. It corrects only
/// what would take it out of the corridor, and weighs more the farther out it is.
template <class Real, int N>
VELD_INLINE Desired<Real, N> follow(const PathLegs& track, const PathProgress<Real, N>& on,
                                    const Mover<Real, N>& self, Vec<Real, N> push) {
  const BasicLeg<Real, N>& leg = on.leg;
  const Real along = dot(on.offset, leg.along);
  const Real nearest = clamp(along, 0.0F - leg.half, leg.half);
  // It turns into the next leg early, and its velocity lags, so it has to have slowed by then.
  const Real sharpness = length(leg.skew);
  const Real left = max(leg.half - nearest - swing_of(self) * sharpness, Real(0.0F));
  const Real unlagged =
      select(sharpness > 0.0F, (leg.room * 2.0F + left) / (self.reaction * 1.5F), Real(infinity));
  const Real safe = min(sqrt((leg.room + left * 2.0F) * self.braking * 0.7F), unlagged);
  const Vec<Real, N> jostle = limit(push, 1.0F) * self.speed;
  const Vec<Real, N> preferred =
      limit(leg.along * clamp(safe, self.speed * 0.1F, self.speed) + jostle, self.speed);

  const Vec<Real, N> aside = sideways(sideways(on.offset, leg.along), leg.along);
  const auto [away, distance] = split(aside + leg.along * (along - nearest));
  const Vec<Real, N> outward =
      select(distance > (abs(along) + 1.0F) * 1e-5F, away, zero<Real, N>());
  const Real drift = max(dot(self.velocity, outward), Real(0.0F));
  const Real braking = max(self.braking, Real(tiny));
  const Real excess =
      distance + drift * drift / (braking * 4.0F) - max(track.half_width * 0.9F - self.radius, 0);
  const Real seconds = max(self.reaction, self.speed / (braking * 2.0F));
  // Near the path it keeps going forward too, or it could not get past an obstacle on it.
  const Real steepest = clamp(excess * 0.5F, self.speed * 0.75F, self.speed);
  const Real out = min(dot(preferred, outward), max(0.0F - excess / seconds, 0.0F - steepest));
  const Vec<Real, N> on_the_way =
      outward * out + limit(sideways(preferred, outward),
                            sqrt(max(self.speed * self.speed - out * out, Real(0.0F))));
  const Real urgency = 1.0F + clamp(excess / max(track.half_width * 0.1F + self.radius, 1e-3F),
                                    Real(0.0F), Real(1.0F)) *
                                  4.0F;
  if (!any(on.rests)) return {on_the_way, urgency};

  return {select(on.rests,
                 limit(close_on(self, to_end(on, self), zero<Real, N>()) + jostle, self.speed),
                 on_the_way),
          select(on.rests, Real(1.0F), urgency)};
}

}  // namespace veld::rule
