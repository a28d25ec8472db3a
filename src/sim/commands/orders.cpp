#include "sim/commands/orders.hpp"

#include "veld/scene.hpp"

namespace veld {
namespace {

void transfer_order(Archive& archive, AgentOrder& order, NamePool& names) {
  transfer_name(archive, order.name, names);
  archive(order.ticket, order.goal, order.target, order.within, order.value, order.or_nearest,
          order.keeps_shape, order.centre, order.extent, order.pace);
  if (!archive.reads()) return;
  order.kind = kind_named(order.name);
  const auto is_sound = [](float size) { return size >= 0 && size <= 4 * largest_number; };
  archive.require(is_sound(length(order.goal.value_or(Point{}))) &&
                      is_sound(length(order.centre)) && is_sound(order.extent) &&
                      is_sound(order.within.value_or(0)) && is_sound(abs(order.value)) &&
                      order.pace >= 0 && order.ticket != Ticket{},
                  "an order");
}

}  // namespace

OrderKind kind_named(std::string_view name) {
  return static_cast<OrderKind>(std::ranges::find(order_kinds, name) - order_kinds.begin());
}

void Orders::reserve(std::uint32_t index) {
  grow_to(queues_, std::size_t{index} + 1);
  reserve_more(queues_[index], 1);
}

void Orders::add(std::uint32_t index, const AgentOrder& order) {
  reserve(index);
  queues_[index].push_back(order);
  ++count_;
}

void Orders::remove(std::uint32_t index, std::size_t place, std::size_t count) {
  const auto first = queues_[index].begin() + static_cast<std::ptrdiff_t>(place);
  queues_[index].erase(first, first + static_cast<std::ptrdiff_t>(count));
  count_ -= count;
}

void Orders::transfer(Archive& archive, NamePool& names, std::size_t indices) {
  const std::size_t count = archive.count(count_, 32);
  for (std::uint32_t index = 0; index < queues_.size() && count_ > 0; ++index) {
    if (archive.reads()) remove(index, 0, queues_[index].size());
    for (AgentOrder& order : queues_[index]) {
      archive(index);
      transfer_order(archive, order, names);
    }
  }
  for (std::size_t i = 0; i < count && archive.reads(); ++i) {
    std::uint32_t index = 0;
    AgentOrder order;
    archive(index);
    archive.require(index < indices, "an order");
    transfer_order(archive, order, names);
    add(index, order);
  }
}

}  // namespace veld
