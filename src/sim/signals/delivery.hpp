#pragma once

#include <span>

#include "sim/signals/noises.hpp"

namespace veld {

/// What a block's agents can hear in a step.
struct Incoming {
  std::span<const PendingSignal> signals;  // that were sent to them, by row
  const Noises& noises;
  Array<NoiseSource>& sources;  // memory to work in
};

namespace phase {
/// Delivers the signals and the noises that the block's handlers are for, by row.
void deliver_signals(const Block& block, const Incoming& incoming, Array<PendingSignal>& delivered);
}  // namespace phase

}  // namespace veld
