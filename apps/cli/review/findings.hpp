// What `veld check` and `veld bake` tell of the ground that a navmesh leaves out or cuts off.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "veld/navmesh_review.hpp"

namespace veld::cli {

struct Finding {
  float size = 0;
  Vec3 place{};  // that a picture marks
  std::string text{};
};

/// The few that are worth a line of their own, in the order of their numbers.
std::vector<Finding> main_findings(const MeshReview& review);

/// Those, and one line for all the rest. Empty if next to nothing is lost.
std::string review_as_text(const MeshReview& review, std::string_view scene);

}  // namespace veld::cli
