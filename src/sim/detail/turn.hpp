#pragma once

#include <cstdint>

namespace veld {

/// When an agent of a species with `detail` is next due, as its `turn_timestamp` holds it. A
/// sleeper is then only asked whether it is to wake.
struct Turn {
  std::uint32_t word = 0;  // 0 for one that takes every step

  [[nodiscard]] static Turn at(std::uint64_t step, bool sleeps) {
    return {static_cast<std::uint32_t>(step + 1) << 1U | (sleeps ? 1U : 0U)};
  }
  [[nodiscard]] bool sleeps() const { return (word & 1U) != 0; }
  /// The steps from `step` until then. None if that is over `most`, as after a change of rules.
  [[nodiscard]] std::uint32_t wait(std::uint64_t step, std::uint32_t most) const {
    const std::uint32_t steps = ((word >> 1U) - static_cast<std::uint32_t>(step + 1)) & 0x7FFFFFFFU;
    return word != 0 && steps < most ? steps : 0;
  }
};

}  // namespace veld
