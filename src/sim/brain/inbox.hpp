// Which of an agent's signals it reads next, and with which state's handlers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "sim/signals/signal.hpp"

namespace veld {

/// The signals of one agent in one step. Their order follows from what they are, and not from who
/// sent them first: docs/states.md has the rule.
class Inbox {
 public:
  struct Opened {
    const PendingSignal* pending = nullptr;
    std::uint32_t state = 0;  // whose handlers take it
  };

  Inbox() = default;
  /// `signals` are those of the block's agent `at`, which has not changed state in this step.
  Inbox(std::span<PendingSignal> signals, std::size_t at, const Block& block, std::uint32_t track);

  /// Nothing if no handler would take any of the rest.
  [[nodiscard]] std::optional<Opened> next(std::size_t at, const Block& block);

 private:
  [[nodiscard]] std::uint32_t state_now(std::size_t at, const Block& block) const;
  [[nodiscard]] std::optional<std::uint32_t> state_for(std::uint32_t signal, std::uint32_t now,
                                                       const CompiledSpecies& species) const;
  [[nodiscard]] std::uint32_t turn_of(std::uint32_t signal, std::uint32_t state,
                                      const CompiledSpecies& species) const;
  void sort(std::size_t at, const Block& block);

  std::span<PendingSignal> unread_;
  std::uint32_t track_ = 0;  // whose handlers alone count
  std::uint32_t began_in_ = 0;
};

}  // namespace veld
