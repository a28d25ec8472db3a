// Each of these draws one layer.
#pragma once

#include "sim/debug/pen.hpp"
#include "sim/world/simulation.hpp"

namespace veld::draw {

void bodies(const Simulation& simulation, Pen pen);
void velocities(const Simulation& simulation, Pen pen);
void senses(const Simulation& simulation, Pen pen);
void ways(const Simulation& simulation, Pen pen);
void reasons(const Simulation& simulation, Pen pen);
/// `figure` is memory to work in.
void scenery(const Simulation& simulation, ConvexShape& figure, Pen pen);
void whole_level(const Simulation& simulation, Pen pen);

}  // namespace veld::draw
