// Unloaded agents as bytes.

#include "base/binary_file.hpp"
#include "scene/compile/body.hpp"
#include "sim/persistence/saved_world.hpp"
#include "sim/unloading/unloaded_agents.hpp"
#include "veld/snapshot.hpp"

namespace veld {
namespace {

constexpr FileFormat agents_kind{"VELDAGNT", "set of unloaded agents", saved_format_version};

template <class Items, class TransferOne>
void transfer_each(Archive& archive, Items& items, const TransferOne& transfer_one) {
  const std::size_t count = archive.count(items.size());
  for (std::size_t i = 0; i < count; ++i)
    transfer_one(i < items.size() ? items[i] : items.emplace_back());
}

void check_outline(const Archive& archive, const CompiledSpecies& outline) {
  constexpr std::uint32_t most_lines = 4096;
  const BodyTraits& body = outline.body;
  archive.require(outline.lines <= most_lines && outline.roles.size() <= max_roles, "a species");
  const auto kinds = body_types();
  archive.require(outline.body.kind < kinds.size() &&
                      kinds[outline.body.kind].vectors == body.vectors &&
                      kinds[outline.body.kind].numbers == body.numbers,
                  "a body");
  for (const CompiledState& state : outline.states)
    archive.require(state.branch < outline.branches.size(), "a state");
  for (std::size_t number = 1; number < outline.branches.size(); ++number)
    archive.require(outline.branches[number].parent < number, "a state");
  archive.require(outline.started_key.value_or(0) < outline.keys.size() || !outline.started_key,
                  "a blackboard key");
  for (const NamedColumn& key : outline.keys) {
    const bool holds_a_state = key.name.starts_with(std::string(previous_state_name) + "#");
    archive.require(!holds_a_state || key.most.value_or(~0U) <= outline.states.size(), "a state");
  }
  for (const NamedColumn& timestamp : outline.timestamps)
    archive.require(!timestamp.name.starts_with(std::string(previous_state_name) + "#"), "a timer");
}

void transfer_outline(Archive& archive, CompiledSpecies& outline, NamePool& names) {
  const auto name = [&](std::string_view& text) { transfer_name(archive, text, names); };
  const auto column = [&](NamedColumn& named) { archive(named.name, named.most); };
  name(outline.name);
  archive(outline.body.kind, outline.body.vectors, outline.body.numbers, outline.lines,
          outline.started_key);
  transfer_each(archive, outline.roles, name);
  transfer_each(archive, outline.var_names, name);
  transfer_each(archive, outline.keys, column);
  transfer_each(archive, outline.timestamps, column);
  transfer_each(archive, outline.states, [&](CompiledState& state) {
    name(state.name);
    archive(state.branch);
  });
  transfer_each(archive, outline.branches, [&](Branch& branch) {
    name(branch.name);
    archive(branch.parent);
  });
  if (archive.reads()) check_outline(archive, outline);
}

void transfer_herds(Archive& archive, std::vector<UnloadedHerd>& herds, int dimensions,
                    NamePool& names) {
  const std::size_t count = archive.count(herds.size());
  for (std::size_t i = 0; i < count; ++i) {
    CompiledSpecies outline;
    transfer_outline(archive, archive.reads() ? outline : herds[i].outline, names);
    if (archive.reads()) {
      herds.push_back({outline, Herd(outline, dimensions)});
      // So that a false count of rows takes no memory.
      std::size_t columns = 0;
      for_each_column(herds[i].herd, [&](const auto& /*column*/) { ++columns; });
      static_cast<void>(Archive(archive).count(0, columns * sizeof(float)));
    }
    transfer_herd(archive, herds[i].herd, herds[i].outline, names);
    transfer_remainders(archive, herds[i].herd);
  }
}

void check_agents(const Archive& archive, UnloadedAgents& agents) {
  std::vector<const CompiledSpecies*> species(agents.agents.size());
  Words names;
  for (const auto& [outline, herd] : agents.herds) {
    archive.require(!index_of(names, outline.name) && herd.alive == herd.rows, "a species");
    names.push_back(outline.name);
    for (const std::uint32_t number : std::span(herd.index).first(herd.rows)) {
      archive.require(number < species.size() && species[number] == nullptr, "an agent's id");
      species[number] = &outline;
    }
  }
  archive.require(std::ranges::find(species, nullptr) == species.end(), "an agent's id");
  for (const Control& control : agents.controls.all()) {
    const auto [from, to] = control.state_change.value_or(StateChange{});
    const CompiledSpecies& own = *species[control.index];
    archive.require(from < own.states.size() && to < own.branches.size(), "a state");
  }
  for (const auto& [receiver, name, signal] : agents.signals)
    archive.require(receiver < species.size() && is_plausible(signal.origin), "a signal");
}

void transfer_agents(Archive& archive, UnloadedAgents& agents, const CompiledSettings& world,
                     NamePool& names) {
  const std::array own{static_cast<float>(world.space.dimensions),
                       static_cast<float>(up_axis(world.space)), world.rate};
  std::array stored = own;
  archive(stored, agents.step);
  if (stored != own)
    throw Error(
        R"(they are of a world with another "space", "up" or "rate"; load them into one like that)");
  const auto former = [&](FormerAgent& agent) { archive(agent.id, agent.born, agent.user_data); };
  transfer_each(archive, agents.agents, former);
  transfer_each(archive, agents.outsiders, former);
  transfer_herds(archive, agents.herds, world.space.dimensions, names);
  agents.orders.transfer(archive, names, agents.agents.size());
  agents.controls.transfer(archive, agents.agents.size());
  transfer_each(archive, agents.signals, [&](UnloadedSignal& pending) {
    transfer_name(archive, pending.name, names);
    PendingSignal& signal = pending.signal;
    archive(pending.receiver, signal.sender, signal.value, signal.origin, signal.from_game);
  });
}

}  // namespace

CompiledSpecies outline_of(const CompiledSpecies& species) {
  CompiledSpecies outline{.name = species.name,
                          .roles = species.roles,
                          .body = species.body,
                          .var_names = species.var_names,
                          .lines = species.lines,
                          .keys = species.keys,
                          .started_key = species.started_key,
                          .timestamps = species.timestamps};
  for (const CompiledState& state : species.states)
    outline.states.push_back({.name = state.name, .branch = state.branch});
  for (const Branch& branch : species.branches)
    outline.branches.push_back({.name = branch.name, .parent = branch.parent});
  return outline;
}

Bytes to_bytes(UnloadedAgents& agents, const CompiledSettings& world, NamePool& names) {
  Bytes content;
  Archive archive(content);
  transfer_agents(archive, agents, world, names);
  return wrap_file(agents_kind, content);
}

UnloadedAgents agents_from_bytes(std::span<const std::byte> bytes, const CompiledSettings& world,
                                 NamePool& names) {
  return about_file("the agents to load", [&] {
    const FileContent file = unwrap_file(agents_kind, bytes);
    Archive archive(file.content, Archive::Origin::foreign);
    archive.set_version(file.version);
    UnloadedAgents agents;
    transfer_agents(archive, agents, world, names);
    archive.require(archive.unread().empty(), "a length");
    check_agents(archive, agents);
    return agents;
  });
}

}  // namespace veld
