// The targets that are put there, and not found: memories, spots and the order.

#include "scene/compile/behaviour.hpp"
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

/// The name of the sense by which one that obeys by itself avoids others. No scene can name it.
constexpr std::string_view bystanders = "those near";

/// A species cannot be blamed for what it did not write, so a mistake in these goes untold.
void add_order_states(const CompiledSettings& settings, NamePool& pool, CompiledSpecies& species) {
  const CompiledBody body = species.body;
  Report untold;
  Scope scope(species, untold, &settings);
  const auto compiled = [&](std::string_view kind, std::string_view target) {
    const Behaviour behaviour{.kind = std::string(kind), .target = std::string(target)};
    return compile_behaviour(behaviour, "order/" + std::string(kind), settings, pool, scope)
        .value_or(CompiledBehaviour{});
  };
  CompiledState holds{.name = order_name, .speed = constant_program(0)};
  CompiledState waits = holds;
  CompiledState travels{.name = order_name,
                        .speed = constant_program(body.speed),
                        .behaviours = {compiled("navigate", species.senses.back().name)}};
  if (!body.on_tiles) {
    species.senses.push_back({.name = bystanders,
                              .role = everyone,
                              .range = min(4 * body.radius + body.speed, largest_number)});
    waits.constraints.push_back(compiled("avoid-agents", bystanders));
    travels.constraints.push_back(waits.constraints.back());
  }
  species.has_constraints = species.has_constraints || !travels.constraints.empty();
  species.order_states = {std::move(travels), std::move(waits), std::move(holds)};
  species.obedience_key =
      add_named_columns(species.keys, "obedience", 1, static_cast<std::uint32_t>(Obedience::holds));
}

}  // namespace

void name_stored_targets(const Species& species, const CompiledSettings& settings, NamePool& pool,
                         CompiledSpecies& compiled) {
  const auto add = [&](std::string_view name, CompiledSense::Source source) {
    compiled.senses.push_back(
        {.name = name, .role = everyone, .range = largest_number, .source = source});
  };
  for (const Memory& memory : species.memories)
    add(pool.keep(memory.name.text), CompiledSense::memories);
  for (const SceneSpot& spot : species.spots) add(pool.keep(spot.name.text), CompiledSense::spots);
  // Where the name is hidden, only the states that carry orders out can use it.
  const bool is_hidden = index_of(dotted_names(compiled, &settings), order_name).has_value();
  add(is_hidden ? "its order" : order_name, CompiledSense::orders);
}

void add_memory_keys(CompiledSense& target, const std::string& name, float seconds,
                     CompiledSpecies& species) {
  target.memory = constant_program(seconds);
  target.memory_key = species.add_keys(name, last_place_key + 3);
  target.agent_timestamp = add_named_columns(species.timestamps, name, 2);
  target.needs.nearest = true;
}

void compile_memories(const Species& species, Scope& scope) {
  report_repeats(species.memories, "memory", scope);
  CompiledSpecies& compiled = scope.species();
  for (std::size_t i = 0; i < species.memories.size(); ++i) {
    const Memory& memory = species.memories[i];
    const Attributes attributes(memory, scope);
    if (!memory.name.empty()) scope.check_new_name(memory.name, "memory");
    add_memory_keys(compiled.senses[species.senses.size() + i], "remembered " + memory.name.text,
                    attributes.number(&Memory::seconds).value_or(infinity), compiled);
  }
}

void compile_obedience(bool obeys, const CompiledSettings& settings, NamePool& pool,
                       CompiledSpecies& species) {
  const bool reads_orders = species.senses.back().needs.any();
  if (!reads_orders && !(obeys && species.body.steered)) return species.senses.pop_back();
  species.senses.back().needs.nearest = true;
  species.order_timestamp = add_named_columns(species.timestamps, "order", 1);
  if (!reads_orders) add_order_states(settings, pool, species);
}

}  // namespace veld
