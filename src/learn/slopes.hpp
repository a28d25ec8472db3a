#pragma once

#include <span>

#include "veld/network.hpp"

namespace veld {

/// Whether its slope cannot be told from its outputs alone.
[[nodiscard]] bool slope_needs_sums(Activation activation);

/// Turns the slopes by a layer's outputs into the slopes by its sums. `sums` may be empty unless
/// `slope_needs_sums`.
void undo_activation(const Layer& layer, std::span<const float> sums,
                     std::span<const float> outputs, std::span<float> blame);

}  // namespace veld
