#pragma once

#include "sim/state/herd.hpp"

namespace veld {

/// Clears what the agents keep of the level and of their plans, as that no longer holds.
void forget_ways(const CompiledSpecies& species, Herd& herd);
/// Those of them that are of the ways alone, for when the ground is as it was.
void forget_plans(const CompiledSpecies& species, Herd& herd);

/// `forget_plans` for one agent.
void forget_plan(const CompiledSpecies& species, Herd& herd, std::size_t row);

}  // namespace veld
