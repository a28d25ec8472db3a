#include "sim/signals/delivery.hpp"

namespace veld {

void phase::deliver_signals(const Block& block, const Incoming& incoming,
                            Array<PendingSignal>& delivered) {
  delivered.clear();
  if (block.species.handlers.empty()) return;
  delivered.insert(delivered.end(), incoming.signals.begin(), incoming.signals.end());
  for (std::uint32_t signal = 0; signal < block.species.signals.size(); ++signal) {
    if (!block.species.handles(signal)) continue;
    incoming.noises.deliver(block, signal, 0, block.count, incoming.sources, delivered);
  }
  for (std::uint32_t i = 0; i < delivered.size(); ++i) delivered[i].order = i;
  if (!std::is_sorted(delivered.begin(), delivered.end(), in_row_order<PendingSignal>)) {
    std::sort(delivered.begin(), delivered.end(), in_row_order<PendingSignal>);
  }
}

}  // namespace veld
