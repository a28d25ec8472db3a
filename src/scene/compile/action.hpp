#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "scene/compiled/scene.hpp"
#include "scene/values/scope.hpp"
#include "veld/brain.hpp"

namespace veld {

/// Compiles the actions of one branch of a brain.
class ActionCompiler {
 public:
  ActionCompiler(const CompiledSettings& settings, NamePool& pool, Scope& scope,
                 std::uint32_t branch)
      : settings_(settings),
        pool_(pool),
        scope_(scope),
        species_(scope.species()),
        branch_(branch) {}

  template <class... Kinds>
  CompiledAction compile(const std::variant<Kinds...>& action) {
    return std::visit([this](const auto& one) { return this->compile_one(one); }, action);
  }

  template <class Variant>
  std::vector<CompiledAction> compile_all(const std::vector<Variant>& actions) {
    std::vector<CompiledAction> compiled;
    compiled.reserve(actions.size());
    for (const Variant& action : actions) compiled.push_back(compile(action));
    return compiled;
  }

  /// A state of that name, or else `previous`, `success` or `failure`.
  std::optional<Destination> destination(const Value& name);

 private:
  CompiledAction compile_one(const Change& change);
  CompiledAction compile_one(const Signal& signal);
  CompiledAction compile_one(const Die& die);
  CompiledAction compile_one(const Breed& breed);
  CompiledAction compile_one(const Deposit& deposit);
  CompiledAction compile_one(const Harvest& harvest);
  CompiledAction compile_one(const Remember& remember);
  CompiledAction compile_one(const Forget& forget);
  CompiledAction compile_one(const FinishOrder& finish);
  CompiledAction compile_one(const Do& group);
  CompiledAction compile_one(const Go& go);

  /// An action with the element's `when`, and its `cooldown` if it can have one.
  template <class Element>
  CompiledAction begin(const Element& element, ActionKind kind, const Value& subject = {});
  template <class Element>
  CompiledAction add_grid_transfer(const Element& element, GridTransfer exchange);
  void address(const Signal& signal, CompiledAction& action);
  std::uint32_t memory_named(const Value& name);
  /// Whether a `target` is the sender of the signal in hand.
  bool is_sender(const Value& target);
  /// The sense whose target an action is done to.
  std::optional<std::uint32_t> partner(const Value& sense);

  const CompiledSettings& settings_;
  NamePool& pool_;
  Scope& scope_;
  CompiledSpecies& species_;
  std::uint32_t branch_;
};

/// The name of a blackboard key or a timestamp that belongs to one state.
inline std::string column_name(const Branch& branch, std::string_view what) {
  return std::string(branch.name) + "/" + std::string(what);
}

/// Adds the actions that start a cooldown, and the condition that it is over. It is not over while
/// `meanwhile` is true.
void add_cooldown(const std::string& name, Program seconds, CompiledSpecies& species,
                  std::vector<CompiledAction>& start, std::vector<Formula>& conditions,
                  Instruction meanwhile = {});

/// What reads the value that a formula had when `actions` last ran. A `random` in it would
/// otherwise be drawn anew in every step.
[[nodiscard]] Instruction stored_by(const std::string& name, std::vector<CompiledAction>& actions,
                                    Program formula, CompiledSpecies& species);

}  // namespace veld
