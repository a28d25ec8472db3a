// `Lanes` is a float for each agent of a SIMD vector, with the operations of real.hpp. Highway
// compiles this file once for each target, so its guard toggles.
#if defined(VELD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_LANES_INL
#undef VELD_LANES_INL
#else
#define VELD_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/dispatch.hpp"
#include "base/vec.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Without these, the overloads below would hide the ones for a float.
using veld::abs, veld::floor, veld::gather, veld::max, veld::min, veld::sqrt, veld::to_word;

inline constexpr hn::CappedTag<float, max_lanes> floats;
inline constexpr hn::CappedTag<std::uint32_t, max_lanes> words;
inline constexpr hn::CappedTag<std::int32_t, max_lanes> integers;
inline constexpr std::size_t lane_count = hn::MaxLanes(floats);

struct Lanes {
  hn::Vec<decltype(floats)> raw;

  Lanes() = default;
  explicit Lanes(decltype(raw) vector) : raw(vector) {}
  Lanes(float value) : raw(hn::Set(floats, value)) {}
};

struct WordLanes {
  hn::Vec<decltype(words)> raw;

  explicit WordLanes(decltype(raw) vector) : raw(vector) {}
  WordLanes(std::uint32_t value) : raw(hn::Set(words, value)) {}
};

/// A bool for each lane.
struct Mask {
  hn::Mask<decltype(floats)> raw;
};

template <int N>
using Vecs = Vec<Lanes, N>;

inline Lanes operator+(Lanes a, Lanes b) { return Lanes(hn::Add(a.raw, b.raw)); }
inline Lanes operator-(Lanes a, Lanes b) { return Lanes(hn::Sub(a.raw, b.raw)); }
inline Lanes operator*(Lanes a, Lanes b) { return Lanes(hn::Mul(a.raw, b.raw)); }
inline Lanes operator/(Lanes a, Lanes b) { return Lanes(hn::Div(a.raw, b.raw)); }
inline Mask operator<(Lanes a, Lanes b) { return {hn::Lt(a.raw, b.raw)}; }
inline Mask operator<=(Lanes a, Lanes b) { return {hn::Le(a.raw, b.raw)}; }
inline Mask operator>(Lanes a, Lanes b) { return {hn::Gt(a.raw, b.raw)}; }
inline Mask operator>=(Lanes a, Lanes b) { return {hn::Ge(a.raw, b.raw)}; }
inline Mask operator==(Lanes a, Lanes b) { return {hn::Eq(a.raw, b.raw)}; }
inline Mask operator!=(Lanes a, Lanes b) { return {hn::Ne(a.raw, b.raw)}; }

inline Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
inline Mask both(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
inline Mask either(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
inline bool any(Mask a) { return !hn::AllFalse(floats, a.raw); }
inline Mask first_lanes(std::size_t count) { return {hn::FirstN(floats, count)}; }
inline std::size_t first_true(Mask a) {
  return static_cast<std::size_t>(hn::FindFirstTrue(floats, a.raw));
}

inline Lanes select(Mask condition, Lanes yes, Lanes no) {
  return Lanes(hn::IfThenElse(condition.raw, yes.raw, no.raw));
}
inline Lanes select_or_zero(Mask condition, Lanes yes) {
  return Lanes(hn::IfThenElseZero(condition.raw, yes.raw));
}
inline Lanes sqrt(Lanes a) { return Lanes(hn::Sqrt(a.raw)); }
inline Lanes abs(Lanes a) { return Lanes(hn::Abs(a.raw)); }
inline Lanes floor(Lanes a) { return Lanes(hn::Floor(a.raw)); }

/// `sum + a * b`, where `b` is 0 or a power of two. The product is exact, so a fused instruction
/// gives the same bits as two.
inline Lanes add_exact_product(Lanes sum, Lanes a, Lanes b) {
  return Lanes(hn::MulAdd(a.raw, b.raw, sum.raw));
}

#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
inline Lanes min(Lanes a, Lanes b) { return Lanes(hn::Min(a.raw, b.raw)); }
inline Lanes max(Lanes a, Lanes b) { return Lanes(hn::Max(a.raw, b.raw)); }
#else  // other processors' own instructions choose differently between 0 and -0
inline Lanes min(Lanes a, Lanes b) { return select(a < b, a, b); }
inline Lanes max(Lanes a, Lanes b) { return select(a > b, a, b); }
#endif

inline float lowest(Lanes a) { return hn::GetLane(hn::MinOfLanes(floats, a.raw)); }
inline float highest(Lanes a) { return hn::GetLane(hn::MaxOfLanes(floats, a.raw)); }
/// For whole numbers only, whose sum does not depend on the order.
inline float sum_of_whole(Lanes a) { return hn::GetLane(hn::SumOfLanes(floats, a.raw)); }

inline WordLanes operator+(WordLanes a, WordLanes b) { return WordLanes(hn::Add(a.raw, b.raw)); }
inline WordLanes operator-(WordLanes a, WordLanes b) { return WordLanes(hn::Sub(a.raw, b.raw)); }
inline WordLanes operator*(WordLanes a, WordLanes b) { return WordLanes(hn::Mul(a.raw, b.raw)); }
inline WordLanes operator&(WordLanes a, WordLanes b) { return WordLanes(hn::And(a.raw, b.raw)); }
inline WordLanes operator^(WordLanes a, WordLanes b) { return WordLanes(hn::Xor(a.raw, b.raw)); }
inline WordLanes operator>>(WordLanes a, int bits) {
  return WordLanes(hn::ShiftRightSame(a.raw, bits));
}
inline Mask operator==(WordLanes a, WordLanes b) {
  return {hn::RebindMask(floats, hn::Eq(a.raw, b.raw))};
}

/// Both are for values below 2^31.
inline Lanes to_real(WordLanes a) {
  return Lanes(hn::ConvertTo(floats, hn::BitCast(integers, a.raw)));
}
inline WordLanes to_word(Lanes a) {
  return WordLanes(hn::BitCast(words, hn::ConvertTo(integers, a.raw)));
}

inline WordLanes bits_of(Lanes a) { return WordLanes(hn::BitCast(words, a.raw)); }
inline Lanes from_bits(WordLanes a) { return Lanes(hn::BitCast(floats, a.raw)); }

inline Lanes load(const float* from) { return Lanes(hn::LoadU(floats, from)); }
inline WordLanes load(const std::uint32_t* from) { return WordLanes(hn::LoadU(words, from)); }
inline void store(Lanes a, float* to) { hn::StoreU(a.raw, floats, to); }
inline void store(WordLanes a, std::uint32_t* to) { hn::StoreU(a.raw, words, to); }
inline Lanes gather(const float* base, WordLanes index) {
  return Lanes(hn::GatherIndex(floats, base, hn::BitCast(integers, index.raw)));
}
inline WordLanes gather(const std::uint32_t* base, WordLanes index) {
  return WordLanes(hn::GatherIndex(words, base, hn::BitCast(integers, index.raw)));
}

/// The lanes one by one, for what has to be done an agent at a time.
inline std::array<float, lane_count> each_of(Lanes a) {
  std::array<float, lane_count> each{};
  store(a, each.data());
  return each;
}

/// Calls `visit(lane)` where the mask holds.
template <class Visit>
VELD_INLINE void for_each_lane(Mask mask, const Visit& visit) {
  if (!any(mask)) return;
  const std::array<float, lane_count> holds = each_of(select_or_zero(mask, 1.0F));
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    if (holds[lane] != 0) visit(lane);
  }
}

inline void store_where(Mask mask, Lanes a, float* to) { store(select(mask, a, load(to)), to); }

/// From one array for each axis.
template <int N, class Axes>
VELD_INLINE Vecs<N> load(const Axes& axes, std::size_t at) {
  Vecs<N> v{};
  for (int axis = 0; axis < N; ++axis) v[axis] = load(&axes[axis][at]);
  return v;
}

template <int N, class Axes>
VELD_INLINE void store(Vecs<N> v, Axes& axes, std::size_t at) {
  for (int axis = 0; axis < N; ++axis) store(v[axis], &axes[axis][at]);
}

template <int N, class Axes>
VELD_INLINE void store_where(Mask mask, Vecs<N> v, Axes& axes, std::size_t at) {
  store(select(mask, v, load<N>(axes, at)), axes, at);
}

}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
