#pragma once

#include <vector>

#include "io/maps/request.hpp"
#include "veld/scene.hpp"

namespace veld::maps {

/// The points that a scene may not have in a wall. Mistakes are left for its check to tell.
[[nodiscard]] std::vector<StartOrGoal> starts_and_goals_of(const Scene& scene);

}  // namespace veld::maps
