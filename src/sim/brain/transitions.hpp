#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "sim/brain/brain.hpp"

namespace veld {

/// The branches that a `go` enters: the outermost, the innermost, and those between. If `inner` is
/// 0, the track of a parallel state stops.
struct Transition {
  enum Kind : std::uint8_t {
    enters,
    waits,  // for a place or a plan, which it has asked for
    // The agent stays, and `inner` is the step of a plan that has ended.
    step_succeeds,
    step_fails
  };

  std::uint32_t outer = 0;
  std::uint32_t inner = 0;
  Kind kind = enters;
};

/// Finds where a `go` lands, past closed states and through choices. Conditions and scores are
/// worked out for the whole block when first needed, so nothing may change while it lives.
class TransitionResolver {
 public:
  TransitionResolver(const DecideJob& job, std::uint32_t track);

  /// Nothing if the agent cannot go. A random choice is that of the step `drawn_in`.
  [[nodiscard]] std::optional<Transition> resolve(Destination destination, std::size_t at,
                                                  std::uint64_t drawn_in);
  [[nodiscard]] std::optional<Transition> start(std::size_t at, std::uint64_t drawn_in);
  /// The same, with all closed that it would have to wait for.
  [[nodiscard]] std::optional<Transition> start_at_once(std::size_t at);
  /// Into a branch, though that is closed, and anew if the agent is in it.
  [[nodiscard]] Transition force(std::uint32_t branch, std::size_t at);

  /// For a plan of this track. It lasts until the next call, and asking changes nothing.
  [[nodiscard]] PlanSituation situation(std::uint32_t plan, std::size_t at);

 private:
  /// Which of the states that need a place or a plan count as open.
  enum class Patience : std::uint8_t { none, for_an_answer, for_a_full_target };
  enum class Access : std::uint8_t { has_place, vacant, full, yielded, closed };

  VELD_INLINE void report(std::uint32_t branch, std::string_view purpose,
                          const Formula& formula) const {
    if (job_.observer == nullptr || is_trial_) return;
    job_.observer->on_condition(job_.evaluate, Selection::of_one(at_), branch, purpose, formula);
  }
  void turn_to(std::size_t at, std::uint64_t drawn_in);
  [[nodiscard]] bool conditions_hold(std::uint32_t branch);
  [[nodiscard]] bool is_open(std::uint32_t branch);
  [[nodiscard]] float score(std::uint32_t branch);

  [[nodiscard]] std::optional<Transition> follow(Destination destination);
  [[nodiscard]] std::optional<Transition> restart();
  [[nodiscard]] std::optional<Transition> enter(std::uint32_t branch);
  [[nodiscard]] std::optional<Transition> reach(std::uint32_t branch);
  [[nodiscard]] std::optional<Transition> go_back(std::uint32_t branch);
  [[nodiscard]] std::optional<Transition> finish(std::uint32_t branch, bool success);
  [[nodiscard]] std::optional<Transition> pass_on(std::uint32_t branch, bool success);
  [[nodiscard]] std::optional<Transition> reconsider(const Branch& parent);

  // These choose among the children of a branch. `failed` is left out, unless it is 0.
  [[nodiscard]] std::optional<Transition> pick(std::uint32_t parent, std::uint32_t failed = 0);
  [[nodiscard]] std::optional<Transition> pick_in_order(std::uint32_t parent, std::uint32_t failed);
  [[nodiscard]] std::optional<Transition> pick_best(const Branch& parent, std::uint32_t failed,
                                                    std::optional<float> bar);
  [[nodiscard]] std::optional<Transition> pick_at_random(std::uint32_t parent,
                                                         std::uint32_t failed);

  // In waiting_transitions.cpp.
  [[nodiscard]] std::optional<Transition> follow_and_ask(std::optional<Destination> destination);
  [[nodiscard]] Access access_to(std::uint32_t branch) const;
  [[nodiscard]] bool claim_lets_in(std::uint32_t branch);
  [[nodiscard]] bool gives_back(const CompiledClaim& claim, const Branch& entered) const;
  /// Asks for the outermost place of that kind that the transition needs. False if there is none.
  bool ask_for(Access kind, Transition transition) const;
  [[nodiscard]] bool goal_holds(std::uint32_t branch);
  [[nodiscard]] std::uint32_t past_met_goals(std::uint32_t branch);
  [[nodiscard]] std::optional<Transition> pick_by_plan(std::uint32_t parent);
  [[nodiscard]] PlanSituation situation_in(const Branch& planning);

  const DecideJob& job_;
  std::span<const Branch> branches_;
  std::uint32_t root_;  // of its track
  const std::uint32_t* states_;
  std::size_t at_ = 0;
  std::uint32_t state_ = 0;
  std::uint64_t drawn_in_ = 0;
  Patience patience_ = Patience::for_an_answer;
  bool met_a_full_target_ = false;
  std::optional<std::uint32_t> yielded_;  // the claim whose place it would have to give to another
  bool is_trial_ = false;                 // the observer is told nothing
  bool is_asked_aside_ = false;           // no plan counts as consulted
};

}  // namespace veld
