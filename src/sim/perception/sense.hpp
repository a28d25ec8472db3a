// The phase in which agents sense each other.
#pragma once

#include <optional>

#include "sim/commands/commands.hpp"
#include "sim/detail/level_of_detail.hpp"
#include "sim/expressions/evaluator.hpp"
#include "sim/index/role_index.hpp"
#include "sim/level/surroundings.hpp"
#include "sim/signals/delivery.hpp"
#include "space/neighbours/tree_search.hpp"

namespace veld {

/// Memory to work in.
struct SenseBuffers {
  Channel due;  // 1 for those who take part in the look in hand, if `detail` slows it
  Array<Grid::Run> runs;
  Array<TreeSearch> searches;
  NeighbourList in_range;
  Array<const float*> fact_pages;
};

struct SenseJob : Block {
  const Surroundings& around;
  const RoleIndex& roles;
  const Incoming& incoming;
  const Commanded& commanded;
  const Evaluator& evaluate;
  SenseBuffers& buffers;
  Percepts& percepts;  // the result
};

namespace phase {
/// Takes each sense through its look, its choice of a target and its memory.
void sense(const SenseJob& job);
}  // namespace phase

/// How many one agent finds, though its brain may not ask. Nothing between looks, if the last
/// stopped at its first find. It leaves the reading as it is.
[[nodiscard]] std::optional<float> true_count(const SenseJob& job, std::uint32_t sense,
                                              std::size_t at);

}  // namespace veld
