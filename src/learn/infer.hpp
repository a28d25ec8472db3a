#pragma once

#include <cstddef>
#include <span>

#include "base/dispatch.hpp"
#include "veld/network.hpp"

namespace veld {

/// What `infer` reads and writes for `count` agents. Each pointer is a column of `padded(count)`
/// floats, and an output may share its column with an input.
struct Inference {
  std::span<const Layer> layers;         ///< Without a fault.
  std::span<const float* const> inputs;  ///< One for each input of the first layer.
  std::span<float* const> outputs;       ///< One for each output of the last.
  std::size_t count;
  std::span<float> workspace{};  ///< At least `workspace_size(layers)`.
  bool activates = true;         ///< If not, a layer gives its bare sums.
};

inline constexpr std::size_t widest_on_stack = 256;

/// In floats. It is 0 for layers that fit on the stack.
[[nodiscard]] std::size_t workspace_size(std::span<const Layer> layers);

/// It allocates nothing, and takes 32 KB of stack.
void infer(Simd simd, const Inference& inference);

}  // namespace veld
