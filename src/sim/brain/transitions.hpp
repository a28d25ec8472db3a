#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "sim/brain/brain.hpp"

namespace veld {

/// The branches that a `go` enters: the outermost, the innermost, and those between.
struct Transition {
  std::uint32_t outer = 0;
  std::uint32_t inner = 0;
};

/// Finds where a `go` lands, past closed states and through choices. Conditions and scores are
/// worked out for the whole block when first needed, so nothing may change while it lives.
class TransitionResolver {
 public:
  explicit TransitionResolver(const DecideJob& job);

  /// Nothing if the agent cannot go.
  [[nodiscard]] std::optional<Transition> resolve(Destination destination, std::size_t at);
  [[nodiscard]] std::optional<Transition> start(std::size_t at);
  /// Into a branch, though that is closed, and anew if the agent is in it.
  [[nodiscard]] Transition force(std::uint32_t branch, std::size_t at);

 private:
  VELD_INLINE void report(std::uint32_t branch, std::string_view purpose,
                          const Formula& formula) const {
    if (job_.observer == nullptr) return;
    job_.observer->on_condition(job_.evaluate, Selection::of_one(at_), branch, purpose, formula);
  }
  [[nodiscard]] bool is_open(std::uint32_t branch);
  [[nodiscard]] float score(std::uint32_t branch);

  [[nodiscard]] std::optional<Transition> enter(std::uint32_t branch);
  [[nodiscard]] std::optional<Transition> reach(std::uint32_t branch);
  [[nodiscard]] std::optional<Transition> go_back(std::uint32_t branch);
  [[nodiscard]] std::optional<Transition> finish(std::uint32_t branch, bool success);
  [[nodiscard]] std::optional<Transition> reconsider(const Branch& parent);

  // These choose among the children of a branch. `failed` is left out, unless it is 0.
  [[nodiscard]] std::optional<Transition> pick(std::uint32_t parent, std::uint32_t failed = 0);
  [[nodiscard]] std::optional<Transition> pick_best(const Branch& parent, std::uint32_t failed,
                                                    std::optional<float> bar);
  [[nodiscard]] std::optional<Transition> pick_at_random(std::uint32_t parent,
                                                         std::uint32_t failed);

  const DecideJob& job_;
  std::span<const Branch> branches_;
  std::size_t at_ = 0;
  std::uint32_t state_ = 0;
};

}  // namespace veld
