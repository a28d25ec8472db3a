// Takes orders, tasks and controls from one set of rules to another.

#include "sim/orders/order_events.hpp"
#include "sim/orders/task_events.hpp"
#include "sim/reload/reload.hpp"

namespace veld {
namespace {

const Branch* branch_named(const CompiledSpecies& species, std::string_view name) {
  const auto states = std::span(species.branches).subspan(1);
  return find_named(states, name);
}

/// One that has yet to choose its first state, or to follow a `set_state`, begins its tasks as it
/// does so.
bool has_entered(const Branch& branch, Simulation& fresh, Address address) {
  const CompiledSpecies& species = fresh.compiled.species[address.herd];
  const Herd& herd = fresh.herds[address.herd];
  if (branch.track > 0) return is_in(branch, herd, address.row);
  if (species.started_key && herd.blackboard[*species.started_key][address.row] == 0) return false;
  const Control* const control = fresh.commands.controls.find(herd.index[address.row]);
  return branch.holds(control != nullptr && control->state_change ? control->state_change->from
                                                                  : herd.state[address.row]);
}

void cancel_lost_tasks(Simulation& fresh) {
  for (Task& task : fresh.commands.tasks.all()) {
    if (!task.agent) continue;
    const Address address = fresh.locate(task.agent);
    const Branch* const state = branch_named(fresh.compiled.species[address.herd], task.state);
    const bool has_it = state != nullptr && state->task && state->task->name == task.name;
    if (has_it && has_entered(*state, fresh, address)) continue;
    if (has_it) fresh.herds[address.herd].blackboard[state->task->key][address.row] = no_task;
    cancel_task(fresh, address, task);
  }
}

}  // namespace

void carry_control(const CompiledSpecies& was, const CompiledSpecies& now, Control& control) {
  if (!now.body.steered || now.body.on_tiles) control.push = control.new_push = {};
  control.is_taken = control.is_taken && now.body.steered;
  if (!control.state_change) return;
  const Branch* const from = branch_named(now, was.states[control.state_change->from].name);
  const Branch* const to = branch_named(now, was.branches[control.state_change->to].name);
  control.state_change.reset();
  if (to != nullptr && to->track == 0)
    control.state_change = {(from != nullptr && from->track == 0 ? from : to)->first_state,
                            static_cast<std::uint32_t>(to - now.branches.data())};
}

void begin_new_tasks(Simulation& fresh, Address address) {
  const CompiledSpecies& species = fresh.compiled.species[address.herd];
  for (auto number = static_cast<std::uint32_t>(species.branches.size()); number-- > 1;) {
    const std::optional<CompiledTask>& task = species.branches[number].task;
    if (!task || !has_entered(species.branches[number], fresh, address)) continue;
    float& status = fresh.herds[address.herd].blackboard[task->key][address.row];
    if (status != to_real(no_task)) continue;
    status = task_awaited;
    begin_task(fresh, address, number);
  }
}

void end_commands_of_extinct(const Simulation& old, Address address, Simulation& fresh) {
  const AgentId id = old.id_at(address);
  const auto tell = [&](EventKind kind, std::string_view name, Ticket ticket) {
    Event event = old.event(kind, address, name);
    event.ticket = ticket;
    fresh.pending_events.add(event);
  };
  Commands& commands = fresh.commands;
  for (; const AgentOrder* const order = commands.orders.first(id.index);
       commands.orders.remove(id.index, 0))
    tell(EventKind::order_failed, order_failures::agent_gone, order->ticket);
  for (const Branch& branch : old.compiled.species[address.herd].branches) {
    Task* const task =
        branch.task ? commands.tasks.find(Ticket{
                          old.herds[address.herd].timestamps[branch.task->timestamp][address.row]})
                    : nullptr;
    if (task == nullptr) continue;
    tell(EventKind::task_cancelled, task->name, task->ticket);
    commands.tasks.end(*task);
  }
  commands.controls.remove(id.index);
}

void carry_commands(const Simulation& old, Simulation& fresh) {
  for (Control& control : fresh.commands.controls.all())
    carry_control(old.compiled.species[old.ids[control.index].herd],
                  fresh.compiled.species[fresh.ids[control.index].herd], control);
  cancel_lost_tasks(fresh);
  for (std::size_t number = 0; number < fresh.herds.size(); ++number) {
    for (std::size_t row = 0; row < fresh.herds[number].rows; ++row) {
      if (fresh.herds[number].index[row] == Members::dead) continue;
      if (!fresh.compiled.species[number].order_timestamp)
        fail_orders(fresh, {number, row}, order_failures::cancelled);
      begin_new_tasks(fresh, {number, row});
    }
  }
}

}  // namespace veld
