#pragma once

#include <cstdint>

#include "base/real.hpp"

namespace veld {

/// Our own e^x, as the C library's differs between machines. It is right to 3 parts in 10^7, and
/// exact at 0. `x` is first clamped from -87 to 88, so the result is finite and above zero.
template <class Real>
VELD_INLINE Real exponential(Real x) {
  // Adding this rounds to a whole number, and leaves that as a float's exponent in the lowest bits.
  constexpr float rounder = 0x1.8p23F + 127;
  // ln 2 in two parts, the first so short that its multiples are exact.
  constexpr float ln2_head = 0.693359375F;
  constexpr float ln2_tail = -2.12194440e-4F;

  x = clamp<Real>(x, -87.0F, 88.0F);
  const Real rounded = x * 1.44269504F + rounder;
  const Real doublings = rounded - rounder;
  const Real rest = x - doublings * ln2_head - doublings * ln2_tail;
  const Real square = rest * rest;
  const Real low = rest * (1.0F / 6) + 0.5F;
  const Real high = square * (1.0F / 720) + (rest * (1.0F / 120) + 1.0F / 24);
  const Real series = (high * square + low) * square + rest + 1.0F;
  return series * from_bits(bits_of(rounded) * (std::uint32_t{1} << 23U));
}

}  // namespace veld
