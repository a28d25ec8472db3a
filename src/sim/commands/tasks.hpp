#pragma once

#include <span>
#include <string_view>

#include "sim/commands/orders.hpp"

namespace veld {

/// What a state has asked of the game.
struct Task {
  Ticket ticket{};
  AgentId agent{};  // nobody once it has ended
  std::string_view state{};
  std::string_view name{};
};

/// Those that the game has yet to finish, in the order of their tickets.
class AwaitedTasks {
 public:
  [[nodiscard]] std::span<Task> all() { return tasks_; }
  void add(const Task& task);
  /// Null for a stale ticket.
  [[nodiscard]] Task* find(Ticket ticket);
  void end(Task& task);
  /// Drops those that have ended.
  void tidy();

  void transfer(Archive& archive, NamePool& names);

 private:
  Array<Task> tasks_;
  std::size_t ended_ = 0;
};

}  // namespace veld
