#pragma once

#include <vector>

#include "scene/values/report.hpp"
#include "veld/scene.hpp"

namespace veld {

/// Each species with all that it inherits written into it. Roles add up. Body attributes, params,
/// vars, look and the attributes of senses override by name, and a state replaces its namesake.
/// One whose `extends` is unknown or circular is reported, and keeps its `extends`.
[[nodiscard]] std::vector<Species> resolve_inheritance(const std::vector<Species>& species,
                                                       Report& report);

}  // namespace veld
