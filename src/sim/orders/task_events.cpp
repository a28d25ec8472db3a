#include "sim/orders/task_events.hpp"

#include "sim/orders/order_events.hpp"

namespace veld {

void begin_task(Simulation& simulation, Address address, std::uint32_t branch) {
  const Branch& state = simulation.compiled.species[address.herd].branches[branch];
  const CompiledTask task = state.task.value_or(CompiledTask{});
  Event event = simulation.event(EventKind::task, address, task.name);
  event.ticket = simulation.commands.issue_ticket();
  simulation.commands.tasks.add({event.ticket, event.agent, state.name, task.name});
  simulation.herds[address.herd].timestamps[task.timestamp][address.row] =
      static_cast<std::uint32_t>(event.ticket);
  simulation.pending_events.add(event);
}

void cancel_task(Simulation& simulation, Address address, Task& task) {
  Event event = simulation.event(EventKind::task_cancelled, address, task.name);
  event.ticket = task.ticket;
  simulation.pending_events.add(event);
  simulation.commands.tasks.end(task);
}

void cancel_task(Simulation& simulation, Address address, const CompiledTask& of_branch) {
  Task* const task = simulation.commands.tasks.find(
      Ticket{simulation.herds[address.herd].timestamps[of_branch.timestamp][address.row]});
  if (task != nullptr && task->agent == simulation.id_at(address))
    cancel_task(simulation, address, *task);
}

void finish_task(Simulation& simulation, Ticket ticket, bool success) {
  Task* const task = simulation.commands.tasks.find(ticket);
  if (task == nullptr) return;
  const auto [herd, row] = simulation.locate(task->agent);
  const Branch& state =
      simulation.compiled.species[herd].branches[simulation.branch_of(herd, task->state)];
  if (state.task)
    simulation.herds[herd].blackboard[state.task->key][row] =
        to_real(success ? task_succeeded : task_failed);
  simulation.commands.tasks.end(*task);
}

void release_commands(Simulation& simulation, Address address) {
  fail_orders(simulation, address, order_failures::agent_gone);
  for (const Branch& branch : simulation.compiled.species[address.herd].branches) {
    if (branch.task) cancel_task(simulation, address, *branch.task);
  }
  simulation.commands.controls.remove(simulation.id_at(address).index);
}

}  // namespace veld
