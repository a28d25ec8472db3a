// What a game tells its agents, and reads back.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "veld/agent_id.hpp"
#include "veld/vec3.hpp"

namespace veld {

/// Names an order or a task, in the events about it. None is 0.
enum class Ticket : std::uint32_t {};

/// For each agent it ends in exactly one event, `order_done` or `order_failed`.
struct Order {
  /// "move" if empty; "stop", "hold", "follow", or a kind of the game's own.
  std::string_view name{};
  std::optional<Vec3> to{};
  AgentId target{};    ///< In place of `to`.
  bool queue = false;  ///< It comes after the agent's other orders, and does not replace them.
  /// How near counts as there: to a point, or as the gap to the target's body.
  std::optional<float> within{};
  bool or_nearest = false;  ///< With no way, it goes as near as it can, and is then done.
  bool keep_shape = false;  ///< A group keeps the shape that it sets out in, and so one pace.
  bool keep_pace = false;   ///< A group goes no faster than its slowest.
  float value = 0;          ///< A brain reads it as `order.value`.
};

/// One of an agent's orders. Its name lasts as long as the world.
struct GivenOrder {
  Ticket ticket{};
  std::string_view name{};
  std::optional<Vec3> to{};  ///< In a group, this agent's own place.
  AgentId target{};
  float value = 0;
};

/// An agent, or with none a point.
struct Target {
  AgentId agent{};
  Vec3 position{};
};

}  // namespace veld
