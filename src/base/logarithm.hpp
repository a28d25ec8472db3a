#pragma once

#include "base/real.hpp"

namespace veld {

/// Our own natural logarithm, as the C library's differs between machines. It is right to a few
/// parts in 10^7, and exact at 1. `x` is first clamped from 10^-37 to 10^38.
template <class Real>
VELD_INLINE Real logarithm(Real x) {
  x = clamp<Real>(x, 1e-37F, 1e38F);
  // The offset cuts the mantissa at the root of 2, where the series is shortest on both sides.
  const auto exponent = (bits_of(x) + (bits_of(1.0F) - bits_of(0.70710678F))) >> 23;
  const Real mantissa = from_bits(bits_of(x) + bits_of(1.0F) - exponent * (1U << 23U));
  const Real s = (mantissa - 1.0F) / (mantissa + 1.0F);
  const Real square = s * s;
  const Real series = ((square * (1.0F / 7) + 0.2F) * square + 1.0F / 3) * square + 1.0F;
  return (to_real(exponent) - 127.0F) * 0.693147181F + 2.0F * s * series;
}

}  // namespace veld
