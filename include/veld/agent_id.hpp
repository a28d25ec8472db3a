#pragma once

#include <compare>
#include <cstdint>

namespace veld {

/// Names one agent for life. After its death the id is stale, and never means anyone else.
struct AgentId {
  static constexpr std::uint32_t no_index = 0xFFFFFFFF;

  std::uint32_t index = no_index;  ///< Small and dense, so it suits the game's own arrays.
  std::uint32_t generation = 0;    ///< How many agents had this index before.

  /// The id as one number, as traces and event logs print it.
  [[nodiscard]] constexpr std::uint64_t number() const {
    return std::uint64_t{generation} << 32U | index;
  }
  [[nodiscard]] static constexpr AgentId from_number(std::uint64_t number) {
    return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32U)};
  }
  /// False for "nobody".
  constexpr explicit operator bool() const { return index != no_index; }
  friend constexpr bool operator==(AgentId, AgentId) = default;
  friend constexpr std::strong_ordering operator<=>(AgentId a, AgentId b) {
    return a.number() <=> b.number();
  }
};

}  // namespace veld
