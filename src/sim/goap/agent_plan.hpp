#pragma once

#include <optional>

#include "sim/goap/plan_search.hpp"
#include "sim/state/herd.hpp"

namespace veld {

/// What one agent keeps of one state with choose="plan". Steps are numbered as in `CompiledPlan`.
class AgentPlan {
 public:
  AgentPlan(const CompiledPlan& plan, Herd& herd, std::size_t row)
      : plan_(plan), herd_(herd), row_(row) {}

  [[nodiscard]] bool is_in_step() const { return key(in_step_key) != 0; }
  [[nodiscard]] PlanAnswer answer() const {
    return static_cast<PlanAnswer>(to_word(key(answer_key)));
  }
  [[nodiscard]] float cost() const { return key(plan_cost_key); }
  [[nodiscard]] std::uint32_t begun() const { return word(begun_word); }
  /// Since the last that succeeded.
  [[nodiscard]] StepSet failed() const { return long_word(failed_word); }
  [[nodiscard]] bool was_refused_in(const PlanSituation& situation) const {
    return word(refused_word) == static_cast<std::uint32_t>(situation.digest());
  }
  /// After a search that passed the limit, or a var that drifts would start one in every step.
  [[nodiscard]] bool has_to_pause(std::uint64_t step) const {
    return word(refused_word + 1) != 0 &&
           static_cast<std::uint32_t>(step + 1) - word(refused_word + 1) < steps_of_a_pause;
  }
  /// The timestamp of the first of its unanswered requests.
  [[nodiscard]] std::uint32_t& requested() const { return word(requested_word); }

  [[nodiscard]] std::optional<std::uint32_t> step(std::uint32_t place) const {
    if (place >= kept_plan_steps) return std::nullopt;
    const std::uint32_t kept = word(steps_word + place / 4) >> (place % 4 * 8) & 0xFFU;
    return kept - 1 < plan_.steps.size() ? std::optional(kept - 1) : std::nullopt;
  }

  void keep(const FoundPlan& found) const {
    for (std::uint32_t i = 0; i < kept_plan_steps / 4; ++i) word(steps_word + i) = 0;
    for (std::uint32_t i = 0; i < found.length; ++i)
      word(steps_word + i / 4) |= (found.steps[i] + 1U) << (i % 4 * 8);
    word(begun_word) = requested() = 0;
    key(plan_cost_key) = static_cast<float>(found.cost);
    set(PlanAnswer::none);
  }
  void refuse(const PlanSituation& situation) const {
    set(PlanAnswer::just_refused);
    set_long_word(refused_word, static_cast<std::uint32_t>(situation.digest()));
  }
  void begin_pause(std::uint64_t step) const {
    word(refused_word + 1) = static_cast<std::uint32_t>(step + 1);
  }
  /// Once it has acted on a refusal, it may try the failed steps again.
  void note_refusal() const {
    set(PlanAnswer::refused);
    set_long_word(failed_word, 0);
  }

  /// A step that the plan does not have next ends the plan.
  void begin_step(std::uint32_t number) const {
    step(begun()) == number ? static_cast<void>(++word(begun_word)) : keep({});
    set(PlanAnswer::none);
    key(in_step_key) = 1;
  }
  void end_step(std::uint32_t number, bool succeeded) const {
    if (!succeeded) abandon();
    key(in_step_key) = 0;
    set_long_word(failed_word, succeeded ? 0 : failed() | only(number));
  }
  void abandon() const {
    keep({});
    key(in_step_key) = 0;
  }

 private:
  static constexpr std::uint32_t steps_of_a_pause = 120;

  [[nodiscard]] float& key(std::uint32_t which) const {
    return herd_.blackboard[plan_.key + which][row_];
  }
  [[nodiscard]] std::uint32_t& word(std::uint32_t which) const {
    return herd_.timestamps[plan_.timestamp + which][row_];
  }
  [[nodiscard]] std::uint64_t long_word(std::uint32_t which) const {
    return std::uint64_t{word(which + 1)} << 32U | word(which);
  }
  void set_long_word(std::uint32_t which, std::uint64_t value) const {
    word(which) = static_cast<std::uint32_t>(value);
    word(which + 1) = static_cast<std::uint32_t>(value >> 32U);
  }
  void set(PlanAnswer answer) const {
    key(answer_key) = to_real(static_cast<std::uint32_t>(answer));
  }

  const CompiledPlan& plan_;
  Herd& herd_;
  std::size_t row_;
};

}  // namespace veld
