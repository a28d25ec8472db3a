// Moving a tensor's elements about. These throw `Error` as a `Call` does.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/networks/import/graph.hpp"

namespace veld::onnx {

inline constexpr std::size_t most_axes = 8;
inline constexpr std::size_t most_elements = 2 * max_layer_width * max_layer_width;

/// The product of the lengths. It refuses a shape that is empty along an axis, or past the limits.
[[nodiscard]] std::size_t count_of(std::span<const std::int64_t> shape);
[[nodiscard]] std::string text_of(const Shape& shape);
/// From 0 and below `length`. A negative one counts from the end.
[[nodiscard]] std::size_t index_in(std::size_t length, std::int64_t index,
                                   const char* what = "axis");
[[nodiscard]] std::vector<double> numbers_of(const Traced& constant);

/// Both stretch to it by NumPy's rule, if there is one.
[[nodiscard]] std::optional<Shape> broadcast_shape(Shape a, Shape b);
[[nodiscard]] Traced broadcast(Units& units, const Traced& tensor, const Shape& other);
/// `order` has each axis once. If it is empty, they are reversed.
[[nodiscard]] Traced transposed(const Traced& tensor, std::vector<std::int64_t> order = {});
/// Those places along one axis.
[[nodiscard]] Traced taken(Units& units, const Traced& tensor, std::size_t axis,
                           std::span<const std::int64_t> places);

}  // namespace veld::onnx
