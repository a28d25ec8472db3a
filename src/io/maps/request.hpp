#pragma once

#include <string>
#include <vector>

#include "veld/scene.hpp"

namespace veld::maps {

/// A fixed point that a scene puts agents on, or sends them to.
struct StartOrGoal {
  Vec3 at{};
  Place place{};
};

/// `MapOptions`, with the places where a scene gives them.
struct Request {
  Value blocks{};
  Value costs{};
  /// Null if any name may be a species.
  const std::vector<std::string>* species = nullptr;
  std::vector<StartOrGoal> starts_and_goals{};
};

}  // namespace veld::maps
