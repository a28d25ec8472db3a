#pragma once

#include "sim/state/herd.hpp"
#include "veld/commands.hpp"

namespace veld {

/// One memory of one agent.
class AgentMemory {
 public:
  AgentMemory(const CompiledSense& memory, Herd& herd, std::size_t row)
      : memory_(memory), herd_(herd), row_(row) {}

  /// 1 more than the steps since it was put there; 0 while it is empty.
  [[nodiscard]] float& age() const { return kept(age_key); }
  /// Nobody if it holds a point, or nothing.
  [[nodiscard]] AgentId agent() const { return {word(0) - 1, word(1)}; }
  [[nodiscard]] Point place() const {
    return {{kept(last_place_key), kept(last_place_key + 1), kept(last_place_key + 2)}};
  }

  void hold(AgentId agent, Point place) const {
    age() = 1;
    word(0) = agent.index + 1;
    word(1) = agent.generation;
    for (int axis = 0; axis < 3; ++axis) kept(last_place_key + axis) = place[axis];
  }
  void forget() const {
    hold({}, {});
    age() = 0;
  }

 private:
  [[nodiscard]] float& kept(std::uint32_t key) const {
    return herd_.blackboard[memory_.memory_key.value_or(0) + key][row_];
  }
  [[nodiscard]] std::uint32_t& word(std::uint32_t which) const {
    return herd_.timestamps[memory_.agent_timestamp + which][row_];
  }

  const CompiledSense& memory_;
  Herd& herd_;
  std::size_t row_;
};

}  // namespace veld
