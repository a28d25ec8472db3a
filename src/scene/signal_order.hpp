#pragma once

#include "scene/compiled.hpp"

namespace veld {

/// Finds the final states, and gives each handler its `turn`. docs/states.md has the rule.
void order_handlers(CompiledSpecies& species);

}  // namespace veld
