// How tasks begin and end.
#pragma once

#include "sim/world/simulation.hpp"

namespace veld {

/// Gives the game the task of a branch that an agent is in.
void begin_task(Simulation& simulation, Address address, std::uint32_t branch);
/// Tells the game that the agent no longer waits for it.
void cancel_task(Simulation& simulation, Address address, Task& task);
/// The same for the task of a branch, if it has begun one.
void cancel_task(Simulation& simulation, Address address, const CompiledTask& of_branch);
void finish_task(Simulation& simulation, Ticket ticket, bool success);

/// Ends an agent's orders and tasks, and the game's control of it, as it leaves the world.
void release_commands(Simulation& simulation, Address address);

}  // namespace veld
