// Hot reload. A world is made from the changed scene, all that lives is carried into it, and the
// two are swapped.
#pragma once

#include <cstddef>
#include <vector>

#include "sim/world/simulation.hpp"

namespace veld {

/// All of it happens, or none. Returns the scene's warnings.
[[nodiscard]] std::vector<Diagnostic> reload_world(Simulation& simulation, Scene scene);

/// Gives a herd of the fresh world the agents of one of the old, row for row. The fresh world has
/// the old one's ids.
void carry_herd(const CompiledSpecies& was, const Herd& from, Simulation& fresh, std::size_t to);

/// Makes the game's changes again in a level that has no agents yet, where they still have a place.
void carry_level(const Simulation& old, Simulation& fresh);

/// The agents keep their ways if the scene is as it was, and else plan again.
void carry_ways(Simulation& old, Simulation& fresh);

/// For an agent whose species is gone. `address` is in the old world, whose commands the fresh one
/// has.
void end_commands_of_extinct(const Simulation& old, Address address, Simulation& fresh);
/// Orders, tasks and controls go on where they still can, and else end with their events. The
/// agents come first.
void carry_commands(const Simulation& old, Simulation& fresh);

/// These two are that for one agent.
void carry_control(const CompiledSpecies& was, const CompiledSpecies& now, Control& control);
void begin_new_tasks(Simulation& fresh, Address address);

/// Moves those who can no longer stand where they are. Throws `Error` if there is no room.
void resettle(Simulation& fresh);
/// The same for one who has just come, and for whom there is room.
void resettle(Simulation& fresh, Address address);

/// For those already in a state, starts the timers and draws the durations that it has gained.
void start_new_clocks(const CompiledSpecies& was, Simulation& fresh, std::size_t number,
                      std::size_t first_row = 0);

}  // namespace veld
