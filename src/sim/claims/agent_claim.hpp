#pragma once

#include "sim/state/herd.hpp"
#include "veld/agent_id.hpp"

namespace veld {

/// One claim of one agent. This is all that is kept of a place, so none can outlive its holder.
class AgentClaim {
 public:
  AgentClaim(const CompiledClaim& claim, Herd& herd, std::size_t row)
      : claim_(claim), herd_(herd), row_(row) {}

  [[nodiscard]] ClaimStatus status() const { return static_cast<ClaimStatus>(to_word(key())); }
  [[nodiscard]] bool has_place() const { return status() >= ClaimStatus::granted; }
  [[nodiscard]] AgentId target() const { return {word(target_word), word(target_generation_word)}; }
  [[nodiscard]] std::uint32_t& word(ClaimWord which) const {
    return herd_.timestamps[claim_.timestamp + which][row_];
  }

  void set(ClaimStatus status) const { key() = to_real(static_cast<std::uint32_t>(status)); }
  void ask(AgentId target, std::uint64_t step) const {
    set(ClaimStatus::asked);
    word(target_word) = target.index;
    word(target_generation_word) = target.generation;
    if (word(asked_word) == 0) word(asked_word) = static_cast<std::uint32_t>(step + 1);
  }

 private:
  [[nodiscard]] float& key() const { return herd_.blackboard[claim_.key][row_]; }

  const CompiledClaim& claim_;
  Herd& herd_;
  std::size_t row_;
};

}  // namespace veld
