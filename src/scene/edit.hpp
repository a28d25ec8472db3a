#pragma once

#include <string_view>

#include "veld/scene.hpp"

namespace veld {

/// Sets the weight of a state's behaviours of one kind. An inherited state is first copied, so
/// that the parent keeps its own.
void set_weight(Scene& scene, std::string_view species, std::string_view state,
                std::string_view behaviour, const Value& weight);

}  // namespace veld
