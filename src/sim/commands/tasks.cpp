#include "sim/commands/tasks.hpp"

namespace veld {

void AwaitedTasks::add(const Task& task) {
  tasks_.insert(std::ranges::upper_bound(tasks_, task.ticket, {}, &Task::ticket), task);
}

Task* AwaitedTasks::find(Ticket ticket) {
  const auto found = std::ranges::lower_bound(tasks_, ticket, {}, &Task::ticket);
  return found != tasks_.end() && found->ticket == ticket && found->agent ? &*found : nullptr;
}

void AwaitedTasks::end(Task& task) {
  task.agent = {};
  ++ended_;
}

void AwaitedTasks::tidy() {
  if (std::exchange(ended_, 0) > 0)
    std::erase_if(tasks_, [](const Task& task) { return !task.agent; });
}

void AwaitedTasks::transfer(Archive& archive, NamePool& names) {
  tidy();
  tasks_.resize(archive.count(tasks_.size(), 12));
  for (Task& task : tasks_) {
    archive(task.ticket, task.agent);
    transfer_name(archive, task.state, names);
    transfer_name(archive, task.name, names);
  }
  archive.require(!archive.validates() || std::ranges::is_sorted(tasks_, {}, &Task::ticket),
                  "a task");
}

}  // namespace veld
