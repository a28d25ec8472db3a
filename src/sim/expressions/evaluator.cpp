// Runs an expression over a block: each instruction is one loop over its agents.

#include "sim/expressions/evaluator.hpp"

#include "base/random.hpp"
#include "expr/operators.hpp"
#include "space/tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/expressions/evaluator.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

void fill(Channel& channel, std::size_t count, Lanes value) {
  for (std::size_t at = 0; at < count; at += lane_count) store(value, &channel[at]);
}

void copy(Channel& channel, std::size_t count, const float* from) {
  for (std::size_t at = 0; at < count; at += lane_count) store(load(from + at), &channel[at]);
}

/// The seconds from each of some steps, less `early`, to this one.
Lanes seconds_since(WordLanes steps, std::uint32_t early, const Block& block) {
  return to_real((static_cast<std::uint32_t>(block.step + early) - steps) & 0x7FFFFFFFU) /
         block.settings.rate;
}

/// A vector's part ahead of the agents, to their left, or above them.
template <int N>
Lanes local_part(const VecChannel& vector, std::uint32_t part, const Block& block, std::size_t at) {
  const Vecs<N> unit = broadcast<Lanes, N>(unit_along(static_cast<int>(part)));
  return dot(load<N>(vector, at),
             from_local(unit, load<N>(block.herd.heading, block.first + at), block.up()));
}

template <int N>
Lanes of_target(Instruction instruction, const Evaluator& in, std::size_t at) {
  const Block& block = in.block;
  const CompiledSense& sense = block.species.senses[instruction.index];
  const Reading& reading = in.percepts.readings[instruction.index];
  const Lanes distance = load(&reading.distance[at]);
  const Mask known = distance < infinity;
  const auto axis = static_cast<int>(instruction.part);
  switch (instruction.op) {
    case Op::sense_known:
      return select_or_zero(known, 1.0F);
    case Op::sense_near:
      return max(1.0F - distance / max(sense.range, tiny), 0.0F);
    case Op::sense_age: {
      const Lanes steps =
          sense.memory_key ? load(block.blackboard(*sense.memory_key + age_key) + at) : 0.0F;
      return select(known, max(steps - 1.0F, 0.0F) / block.settings.rate, infinity);
    }
    case Op::sense_speed:
      return select_or_zero(known, length(load<N>(reading.nearest_velocity, at)));
    case Op::sense_place: {
      const Vecs<N> offset = select(known, load<N>(reading.to_nearest, at), zero<Lanes, N>());
      const Vecs<N> place = keep_inside(load<N>(block.herd.position, block.first + at) + offset,
                                        block.settings.space);
      return axis < N ? place[axis] : 0.0F;
    }
    default:
      return select_or_zero(
          known, local_part<N>(instruction.op == Op::sense_offset ? reading.to_nearest
                                                                  : reading.nearest_velocity,
                               instruction.part, block, at));
  }
}

/// A draw for a candidate goes by who that is, so it is the same in whatever order they are tried.
Lanes draw(WordLanes key, const Evaluator& in, std::size_t at) {
  const WordLanes word = random_word(key, load(&in.block.herd.index[in.block.first + at]));
  const float* const candidates = in.candidates;
  return random_share(candidates != nullptr ? random_word(word, bits_of(load(candidates + at)))
                                            : word);
}

/// The values that are worked out, and not only copied.
template <int N>
void work_out(Instruction instruction, const Evaluator& in, Channel& top) {
  const Block& block = in.block;
  const Herd& herd = block.herd;
  const auto [op, index, part, value] = instruction;
  const WordLanes key = random_key(block.settings.seed, Stream::chance, index,
                                   block.step + (std::uint64_t{in.round} << 40U));
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const std::size_t row = block.first + at;
    Lanes result = 0.0F;
    if (op == Op::timer) {
      result = seconds_since(load(&herd.entered[row]), 0, block);
    } else if (op == Op::chance || op == Op::share) {
      result = draw(key, in, at) * (op == Op::chance ? block.settings.rate : 1);
      if (op == Op::chance && block.species.detail)
        result =
            result / (load(block.blackboard(block.species.detail->key + skipped_key) + at) + 1.0F);
    } else if (op == Op::speed) {
      result = length(load<N>(herd.velocity, row));
    } else if (op == Op::since) {
      const WordLanes since = load(&herd.timestamps[index][row]);
      result = select(since == 0U, infinity, seconds_since(since, 1, block));
    } else if (op == Op::in_state) {
      const auto& states = value > 0 ? herd.timestamps[to_word(value) - 1] : herd.state;
      const Lanes state = to_real(load(&states[row])) - static_cast<float>(index);
      result = select_or_zero(both(state >= 0.0F, state < static_cast<float>(part)), 1.0F);
    } else if (op == Op::signal_distance) {
      result = length(offset_between(load<N>(herd.position, row), load<N>(in.signal->origin, at),
                                     block.settings.space));
    } else {
      result = of_target<N>(instruction, in, at);
    }
    store(result, &top[at]);
  }
}

void read_grid(Instruction instruction, const ValueGrid& grid, const Block& block,
               Channel& values) {
  const Point axis = unit_along(static_cast<int>(instruction.part));
  for (std::size_t at = 0; at < block.count; ++at) {
    const Point position = block.position(at);
    if (instruction.op == Op::grid_value) {
      values[at] = grid.value_at(position);
    } else if (instruction.op == Op::grid_way) {
      values[at] = dot(grid.way_up(position, instruction.value), axis);
    } else {
      const Point heading = block.herd.get(block.herd.heading, block.first + at);
      values[at] = dot(grid.slope_at(position), from_local(axis, heading, block.up()));
    }
  }
}

/// 1 for each agent that has a target in its line of sight.
void find_visible(const Reading& reading, bool is_stored, const Block& block,
                  const Surroundings& around, Channel& visible) {
  for (std::size_t at = 0; at < block.count; ++at) {
    const bool is_an_agent = reading.finds(at);
    bool sees = is_an_agent || (is_stored && reading.distance[at] < infinity);
    if (sees && around.can_hide()) {
      const Point position = block.position(at);
      const float eye = around.eyes.of(block.herd.index[block.first + at]);
      sees =
          around.sees(position, eye, position + get(reading.to_nearest, at, block.herd.dimensions),
                      is_an_agent ? around.eyes.of(to_word(reading.nearest_index[at])) : eye);
    }
    visible[at] = sees ? 1 : 0;
  }
}

void read_grid_at(Instruction instruction, const Evaluator& in, Channel& values) {
  for (std::size_t at = 0; at < in.block.count; ++at) {
    const std::optional<EyePoint> target = in.eye_point(instruction.index, at);
    values[at] = target ? in.grids[instruction.part].value_at(
                              keep_wrapped(target->position, in.block.settings.space))
                        : 0;
  }
}

void relate_targets(Instruction instruction, const Evaluator& in, Channel& values) {
  const bool is_sight = instruction.op == Op::pair_sight;
  for (std::size_t at = 0; at < in.block.count; ++at) {
    const std::optional<EyePoint> from = in.eye_point(instruction.index, at);
    const std::optional<EyePoint> to = in.eye_point(instruction.part, at);
    values[at] = is_sight ? 0 : infinity;
    if (!from || !to) continue;
    const Point end = nearest_image(to->position, from->position, in.block.settings.space);
    if (!is_sight) {
      values[at] = length(end - from->position);
    } else if (in.around.sees(from->position, from->eye, end, to->eye)) {
      values[at] = 1;
    }
  }
}

void push(Instruction instruction, const Evaluator& in, Channel& top) {
  const Block& block = in.block;
  const Herd& herd = block.herd;
  const Array<Reading>& readings = in.percepts.readings;
  const std::size_t count = block.count;
  const std::uint32_t index = instruction.index;
  switch (instruction.op) {
    case Op::constant:
      return fill(top, count, instruction.value);
    case Op::var:
      return copy(top, count, &herd.vars[index][block.first]);
    case Op::blackboard:
      return copy(top, count, block.blackboard(index));
    case Op::position:
      if (herd.position[index].empty()) return fill(top, count, 0.0F);
      return copy(top, count, &herd.position[index][block.first]);
    case Op::time:
      return fill(top, count, block.settings.time_at(block.step));
    case Op::population:
      return fill(top, count, static_cast<float>(herd.alive));
    case Op::sense_count:
      return copy(top, count, readings[index].count.data());
    case Op::sense_distance:
      return copy(top, count, readings[index].distance.data());
    case Op::sense_index:
      return copy(top, count, readings[index].nearest_index.data());
    case Op::sense_fact:
      return copy(top, count, readings[index].facts[instruction.part].data());
    case Op::sense_visible:
      return find_visible(readings[index], block.species.senses[index].is_stored(), block,
                          in.around, top);
    case Op::signal_value:
      return copy(top, count, in.signal->value.data());
    case Op::signal_place:
      return copy(top, count, in.signal->origin[instruction.part].data());
    case Op::grid_value:
    case Op::grid_way:
    case Op::grid_slope:
      return read_grid(instruction, in.grids[index], block, top);
    case Op::grid_at:
      return read_grid_at(instruction, in, top);
    case Op::pair_distance:
    case Op::pair_sight:
      return relate_targets(instruction, in, top);
    default:
      return (herd.dimensions == 2 ? work_out<2> : work_out<3>)(instruction, in, top);
  }
}

void run(const Program& program, const Evaluator& in) {
  Channel* top = in.stack.data();  // the first free one
  const std::size_t count = in.block.count;
  for (const Instruction instruction : program) {
    const Op op = instruction.op;
    const int operands = operand_count(op);
    if (operands == 0) {
      push(instruction, in, *top++);
      continue;
    }
    const Channel& last = top[-1];
    top -= operands - 1;
    Channel& first = top[-1];
    for (std::size_t at = 0; at < count && op < Op::power; at += lane_count) {
      store(operate(op, load(&first[at]), load(&last[at])), &first[at]);
    }
    for (std::size_t at = 0; at < count && op >= Op::power; at += lane_count) {
      store(operate_curve(op, load(&first[at]), load(&top[0][at]), load(&last[at])), &first[at]);
    }
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace veld {

const Channel& Evaluator::operator()(const Program& program) const {
  VELD_DISPATCH(block.simd, run)(program, *this);
  return stack[0];
}

void Evaluator::operator()(std::span<const Program> parts, VecChannel& points) const {
  for (std::size_t axis = 0; axis < parts.size(); ++axis) {
    const Channel& part = (*this)(parts[axis]);
    for (std::size_t at = 0; at < padded(block.count); ++at) {
      points[axis][at] = at < block.count ? clamp(part[at], -farthest, farthest) : 0;
    }
  }
}

std::optional<EyePoint> Evaluator::eye_point(std::uint32_t target, std::size_t at) const {
  const EyePoint self{block.position(at), around.eyes.of(block.herd.index[block.first + at])};
  if (target == self_target) return self;
  const Reading& reading = percepts.readings[target];
  if (reading.distance[at] == infinity) return std::nullopt;
  return EyePoint{
      self.position + get(reading.to_nearest, at, block.herd.dimensions),
      reading.finds(at) ? around.eyes.of(to_word(reading.nearest_index[at])) : self.eye};
}

}  // namespace veld
#endif
