// Small ONNX models, written in a line or two.
#pragma once

#include <string>
#include <vector>

#include "io/networks/onnx.hpp"

namespace veld::test {

inline onnx::Node op(std::string operation, std::vector<std::string> inputs, std::string output,
                     onnx::ByName<std::int64_t> wholes = {}, onnx::ByName<float> reals = {}) {
  return {std::move(operation), "", std::move(inputs), {std::move(output)}, std::move(reals),
          std::move(wholes)};
}

inline onnx::Tensor integers(const std::vector<float>& numbers) {
  return {.shape = {std::ssize(numbers)}, .numbers = numbers, .whole = true};
}

inline onnx::Tensor scalar(float number) { return {{}, {number}}; }

/// From "x", which is three numbers, to "y".
inline onnx::Model model_of(std::vector<onnx::Node> nodes,
                            onnx::ByName<onnx::Tensor> constants = {}) {
  return {.nodes = std::move(nodes),
          .constants = std::move(constants),
          .inputs = {{"x", {onnx::any_length, 3}}},
          .outputs = {{"y"}}};
}

}  // namespace veld::test
