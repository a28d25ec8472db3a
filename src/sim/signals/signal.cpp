#include "sim/signals/signal.hpp"

namespace veld {

bool send_signal(PendingSignal signal, SignalHandle name, const CompiledScene& scene,
                 const IdPool& ids, Array<PendingSignal>& queue) {
  const auto known = index_of(scene.species[ids[signal.receiver.index].herd].signals, name);
  if (!known) return false;
  signal.signal = *known;
  queue.push_back(signal);
  return true;
}

void address_signals(Array<PendingSignal>& queue, IdPool& ids, std::span<Herd> herds) {
  std::erase_if(queue, [&](const PendingSignal& signal) { return !ids.alive(signal.receiver); });
  for (std::uint32_t i = 0; i < queue.size(); ++i) {
    const auto [herd, row] = ids.locate(queue[i].receiver.index, herds);
    queue[i].herd = static_cast<std::uint32_t>(herd);
    queue[i].row = static_cast<std::uint32_t>(row);
    queue[i].order = i;
  }
  std::sort(queue.begin(), queue.end(), in_row_order<PendingSignal>);
}

std::span<const PendingSignal> signals_to(const Block& block,
                                          std::span<const PendingSignal> queue) {
  if (queue.empty()) return {};
  const auto from = [&](std::size_t row) {
    const PendingSignal bound{.herd = block.herd_number, .row = static_cast<std::uint32_t>(row)};
    return std::lower_bound(queue.begin(), queue.end(), bound, in_row_order<PendingSignal>);
  };
  const auto first = from(block.first);
  return queue.subspan(first - queue.begin(), from(block.first + block.count) - first);
}

}  // namespace veld
