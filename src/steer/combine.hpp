// Ways to make one velocity of several requests, where their weighted sum will not do.
#pragma once

#include <cstddef>

#include "base/vec.hpp"
#include "steer/body.hpp"

namespace veld::rule {

/// The weighted sum of some behaviours' (asked - current velocity), and the sum of their weights.
template <class Real, int N>
struct Demand {
  Vec<Real, N> pull;
  Real weight;

  /// That of one behaviour which asks for `wanted`.
  [[nodiscard]] static VELD_INLINE Demand of_velocity(Vec<Real, N> wanted, Vec<Real, N> current,
                                                      Real its_weight) {
    return {(wanted - current) * its_weight, its_weight};
  }
  /// One that changes the velocity of a body with that gain by just so much, in one step.
  [[nodiscard]] static VELD_INLINE Demand of_change(Vec<Real, N> change, float gain) {
    const float at_once = 1 / veld::min(gain, 1);
    return {change * at_once, at_once};
  }

  /// The mean of the velocities that were asked for; `current` if there were none.
  [[nodiscard]] VELD_INLINE Vec<Real, N> velocity(Vec<Real, N> current) const {
    return current + pull * (1.0F / max(weight, Real(least_weight)));
  }
};

/// What rounding leaves of "stop" is no course.
template <class Real, int N>
VELD_INLINE Condition<Real> is_a_stop(Vec<Real, N> wanted, Vec<Real, N> current) {
  return dot(wanted, wanted) <= dot(current, current) * 1e-8F;
}

/// Adds a group of lower priority, out of what the higher ones leave of `most` change in velocity.
/// It never pulls against them.
template <class Real, int N>
VELD_INLINE Demand<Real, N> add_lower(Demand<Real, N> higher, Demand<Real, N> lower, float gain,
                                      float most) {
  const Real share = min(Real(gain), 1.0F / max(higher.weight, Real(least_weight)));
  const auto [way, size] = split(higher.pull);
  const Vec<Real, N> asked = respond(lower.pull, lower.weight, gain, most);
  const Vec<Real, N> allowed =
      limit(asked - way * min(dot(asked, way), Real(0.0F)), max(most - size * share, Real(0.0F)));
  const auto active = higher.weight > 0.0F;
  return {select(active, higher.pull + allowed * (1.0F / share), lower.pull),
          select(active, higher.weight, lower.weight)};
}

/// What a behaviour gives to context steering. An interest asks to go along `way`; a danger lies
/// against it. `way` is a unit vector, or zero for one that asks to stop.
template <class Real, int N>
struct ContextInput {
  Vec<Real, N> way;
  Real speed;
  Real interest;
  Real danger;
};

/// Sixteen directions round a level circle, and then ten above and below it.
inline constexpr std::size_t level_directions = 16;
inline constexpr std::size_t all_directions = 26;

inline Point direction_number(std::size_t number, int up) {
  constexpr std::array<float, 4> cosines = {1, 0.92387953F, 0.70710678F, 0.38268343F};
  const std::size_t slot = number < level_directions ? number : (number - level_directions) * 4;
  Vec<float, 2> round{{cosines[slot % 4], slot % 4 == 0 ? 0 : cosines[4 - slot % 4]}};
  for (std::size_t quarter = 0; quarter < slot / 4 % 4; ++quarter) round = {{-round[1], round[0]}};
  Point way = unit_along(0) * round[0] + unit_along(3 - up) * round[1];
  if (number < level_directions) return way;
  if (number >= all_directions - 2) return unit_along(up) * (number % 2 == 0 ? 1.0F : -1.0F);
  return (way + unit_along(up) * (slot < level_directions ? 1.0F : -1.0F)) * cosines[2];
}

/// Context steering: the direction with the most interest and the least danger, at the speed of the
/// input that wants it most. `inputs[i]` gives a `ContextInput`; each one's own way is tried too.
template <class Real, int N, class ContextInputs>
VELD_INLINE Vec<Real, N> choose_by_context(const ContextInputs& inputs, std::size_t count,
                                           Vec<Real, N> heading, std::size_t directions, int up) {
  Vec<Real, N> best = zero<Real, N>();
  Real best_score = -infinity;
  for (std::size_t tried = 0; tried < count + directions; ++tried) {
    const Vec<Real, N> way =
        tried < count ? inputs[tried].way : broadcast<Real, N>(direction_number(tried - count, up));
    Real interest = 0.0F;
    Real danger = 0.0F;
    Real speed = 0.0F;
    for (std::size_t i = 0; i < count; ++i) {
      const ContextInput<Real, N> input = inputs[i];
      const Real along =
          select(input.speed > 0.0F, dot(way, input.way), 1.0F - dot(way, way) * 2.0F);
      // With nothing else to do, it is a faint interest to get away from a danger.
      const Real wanted = (input.interest + input.danger * 0.05F) * (along * 0.5F + 0.5F);
      speed = select(wanted > interest, input.speed, speed);
      interest = max(wanted, interest);
      danger = max(danger, input.danger * clamp(0.25F - along, Real(0.0F), Real(1.0F)));
    }
    const float exactness = tried < count ? 1 : 0.9F;  // so that it goes straight when it can
    const Real score = interest * exactness * (1.0F - min(danger, Real(1.0F))) *
                           (1.0F + dot(way, heading) * 0.1F) -
                       danger * 1e-3F;
    best = select(score > best_score, way * speed, best);
    best_score = max(score, best_score);
  }
  return best;
}

}  // namespace veld::rule
