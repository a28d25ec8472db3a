// An agent that the game moves for a while, because it asked to or because a link is driven.
#pragma once

#include "sim/world/simulation.hpp"

namespace veld {

void hand_to_game(Simulation& simulation, Address address);
/// It goes on from the nearest place where it can stand.
void take_from_game(Simulation& simulation, Address address);

}  // namespace veld
