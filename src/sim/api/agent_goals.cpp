// The part of `Agent` that tells what it is after.

#include "behaviours/navigate.hpp"
#include "sim/api/queries/query.hpp"
#include "sim/commands/memory.hpp"
#include "sim/debug/explanation.hpp"
#include "sim/orders/order_events.hpp"

namespace veld {
namespace {

/// Nothing for one that has died.
std::optional<Target> target_at(Simulation& simulation, AgentId agent) {
  if (!simulation.ids.alive(agent)) return std::nullopt;
  const auto [herd, row] = simulation.locate(agent);
  return Target{agent, to_vec3(simulation.herds[herd].get(simulation.herds[herd].position, row))};
}

std::optional<Target> target_of_order(Simulation& simulation, std::uint32_t index) {
  const AgentOrder* const order = simulation.commands.orders.first(index);
  if (order != nullptr && order->goal) return Target{.position = to_vec3(*order->goal)};
  return order != nullptr ? target_at(simulation, order->target) : std::nullopt;
}

/// A sense looks for a whole herd at once, so what it finds is kept until the world changes.
std::optional<Target> target_of_sense(Simulation& simulation, Address address,
                                      std::uint32_t sense) {
  const Call call(simulation);
  std::vector<SensedTargets>& all = simulation.sensed_targets;
  auto kept = std::ranges::find_if(all, [&](const SensedTargets& one) {
    return one.herd == address.herd && one.sense == sense;
  });
  if (kept == all.end()) kept = all.insert(kept, {address.herd, sense});
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  const bool may_read_order =
      species.order_timestamp && !species.obedience_key && species.senses[sense].has_formulas();
  const std::uint64_t changes =
      simulation.changes + (may_read_order ? simulation.unseen_changes : 0);
  if (kept->changes != changes) find_targets(simulation, address.herd, sense, kept->by_index);
  kept->changes = changes;
  return kept->by_index[simulation.id_at(address).index];
}

std::optional<Target> target_of(Simulation& simulation, Address address, std::uint32_t number) {
  const CompiledSense& sense = simulation.compiled.species[address.herd].senses[number];
  if (sense.source == CompiledSense::orders)
    return target_of_order(simulation, simulation.id_at(address).index);
  if (sense.source == CompiledSense::surroundings)
    return target_of_sense(simulation, address, number);
  const AgentMemory memory(sense, simulation.herds[address.herd], address.row);
  if (memory.age() == 0) return std::nullopt;
  return memory.agent() ? target_at(simulation, memory.agent())
                        : Target{.position = to_vec3(memory.place())};
}

/// Where its order takes it, or else where its `navigate` last did.
std::optional<Point> goal_of(Simulation& simulation, Address address) {
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  const Herd& herd = simulation.herds[address.herd];
  const std::uint32_t index = herd.index[address.row];
  const CompiledState& state = species.states[herd.state[address.row]];
  const CompiledBehaviour* const navigate = behaviours::navigate_of(state);
  const bool obeys = simulation.commands.orders.first(index) != nullptr &&
                     (species.obedience_key ? state.obeys : navigate == nullptr);
  if (obeys || (navigate != nullptr && species.aims_at_order(*navigate))) {
    const std::optional<Target> target = target_of_order(simulation, index);
    return target ? std::optional(to_point(target->position)) : std::nullopt;
  }
  if (navigate == nullptr || navigate->as<behaviours::Navigate>().away) return std::nullopt;
  if (!navigate->sense && navigate->live_at.empty()) return navigate->at;
  if (navigate->sense) {
    const std::optional<Target> target = target_of(simulation, address, *navigate->sense);
    return target ? std::optional(to_point(target->position)) : std::nullopt;
  }
  if (herd.blackboard[species.way_key.value_or(0) + behaviours::trip_key][address.row] == 0)
    return std::nullopt;
  const auto goal =
      std::span(herd.blackboard).subspan(species.errand_key.value_or(0) + behaviours::goal_key);
  return Point{{goal[0][address.row], goal[1][address.row], goal[2][address.row]}};
}

}  // namespace

std::vector<GivenOrder> Agent::orders() const {
  static_cast<void>(address());
  std::vector<GivenOrder> all;
  for (const AgentOrder& order : simulation_->commands.orders.of(id_.index))
    all.push_back(
        {order.ticket, order.name,
         order.goal ? std::optional(simulation_->origin.to_game(*order.goal)) : std::nullopt,
         order.target, order.value});
  return all;
}

std::optional<Target> Agent::target(std::string_view name) const {
  const Address own = address();
  const CompiledSpecies& species = simulation_->compiled.species[own.herd];
  const CompiledSense* const sense = find_named(species.senses, name);
  if (sense == nullptr && name != order_name)
    throw_unknown("sense or memory", name, names_of(species.senses), species.name);
  std::optional<Target> target =
      sense == nullptr
          ? target_of_order(*simulation_, id_.index)
          : target_of(*simulation_, own, static_cast<std::uint32_t>(sense - species.senses.data()));
  if (target) target->position = simulation_->origin.to_game(target->position);
  return target;
}

std::optional<WayInfo> Agent::way(std::span<Vec3> corners) const {
  const Address own = address();
  const std::optional<Point> goal = goal_of(*simulation_, own);
  if (!goal) return std::nullopt;
  const Herd& herd = simulation_->herds[own.herd];
  const Point position = herd.get(herd.position, own.row);
  const CompiledSpecies& species = simulation_->compiled.species[own.herd];
  const CompiledBody& body = species.body_in(herd.state[own.row]);
  if (simulation_->settings().level_for(body) == LevelKind::air)
    return Query(*simulation_, body.variant).find_way(own.herd, position, *goal, corners);
  if (!species.landed_key || herd.blackboard[*species.landed_key][own.row] > 0 ||
      simulation_->navigator.of(own.herd).in_the_air.empty())
    return Query(*simulation_).find_way(own.herd, position, *goal, corners);
  // It has yet to land.
  const std::array straight{to_vec3(position),
                            to_vec3(nearest_image(*goal, position, simulation_->settings().space))};
  for (std::size_t i = 0; i < std::min(straight.size(), corners.size()); ++i)
    corners[i] = simulation_->origin.to_game(straight[i]);
  return WayInfo{true, length(to_point(straight[1] - straight[0])), straight.size()};
}

std::optional<float> Agent::remaining_distance() const {
  const std::optional<WayInfo> info = way();
  return info && info->reaches ? std::optional(info->length) : std::nullopt;
}

bool Agent::settled() const {
  const auto [number, row] = address();
  const CompiledSpecies& species = simulation_->compiled.species[number];
  const Herd& herd = simulation_->herds[number];
  if (length(herd.get(herd.velocity, row)) > 0.05F * species.body.speed) return false;
  const AgentOrder* const order = simulation_->commands.orders.first(id_.index);
  if (order != nullptr &&
      (order->kind == OrderKind::move || order->ticket != begun_order(*simulation_, {number, row})))
    return false;
  if (!goal_of(*simulation_, {number, row})) return true;
  return species.way_key &&
         (to_word(herd.blackboard[*species.way_key + behaviours::flags_key][row]) &
          behaviours::has_arrived) != 0;
}

bool Agent::controlled() const {
  static_cast<void>(address());
  return simulation_->commands.controls.is_taken(id_.index);
}

}  // namespace veld
