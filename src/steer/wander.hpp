#pragma once

#include <cmath>
#include <cstdint>

#include "base/angle.hpp"
#include "base/random.hpp"
#include "base/vec.hpp"

namespace veld::rule {

/// A count of wandering periods, split so that it stays exact however long a world runs.
struct Periods {
  std::uint32_t whole;
  float part;
};

inline Periods count_periods(double seconds, float period) {
  const double periods = std::fmod(std::fabs(seconds) / period, 0x1p32);
  return {static_cast<std::uint32_t>(periods), static_cast<float>(periods - std::floor(periods))};
}

/// A direction that glides to a new random one each period. It needs no memory, and each key
/// changes course at moments of its own.
template <int N, class Word>
VELD_INLINE auto wander_course(Word key, Periods periods) {
  const auto time = random_share(key) + periods.part;
  const auto carry = floor(time);
  const auto share = time - carry;
  const Word last = Word(periods.whole) + to_word(carry);
  return lerp(random_in_cube<N>(random_word(key, last)),
              random_in_cube<N>(random_word(key, last + Word(1U))),
              share * share * (3.0F - 2.0F * share));
}

/// Goes on at `speed`, bending toward `course` by at most `turn` radians.
template <class Real, int N>
VELD_INLINE Vec<Real, N> wander(Vec<Real, N> heading, Vec<Real, N> course, Real speed, Real turn) {
  return direction(heading + limit(sideways(course, heading), 1.0F) * turn) * speed;
}

/// A velocity turned by a random angle of at most `radians`, to a random side. It stays level if
/// `level_axis` is not 0.
template <class Real, int N, class Word>
VELD_INLINE Vec<Real, N> jitter(Vec<Real, N> velocity, Word word, float radians, int level_axis) {
  const auto [ahead, speed] = split(velocity);
  const Vec<Real, 2> turn = from_radians(random_share(word) * radians);
  Vec<Real, N> side = left_of(ahead, level_axis);
  const Real spin = (random_share(random_word(word, Word(1U))) - 0.5F) * (360 * radians_per_degree);
  if (N == 2 || level_axis != 0) {
    side = side * select(spin < 0.0F, Real(-1.0F), Real(1.0F));
  } else if constexpr (N == 3) {
    const Vec<Real, 2> round = from_radians(spin);
    side = side * round[0] + cross(ahead, side) * round[1];
  }
  return (ahead * turn[0] + side * turn[1]) * speed;
}

}  // namespace veld::rule
