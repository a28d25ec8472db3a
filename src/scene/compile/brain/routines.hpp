#pragma once

#include <span>
#include <vector>

#include "scene/values/report.hpp"
#include "veld/scene.hpp"

namespace veld {

/// Writes each routine into the states that use it, with its params put in. The states inside it
/// are named "USER.NAME". False if it has reported an error.
[[nodiscard]] bool expand_routines(std::span<const Routine> routines, std::vector<Species>& species,
                                   Report& report);

}  // namespace veld
