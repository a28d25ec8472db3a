#pragma once

#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "sim/state/block.hpp"
#include "sim/state/id_pool.hpp"

namespace veld {

/// A signal on its way.
struct PendingSignal {
  AgentId receiver{};
  AgentId sender{};
  std::uint32_t signal = 0;  // among the `signals` of the receiver's species
  float value = 0;
  Point origin{};
  bool from_game = false;
  // Filled in at the start of the next step.
  std::uint32_t herd = 0;
  std::uint32_t row = 0;
  std::uint32_t order = 0;
  std::uint32_t turn = 0;  // among its receiver's; see `Inbox`
};

/// Puts a signal in the queue, if the species of its living receiver listens for that name. Returns
/// whether it does.
bool send_signal(PendingSignal signal, SignalHandle name, const CompiledScene& scene,
                 const IdPool& ids, Array<PendingSignal>& queue);

/// Drops the signals for the dead, and sorts the rest by row, so that each block finds its own.
void address_signals(Array<PendingSignal>& queue, IdPool& ids, std::span<Herd> herds);

/// Those in an addressed queue that are for a block's agents.
[[nodiscard]] std::span<const PendingSignal> signals_to(const Block& block,
                                                        std::span<const PendingSignal> queue);

}  // namespace veld
