#pragma once

#include <optional>
#include <span>

#include "base/archive.hpp"
#include "sim/state/host_motion.hpp"

namespace veld {

/// A `set_state` whose actions have yet to run.
struct StateChange {
  std::uint32_t from = 0;  // a state
  std::uint32_t to = 0;    // a branch

  friend void transfer(Archive& archive, StateChange& change) { archive(change.from, change.to); }
};

/// How the game has a hand on one agent.
struct Control {
  std::uint32_t index = 0;  // of its id
  Point push{};             // which is a part of its velocity
  Point new_push{};         // which is not yet
  Point unhindered{};       // its velocity in the last step, before anything stopped it
  std::optional<StateChange> state_change{};
  bool is_taken = false;
  HostMotion motion{};

  [[nodiscard]] bool is_pushed() const {
    return push.parts != Point{}.parts || new_push.parts != Point{}.parts;
  }
};

/// Few agents have one, so these are kept apart from the herds. A block may change its own agents'.
class Controls {
 public:
  [[nodiscard]] bool empty() const { return controls_.empty(); }
  [[nodiscard]] std::span<Control> all() { return controls_; }
  /// Null if that index has none.
  [[nodiscard]] Control* find(std::uint32_t index) {
    return index < numbers_.size() && numbers_[index] != 0 ? &controls_[numbers_[index] - 1]
                                                           : nullptr;
  }
  [[nodiscard]] bool is_taken(std::uint32_t index) const {
    return index < numbers_.size() && numbers_[index] != 0 &&
           controls_[numbers_[index] - 1].is_taken;
  }
  /// Gives it one if it has none.
  Control& of(std::uint32_t index);
  void remove(std::uint32_t index);
  /// Drops those that have nothing left to do.
  void tidy();

  /// Every index of an id is below `indices`.
  void transfer(Archive& archive, std::size_t indices);

 private:
  Array<Control> controls_;
  Array<std::uint32_t> numbers_;  // for each index, 1 more than its control's; 0 for none
};

}  // namespace veld
