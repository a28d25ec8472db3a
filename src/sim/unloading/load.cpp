#include <map>
#include <numeric>

#include "sim/detail/turn.hpp"
#include "sim/lifecycle/define.hpp"
#include "sim/lifecycle/herd_refit.hpp"
#include "sim/lifecycle/population.hpp"
#include "sim/orders/order_events.hpp"
#include "sim/reload/reload.hpp"
#include "sim/unloading/unloaded_agents.hpp"
#include "sim/world/mesh_edits.hpp"

namespace veld {
namespace {

/// An id that is never alive, for one whom they refer to and who is not there.
constexpr AgentId long_gone{0, 0xFFFFFFFF};

/// Whether each of a species' timestamps is a step, and not an id or a ticket.
std::vector<bool> find_clocks(const CompiledSpecies& species) {
  std::vector<bool> clocks(species.timestamps.size(), true);
  for (const CompiledSense& sense : species.senses) {
    if (sense.source == CompiledSense::memories)
      clocks[sense.agent_timestamp] = clocks[sense.agent_timestamp + 1] = false;
  }
  for (const Branch& branch : species.branches) {
    if (branch.task) clocks[branch.task->timestamp] = false;
  }
  const auto exclude = [&](std::uint32_t first, std::uint32_t count) {
    std::fill_n(clocks.begin() + first, count, false);
  };
  for (const CompiledTrack& track : species.tracks) {
    if (const auto state = species.branches[track.root].track_timestamp) exclude(*state, 1);
    if (track.waiting_timestamp)
      exclude(*track.waiting_timestamp,
              track.signal_key ? sender_generation_word + 1 : since_word + 1);
  }
  // A place lapses by the steps that have passed since it was held.
  for (const CompiledClaim& claim : species.claims) exclude(claim.timestamp, held_word + 1);
  for (const CompiledPlan& plan : species.plans) exclude(plan.timestamp, plan_words);
  if (species.order_timestamp) clocks[*species.order_timestamp] = false;
  if (species.detail) clocks[species.detail->timestamp + turn_timestamp] = false;
  return clocks;
}

/// No time passes for them while they are away. Only 31 bits of a timestamp count, and 0 is none.
void move_clocks(const CompiledSpecies& species, std::uint32_t away, Herd& herd) {
  const std::vector<bool> clocks = find_clocks(species);
  for (std::size_t column = 0; column < clocks.size(); ++column) {
    if (!clocks[column]) continue;
    for (std::uint32_t& stamp : std::span(herd.timestamps[column]).first(herd.rows)) {
      if (stamp != 0) stamp = stamp + away != 0 ? stamp + away : 0x80000000U;
    }
  }
}

/// While it lives, a herd of the world is set aside for an empty one, and events are not told.
class EmptyHerd {
 public:
  EmptyHerd(Simulation& simulation, std::size_t number, Herd& empty)
      : simulation_(simulation), number_(number), other_(empty) {
    swap();
  }
  EmptyHerd(const EmptyHerd&) = delete;
  EmptyHerd& operator=(const EmptyHerd&) = delete;
  ~EmptyHerd() { swap(); }

 private:
  void swap() noexcept {
    std::swap(simulation_.herds[number_], other_);
    std::swap(simulation_.pending_events, events_);
  }

  Simulation& simulation_;
  std::size_t number_;
  Herd& other_;
  EventLog events_;
};

class Loader {
 public:
  Loader(Simulation& simulation, UnloadedAgents& agents)
      : simulation_(simulation),
        agents_(agents),
        away_(static_cast<std::uint32_t>(simulation.step - agents.step)),
        ids_(agents.agents.size()) {
    for (UnloadedHerd& stored : agents.herds) {
      const CompiledSpecies* const now =
          find_named(simulation.compiled.species, stored.outline.name);
      if (now == nullptr) {
        warn_of_extinct(stored);
      } else {
        arrivals_.push_back(
            {&stored, static_cast<std::size_t>(now - simulation.compiled.species.data())});
      }
    }
  }

  std::vector<AgentId> load() {
    make_room();
    try {
      give_ids();
      for (Arrival& arrival : arrivals_) carry(arrival);
    } catch (...) {
      for (const AgentId id : ids_) {
        if (id) simulation_.ids.release(id.index);
      }
      throw;
    }
    for (Arrival& arrival : arrivals_) join_herd(arrival);
    for_each_reference(agents_, [&](AgentId& id) { renew(id); });
    for (const Arrival& arrival : arrivals_) settle(arrival);
    for (UnloadedSignal& pending : agents_.signals) {
      pending.signal.receiver = ids_[pending.receiver];
      if (pending.signal.receiver)
        send_signal(pending.signal, pending.name, simulation_.compiled, simulation_.ids,
                    simulation_.signals);
    }
    for (const Arrival& arrival : arrivals_)
      start_new_clocks(arrival.stored->outline, simulation_, arrival.number, arrival.first_row);
    return ids_;
  }

 private:
  struct Arrival {
    UnloadedHerd* stored = nullptr;
    std::size_t number = 0;         // of the world's herd
    std::optional<Herd> carried{};  // with the columns of that
    std::size_t first_row = 0;
  };

  void warn_of_extinct(const UnloadedHerd& stored) const {
    const Diagnostic warning{
        .severity = Severity::warning,
        .message = "the world has no species " + in_quotes(stored.outline.name) + ", so " +
                   std::to_string(stored.herd.rows) + " of the agents to load are left out"};
    simulation_.game->tell({&warning, 1});
  }

  /// All that can be refused.
  void make_room() {
    std::vector<CompiledSpawn> groups;
    std::vector<std::size_t> unready;
    for (const Arrival& arrival : arrivals_) {
      const Herd& from = arrival.stored->herd;
      const CompiledSpecies& species = simulation_.compiled.species[arrival.number];
      const Herd& herd = simulation_.herds[arrival.number];
      const auto is_new = [&](std::string_view role) { return !herd.role_bit(role); };
      if (herd.role_names.size() + std::ranges::count_if(from.role_names, is_new) > max_roles)
        throw Error("the agents of " + in_quotes(species.name) + " would play over " +
                    std::to_string(max_roles) + " roles between them");
      groups.push_back({.species = arrival.number, .count = from.rows});
      const auto has_orders = [&](std::uint32_t own) { return !agents_.orders.of(own).empty(); };
      if (!species.order_timestamp && species.body.steered &&
          std::ranges::any_of(std::span(from.index).first(from.rows), has_orders))
        unready.push_back(arrival.number);
    }
    reserve_agents(simulation_, simulation_.compiled, groups);
    let_obey(simulation_, unready);
  }

  void give_ids() {
    IdPool& pool = simulation_.ids;
    for (const FormerAgent& other : agents_.outsiders) {
      if (pool.alive(other.id) && pool[other.id.index].born == other.born)
        renewed_[other.id] = other.id;
    }
    for (const Arrival& arrival : arrivals_) {
      const Herd& from = arrival.stored->herd;
      for (std::size_t row = 0; row < from.rows; ++row) {
        const FormerAgent& former = agents_.agents[from.index[row]];
        const AgentId id = pool.acquire(
            arrival.number, simulation_.herds[arrival.number].rows + row, simulation_.step);
        ids_[from.index[row]] = id;
        pool.set_user_data(id.index, former.user_data);
        renewed_[former.id] = id;
      }
    }
  }

  void renew(AgentId& id) const {
    if (!id) return;
    const auto found = renewed_.find(id);
    id = found != renewed_.end() ? found->second : long_gone;
  }

  void carry(Arrival& arrival) {
    const CompiledSpecies& species = simulation_.compiled.species[arrival.number];
    Herd& herd = simulation_.herds[arrival.number];
    Herd from = arrival.stored->herd;
    for (std::size_t row = 0; row < from.rows; ++row) {
      from.index[row] = ids_[from.index[row]].index;
      from.entered[row] += away_;
    }
    Herd& carried = arrival.carried.emplace(species, herd.dimensions);
    carried.role_names = herd.role_names;
    carried.cached_readings = empty_caches(species, carried);
    {
      const EmptyHerd aside(simulation_, arrival.number, carried);
      carry_herd(arrival.stored->outline, from, simulation_, arrival.number);
    }
    move_clocks(species, away_, carried);
    for_each_remembered(species, carried, [&](AgentId& id) { renew(id); });
    look_afresh(species, carried);

    if (carried.has_remainders || herd.has_remainders) {
      carried.keep_remainders();
      herd.keep_remainders();
    }
    Words roles = carried.role_names;
    herd.fit_roles(roles.size());
    herd.role_names.swap(roles);
  }

  /// What they last sensed is gone, and their next turn is the next step.
  void look_afresh(const CompiledSpecies& species, Herd& herd) const {
    for (const CompiledSense& sense : species.senses) {
      if (sense.look_timestamp) std::ranges::fill(herd.timestamps[*sense.look_timestamp], 0U);
      for (std::size_t row = 0; row < herd.rows && sense.target_key; ++row) {
        float& stuck_to = herd.blackboard[*sense.target_key][row];
        const bool is_here = stuck_to >= 1 && stuck_to <= static_cast<float>(ids_.size());
        stuck_to = is_here ? to_real(ids_[to_word(stuck_to) - 1].index + 1) : 0;
      }
    }
    for (std::size_t row = 0; row < herd.rows && species.detail; ++row) {
      std::uint32_t& turn = herd.timestamps[species.detail->timestamp + turn_timestamp][row];
      if (turn != 0) turn = Turn::at(simulation_.step, Turn{turn}.sleeps()).word;
      herd.blackboard[species.detail->key + long_step_key][row] = 0;
    }
  }

  void join_herd(Arrival& arrival) {
    Herd& herd = simulation_.herds[arrival.number];
    std::vector<std::uint32_t> rows(arrival.stored->herd.rows);
    std::iota(rows.begin(), rows.end(), 0U);
    arrival.first_row = herd.rows;
    append_rows(*arrival.carried, rows, herd);
  }

  void settle(const Arrival& arrival) {
    const CompiledSpecies& species = simulation_.compiled.species[arrival.number];
    Herd& herd = simulation_.herds[arrival.number];
    const Herd& from = arrival.stored->herd;
    Commands& commands = simulation_.commands;
    for (std::size_t i = 0; i < from.rows; ++i) {
      const Address address{arrival.number, arrival.first_row + i};
      const std::uint32_t index = herd.index[address.row];
      if (const Control* const stored = agents_.controls.find(from.index[i])) {
        Control& control = commands.controls.of(index);
        control = *stored;
        control.index = index;
        carry_control(arrival.stored->outline, species, control);
      }
      if (!species.spot_key) resettle(simulation_, address);
      simulation_.role_queries.note_arrival(herd, address);
      simulation_.pending_events.add(simulation_.event(
          EventKind::spawned, address, species.states[herd.state[address.row]].name));
      if (species.spot_key) find_ground_of(simulation_, address);
      for (const AgentOrder& order : agents_.orders.of(from.index[i])) {
        commands.orders.add(index, order);
        commands.last_ticket =
            std::max(commands.last_ticket, static_cast<std::uint32_t>(order.ticket));
      }
      if (!species.order_timestamp) fail_orders(simulation_, address, order_failures::cancelled);
      begin_new_tasks(simulation_, address);
    }
  }

  Simulation& simulation_;
  UnloadedAgents& agents_;
  std::uint32_t away_;  // in steps
  std::vector<Arrival> arrivals_;
  std::vector<AgentId> ids_;            // by their numbers
  std::map<AgentId, AgentId> renewed_;  // each id that still means someone
};

}  // namespace

std::vector<AgentId> load_agents(Simulation& simulation, UnloadedAgents& agents) {
  return Loader(simulation, agents).load();
}

}  // namespace veld
