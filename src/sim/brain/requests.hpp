// What becomes of a block's claims and plans before and after its agents decide.
#pragma once

#include "sim/brain/brain.hpp"

namespace veld {

/// Withdraws the last step's requests, and gives up the places at targets that are lost.
void begin_requests(const DecideJob& job);

/// Sends the requests for plans, and drops the places and plans that nobody needs any more.
void end_requests(const DecideJob& job);

}  // namespace veld
