#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/vec.hpp"
#include "veld/group.hpp"

namespace veld::rule {

inline constexpr std::uint32_t no_slot = steer::Member::no_slot;

/// In the leader's own coordinates.
[[nodiscard]] Point slot_offset(const steer::Formation& formation, std::uint32_t slot,
                                std::uint32_t members);

/// One who is to have a slot.
struct SlotRequest {
  std::uint32_t slot = no_slot;
  Point place{};          // in the leader's own coordinates
  std::size_t owner = 0;  // for the caller
};

/// Gives out the slots from 0 to one less than the count, and sorts the recruits by them. Members
/// keep the slots they have, but a column or a circle closes up. A free slot goes to the nearest of
/// those who have none, or one that is no longer used.
void assign_slots(const steer::Formation& formation, std::span<SlotRequest> requests);

}  // namespace veld::rule
