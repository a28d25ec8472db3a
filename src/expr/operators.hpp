// What each operator gives. Infinity is a value like any other, and what has no value, such as
// 0 / 0, is 0.
#pragma once

#include <array>

#include "base/exponential.hpp"
#include "base/logarithm.hpp"
#include "base/real.hpp"
#include "expr/program.hpp"

namespace veld {

namespace operator_detail {

template <class Real>
VELD_INLINE Real truth(Condition<Real> condition) {
  return select(condition, Real(1.0F), Real(0.0F));
}

template <class Real>
VELD_INLINE Real or_zero(Real value) {
  return select(value == value, value, Real(0.0F));  // NOLINT(misc-redundant-expression)
}

template <class Real>
VELD_INLINE Real quotient(Real a, Real b) {
  return or_zero(a / (b + 0.0F));  // adding 0 makes -0 into 0, so 1 / -0 is 1 / 0
}

/// How true a number is.
template <class Real>
VELD_INLINE Real degree(Real value) {
  return clamp<Real>(value, 0.0F, 1.0F);
}

template <class Real>
VELD_INLINE Real power(Real base, Real exponent) {
  const Real raised = exponential(or_zero(logarithm(abs(base)) * exponent));
  const Real half = exponent * 0.5F;
  const Real sign =
      select(floor(half) == half, Real(1.0F), 0.0F - truth<Real>(floor(exponent) == exponent));
  const Real of_zero = select(exponent < 0.0F, Real(infinity), truth<Real>(exponent == 0.0F));
  return select(base == 0.0F, of_zero, select(base < 0.0F, raised * sign, raised));
}

}  // namespace operator_detail

/// For an operator that comes before `Op::power`. One with a single operand takes `a`.
template <class Real>
VELD_INLINE Real operate(Op op, Real a, Real b) {
  using namespace operator_detail;
  switch (op) {
    case Op::negate:
      return 0.0F - a;
    case Op::logical_not:
      return truth<Real>(a == 0.0F);
    case Op::abs:
      return abs(a);
    case Op::sqrt:
      return sqrt(max(a, Real(0.0F)));
    case Op::fuzzy_not:
      return 1.0F - degree(a);
    case Op::add:
      return or_zero(a + b);
    case Op::subtract:
      return or_zero(a - b);
    case Op::multiply:
      return or_zero(a * b);
    case Op::divide:
      return quotient(a, b);
    case Op::min:
      return min(a, b);
    case Op::max:
      return max(a, b);
    case Op::less:
      return truth<Real>(a < b);
    case Op::less_equal:
      return truth<Real>(a <= b);
    case Op::greater:
      return truth<Real>(a > b);
    case Op::greater_equal:
      return truth<Real>(a >= b);
    case Op::equal:
      return truth<Real>(a == b);
    case Op::not_equal:
      return truth<Real>(!(a == b));
    case Op::logical_and:
      return truth<Real>(!either(a == 0.0F, b == 0.0F));
    case Op::logical_or:
      return truth<Real>(!both(a == 0.0F, b == 0.0F));
    case Op::fuzzy_and:
      return degree(min(a, b));
    case Op::fuzzy_or:
      return degree(max(a, b));
    default:
      return a;
  }
}

/// For `Op::power` and those after it.
template <class Real>
VELD_INLINE Real operate_curve(Op op, Real a, Real b, Real c) {
  using namespace operator_detail;
  switch (op) {
    case Op::power:
      return power(a, b);
    case Op::pick:
      return select(a == 0.0F, c, b);
    case Op::between:
      return or_zero(a + (b - a) * c);
    case Op::logistic:
      return 1.0F / (1.0F + exponential(or_zero((b - a) * c)));
    case Op::bell: {
      const Real off = quotient(or_zero(a - b), c);
      return exponential(off * off * -0.693147181F);
    }
    default: {
      const Real share = degree(quotient(or_zero(a - b), or_zero(c - b)));
      return op == Op::ramp ? share : share * share * (3.0F - 2.0F * share);
    }
  }
}

/// Any operator, on the `operand_count(op)` numbers from `first` on.
inline float operate_on(Op op, const float* first) {
  const float last = first[operand_count(op) - 1];
  return op < Op::power ? operate(op, first[0], last) : operate_curve(op, first[0], first[1], last);
}

/// Runs a program for one agent. `read` gives the value that an instruction pushes.
template <class Read>
float run_alone(Term program, const Read& read) {
  std::array<float, max_stack_depth> stack{};
  std::size_t depth = 0;
  for (const Instruction instruction : program) {
    const int operands = operand_count(instruction.op);
    depth -= operands;
    stack[depth] = operands > 0                     ? operate_on(instruction.op, &stack[depth])
                   : instruction.op == Op::constant ? instruction.value
                                                    : read(instruction);
    ++depth;
  }
  return stack[0];
}

}  // namespace veld
