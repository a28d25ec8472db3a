// What the compiler of states hands on: claims, parallel states and plans.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "scene/compile/action.hpp"

namespace veld {

/// A state's name, less that of the state whose routine it comes from.
[[nodiscard]] std::string_view name_as_written(std::uint32_t branch,
                                               const CompiledSpecies& species);
/// For `Scope::use_note`, inside a state that uses a routine.
[[nodiscard]] std::string note_on_use(const State& state);

void add_claim(const State& state, std::uint32_t branch, const CompiledSettings& settings,
               NamePool& pool, Scope& scope);
[[nodiscard]] Formula lacks_place(const CompiledClaim& claim);
/// For a compiled brain that has claims or plans: gives it what a `go` needs in order to wait.
void prepare_waiting(CompiledSpecies& species);

/// Makes a state, which is to be the species' next branch, the root of a new track.
void begin_track(const State& state, Branch& branch, CompiledSpecies& species);
/// Has a state with choose="parallel" end its tracks as it is left.
void add_track_ends(std::uint32_t branch, CompiledSpecies& species);
/// Reports whatever would have a state outside the first track steer.
void refuse_steering(const State& state, Scope& scope);

/// For a state with choose="plan" whose own states are compiled. Returns the `go` that leads from
/// each step to the next.
[[nodiscard]] CompiledAction add_plan(const State& state, std::uint32_t branch,
                                      ActionCompiler& actions, Scope& scope);

}  // namespace veld
