#include "sim/perception/stored_targets.hpp"

#include "scene/values/live_names.hpp"
#include "sim/perception/looking.hpp"

namespace veld {
namespace {

StoredTarget tracked_target(AgentId agent, const Commanded& commanded) {
  const TrackedAgent& tracked = commanded.tracked[agent.index];
  return {agent, tracked.position, tracked.velocity};
}

}  // namespace

void set_stored_target(const Block& block, std::uint32_t sense, std::size_t at,
                       const std::optional<StoredTarget>& target, const PublicFacts& facts,
                       Reading& reading) {
  const std::vector<Fact>& needed = block.species.senses[sense].needs.facts;
  const AgentId agent = target ? target->agent : AgentId{};
  for (std::size_t i = 0; i < needed.size(); ++i)
    reading.facts[i][at] =
        agent && needed[i].is_of_an_agent() ? facts.of(everyone, needed[i])[agent.index] : 0;
  reading.count[at] = target ? 1 : 0;
  if (!target) return set_no_target(reading, at);
  set_target(reading, at,
             offset_between(block.position(at), target->position, block.settings.space),
             target->velocity, agent ? to_real(agent.index) : -1);
}

void read_memory(const Block& block, std::uint32_t sense, const Commanded& commanded,
                 Percepts& percepts) {
  const CompiledSense& compiled = block.species.senses[sense];
  const float most_steps = compiled.memory[0].value * block.settings.rate;
  for (std::size_t at = 0; at < block.count; ++at) {
    const AgentMemory memory(compiled, block.herd, block.first + at);
    const AgentId agent = memory.agent();
    const bool is_dead = block.herd.index[block.first + at] == Members::dead;
    if (memory.age() > 0) memory.age() += block.elapsed(at) - 1;
    if (memory.age() > most_steps || (agent && (is_dead || !commanded.ids.alive(agent))))
      memory.forget();
    std::optional<StoredTarget> target;
    if (memory.age() > 0) {
      ++memory.age();
      target = agent ? tracked_target(agent, commanded) : StoredTarget{.position = memory.place()};
    }
    set_stored_target(block, sense, at, target, commanded.facts, percepts.readings[sense]);
  }
}

void read_spot(const Block& block, const CompiledSpot& spot, const Commanded& commanded,
               Percepts& percepts) {
  read_memory(block, spot.target, commanded, percepts);
  if (block.species.senses[spot.target].needs.facts.empty()) return;
  Reading& reading = percepts.readings[spot.target];
  const float* const winding = block.blackboard(spot.key + winding_key);
  for (std::size_t at = 0; at < block.count; ++at)
    reading.facts[0][at] = reading.distance[at] * max(winding[at], 1);
}

void read_order(const Block& block, std::uint32_t sense, const Commanded& commanded,
                Percepts& percepts) {
  const std::vector<Fact>& needed = block.species.senses[sense].needs.facts;
  Reading& reading = percepts.readings[sense];
  for (std::size_t at = 0; at < block.count; ++at) {
    const std::uint32_t index = block.herd.index[block.first + at];
    const std::span<const AgentOrder> queue = commanded.commands.orders.of(index);
    const bool has_order = !queue.empty() && !commanded.commands.controls.is_taken(index) &&
                           (!queue[0].target || commanded.ids.alive(queue[0].target));
    percepts.orders[at] = has_order ? queue.data() : nullptr;
    if (!has_order) {
      set_stored_target(block, sense, at, std::nullopt, commanded.facts, reading);
      continue;
    }
    const AgentOrder& order = queue[0];
    set_stored_target(block, sense, at,
                      order.target
                          ? tracked_target(order.target, commanded)
                          : StoredTarget{.position = order.goal.value_or(block.position(at))},
                      commanded.facts, reading);
    for (std::size_t i = 0; i < needed.size(); ++i) {
      if (needed[i].kind == Fact::value) reading.facts[i][at] = order.value;
      if (needed[i].kind == Fact::kind_of_order)
        reading.facts[i][at] = names_state(needed[i].name, order.name) ? 1 : 0;
    }
  }
}

}  // namespace veld
