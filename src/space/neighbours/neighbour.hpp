#pragma once

#include "base/angle.hpp"
#include "base/vec.hpp"

namespace veld {

/// An agent as others sense it: a copy taken at the start of the step.
struct alignas(32) Neighbour {
  Point position{};
  float index = 0;  // of its id; a float holds every index exactly
  Point velocity{};
  float weight = 1;  // how many agents it stands for in a thinned crowd: a power of two
};

/// What else is known of a neighbour by those who keep clear of it.
struct alignas(16) Traits {
  float radius = 0;
  float give = 0;  // how readily it makes way; 0 if it does not avoid others
  // 1 more than the distance to its goal if it has settled there. Else 0, or down to -1 the harder
  // it presses on.
  float rest = 0;
};

/// Tells who is of the team that a sense asks for.
struct TeamFilter {
  const float* teams = nullptr;  // by the index of an id; null if any team will do
  bool own = false;

  explicit operator bool() const { return teams != nullptr; }

  template <class Real>
  [[nodiscard]] VELD_INLINE auto admits(Real asker, float index) const {
    const auto same = asker == teams[to_word(index)];
    return own ? same : !same;
  }
};

/// How far an offset is inside `half_fov` of the heading, times its length squared, `square`.
/// It is negative outside.
template <class Real, int N>
VELD_INLINE Real view_margin(Vec<Real, N> offset, Real square, Vec<Real, N> heading,
                             Angle half_fov) {
  const Real ahead = dot(offset, heading);
  return ahead * abs(ahead) - square * (half_fov.cos * abs(half_fov.cos));
}

/// From 0 at the very edge of the view to 1 a little inside. A push that came and went with each
/// small turn of the heading would make an agent shiver.
template <class Real>
VELD_INLINE Real clarity(Real margin, Real square, Angle half_fov) {
  constexpr float least = tiny * tiny;  // which makes one on the same spot clear
  const float width = clamp((1 - half_fov.cos * abs(half_fov.cos)) / 2, 1e-6F, 0.4F);
  return min((margin + least) * rough_quotient(1, square * width + least), Real(1.0F));
}

/// Whether one neighbour is nearer than another. Ties go to the lower index.
template <class Real>
VELD_INLINE auto is_nearer(Real square, Real index, Real best_square, Real best_index) {
  return either(square < best_square, both(square == best_square, index < best_index));
}

}  // namespace veld
