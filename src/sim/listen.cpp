#include <algorithm>

#include "sim/noises.hpp"
#include "sim/phases.hpp"

namespace veld {

void phase::listen(const Block& block) {
  Array<Letter>& inbox = block.scratch.inbox;
  inbox.clear();
  if (block.species.handlers.empty()) return;
  const std::span<const Letter> letters = letters_to(block);
  inbox.insert(inbox.end(), letters.begin(), letters.end());
  for (std::uint32_t signal = 0; signal < block.species.signals.size(); ++signal) {
    if (block.species.handles(signal)) block.noises.deliver(block, signal, 0, block.count, inbox);
  }
  for (std::uint32_t i = 0; i < inbox.size(); ++i) inbox[i].order = i;
  if (!std::is_sorted(inbox.begin(), inbox.end(), in_row_order<Letter>)) {
    std::sort(inbox.begin(), inbox.end(), in_row_order<Letter>);
  }
}

}  // namespace veld
