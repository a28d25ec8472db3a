// A brain as plain data. Each struct is the scene file's element of the same name, and
// docs/reference.md gives every attribute's meaning, unit and default.
#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include "veld/value.hpp"

namespace veld {

struct Behaviour {
  Value kind{};  ///< "seek", "wander", ...
  Value target{};
  Value at{};
  Value weight{};
  Value priority{};
  std::vector<Entry> settings{};  ///< What this kind alone takes, such as `distance`.
  Place place{};
};

struct Change {
  Value var{};
  Value rate{};
  Value by{};
  Value to{};
  Value min{};
  Value max{};
  Value when{};
  Place place{};
};

struct Signal {
  Value name{};
  Value target{};
  Value value{};
  Value range{};
  Value role{};
  Value team{};
  Value when{};
  Value cooldown{};
  Place place{};
};

struct Die {
  Value when{};
  Place place{};
};

struct Breed {
  Value species{};
  Value count{};
  Value radius{};
  Value mate{};
  Value when{};
  Value cooldown{};
  std::vector<Entry> vars{};  ///< Of the young, as formulas that the parent works out.
  Place place{};
};

struct Deposit {
  Value grid{};
  Value rate{};
  Value by{};
  Value when{};
  Place place{};
};

struct Harvest {
  Value grid{};
  Value var{};
  Value rate{};
  Value by{};
  Value when{};
  Place place{};
};

struct Remember {
  Value memory{};
  Value target{};
  Value at{};
  Value when{};
  Place place{};
};

struct Forget {
  Value memory{};
  Value when{};
  Place place{};
};

struct FinishOrder {
  Value success{};
  Value when{};
  Place place{};
};

/// An action that holds no others.
using Effect =
    std::variant<Change, Signal, Die, Breed, Deposit, Harvest, Remember, Forget, FinishOrder>;

struct Do {
  Value when{};
  Value cooldown{};
  std::vector<Effect> effects{};
  Place place{};
};

struct Go {
  Value to{};
  Value when{};
  Value cooldown{};
  std::vector<Effect> effects{};
  /// How many states are written above it, beside it in its brain or state. Theirs are tried first.
  std::size_t states_above = 0;
  Place place{};
};

using Action = std::variant<Change, Signal, Die, Breed, Deposit, Harvest, Do, Go, Remember, Forget,
                            FinishOrder>;

struct On {
  Value signal{};
  std::vector<Action> actions{};
  Place place{};
};

/// The `result` element.
struct PlanResult {
  Value var{};
  Value to{};
  Value by{};
  Place place{};
};

struct State {
  Value name{};
  Value speed{};
  Value animation{};
  Value combine{};
  Value score{};
  Value only_if{};     ///< The attribute `if`.
  Value as_long_as{};  ///< The attribute `while`.
  Value until{};
  Value duration{};
  Value timeout{};
  Value cooldown{};
  Value next{};
  Value otherwise{};
  Value choose{};
  Value inertia{};
  Value repeat{};
  std::vector<Behaviour> behaviours{};
  std::vector<Action> actions{};
  std::vector<On> handlers{};
  std::vector<Effect> on_enter{};
  std::vector<Effect> on_leave{};
  std::vector<State> states{};
  Value task{};
  Value obeys{};
  Value holds{};
  Value min_speed{};
  Value force{};
  Value turn{};
  Value min_altitude{};
  Value max_altitude{};
  Value walks{};
  Value claim{};
  Value places{};
  Value goal{};
  Value cost{};
  std::vector<PlanResult> results{};
  Value use{};
  std::vector<Entry> params{};  ///< Those that it gives the routine it uses, or a routine's own.
  Value used{};                 ///< What `use` was, in a state that `resolved_species` gives.
  Place place{};
};

/// A state that other states can `use`. Its `params` are the defaults.
using Routine = State;

struct Brain {
  Value choose{};
  Value inertia{};
  std::vector<Action> actions{};  ///< These and the handlers hold in every state.
  std::vector<On> handlers{};
  std::vector<State> states{};  ///< With none, there is one named "idle".
  Place place{};
};

}  // namespace veld
