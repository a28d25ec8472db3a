// The activations that take one sum at a time, for a float or a vector of floats.
#pragma once

#include <cstdint>

#include "base/exponential.hpp"
#include "veld/network.hpp"

namespace veld {

/// The exponential of anything lower could give subnormal numbers, which are slow.
inline constexpr float negligible_exponent = -40;
/// What `layer_norm` adds to the variance.
inline constexpr float layer_norm_epsilon = 1e-5F;

/// Our own natural logarithm, of a normal number above zero.
template <class Real>
VELD_INLINE Real logarithm(Real x) {
  // x is a power of two times a rest from sqrt(1/2) to sqrt(2).
  constexpr std::uint32_t root_of_half = 0x3F3504F3;
  const auto shifted = bits_of(x) + (std::uint32_t{0x3F800000} - root_of_half);
  const Real doublings = to_real(shifted >> 23) - 127.0F;
  const Real rest = from_bits((shifted & std::uint32_t{0x7FFFFF}) + root_of_half);
  const Real ratio = (rest - 1.0F) / (rest + 1.0F);
  const Real square = ratio * ratio;
  const Real series = ((square * (2.0F / 7) + 2.0F / 5) * square + 2.0F / 3) * square + 2.0F;
  return doublings * 0.693147181F + ratio * series;
}

/// A ratio of polynomials, fitted for the least worst error, which is 2e-6. It never passes 1, and
/// is far quicker than a tanh made from `exponential`.
template <class Real>
VELD_INLINE Real hyperbolic_tangent(Real x) {
  x = clamp<Real>(x, -7.0F, 7.0F);
  const Real s = x * x;
  const Real above = (s * 11.851306F + 768.041504F) * s + 6754.7168F;
  const Real below = ((s + 146.938553F) * s + 3171.83081F) * s + 6947.48584F;
  return x * (above / below + 0.0277465433F);
}

template <class Real>
VELD_INLINE Real precise_tanh(Real x) {
  const Real odds = exponential(clamp<Real>(x + x, negligible_exponent, -negligible_exponent));
  return (odds - 1.0F) / (odds + 1.0F);
}

template <class Real>
VELD_INLINE Real precise_sigmoid(Real x) {
  const Real odds = exponential(clamp<Real>(x, negligible_exponent, -negligible_exponent));
  return odds / (odds + 1.0F);
}

template <class Real>
VELD_INLINE Real elu(Real x, float depth) {
  return select(x > 0.0F, x,
                (exponential(clamp<Real>(x, negligible_exponent, 0.0F)) - 1.0F) * depth);
}

template <class Real>
VELD_INLINE Real softplus(Real x) {
  return max(x, 0.0F) + logarithm(exponential(max(0.0F - abs(x), negligible_exponent)) + 1.0F);
}

// SiLU, GELU and Mish are x times a gate, which rises from 0 to 1. SiLU's is the sigmoid.

/// The normal distribution's density.
template <class Real>
VELD_INLINE Real bell_curve(Real x) {
  return exponential(max(x * x * -0.5F, negligible_exponent)) * 0.398942280F;
}

/// Its share below x, by formula 26.2.17 of Abramowitz and Stegun.
template <class Real>
VELD_INLINE Real gelu_gate(Real x) {
  const Real t = 1.0F / (abs(x) * 0.2316419F + 1.0F);
  const Real high = (t * 1.330274429F - 1.821255978F) * t + 1.781477937F;
  const Real tail = bell_curve(x) * (((high * t - 0.356563782F) * t + 0.319381530F) * t);
  return select(x > 0.0F, 1.0F - tail, tail);
}

inline constexpr float gelu_tanh_linear = 1.595769122F;
inline constexpr float gelu_tanh_cubic = 0.044715F * gelu_tanh_linear;

template <class Real>
VELD_INLINE Real gelu_tanh_gate(Real x) {
  return precise_sigmoid(x * (x * x * gelu_tanh_cubic + gelu_tanh_linear));
}

/// tanh(softplus(x)).
template <class Real>
VELD_INLINE Real mish_gate(Real x) {
  const Real odds = exponential(clamp<Real>(x, negligible_exponent, 20.0F));
  const Real above = odds * (odds + 2.0F);
  return above / (above + 2.0F);
}

constexpr bool is_gated(Activation kind) {
  return kind == Activation::silu || kind == Activation::gelu || kind == Activation::gelu_tanh ||
         kind == Activation::mish;
}

template <Activation Kind, class Real>
VELD_INLINE Real gate_of(Real x) {
  if constexpr (Kind == Activation::silu) return precise_sigmoid(x);
  if constexpr (Kind == Activation::gelu) return gelu_gate(x);
  if constexpr (Kind == Activation::gelu_tanh) return gelu_tanh_gate(x);
  if constexpr (Kind == Activation::mish) return mish_gate(x);
}

}  // namespace veld
