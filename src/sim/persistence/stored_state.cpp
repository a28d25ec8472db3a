// What a snapshot holds besides the scene, in the order that it is stored.

#include "base/digest.hpp"
#include "sim/lifecycle/solid_tiles.hpp"
#include "sim/perception/cached_readings.hpp"
#include "sim/persistence/migration.hpp"
#include "sim/persistence/saved_world.hpp"

namespace veld {
namespace {

void transfer_clock(Archive& archive, Simulation& simulation) {
  archive(simulation.births);
  if (archive.digests()) return;  // the rest tells when steps are taken, and not what they do
  archive(simulation.unstepped_seconds, simulation.pose_delay);
  const double most = 2 * simulation.settings().step_seconds();
  archive.require(
      std::abs(simulation.unstepped_seconds) <= most && abs(simulation.pose_delay) <= most,
      "the clock");
}

/// Peers may each have their own, so it is no part of the hash.
void transfer_origin(Archive& archive, Origin& origin) {
  if (archive.reads()) origin = {};
  if (archive.digests() || archive.version() < 4) return;
  archive(origin.at);
  for (const double part : origin.at)
    archive.require(std::abs(part) <= largest_number, "the origin");
}

void check_places(const Archive& archive, const Simulation& simulation, std::size_t number) {
  const CompiledSettings& settings = simulation.settings();
  const CompiledSpecies& species = simulation.compiled.species[number];
  const Herd& herd = simulation.herds[number];
  for (std::size_t row = 0; row < herd.rows && settings.minds_tiles(species.body); ++row) {
    archive.require(
        !settings.terrain().blocked(tile_of(herd, row)) || herd.index[row] == Members::dead ||
            (!herd.body.on_tiles && simulation.commands.controls.is_taken(herd.index[row])),
        "a position");
  }
  for (std::size_t sense = 0; sense < species.senses.size(); ++sense) {
    archive.require(is_valid_cache(species.senses[sense], herd.cached_readings[sense], herd,
                                   simulation.ids.size()),
                    "a sense's memory");
  }
}

void transfer_agents(Archive& archive, Simulation& simulation) {
  for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
    transfer_herd(archive, simulation.herds[i], simulation.compiled.species[i],
                  simulation.game->names);
  }
  simulation.ids.transfer(archive, simulation.herds);
  if (archive.reads()) archive.require(retake_tiles(simulation), "a solid body's tile");
}

void transfer_signals(Archive& archive, Simulation& simulation) {
  Array<PendingSignal>& queue = simulation.signals;
  queue.resize(archive.count(queue.size(), 32));
  for (PendingSignal& pending : queue) {
    archive(pending.receiver, pending.sender, pending.signal, pending.value, pending.origin);
    if (archive.reads()) pending.from_game = false;
    if (!archive.validates() || !simulation.ids.alive(pending.receiver)) continue;
    const std::uint32_t herd = simulation.ids[pending.receiver.index].herd;
    archive.require(pending.signal < simulation.compiled.species[herd].signals.size() &&
                        is_plausible(pending.origin),
                    "a signal");
  }
}

void transfer_noise(Archive& archive, PendingNoise& noise, NamePool& names) {
  transfer_name(archive, noise.name, names);
  transfer_name(archive, noise.role, names);
  archive.choice(noise.teams, Teams::other);
  archive(noise.team, noise.sender, noise.origin, noise.range, noise.value);
}

void transfer_noises(Archive& archive, Simulation& simulation) {
  Noises& noises = simulation.noises;
  NamePool& names = simulation.game->names;
  std::size_t count = 0;
  noises.for_each([&](const PendingNoise& /*noise*/) { ++count; });
  count = archive.count(count, 32);
  if (!archive.reads()) {
    return noises.for_each([&](PendingNoise noise) { transfer_noise(archive, noise, names); });
  }
  noises.clear();
  for (std::size_t i = 0; i < count; ++i) {
    PendingNoise noise;
    transfer_noise(archive, noise, names);
    archive.require(is_plausible(noise.origin) && !std::isnan(noise.range), "a noise");
    noises.add(noise);
  }
}

void transfer_pending_events(Archive& archive, Simulation& simulation) {
  Array<Event>& events = simulation.pending_events.all();
  events.resize(archive.count(events.size(), 32));
  for (Event& event : events) {
    archive.choice(event.kind, EventKind::ground_found);
    if (archive.reads()) event.ticket = {};
    archive(event.position, event.step, event.agent, event.other, event.value, event.user_data);
    transfer_name(archive, event.species, simulation.game->names);
    transfer_name(archive, event.name, simulation.game->names);
  }
}

void transfer_scenery(Archive& archive, Simulation& simulation) {
  for (ValueGrid& grid : simulation.grids) grid.transfer(archive);
  simulation.obstacles.transfer(archive);
  archive.items(simulation.scene_obstacles.data(), simulation.scene_obstacles.size());
  const auto uses_cameras = [](const CompiledSpecies& one) { return one.detail.has_value(); };
  if (!archive.digests() || std::ranges::any_of(simulation.compiled.species, uses_cameras)) {
    archive(simulation.cameras);
  }
  if (!archive.validates()) return;
  for (const Shape& shape : simulation.obstacles.shapes()) {
    archive.require(why_invalid(shape, simulation.settings().space).empty(), "an obstacle");
  }
  for (const Point camera : simulation.cameras) archive.require(is_plausible(camera), "a camera");
}

void check_commands(const Archive& archive, Simulation& simulation) {
  const IdPool& ids = simulation.ids;
  const auto species_of = [&](std::uint32_t index) -> const CompiledSpecies& {
    archive.require(index < ids.size() && ids.alive(ids.id(index)), "an agent's id");
    return simulation.compiled.species[ids[index].herd];
  };
  Commands& commands = simulation.commands;
  for (std::uint32_t index = 0; index < commands.orders.indices(); ++index)
    archive.require(commands.orders.of(index).empty() || species_of(index).order_timestamp,
                    "an order");
  for (const Task& task : commands.tasks.all())
    archive.require(ids.alive(task.agent) &&
                        find_named(species_of(task.agent.index).branches, task.state) != nullptr,
                    "a task");
  for (const Control& control : commands.controls.all()) {
    const CompiledSpecies& species = species_of(control.index);
    const auto [from, to] = control.state_change.value_or(StateChange{0, 1});
    archive.require(from < species.states.size() && to > 0 && to < species.branches.size(),
                    "a state");
  }
}

/// What version 2 lacks, or has in another form.
void transfer_rest(Archive& archive, Simulation& simulation) {
  for (Herd& herd : simulation.herds) transfer_remainders(archive, herd);
  simulation.obstacles.transfer_motion(archive);
  for (ValueGrid& grid : simulation.grids) grid.transfer_parts(archive);
  for (PendingSignal& pending : simulation.signals) archive(pending.from_game);
  archive.version() >= 4 ? transfer_ways(archive, simulation)
                         : pass_over_earlier_ways(archive, simulation);
  transfer_commands(archive, simulation);
}

}  // namespace

void transfer_commands(Archive& archive, Simulation& simulation) {
  Commands& commands = simulation.commands;
  archive(commands.last_ticket);
  commands.orders.transfer(archive, simulation.game->names, simulation.ids.size());
  commands.tasks.transfer(archive, simulation.game->names);
  commands.controls.transfer(archive, simulation.ids.size());
  if (archive.validates()) check_commands(archive, simulation);
  if (archive.digests()) return;
  for (Event& event : simulation.pending_events.all()) archive(event.ticket);
}

void transfer_state(Archive& archive, Simulation& simulation) {
  transfer_version(archive);
  Additions& added = simulation.additions;
  if (!archive.digests())
    archive(added.species, added.paths, added.regions, added.grids, added.obstacles);
  archive.require(added.obstacles <= simulation.scene_obstacles.size(), "an obstacle");
  transfer_clock(archive, simulation);
  transfer_origin(archive, simulation.origin);
  transfer_agents(archive, simulation);
  transfer_signals(archive, simulation);
  transfer_noises(archive, simulation);
  if (!archive.digests()) transfer_pending_events(archive, simulation);
  transfer_scenery(archive, simulation);
  transfer_level(archive, simulation);
  archive.version() >= 3 ? transfer_rest(archive, simulation)
                         : migrate_version_2(archive, simulation);
  // Last, since the game may have opened the tile that someone stands on.
  for (std::size_t i = 0; i < simulation.herds.size() && archive.validates(); ++i) {
    check_places(archive, simulation, i);
  }
}

std::uint64_t hash_state(Simulation& simulation) {
  Digest digest(simulation.level_hash, simulation.rules_hash.whole, simulation.step);
  Archive archive(digest);
  transfer_state(archive, simulation);
  return digest.value();
}

}  // namespace veld
