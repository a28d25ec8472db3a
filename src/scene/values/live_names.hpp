// The names in a formula whose values change as the world runs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "scene/compiled/scene.hpp"

namespace veld {

/// Where a formula stands, which decides what it can read.
struct FormulaContext {
  Instruction timer{Op::timer};
  bool fuzzy = false;
  bool in_handler = false;
  std::optional<std::uint32_t> sense{};  // that it is a part of; those below have yet to look
  bool of_candidate = false;             // it is worked out for each whom that sense finds
  std::optional<std::uint32_t> vars_at_birth{};  // how many have a value so far
};

struct LiveName {
  std::optional<Instruction> read{};
  std::string mistake{};  // empty if nothing is known of the name at all
};

/// It asks the species' senses for whatever the name needs.
[[nodiscard]] LiveName look_up(std::string_view name, const FormulaContext& context,
                               CompiledSpecies& species, const CompiledSettings* world);

[[nodiscard]] Words builtin_names();
[[nodiscard]] Words sense_part_names();

/// Whether `SENSE.name` already has a meaning.
[[nodiscard]] bool is_sense_part(std::string_view name);

/// What can stand before a dot: senses, networks and grids.
[[nodiscard]] Words dotted_names(const CompiledSpecies& species, const CompiledSettings* world);

/// Whether an expression means that state by `written`. It takes "_" for the state's "-".
[[nodiscard]] bool names_state(std::string_view written, std::string_view state);

}  // namespace veld
