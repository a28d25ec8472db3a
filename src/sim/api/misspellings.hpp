// A name that the game makes up is no error. One that looks like a slip is told to the log, once.
#pragma once

#include <string_view>

#include "sim/world/simulation.hpp"

namespace veld {

/// The signals that some species hears.
[[nodiscard]] Words heard_signals(const Simulation& simulation);

// Each is for a name that has turned out to mean nothing.
void doubt_signal(Simulation& simulation, std::string_view name);
void doubt_role(Simulation& simulation, std::string_view name);
void doubt_order(Simulation& simulation, std::string_view name);

}  // namespace veld
