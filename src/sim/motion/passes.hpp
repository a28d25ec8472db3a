#pragma once

#include <optional>

#include "sim/commands/controls.hpp"
#include "sim/level/surroundings.hpp"
#include "sim/state/outbox.hpp"

namespace veld {

/// Steering and motion take one body and one level for a whole block. Where its agents have
/// several, or the game has control of some, there is a pass for each, and whoever sits one out is
/// put back as it stood.
class Passes {
 public:
  /// If not, the block as it is serves for the one pass.
  [[nodiscard]] static bool are_needed(const Block& block, const Controls& controls) {
    return block.species.bodies.size() > 1 || block.species.obedience_key ||
           block.species.access_key || !controls.empty();
  }

  /// `on_ground` is the level that they would walk on.
  void begin(const Block& block, const Controls& controls, const Surroundings& on_ground);
  /// Ends the last pass. Nothing once all have had theirs.
  [[nodiscard]] std::optional<Block> next(const Block& block, Outbox& outbox);

 private:
  void put_back(const Block& block, Outbox& outbox);

  std::array<std::uint32_t, block_size>
      bodies_{};  // `no_state` for those that have no pass to come
  alignas(64) std::array<std::uint32_t, block_size> states_{};
  bool some_sit_out_ = false;
  Array<Channel> kept_;
  std::size_t claims_before_ = 0;
};

}  // namespace veld
