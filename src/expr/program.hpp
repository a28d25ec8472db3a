#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace veld {

/// The instructions of a stack machine. Truth is 1 or 0, and any other number counts as true.
enum class Op : std::uint8_t {
  // These push a value. `index` tells which var, blackboard key, timestamp, sense, grid or random
  // stream.
  constant,
  var,
  blackboard,
  since,     // seconds from a timestamp; infinite if it was never set
  in_state,  // among the `part` states from `index` on; `value` is 1 more than the timestamp
             // that holds a parallel state
  position,  // `index` is the axis
  speed,
  time,
  timer,
  population,
  chance,  // even over [0, rate), so that it is below p with a chance of p a second
  share,   // even over [0, 1)
  sense_count,
  sense_distance,
  sense_visible,
  sense_known,
  sense_near,
  sense_age,
  sense_speed,
  sense_index,   // of its target's id; below 0 for a place
  sense_place,   // `part` is the axis
  sense_offset,  // for this and the next, `part` is ahead, left or up
  sense_motion,
  sense_fact,  // `part` is which
  signal_value,
  signal_distance,
  signal_place,  // `part` is the axis
  grid_value,
  grid_way,    // `part` is the axis, and `value` is 1 for up or -1 for down
  grid_slope,  // `part` is ahead or left
  grid_at,     // at the target `index`; `part` is the grid
  // These two are between the targets `index` and `part`, either of which may be `self_target`.
  pair_distance,
  pair_sight,
  // These replace the top value.
  negate,
  logical_not,
  abs,
  sqrt,
  fuzzy_not,
  // These replace the top two.
  add,
  subtract,
  multiply,
  divide,
  min,
  max,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  logical_and,
  logical_or,
  fuzzy_and,
  fuzzy_or,
  power,
  // These replace the top three.
  pick,
  between,
  ramp,
  smooth,
  logistic,
  bell,
};

inline constexpr std::uint32_t self_target = 0xFFFFFFFF;

constexpr int operand_count(Op op) {
  if (op < Op::negate) return 0;
  if (op < Op::add) return 1;
  return op < Op::pick ? 2 : 3;
}

struct Instruction {
  Op op = Op::constant;
  std::uint32_t index = 0;
  std::uint32_t part = 0;
  float value = 0;  // of a constant

  friend bool operator==(Instruction, Instruction) = default;
};

/// Whether it pushes something of that sense or target.
constexpr bool reads_target(Instruction instruction, std::uint32_t target) {
  const auto [op, index, part, value] = instruction;
  if (op == Op::pair_distance || op == Op::pair_sight) return index == target || part == target;
  return ((op >= Op::sense_count && op <= Op::sense_fact) || op == Op::grid_at) && index == target;
}

/// In postfix order. Empty for an attribute that is absent.
using Program = std::vector<Instruction>;

/// No program needs a deeper stack.
inline constexpr std::size_t max_stack_depth = 32;

inline Program constant_program(float value) { return {{.value = value}}; }
inline bool is_constant(const Program& program) {
  return program.size() == 1 && program[0].op == Op::constant;
}

/// Makes `program` the first operand of `op`.
inline void append(Program& program, const Program& operand, Op op) {
  program.insert(program.end(), operand.begin(), operand.end());
  program.push_back({.op = op});
}

/// A part of a program that leaves one value.
using Term = std::span<const Instruction>;

/// Of a term whose last operator takes two.
inline std::pair<Term, Term> operands_of(Term term) {
  const std::size_t end = term.size() - 1;
  std::size_t second = end;
  for (int lacking = 1; lacking > 0;) lacking += operand_count(term[--second].op) - 1;
  return {term.first(second), term.subspan(second, end - second)};
}

/// Calls `visit` with each term of `a and b and c`, the last first.
template <class Visit>
void for_each_term(Term test, const Visit& visit) {
  while (!test.empty() && test.back().op == Op::logical_and) {
    const auto [first, second] = operands_of(test);
    for_each_term(second, visit);
    test = first;
  }
  if (!test.empty()) visit(test);
}

}  // namespace veld
