// The operators whose results are weighted sums of their inputs, and sums on constants.
#include <fmt/format.h>

#include <cmath>

#include "io/networks/import/operators.hpp"
#include "io/networks/import/shapes.hpp"

namespace veld::onnx {
namespace {

/// `combine(a, b)` for each pair of elements.
template <class Combine>
Traced paired(Units& units, const Traced& a, const Traced& b, const Combine& combine) {
  Traced result = broadcast(units, a, b.shape);
  const Elements others = broadcast(units, b, a.shape).elements;
  for (std::size_t at = 0; at < others.size(); ++at) {
    result.elements[at] = combine(result.elements[at], others[at]);
  }
  return result;
}

Traced plus_multiple(Units& units, const Traced& first, const Traced& second, double factor) {
  return paired(units, first, second, [&](Element a, Element b) {
    if (b.is_constant()) return units.scaled(a, 1, b.bias * factor);
    if (a.is_constant()) return units.scaled(b, factor, a.bias);
    return units.sum(std::array{a, b}, std::array{1.0, factor});
  });
}

void add(Call& call) { call.give(plus_multiple(call.units(), call.input(0), call.input(1), 1)); }

void subtract(Call& call) {
  if (!give_log_softmax(call))
    call.give(plus_multiple(call.units(), call.input(0), call.input(1), -1));
}

void multiply(Call& call) {
  if (give_gated(call)) return;
  call.give(paired(call.units(), call.input(0), call.input(1), [&](Element a, Element b) {
    if (!b.is_constant()) std::swap(a, b);
    if (!b.is_constant()) throw Error("multiplies two numbers of which neither is a constant");
    return call.units().scaled(a, b.bias);
  }));
}

void divide(Call& call) {
  const bool whole = call.input(0).whole;
  call.give(paired(call.units(), call.input(0), call.input(1), [&](Element a, Element b) {
    if (!b.is_constant()) throw Error("divides by a number that is not a constant");
    if (a.is_constant()) return Element{whole ? std::trunc(a.bias / b.bias) : a.bias / b.bias};
    if (whole) throw Error("rounds to whole numbers, which no layer can");
    return call.units().scaled(a, 1 / b.bias);
  }));
}

void negate(Call& call) {
  call.give(rescaled(call.units(), call.input(0), std::array{-1.0}, std::array{no_shift}));
}

template <class Function>
void give_of_constant(Call& call, const Function& function) {
  Traced result{.shape = call.shape(0)};
  for (const double number : call.numbers(0)) result.elements.push_back({function(number)});
  call.give(std::move(result));
}

void square_root(Call& call) {
  give_of_constant(call, [](double x) { return std::sqrt(x); });
}
void reciprocal(Call& call) {
  give_of_constant(call, [](double x) { return 1 / x; });
}

Traced matrix_product(Units& units, const Traced& a, const Traced& b) {
  if (a.shape.empty() || b.shape.empty() || b.shape.size() > 2)
    throw Error("needs a matrix with two axes");
  if (!b.is_constant()) {
    if (!a.is_constant()) throw Error("needs one of its matrices to be a constant");
    return transposed(matrix_product(units, transposed(b), transposed(a)));
  }
  if (a.shape.back() != b.shape[0]) {
    throw Error(fmt::format("takes {} numbers, but is given {}", b.shape[0], a.shape.back()));
  }
  Traced result = weighed(units, a, numbers_of(transposed(b)));
  if (b.shape.size() == 1) result.shape.pop_back();
  return result;
}

void mat_mul(Call& call) { call.give(matrix_product(call.units(), call.input(0), call.input(1))); }

void gemm(Call& call) {
  const auto operand = [&](std::size_t index, const char* flag) {
    return call.whole(flag, 0) != 0 ? transposed(call.input(index)) : call.input(index);
  };
  Units& units = call.units();
  const Traced first = operand(0, "transA");
  const Traced result = rescaled(units, matrix_product(units, first, operand(1, "transB")),
                                 std::array{double{call.real("alpha", 1)}}, std::array{no_shift});
  call.give(call.has(2) ? plus_multiple(units, result, call.input(2), call.real("beta", 1))
                        : result);
}

void batch_normalization(Call& call) {
  if (call.whole("training_mode", 0) != 0 || call.node().outputs.size() > 1) {
    throw Error("is in training mode; call eval() on the model before exporting it");
  }
  const Traced& input = call.input(0);
  if (input.shape.size() < 2 || input.shape[1] != std::ssize(input.elements)) {
    throw Error("needs numbers of the shape [agents, width]");
  }
  std::vector<double> means = call.numbers(3);
  std::vector<double> factors = call.numbers(4);
  for (double& mean : means) mean = -mean;
  for (double& factor : factors) factor = 1 / std::sqrt(factor + call.real("epsilon", 1e-5F));
  Units& units = call.units();
  const Traced centred = rescaled(units, input, std::array{1.0}, means);
  call.give(rescaled(units, rescaled(units, centred, factors, std::array{no_shift}),
                     call.numbers(1), call.numbers(2)));
}

Traced summed_along(Units& units, const Traced& tensor, std::size_t axis, bool mean) {
  const auto length = static_cast<std::size_t>(tensor.shape[axis]);
  std::vector<std::int64_t> order;
  for (std::size_t other = 0; other < tensor.shape.size(); ++other) {
    if (other != axis) order.push_back(static_cast<std::int64_t>(other));
  }
  order.push_back(static_cast<std::int64_t>(axis));
  const Elements rows = transposed(tensor, order).elements;
  const std::vector<double> weights(length, mean ? 1 / static_cast<double>(length) : 1);
  Traced result{.shape = tensor.shape, .whole = tensor.whole};
  result.shape[axis] = 1;
  for (std::size_t first = 0; first < rows.size(); first += length) {
    result.elements.push_back(units.sum({&rows[first], length}, weights));
  }
  return result;
}

template <bool Mean>
void reduce(Call& call) {
  Traced result = call.input(0);
  if (Mean && result.whole) throw Error("rounds to whole numbers, which no layer can");
  std::set<std::size_t> axes;
  for (const std::int64_t axis : call.wholes("axes", 1))
    axes.insert(index_in(result.shape.size(), axis));
  if (axes.empty() && call.whole("noop_with_empty_axes", 0) == 0) {
    for (std::size_t axis = 0; axis < result.shape.size(); ++axis) axes.insert(axis);
  }
  for (const std::size_t axis : axes) result = summed_along(call.units(), result, axis, Mean);
  if (call.whole("keepdims", 1) == 0) {
    for (const std::size_t axis : axes) result.shape[axis] = 0;
    std::erase(result.shape, 0);
  }
  call.give(std::move(result));
}

}  // namespace

Traced rescaled(Units& units, Traced tensor, std::span<const double> factors,
                std::span<const double> shifts) {
  const std::size_t count = tensor.elements.size();
  for (const std::size_t given : {factors.size(), shifts.size()}) {
    if (given != 1 && given != count)
      throw Error(fmt::format("has {} constants for {} numbers", given, count));
  }
  for (std::size_t at = 0; at < count; ++at) {
    tensor.elements[at] =
        units.scaled(tensor.elements[at], factors[at % factors.size()], shifts[at % shifts.size()]);
  }
  return tensor;
}

Traced weighed(Units& units, const Traced& tensor, std::span<const double> weights) {
  const auto width = static_cast<std::size_t>(tensor.shape.empty() ? 0 : tensor.shape.back());
  if (width == 0 || weights.empty() || weights.size() % width != 0) {
    throw Error(fmt::format("has {} weights for {} numbers", weights.size(), width));
  }
  Traced result{.shape = tensor.shape, .whole = tensor.whole};
  result.shape.back() = static_cast<std::int64_t>(weights.size() / width);
  result.elements.reserve(count_of(result.shape));
  for (std::size_t first = 0; first < tensor.elements.size(); first += width) {
    const Element* const row = &tensor.elements[first];
    const Elements sums = units.weigh({row, row + width}, weights);
    result.elements.insert(result.elements.end(), sums.begin(), sums.end());
  }
  return result;
}

std::span<const NamedOperator> arithmetic_operators() {
  static constexpr auto table = std::to_array<NamedOperator>({
      {"Add", add},
      {"BatchNormalization", batch_normalization},
      {"Div", divide},
      {"Gemm", gemm},
      {"MatMul", mat_mul},
      {"Mul", multiply},
      {"Neg", negate},
      {"Reciprocal", reciprocal},
      {"ReduceMean", reduce<true>},
      {"ReduceSum", reduce<false>},
      {"Sqrt", square_root},
      {"Sub", subtract},
  });
  return table;
}

}  // namespace veld::onnx
