#pragma once

#include "base/vec.hpp"

namespace veld {

inline constexpr float radians_per_degree = 0.017453292519943295F;

struct Angle {
  float cos = 1;
  float sin = 0;

  friend bool operator==(Angle, Angle) = default;
};

/// Our own sine and cosine, as the C library's differ between machines. Right angles are exact.
[[nodiscard]] Angle from_degrees(float degrees);

/// The cosine and sine of an angle within half a turn of zero, to five places.
template <class Real>
VELD_INLINE Vec<Real, 2> from_radians(Real angle) {
  const Real half = angle * 0.5F;
  const Real square = half * half;
  Real cos = 1.0F;
  Real sin = 1.0F;
  for (int n = 10; n > 0; n -= 2) {
    cos = 1.0F - cos * square * (1 / static_cast<float>(n * (n - 1)));
    sin = 1.0F - sin * square * (1 / static_cast<float>(n * (n + 1)));
  }
  sin = sin * half;
  return {{cos * cos - sin * sin, 2.0F * sin * cos}};
}

}  // namespace veld
