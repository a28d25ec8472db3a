#pragma once

#include "sim/brain/brain.hpp"

namespace veld {

/// Whether a signal is one that `navigate` sent in the last step, for a goal that the agent has
/// since given up. `began_in` is the state in which the agent began this step, and `moved` says
/// whether it has entered one since.
[[nodiscard]] bool is_of_old_errand(const PendingSignal& pending, const DecideJob& job,
                                    std::size_t at, std::uint32_t began_in, bool moved);

}  // namespace veld
