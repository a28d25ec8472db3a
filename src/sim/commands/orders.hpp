#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/archive.hpp"
#include "base/array.hpp"
#include "scene/compiled/names.hpp"
#include "veld/commands.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<Ticket> = true;

enum class OrderKind : std::uint8_t { move, stop, hold, follow, games_own };

/// The names of all but the last kind.
inline constexpr std::array<std::string_view, 4> order_kinds{"move", "stop", "hold", "follow"};

/// The names of `order_failed` events.
namespace order_failures {
inline constexpr std::string_view no_way = "no way";
inline constexpr std::string_view replaced = "replaced";
inline constexpr std::string_view cancelled = "cancelled";
inline constexpr std::string_view target_gone = "target gone";
inline constexpr std::string_view agent_gone = "agent gone";
inline constexpr std::string_view refused = "refused";
}  // namespace order_failures

[[nodiscard]] OrderKind kind_named(std::string_view name);

/// An order as one agent has it.
struct AgentOrder {
  Ticket ticket{};
  OrderKind kind = OrderKind::move;
  std::string_view name{};
  std::optional<Point> goal{};  // its own place
  AgentId target{};
  std::optional<float> within{};
  float value = 0;
  bool or_nearest = false;
  // Of its group.
  bool keeps_shape = false;
  Point centre{};
  float extent = 0;  // from that to the farthest place; 0 for one alone
  float pace = infinity;
  // Worked out in each step.
  Point lag{};          // how much more it has to go than the mean
  bool is_new = false;  // it begins in this step
};

/// Each agent's queue of orders, by the index of its id.
class Orders {
 public:
  [[nodiscard]] bool empty() const { return count_ == 0; }
  /// No index from here on has any.
  [[nodiscard]] std::uint32_t indices() const { return static_cast<std::uint32_t>(queues_.size()); }
  [[nodiscard]] std::span<const AgentOrder> of(std::uint32_t index) const {
    return index < queues_.size() ? queues_[index] : std::span<const AgentOrder>{};
  }
  /// Null if it has none.
  [[nodiscard]] AgentOrder* first(std::uint32_t index) {
    return of(index).empty() ? nullptr : queues_[index].data();
  }

  /// So that the next `add` for that index cannot fail.
  void reserve(std::uint32_t index);
  void add(std::uint32_t index, const AgentOrder& order);
  void remove(std::uint32_t index, std::size_t place, std::size_t count = 1);

  /// Every index of an id is below `indices`.
  void transfer(Archive& archive, NamePool& names, std::size_t indices);

 private:
  Array<Array<AgentOrder>> queues_;
  std::size_t count_ = 0;
};

}  // namespace veld
