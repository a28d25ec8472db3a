#pragma once

#include <string>

#include "veld/world.hpp"

namespace veld::cli {

/// `world` has just taken the step.
std::string explanation_as_text(const Explanation& told, const World& world);

[[nodiscard]] std::string vector_as_text(Vec3 v, const Space& space);
/// The lines that tell how a spot's places scored for the agent at `agent`.
[[nodiscard]] std::string candidates_as_text(const Explanation::Spot& spot, Vec3 agent,
                                             const Space& space);

}  // namespace veld::cli
