// The phases in which agents work as a group.
#pragma once

#include "sim/world/simulation.hpp"

namespace veld::phase {

/// Puts the targets that were found in the last step in the memories of teammates.
void share_sightings(Simulation& world);
/// Serves the step's requests for spots, one after another, so that each heeds those before it.
/// If it `is_explaining`, it adds the spots to the explanation of this step.
void choose_spots(Simulation& world, bool is_explaining);

}  // namespace veld::phase
