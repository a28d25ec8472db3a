#pragma once

#include <span>

#include "sim/world/simulation.hpp"

namespace veld {

/// One of those who are given an order together.
struct GroupMember {
  Address address{};
  std::uint32_t index = 0;
  Point start{};  // where it will set out from
  Point place{};  // where it is to go
};

/// Gives each a place of its own round the goal, on the goal's side of every wall. They are packed,
/// with the largest in the middle, or else they keep their shape. It changes the order of the
/// members.
void find_places(Simulation& simulation, std::span<GroupMember> members, Point goal,
                 bool keep_shape);

/// The radius of such a pack.
[[nodiscard]] float radius_of_pack(const Simulation& simulation,
                                   std::span<const GroupMember> members);

}  // namespace veld
