// Rules are written once over a `Real`: a float, or the `Lanes` of lanes-inl.hpp. These are the
// float forms of the operations that `Lanes` has.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

// Every template that takes `Lanes` needs this. Such a template is declared outside Highway's
// target region, and a real call to it would pass vectors by the wrong convention.
#if defined(_MSC_VER) && !defined(__clang__)
#define VELD_INLINE __forceinline
#elif defined(VELD_ONE_SMALL_TARGET)  // as in WebAssembly
#define VELD_INLINE inline
#else
#define VELD_INLINE inline __attribute__((always_inline))
#endif

// For a kernel's hottest loops over such a template. That cannot call a kernel's own `VELD_INLINE`
// functions, so they are plain, and this inlines them all the same.
#if defined(VELD_ONE_SMALL_TARGET) || (defined(_MSC_VER) && !defined(__clang__))
#define VELD_FLATTEN
#else
#define VELD_FLATTEN __attribute__((flatten))
#endif

namespace veld {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

inline float select(bool condition, float yes, float no) { return condition ? yes : no; }

inline bool both(bool a, bool b) { return a && b; }
inline bool either(bool a, bool b) { return a || b; }
inline bool any(bool condition) { return condition; }
inline float sqrt(float a) { return std::sqrt(a); }
inline float abs(float a) { return std::fabs(a); }
/// Without SSE4, `std::floor` would be a call into the C library.
inline float floor(float a) {
  if (!(std::fabs(a) < 0x1p23F)) return a;
  const auto whole = static_cast<float>(static_cast<std::int32_t>(a));
  return whole - static_cast<float>(whole > a);
}
inline float min(float a, float b) { return a < b ? a : b; }
inline float max(float a, float b) { return a > b ? a : b; }

/// Exact below 2^24.
inline float to_real(std::uint32_t word) { return static_cast<float>(word); }
inline std::uint32_t to_word(float real) { return static_cast<std::uint32_t>(real); }

inline std::uint32_t bits_of(float real) { return std::bit_cast<std::uint32_t>(real); }
inline float from_bits(std::uint32_t bits) { return std::bit_cast<float>(bits); }
inline float gather(const float* base, std::uint32_t index) { return base[index]; }
inline std::uint32_t gather(const std::uint32_t* base, std::uint32_t index) { return base[index]; }

/// a / b for ordinary positive numbers, at most an eighth too high and exact at 1. A float's bits
/// are nearly its logarithm, so this costs one subtraction, and is the same on every machine.
template <class Real>
VELD_INLINE Real rough_quotient(float a, Real b) {
  return from_bits(bits_of(a) + bits_of(1.0F) - bits_of(b));
}

/// A `bool`, or a `Mask`.
template <class Real>
using Condition = decltype(std::declval<Real>() < std::declval<Real>());

template <class Real>
VELD_INLINE Real clamp(Real value, Real low, Real high) {
  return min(max(value, low), high);
}

}  // namespace veld
