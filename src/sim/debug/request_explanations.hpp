// What an explanation tells of one agent's claims and plans, once it has decided.
#pragma once

#include <span>
#include <vector>

#include "sim/brain/brain.hpp"
#include "veld/explanation.hpp"

namespace veld {

/// Those that it holds, and those of the species' `claims` that it has `tried` for.
[[nodiscard]] std::vector<Explanation::Claim> explain_claims(const DecideJob& job, std::size_t at,
                                                             std::span<const std::uint32_t> tried);

[[nodiscard]] std::vector<Explanation::Plan> explain_plans(const DecideJob& job, std::size_t at);

}  // namespace veld
