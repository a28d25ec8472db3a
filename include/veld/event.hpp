#pragma once

#include <cstdint>
#include <string_view>

#include "veld/agent_id.hpp"
#include "veld/commands.hpp"
#include "veld/vec3.hpp"

namespace veld {

enum class EventKind : std::uint8_t {
  spawned,
  entered,
  signal,
  died,
  arrived,
  stuck,
  no_way,
  crossed,
  crossing,
  order_done,
  order_failed,
  task,
  task_cancelled,
  ground_lost,
  ground_found
};

/// Something that the game may want to show or play. Its names last as long as the world.
///
/// | kind      | `agent`     | `name`                       | `other`                      |
/// |-----------|-------------|------------------------------|------------------------------|
/// | `spawned` | the newborn | its first state              | its parent, if it was bred   |
/// | `entered` | who changed | the new state                | nobody                       |
/// | `signal`  | the sender  | the signal                   | the receiver, if it has one  |
/// | `died`    | the dead    | the signal it died of, or "" | that signal's sender, if any |
/// | `arrived` | who did     | the path whose end it is at  | nobody                       |
///
/// `navigate` gives `arrived`, `stuck` and `no_way`, with the state for a `name`, and `crossing`
/// and `crossed` at the start and the end of a navmesh's link, with the name of that.
///
/// `ground_lost` tells of a walker whose ground went with a tile of the navmesh. It waits where it
/// is until the game places it, or until `ground_found` tells that there is ground again.
///
/// The four of orders and tasks have a `ticket`. The `name` of `order_done` is the order's, and
/// that of a `task` or `task_cancelled` is the task's. That of `order_failed` says why: "no way",
/// "replaced", "cancelled", "target gone", "agent gone", or "refused" if the brain gave it up.
struct Event {
  EventKind kind = EventKind::spawned;
  Vec3 position{};         ///< Of `agent`.
  std::uint64_t step = 0;  ///< The first value of `World::steps` at which it shows.
  AgentId agent{};
  AgentId other{};
  std::string_view species{};  ///< Of `agent`.
  std::string_view name{};
  float value = 0;              ///< Of a signal.
  std::uint64_t user_data = 0;  ///< Of `agent`.
  Ticket ticket{};
};

}  // namespace veld
