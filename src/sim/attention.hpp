// What a sense makes of its target: what it reads of it, when it notices, and how long it
// remembers. Each works on the reading of the sense with that number.
#pragma once

#include <cstdint>

#include "sim/block.hpp"

namespace veld {

/// Looks up the target's public vars and state.
void read_facts(const Block& block, std::uint32_t sense);

/// Empties the reading of those who have yet to notice.
void delay_reaction(const Block& block, std::uint32_t sense);

/// Puts a lost target where it was last found.
void keep_trace(const Block& block, std::uint32_t sense);

}  // namespace veld
