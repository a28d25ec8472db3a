#include "io/networks/import/shapes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace veld::onnx {
namespace {

std::size_t stride_of(const Shape& shape, std::size_t axis) {
  return count_of(std::span(shape).subspan(axis + 1));
}

/// A step along each axis of the result is that stride through the tensor's elements.
Traced strided(const Traced& tensor, const Shape& shape, std::span<const std::size_t> strides) {
  Traced result{shape, Elements(count_of(shape)), tensor.whole};
  for (std::size_t at = 0; at < result.elements.size(); ++at) {
    std::size_t from = 0;
    for (std::size_t axis = shape.size(), rest = at; axis-- > 0;) {
      const auto length = static_cast<std::size_t>(shape[axis]);
      from += rest % length * strides[axis];
      rest /= length;
    }
    result.elements[at] = tensor.elements[from];
  }
  return result;
}

}  // namespace

std::size_t count_of(std::span<const std::int64_t> shape) {
  if (shape.size() > most_axes) throw Error(fmt::format("has over {} axes", most_axes));
  double count = 1;
  for (const std::int64_t length : shape) {
    if (length < 1) throw Error("has an axis with nothing along it");
    count *= static_cast<double>(length);
  }
  if (count > most_elements) {
    throw Error(fmt::format("is too large for layers of up to {} units", max_layer_width));
  }
  return static_cast<std::size_t>(count);
}

std::string text_of(const Shape& shape) { return fmt::format("[{}]", fmt::join(shape, ", ")); }

std::size_t index_in(std::size_t length, std::int64_t index, const char* what) {
  const auto end = static_cast<std::int64_t>(length);
  if (index < -end || index >= end) throw Error(fmt::format("has no {} {}", what, index));
  return static_cast<std::size_t>(index < 0 ? index + end : index);
}

std::vector<double> numbers_of(const Traced& constant) {
  std::vector<double> numbers;
  numbers.reserve(constant.elements.size());
  for (const Element element : constant.elements) numbers.push_back(element.bias);
  return numbers;
}

std::optional<Shape> broadcast_shape(Shape a, Shape b) {
  if (a.size() < b.size()) a.swap(b);
  b.insert(b.begin(), a.size() - b.size(), 1);
  for (std::size_t axis = 0; axis < a.size(); ++axis) {
    if (a[axis] == 1) a[axis] = b[axis];
    if (b[axis] != 1 && b[axis] != a[axis]) return std::nullopt;
  }
  return a;
}

Traced broadcast(Units& units, const Traced& tensor, const Shape& other) {
  const std::optional<Shape> shape = broadcast_shape(tensor.shape, other);
  if (!shape) {
    throw Error(fmt::format("has the shapes {} and {}, which do not fit each other",
                            text_of(tensor.shape), text_of(other)));
  }
  units.spend(count_of(*shape));
  std::vector<std::size_t> strides(shape->size() - tensor.shape.size());
  for (std::size_t axis = 0; axis < tensor.shape.size(); ++axis) {
    strides.push_back(tensor.shape[axis] == 1 ? 0 : stride_of(tensor.shape, axis));
  }
  return strided(tensor, *shape, strides);
}

Traced transposed(const Traced& tensor, std::vector<std::int64_t> order) {
  std::vector<std::int64_t> reversed;
  for (std::int64_t axis = std::ssize(tensor.shape); axis-- > 0;) reversed.push_back(axis);
  if (order.empty()) order = reversed;
  if (!std::is_permutation(order.begin(), order.end(), reversed.begin(), reversed.end())) {
    throw Error("does not list each axis once");
  }
  Shape shape;
  std::vector<std::size_t> strides;
  for (const std::int64_t axis : order) {
    shape.push_back(tensor.shape[static_cast<std::size_t>(axis)]);
    strides.push_back(stride_of(tensor.shape, static_cast<std::size_t>(axis)));
  }
  return strided(tensor, shape, strides);
}

Traced taken(Units& units, const Traced& tensor, std::size_t axis,
             std::span<const std::int64_t> places) {
  const auto length = static_cast<std::size_t>(tensor.shape[axis]);
  const std::size_t stride = stride_of(tensor.shape, axis);
  Traced result{.shape = tensor.shape, .whole = tensor.whole};
  result.shape[axis] = std::ssize(places);
  units.spend(count_of(result.shape));
  for (std::size_t first = 0; first < tensor.elements.size(); first += length * stride) {
    for (const std::int64_t place : places) {
      const Element* const from =
          &tensor.elements[first + index_in(length, place, "index") * stride];
      result.elements.insert(result.elements.end(), from, from + stride);
    }
  }
  return result;
}

}  // namespace veld::onnx
