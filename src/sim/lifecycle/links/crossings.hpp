// The start and the end of an agent's way across a link. Nobody lands in another.
#pragma once

#include "sim/world/simulation.hpp"

namespace veld {

/// For a `crossing` or a `crossed` of this step.
void commit_crossing(Simulation& simulation, ActionRecord record);
/// Puts an agent at the end of the link that it is crossing. Returns false if it is on none.
bool land_at_once(Simulation& simulation, Address address);
/// Tells of the end of a crossing, if it is on one, since a brain or an animation may be waiting.
void end_crossing(Simulation& simulation, Address address);

}  // namespace veld
