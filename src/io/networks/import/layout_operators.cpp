// The operators that make constants, or move numbers without changing them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/networks/fields.hpp"
#include "io/networks/import/operators.hpp"
#include "io/networks/import/shapes.hpp"

namespace veld::onnx {
namespace {

void give_with_shape(Call& call, Shape shape) {
  const Traced& input = call.input(0);
  call.give({std::move(shape), input.elements, input.whole});
}

/// A model that was exported for a batch of a fixed size has that size in its constants.
Shape for_one_agent(Call& call, Shape shape) {
  if (shape.size() > 1 && shape[0] == call.graph().batch() && !call.input(0).is_constant())
    shape[0] = 1;
  return shape;
}

void identity(Call& call) { call.pass_on(0); }

void dropout(Call& call) {
  if (call.has(2) && call.numbers(2)[0] != 0) {
    throw Error("is in training mode; call eval() on the model before exporting it");
  }
  call.pass_on(0);
}

void cast_to(Call& call, bool whole) {
  const SharedTraced input = call.any_input(0);
  if (!input->flaw.empty() || input->whole == whole) return call.pass_on(0);
  Traced result = call.input(0);
  result.whole = whole;
  if (whole && !result.is_constant()) throw Error("rounds to whole numbers, which no layer can");
  for (Element& element : result.elements) {
    if (whole) element.bias = std::trunc(element.bias);
  }
  call.give(std::move(result));
}

void cast(Call& call) {
  const auto type = static_cast<DataType>(call.whole("to", 0));
  if (!is_float(type) && type != DataType::int32 && type != DataType::int64) {
    throw Error("is to a type other than floats and integers of 32 or 64 bits");
  }
  cast_to(call, !is_float(type));
}

void cast_like(Call& call) { cast_to(call, call.input(1).whole); }

/// Whatever it is called.
Traced only_attribute(const Node& node) {
  if (!node.reals.empty()) return {{}, {{node.reals.begin()->second}}};
  if (!node.wholes.empty()) return {{}, {{static_cast<double>(node.wholes.begin()->second)}}, true};
  if (node.tensors.empty()) throw Error("holds no numbers");
  Traced traced = traced_constant(node.tensors.begin()->second);
  if (!traced.flaw.empty()) throw Error(traced.flaw);
  return traced;
}

void constant(Call& call) { call.give(only_attribute(call.node())); }

void constant_of_shape(Call& call) {
  const Traced filling =
      call.node().tensors.empty() ? Traced{{}, Elements(1)} : only_attribute(call.node());
  call.give(broadcast(call.units(), filling, call.wholes("", 0)));
}

/// Where a range along an axis starts or ends.
std::int64_t bound_in(std::int64_t length, std::int64_t index, std::int64_t lowest,
                      std::int64_t highest) {
  return std::clamp(index < 0 ? index + length : index, lowest, highest);
}

void shape_of_input(Call& call) {
  const Shape& shape = call.shape(0);
  const std::int64_t rank = std::ssize(shape);
  const std::int64_t end = bound_in(rank, call.whole("end", rank), 0, rank);
  Traced result{.whole = true};
  for (std::int64_t axis = bound_in(rank, call.whole("start", 0), 0, rank); axis < end; ++axis) {
    result.elements.push_back({static_cast<double>(shape[static_cast<std::size_t>(axis)])});
  }
  result.shape = {std::ssize(result.elements)};
  call.give(std::move(result));
}

void flatten(Call& call) {
  const std::span shape = call.input(0).shape;
  const std::int64_t given = call.whole("axis", 1);
  const std::size_t axis =
      given == std::ssize(shape) ? shape.size() : index_in(shape.size(), given);
  give_with_shape(call, {static_cast<std::int64_t>(count_of(shape.first(axis))),
                         static_cast<std::int64_t>(count_of(shape.subspan(axis)))});
}

void reshape(Call& call) {
  const Traced& input = call.input(0);
  Shape shape = for_one_agent(call, call.wholes("shape", 1));
  for (std::size_t axis = 0; axis < std::min(shape.size(), input.shape.size()); ++axis) {
    if (shape[axis] == 0 && call.whole("allowzero", 0) == 0) shape[axis] = input.shape[axis];
  }
  if (const auto open = std::ranges::find(shape, -1); open != shape.end()) {
    *open = 1;
    *open = static_cast<std::int64_t>(
        std::max<std::size_t>(input.elements.size() / count_of(shape), 1));
  }
  give_with_shape(call, shape);
}

void squeeze(Call& call) {
  Shape shape = call.input(0).shape;
  const std::vector<std::int64_t> axes = call.wholes("axes", 1);
  for (const std::int64_t axis : axes) shape[index_in(shape.size(), axis)] = 0;
  std::erase(shape, axes.empty() ? 1 : 0);
  give_with_shape(call, shape);
}

void unsqueeze(Call& call) {
  Shape shape = call.input(0).shape;
  const std::vector<std::int64_t> axes = call.wholes("axes", 1);
  if (axes.size() > most_axes) throw Error("adds too many axes");
  std::set<std::size_t> added;
  for (const std::int64_t axis : axes) added.insert(index_in(shape.size() + axes.size(), axis));
  if (added.size() < axes.size()) throw Error("lists an axis twice");
  for (const std::size_t axis : added)
    shape.insert(shape.begin() + static_cast<std::ptrdiff_t>(axis), 1);
  give_with_shape(call, shape);
}

void expand(Call& call) {
  call.give(broadcast(call.units(), call.input(0), for_one_agent(call, call.wholes("", 1))));
}

void transpose(Call& call) { call.give(transposed(call.input(0), call.wholes("perm", 1))); }

void concat(Call& call) {
  Traced result{.shape = call.input(0).shape, .whole = call.input(0).whole};
  const std::size_t axis = index_in(result.shape.size(), call.whole("axis", 1));
  std::vector<std::span<const Element>> parts;
  result.shape[axis] = 0;
  for (std::size_t index = 0; index < call.node().inputs.size(); ++index) {
    const Traced& part = call.input(index);
    Shape expected = result.shape;
    if (part.shape.size() == expected.size()) expected[axis] = part.shape[axis];
    if (part.shape != expected) {
      throw Error(fmt::format("cannot join the shapes {} and {}", text_of(call.shape(0)),
                              text_of(part.shape)));
    }
    result.shape[axis] += part.shape[axis];
    parts.emplace_back(part.elements);
  }
  result.elements.reserve(count_of(result.shape));
  const std::size_t rows = count_of(std::span(result.shape).first(axis));
  for (std::size_t row = 0; row < rows; ++row) {
    for (const std::span<const Element> part : parts) {
      const auto piece = part.subspan(part.size() / rows * row, part.size() / rows);
      result.elements.insert(result.elements.end(), piece.begin(), piece.end());
    }
  }
  call.give(std::move(result));
}

void gather(Call& call) {
  const Traced& input = call.input(0);
  const std::size_t axis = index_in(input.shape.size(), call.whole("axis", 0));
  Traced result = taken(call.units(), input, axis, call.wholes("", 1));
  const auto place = result.shape.erase(result.shape.begin() + static_cast<std::ptrdiff_t>(axis));
  result.shape.insert(place, call.shape(1).begin(), call.shape(1).end());
  call.give(std::move(result));
}

std::vector<std::int64_t> places_in(std::int64_t length, std::int64_t start, std::int64_t end,
                                    std::int64_t step) {
  if (step == 0) throw Error("has a step of 0");
  const std::int64_t back = step < 0 ? 1 : 0;
  end = bound_in(length, end, -back, length - back);
  std::vector<std::int64_t> places;
  for (std::int64_t at = bound_in(length, start, 0, length - back); step < 0 ? at > end : at < end;
       at += step) {
    places.push_back(at);
  }
  return places;
}

void slice(Call& call) {
  Traced result = call.input(0);
  const std::vector<std::int64_t> starts = call.wholes("starts", 1);
  const std::vector<std::int64_t> ends = call.wholes("ends", 2);
  std::vector<std::int64_t> axes = call.wholes("axes", 3);
  std::vector<std::int64_t> steps = call.wholes("steps", 4);
  if (steps.empty()) steps.resize(starts.size(), 1);
  if (axes.empty()) {
    axes.resize(starts.size());
    std::iota(axes.begin(), axes.end(), 0);
  }
  if (starts.size() > most_axes || ends.size() != starts.size() || axes.size() != starts.size() ||
      steps.size() != starts.size()) {
    throw Error("needs one start, end and step for each of its axes");
  }
  for (std::size_t at = 0; at < axes.size(); ++at) {
    const std::size_t axis = index_in(result.shape.size(), axes[at]);
    result = taken(call.units(), result, axis,
                   places_in(result.shape[axis], starts[at], ends[at], steps[at]));
  }
  call.give(std::move(result));
}

void split(Call& call) {
  const Traced& input = call.input(0);
  const std::size_t axis = index_in(input.shape.size(), call.whole("axis", 0));
  const std::int64_t length = input.shape[axis];
  const std::int64_t parts = std::max<std::int64_t>(std::ssize(call.node().outputs), 1);
  std::vector<std::int64_t> lengths = call.wholes("split", 1);
  lengths.resize(static_cast<std::size_t>(parts), (length + parts - 1) / parts);
  std::int64_t start = 0;
  for (const std::int64_t part : lengths) {
    call.give(taken(call.units(), input, axis,
                    places_in(length, start, start + std::max<std::int64_t>(part, 0), 1)));
    start += part;
  }
}

}  // namespace

std::span<const NamedOperator> layout_operators() {
  static constexpr auto table = std::to_array<NamedOperator>({
      {"Cast", cast},
      {"CastLike", cast_like},
      {"Concat", concat},
      {"Constant", constant},
      {"ConstantOfShape", constant_of_shape},
      {"Dropout", dropout},
      {"Expand", expand},
      {"Flatten", flatten},
      {"Gather", gather},
      {"Identity", identity},
      {"Reshape", reshape},
      {"Shape", shape_of_input},
      {"Slice", slice},
      {"Split", split},
      {"Squeeze", squeeze},
      {"Transpose", transpose},
      {"Unsqueeze", unsqueeze},
  });
  return table;
}

}  // namespace veld::onnx
