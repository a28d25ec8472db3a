#pragma once

#include "sim/world/simulation.hpp"

namespace veld {

namespace phase {
/// Turns what is in the outboxes into events, signals, changes to grids, births and deaths.
void commit(Simulation& simulation);
/// Searches for the plans that agents have asked for in this step, within the budget.
void answer_plan_requests(Simulation& simulation);
}  // namespace phase

/// Tells the game, and the agent's own brain if it is news of its way.
void commit_event(Simulation& simulation, const ActionRecord& record);

/// Clears away what a step left half done.
void abandon_step(Simulation& simulation) noexcept;

/// Carries out the step's harvests, steps the grids, and adds the deposits, in the order of the
/// rows.
void update_influence_maps(Simulation& simulation);

}  // namespace veld
