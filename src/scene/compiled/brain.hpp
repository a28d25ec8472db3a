// A brain as flat tables. Nested states, utility, sequences and fallbacks all become rules that
// hold in a range of states, and a tree that tells where each `go` lands.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "expr/program.hpp"
#include "veld/error.hpp"

namespace veld {

/// A program that can explain itself.
struct Formula {
  struct Term {
    std::string name;
    Instruction instruction;
  };

  Program program{};
  std::string text{};
  std::vector<Term> terms{};
};

enum class Teams { any, own, other };

inline constexpr std::string_view team_var_name = "team";

struct Destination {
  /// All but the first start from the branch, which is then the one that asks.
  enum Way { branch_itself, previous, success, failure, better_choice };

  Way way = branch_itself;
  std::uint32_t branch = 0;
};

enum class ActionKind {
  change,
  store,
  timestamp,
  signal,
  die,
  breed,
  set_young_var,
  group,
  go,
  remember,
  forget,
  finish_order,
  begin_task,
  end_task
};

/// What the blackboard key of a state's task holds.
enum TaskStatus : std::uint32_t { no_task, task_awaited, task_succeeded, task_failed };

enum class Audience { game, target, sender, all_in_range };

struct CompiledAction {
  ActionKind kind = ActionKind::die;
  std::string label{};
  std::vector<Formula> conditions{};
  std::uint32_t index =
      0;  // the var, key, timestamp or memory to set, the species to breed, or the branch of a task
  Program value{};  // to set or to send, or how many to breed
  std::vector<CompiledAction> effects{};

  bool adds = false;  // whether a change's value is added to the var
  Program least{};
  Program most{};

  std::optional<Destination> destination{};  // absent if it was misspelt
  bool spares_those_there = false;

  std::string_view signal{};
  Audience audience = Audience::game;
  std::optional<std::uint32_t> sense{};  // of the receiver, or of the mate
  Program range{};
  std::string_view role{};
  Place role_place{};
  Teams teams = Teams::any;

  float radius = 0;  // of a litter

  std::vector<Program> place{};  // to remember, for each axis
  bool succeeds = true;          // the order that it finishes
};

/// Actions, and who runs them.
struct Rule {
  std::uint32_t branch = 0;
  std::uint32_t signal = 0;  // for a handler: which of the species' `signals`
  std::vector<CompiledAction> actions{};
  std::uint32_t turn = 0;  // for a handler: later for a more lasting effect, and 0 with no `go`
};

enum class Choice { start, sequence, fallback, first, best, random };

struct CompiledTask {
  std::string_view name{};
  std::uint32_t key = 0;        // of its `TaskStatus`
  std::uint32_t timestamp = 0;  // which holds its ticket
};

/// The brain, or a state at any depth.
struct Branch {
  std::string_view name{};
  std::uint32_t parent = 0;
  std::uint32_t depth = 0;
  std::vector<std::uint32_t> children{};
  std::uint32_t first_state = 0;  // those that hold no others are numbered in the file's order
  std::uint32_t states = 0;

  Choice choice = Choice::start;
  float inertia = 0;
  bool repeats = false;
  bool is_final = false;  // for one that holds no others: no way leads back from it
  std::vector<Formula> entry_conditions{};  // all must be true for it to be entered
  Formula score{};
  std::optional<Destination> next{};
  std::optional<Destination> otherwise{};
  std::vector<CompiledAction> on_enter{};
  std::vector<CompiledAction> on_leave{};
  std::optional<CompiledTask> task{};
  std::uint32_t body = 0;  // among the species' `bodies`

  [[nodiscard]] bool holds(std::uint32_t state) const { return state - first_state < states; }
  [[nodiscard]] Instruction is_in() const { return {Op::in_state, first_state, states}; }
};

}  // namespace veld
