// A brain as flat tables. Nested states, utility, sequences and fallbacks all become rules that
// hold in a range of states, and a tree that tells where each `go` lands.
#pragma once

#include <algorithm>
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
  enum Way { branch_itself, previous, success, failure, better_choice, next_step };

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
  end_task,
  begin_plan_step,
  end_track
};

/// What the blackboard key of a state's task holds.
enum TaskStatus : std::uint32_t { no_task, task_awaited, task_succeeded, task_failed };

enum class Audience { game, target, sender, all_in_range };

struct CompiledAction {
  ActionKind kind = ActionKind::die;
  std::string label{};
  std::vector<Formula> conditions{};
  // The var, key, timestamp or memory to set, the species to breed, the branch of a task or of a
  // plan's step, the track to end, or what a `go` is known by while it waits.
  std::uint32_t index = 0;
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

enum class Choice { start, sequence, fallback, first, best, random, parallel, plan };

struct CompiledTask {
  std::string_view name{};
  std::uint32_t key = 0;        // of its `TaskStatus`
  std::uint32_t timestamp = 0;  // which holds its ticket
};

/// States of which an agent is in one at a time. The first track is the brain's own, and each
/// parallel state but the first of its holder begins another.
struct CompiledTrack {
  std::uint32_t root = 0;                            // a branch
  std::optional<std::uint32_t> waiting_timestamp{};  // the first `WaitingWord`
  std::optional<std::uint32_t> signal_key{};  // the value and the origin of the signal, likewise
};

/// Of a `go` that waits for a place or a plan: its `index` or else 0, the step in which it began
/// to, and the sender of the signal that it answers.
enum WaitingWord : std::uint32_t { go_word, since_word, sender_word, sender_generation_word };

/// What the states that claim the same pool of the same target share.
struct CompiledClaim {
  std::string_view pool{};
  std::optional<std::uint32_t> places{};  // absent if the target offers the pool
  std::uint32_t sense = 0;
  std::vector<std::uint32_t> branches{};
  std::uint32_t key = 0;        // of its `ClaimStatus`
  std::uint32_t timestamp = 0;  // the first `ClaimWord`
};

/// A place is `granted` until the agent has entered the state with it.
enum class ClaimStatus : std::uint32_t { none, asked, granted, held };

/// The target's id, and the timestamps of when it last held a place and first asked for the next.
enum ClaimWord : std::uint32_t { target_word, target_generation_word, held_word, asked_word };

struct CompiledOffer {
  std::string_view name{};
  std::uint32_t places = 0;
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
  std::uint32_t track = 0;
  // In any track but the first: this timestamp holds the track's state, or 0 while it does not
  // run, and the next is of entering that state.
  std::optional<std::uint32_t> track_timestamp{};
  std::optional<std::uint32_t> claim{};  // among the species' `claims`
  std::uint32_t plan = 0;                // among its `plans`, if it chooses so
  std::vector<CompiledAction> results{};
  std::string_view routine{};  // that it uses

  /// The brain holds even one who is in no state yet.
  [[nodiscard]] bool holds(std::uint32_t state) const {
    return state - first_state < states || depth == 0;
  }
  [[nodiscard]] std::uint32_t place_of(std::uint32_t child) const {
    return static_cast<std::uint32_t>(std::lower_bound(children.begin(), children.end(), child) -
                                      children.begin());
  }
  [[nodiscard]] Instruction is_in() const {
    return {Op::in_state, first_state, states,
            track_timestamp ? static_cast<float>(*track_timestamp + 1) : 0};
  }
};

}  // namespace veld
