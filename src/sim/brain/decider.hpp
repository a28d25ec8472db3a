#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/brain/transitions.hpp"

namespace veld {

/// Runs one track of a brain over a block. Each rule is tried for all its agents at once, under a
/// selection.
class Decider {
 public:
  Decider(const DecideJob& job, std::uint32_t track);

  // In entering.cpp.
  /// The game has put them in a state already. What happens on the way there happens now.
  void follow_the_game();
  /// Newborns are in the first state without having chosen or entered it.
  void start_newborns();
  /// Those who could not start yet are shown in a state that they have not entered.
  void park_newborns();
  /// For any track but the first: starts it for those who are in the state that holds it.
  void start_track();

  /// Handlers, then the actions of each step, then transitions.
  void run_rules();

 private:
  using Actions = std::span<const CompiledAction>;

  // In decider.cpp.
  void follow(const std::vector<Rule>& rules);
  void run(Actions actions, std::uint32_t branch, const Selection& subjects);
  void test_conditions(const CompiledAction& action, std::uint32_t branch, Selection& who);
  void act(const CompiledAction& action, std::uint32_t branch, const Selection& who);
  void resolve_transitions(const CompiledAction& go, std::uint32_t asker, Selection& who);
  [[nodiscard]] bool retarget_transition(Transition& transition, std::size_t at) const;
  void wait(const CompiledAction& go, std::size_t at);
  void end_steps(const CompiledAction& go, std::uint32_t asker, Selection who);
  void go(const CompiledAction& action, std::uint32_t branch, const Selection& who);
  void die(std::size_t at);
  void keep_those(Selection& who, bool inside, const Branch& branch) const;

  // In handlers.cpp.
  void resume_handlers();
  void handle_signals();
  void open(const PendingSignal& signal, std::size_t at);
  void keep_signal(std::size_t at) const;
  [[nodiscard]] PendingSignal kept_signal(std::size_t at) const;

  // In entering.cpp.
  void stop_track(Selection who);
  void report_entry(std::size_t at) const;
  void run_on_boundary(std::uint32_t number, const std::vector<CompiledAction>& actions,
                       Selection who);
  void leave(const Selection& who);
  void remember_origin(std::size_t at) const;
  void arrive(const Selection& who);

  [[nodiscard]] std::uint32_t branch_of(std::size_t at) const {
    return job_.species.states[states_[at]].branch;
  }
  [[nodiscard]] std::uint32_t* waiting_word(WaitingWord which) const {
    return &job_.herd.timestamps[track_.waiting_timestamp.value_or(0) + which][job_.first];
  }
  void stop_waiting(std::size_t at) {
    if (track_.waiting_timestamp) waiting_word(go_word)[at] = awaited_[at] = 0;
  }

  Evaluator evaluate_;  // which also reads the signal in hand
  DecideJob job_;
  const std::vector<Branch>& branches_;
  std::uint32_t number_;
  const CompiledTrack& track_;
  std::uint32_t* states_;  // from the block's first row on
  std::uint32_t nowhere_;  // the state of one who is in none
  std::size_t count_;
  std::array<std::uint32_t, block_size> began_in_{};
  std::array<std::uint32_t, block_size> awaited_{};  // the `go` that waited in the last step, or 0
  OpenSignals reading_{};
  std::array<Transition, block_size> transitions_{};
  std::array<std::uint16_t, block_size> parked_in_{};
  bool some_awaited_ = false;
  bool in_step_rules_ = false;
  Selection& living_;
  Selection moved_;      // those that have taken a `go` in this step
  Selection waiting_;    // those whose `go` waits
  Selection undecided_;  // those that may take one for the signal in hand, or after all signals
};

}  // namespace veld
