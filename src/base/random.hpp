// Random numbers are a function of (seed, stream, step, agent), so they hold no state and do not
// depend on the order in which agents are run.
#pragma once

#include <cstdint>

#include "base/vec.hpp"

namespace veld {

/// What a random number is for. Each `chance`, `wander` and `jitter` of a species adds its own
/// number.
enum class Stream : std::uint32_t { birth, parting, wander, chance, jitter, choice };

constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9U;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBU;
  return x ^ (x >> 31U);
}

/// The part of the counter that all agents share.
constexpr std::uint32_t random_key(std::uint64_t seed, Stream stream, std::uint32_t number,
                                   std::uint64_t step) {
  const std::uint64_t purpose = std::uint64_t{number} << 32U | static_cast<std::uint32_t>(stream);
  const std::uint64_t mixed = scramble(scramble(seed + 0x9E3779B97F4A7C15U) ^ purpose);
  return static_cast<std::uint32_t>(scramble(mixed + step));
}

/// The `index`th word of a key's sequence. `Word` is a `uint32_t`, or one for each lane.
template <class Word>
VELD_INLINE Word random_word(Word key, Word index) {
  Word x = key + index * Word(0x9E3779B9U);
  x = (x ^ (x >> 16)) * Word(0x7FEB352DU);
  x = (x ^ (x >> 15)) * Word(0x846CA68BU);
  return x ^ (x >> 16);
}

/// Even over [0, 1).
template <class Word>
VELD_INLINE auto random_share(Word word) {
  return to_real(word >> 8) * 0x1p-24F;
}

/// Even over the cube from -1 to 1, with ten bits an axis. It is never zero.
template <int N, class Word>
VELD_INLINE auto random_in_cube(Word word) {
  Vec<decltype(to_real(word)), N> point{};
  for (int axis = 0; axis < N; ++axis) {
    point[axis] = (to_real(word & Word(1023U)) - 511.5F) * (1.0F / 512);
    word = word >> 10;
  }
  return point;
}

/// Draws one number after another from a key.
class Rng {
 public:
  explicit Rng(std::uint32_t key) : key_(key) {}

  float share() { return random_share(random_word(key_, draws_++)); }

  /// Bell-shaped round 0, with a standard deviation of 1. More throws give it longer tails.
  float bell(int throws = 12) {
    const auto count = static_cast<float>(throws);
    float sum = -count / 2;
    for (int i = 0; i < throws; ++i) sum += share();
    return sum * sqrt(12 / count);
  }

  /// Even over the unit disc or ball, less its very centre.
  Point in_ball(int dimensions) {
    for (;;) {
      Point point{};
      for (int axis = 0; axis < dimensions; ++axis) point[axis] = share() * 2 - 1;
      const float square = dot(point, point);
      if (square <= 1 && square > 1e-12F) return point;
    }
  }

 private:
  std::uint32_t key_;
  std::uint32_t draws_ = 0;
};

}  // namespace veld
