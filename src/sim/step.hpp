#pragma once

namespace veld {

struct Simulation;

/// `steps_left` counts this one. Obstacles take them all to get where the game has moved them.
/// If memory runs out the step is cut short, and the world is left fit for the next.
void run_step(Simulation& simulation, int steps_left);

}  // namespace veld
