#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "veld/world.hpp"

namespace veld::cli {

inline std::size_t state_index(const SpeciesInfo& species, const Agent& agent) {
  const auto& states = species.states;
  return static_cast<std::size_t>(std::find(states.begin(), states.end(), agent.state()) -
                                  states.begin());
}

/// How many agents are in each of a species' states.
inline std::vector<std::size_t> count_by_state(const World& world, const SpeciesInfo& species) {
  std::vector<std::size_t> counts(species.states.size());
  for (const Agent agent : world.agents(species.name)) ++counts[state_index(species, agent)];
  return counts;
}

}  // namespace veld::cli
