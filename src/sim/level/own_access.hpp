// What the formulas of a species' `access` give, and the ground that that leaves open.
#pragma once

#include "nav/level.hpp"
#include "sim/state/herd.hpp"

namespace veld {

/// For an agent as it stands. On tiles, the kind that it stands on is open to it, so that it can
/// walk out.
void read_access(const CompiledSpecies& species, const CompiledSettings& settings, const Herd& herd,
                 std::size_t row, std::uint64_t step, Array<nav::AccessRule>& rules);
/// For one that is yet to be born, with the `vars` of a spawn or else those of the species. A
/// random number counts as the middle of its range.
[[nodiscard]] Array<nav::AccessRule> access_at_birth(const CompiledSpecies& species,
                                                     std::span<const Program> vars = {},
                                                     float time = 0);

/// Whether the rules close the tile or the area that a point is on.
[[nodiscard]] bool is_closed_to(nav::AccessRules rules, const nav::Level& level, Point point);
/// The nearest point that they do not close. The point itself if there is none.
[[nodiscard]] Point nearest_open_to(nav::AccessRules rules, const nav::Level& level, Point point);

}  // namespace veld
