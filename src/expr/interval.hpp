// Interval arithmetic: what a formula may give when its values are known only to lie in ranges.
#pragma once

#include <array>

#include "expr/operators.hpp"

namespace veld {

struct Interval {
  float low;
  float high;

  [[nodiscard]] static constexpr Interval of(float value) { return {value, value}; }
  [[nodiscard]] static constexpr Interval any() { return {-infinity, infinity}; }
  [[nodiscard]] static constexpr Interval true_or_false() { return {0, 1}; }

  [[nodiscard]] bool is_exact() const { return low == high; }
  [[nodiscard]] bool may_be_true() const { return low != 0 || high != 0; }
  [[nodiscard]] bool may_be_false() const { return low <= 0 && high >= 0; }
  [[nodiscard]] Interval truth() const {
    return {may_be_false() ? 0.0F : 1.0F, may_be_true() ? 1.0F : 0.0F};
  }
};

namespace interval_detail {

inline Interval spanning(float a, float b) { return {min(a, b), max(a, b)}; }
inline Interval joined(Interval a, Interval b) { return {min(a.low, b.low), max(a.high, b.high)}; }

/// For an operator that only rises or only falls with each operand. Rounding keeps that so.
inline Interval by_corners(Op op, Interval a, Interval b) {
  const auto with = [&](float second) {
    return spanning(operate(op, a.low, second), operate(op, a.high, second));
  };
  return b.is_exact() ? with(b.low) : joined(with(b.low), with(b.high));
}

inline Interval of_plain(Op op, Interval a, Interval b) {
  switch (op) {
    case Op::negate:
      return {0.0F - a.high, 0.0F - a.low};
    case Op::logical_not:
      return {1 - a.truth().high, 1 - a.truth().low};
    case Op::logical_and:
    case Op::logical_or:
      return by_corners(op, a.truth(), b.truth());
    case Op::abs:
      return {max(max(a.low, -a.high), 0), max(-a.low, a.high)};
    case Op::divide:
      return b.may_be_false() && !b.is_exact() ? Interval::any() : by_corners(op, a, b);
    case Op::equal:
    case Op::not_equal: {
      const bool is_open = a.low <= b.high && b.low <= a.high && !(a.is_exact() && b.is_exact());
      return is_open ? Interval::true_or_false() : Interval::of(operate(op, a.low, b.low));
    }
    default:
      return by_corners(op, a, b);
  }
}

inline Interval of_curve(Op op, Interval a, Interval b, Interval c) {
  const auto at = [&](float first) { return operate_curve(op, first, b.low, c.low); };
  if (a.is_exact() && b.is_exact() && c.is_exact()) return Interval::of(at(a.low));
  if (op == Op::pick) return a.may_be_true() ? (a.may_be_false() ? joined(b, c) : b) : c;
  if (op == Op::between) {
    const Interval span = by_corners(Op::subtract, b, a);
    for (const Interval one : {a, span, c}) {
      if (abs(one.low) + abs(one.high) == infinity) return Interval::any();
    }
    return by_corners(Op::add, a, by_corners(Op::multiply, span, c));
  }
  const Interval whole = op == Op::power ? Interval::any() : Interval::true_or_false();
  if (!b.is_exact() || !c.is_exact() || abs(b.low) + abs(c.low) == infinity ||
      (op == Op::power && a.low < 0))
    return whole;
  Interval ends = spanning(at(a.low), at(a.high));
  if (op == Op::bell && a.low <= b.low && b.low <= a.high) ends.high = 1;
  // A curve's rounding may go against its slope.
  return {ends.low * 0.9999F, ends.high * 1.0001F};
}

}  // namespace interval_detail

/// Holds every value that the program may give. `read` gives the interval that an instruction
/// pushes. If all of those are exact, so is the result, and it is that of `run_alone`.
template <class Read>
Interval run_on_intervals(const Program& program, const Read& read) {
  std::array<Interval, max_stack_depth> stack;
  stack[0] = {};
  std::size_t depth = 0;
  for (const Instruction& instruction : program) {
    const Op op = instruction.op;
    const int operands = operand_count(op);
    depth -= operands;
    Interval* const first = &stack[depth++];
    if (operands == 0) {
      *first = op == Op::constant ? Interval::of(instruction.value) : read(instruction);
    } else if (op < Op::power) {
      *first = interval_detail::of_plain(op, first[0], first[operands - 1]);
    } else {
      *first = interval_detail::of_curve(op, first[0], first[1], first[operands - 1]);
    }
  }
  return stack[0];
}

}  // namespace veld
