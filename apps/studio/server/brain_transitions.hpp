#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "json.hpp"
#include "veld/world.hpp"

namespace veld::studio {

/// How often agents have gone from one innermost state to another, up to any step of the timeline.
class TransitionCounts {
 public:
  /// These two go round steps. Those up to `last` are repeats, and what came after it is dropped.
  void before_steps(const World& world, std::uint64_t last);
  void after_steps(const World& world);

  /// Of one species, up to the step that the world is at.
  [[nodiscard]] Json json(const World& world, const std::string& species) const;

 private:
  using State = std::uint32_t;  // a place in `names_`

  struct Total {
    std::uint64_t step = 0;
    std::uint64_t count = 0;
  };
  struct Totals {
    std::deque<Total> by_step;
    bool complete = true;  // or else the oldest are forgotten
  };

  State state_named(std::string_view species, std::string_view name);
  std::optional<State>& state_of(AgentId agent);
  void read_states(const World& world);
  void count(State from, State to, std::uint64_t step);

  std::vector<std::pair<std::string, std::string>> names_;  // of a species and its state
  std::map<std::string, std::map<std::string, State, std::less<>>, std::less<>> states_;
  std::map<std::pair<State, State>, Totals> totals_;

  std::vector<std::optional<State>> agents_;  // by index, as an event names only the new state
  std::optional<std::uint64_t> agents_step_;  // that those are of
  bool repeating_ = false;
};

}  // namespace veld::studio
