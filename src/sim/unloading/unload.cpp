#include <map>
#include <set>

#include "behaviours/ways.hpp"
#include "sim/lifecycle/herd_refit.hpp"
#include "sim/lifecycle/population.hpp"
#include "sim/planning/forgetting.hpp"
#include "sim/unloading/unloaded_agents.hpp"

namespace veld {
namespace {

/// The number of each who leaves, by its index.
using Leavers = std::map<std::uint32_t, std::uint32_t>;

/// What holds only in the world that they leave, and is found again in the first step after.
void forget_the_world(const CompiledSpecies& species, const Leavers& leavers, Herd& herd) {
  const auto clear = [&](std::uint32_t key) { std::ranges::fill(herd.blackboard[key], 0.0F); };
  forget_ways(species, herd);
  if (species.errand_key) clear(*species.errand_key + behaviours::target_key);
  for (std::uint32_t key = 0; key < species.keys.size(); ++key) {
    if (species.keys[key].most >= max_agents) clear(key);  // a leader, or a slot beside one
  }
  for (const CompiledSense& sense : species.senses) {
    for (std::size_t row = 0; row < herd.rows && sense.target_key; ++row) {
      float& stuck_to = herd.blackboard[*sense.target_key][row];
      const auto leaver = leavers.find(to_word(stuck_to) - 1);
      stuck_to = leaver != leavers.end() ? to_real(leaver->second + 1) : 0;
    }
  }
  for (const Branch& branch : species.branches) {
    if (!branch.task) continue;
    Column<float>& status = herd.blackboard[branch.task->key];
    std::replace(status.begin(), status.end(), to_real(task_awaited), to_real(no_task));
  }
  herd.cached_readings.clear();
}

UnloadedHerd copy_of(const CompiledSpecies& species, const Herd& herd,
                     std::span<const std::uint32_t> rows, const Leavers& leavers) {
  Herd copy(species, herd.dimensions);
  copy.role_names = herd.role_names;
  copy.fit_roles(herd.role_names.size());
  copy.cached_readings = empty_caches(species, copy);
  if (herd.has_remainders) copy.keep_remainders();
  copy.reserve(rows.size());
  append_rows(herd, rows, copy);
  for (std::size_t row = 0; row < copy.rows; ++row) copy.index[row] = leavers.at(copy.index[row]);
  forget_the_world(species, leavers, copy);
  return {outline_of(species), std::move(copy)};
}

void copy_commands(Simulation& simulation, const Leavers& leavers, UnloadedAgents& agents) {
  for (const auto& [index, number] : leavers) {
    for (const AgentOrder& order : simulation.commands.orders.of(index))
      agents.orders.add(number, order);
    if (const Control* const control = simulation.commands.controls.find(index)) {
      Control& copy = agents.controls.of(number);
      copy = *control;
      copy.index = number;
    }
  }
  for (const PendingSignal& signal : simulation.signals) {
    const auto leaver = leavers.find(signal.receiver.index);
    if (leaver == leavers.end() || !simulation.ids.alive(signal.receiver)) continue;
    const CompiledSpecies& species =
        simulation.compiled.species[simulation.ids[leaver->first].herd];
    agents.signals.push_back({leaver->second, species.signals[signal.signal], signal});
  }
}

UnloadedAgents copy_of(Simulation& simulation, std::span<const AgentId> ids) {
  const auto former = [&](AgentId id) {
    return FormerAgent{id, simulation.ids[id.index].born, simulation.ids.user_data(id.index)};
  };
  UnloadedAgents agents;
  agents.step = simulation.step;
  Leavers leavers;
  std::vector<std::vector<std::uint32_t>> rows(simulation.herds.size());
  for (const AgentId id : ids) {
    const Address address = simulation.locate(id);
    if (!leavers.emplace(id.index, static_cast<std::uint32_t>(leavers.size())).second)
      throw Error("the agent " + std::to_string(id.number()) + " is among those to unload twice");
    rows[address.herd].push_back(static_cast<std::uint32_t>(address.row));
    agents.agents.push_back(former(id));
  }
  std::set<AgentId> outsiders;
  const auto note = [&](AgentId id) {
    if (simulation.ids.alive(id) && !leavers.contains(id.index)) outsiders.insert(id);
  };
  for (std::size_t number = 0; number < rows.size(); ++number) {
    if (rows[number].empty()) continue;
    const CompiledSpecies& species = simulation.compiled.species[number];
    agents.herds.push_back(copy_of(species, simulation.herds[number], rows[number], leavers));
    for_each_remembered(species, agents.herds.back().herd, note);
  }
  copy_commands(simulation, leavers, agents);
  for_each_reference(agents, note);
  for (const AgentId id : outsiders) agents.outsiders.push_back(former(id));
  return agents;
}

}  // namespace

void append_rows(const Herd& from, std::span<const std::uint32_t> rows, Herd& to) {
  std::vector<const void*> columns;
  for_each_column(from, [&](const auto& column) { columns.push_back(column.data()); });
  auto next = columns.begin();
  for_each_column(to, [&](auto& column) {
    const auto* const values = static_cast<const std::decay_t<decltype(column[0])>*>(*next++);
    for (std::size_t i = 0; i < rows.size(); ++i) column[to.rows + i] = values[rows[i]];
  });
  to.rows += rows.size();
  to.alive += rows.size();
}

Bytes unload_agents(Simulation& simulation, std::span<const AgentId> ids) {
  UnloadedAgents agents = copy_of(simulation, ids);
  Bytes bytes = to_bytes(agents, simulation.settings(), simulation.game->names);
  std::size_t most_events = 0;
  for (const auto& [outline, herd] : agents.herds)
    most_events = std::max(most_events, 1 + outline.branches.size());
  simulation.pending_events.reserve(
      ids.size() + simulation.commands.tasks.all().size() + most_events, 0, 0);
  Orders& orders = simulation.commands.orders;
  for (const AgentId id : ids) {
    if (const std::size_t count = orders.of(id.index).size(); count > 0)
      orders.remove(id.index, 0, count);
    remove_agent(simulation, simulation.locate(id), "unloaded", {});
  }
  return bytes;
}

}  // namespace veld
