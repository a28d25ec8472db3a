// What a snapshot holds besides the scene, in the order that it is stored.
#include <algorithm>
#include <cmath>

#include "scene/compile.hpp"
#include "sim/memory.hpp"
#include "sim/navigation/stored.hpp"
#include "sim/saved/saved_world.hpp"
#include "sim/saved/stored_herd.hpp"
#include "sim/simulation.hpp"
#include "sim/tile_bodies.hpp"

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

void check_places(const Archive& archive, const Simulation& simulation, std::size_t number) {
  const CompiledSettings& settings = simulation.settings();
  const CompiledSpecies& species = simulation.compiled.species[number];
  const Herd& herd = simulation.herds[number];
  for (std::size_t row = 0; row < herd.rows && settings.minds_tiles(species.body); ++row) {
    archive.require(
        !settings.terrain().blocked(tile_of(herd, row)) || herd.index[row] == Members::dead,
        "a position");
  }
  for (std::size_t sense = 0; sense < species.senses.size(); ++sense) {
    archive.require(is_sound_memory(species.senses[sense], herd.memories[sense], herd,
                                    simulation.roster.size()),
                    "a sense's memory");
  }
}

void transfer_agents(Archive& archive, Simulation& simulation) {
  for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
    transfer_herd(archive, simulation.herds[i], simulation.compiled.species[i],
                  simulation.game->names);
  }
  simulation.roster.transfer(archive, simulation.herds);
  if (archive.reads()) archive.require(retake_tiles(simulation), "a solid body's tile");
}

void transfer_mail(Archive& archive, Simulation& simulation) {
  Array<Letter>& mail = simulation.mail;
  mail.resize(archive.count(mail.size(), 32));
  for (Letter& letter : mail) {
    archive(letter.receiver, letter.sender, letter.signal, letter.value, letter.origin);
    if (archive.reads()) letter.from_game = false;
    if (!archive.doubts() || !simulation.roster.alive(letter.receiver)) continue;
    const std::uint32_t herd = simulation.roster[letter.receiver.index].herd;
    archive.require(letter.signal < simulation.compiled.species[herd].signals.size() &&
                        is_plausible(letter.origin),
                    "a signal");
  }
}

void transfer_shout(Archive& archive, Shout& shout, NamePool& names) {
  transfer_name(archive, shout.name, names);
  transfer_name(archive, shout.role, names);
  archive.choice(shout.teams, Teams::other);
  archive(shout.team, shout.sender, shout.origin, shout.range, shout.value);
}

void transfer_noises(Archive& archive, Simulation& simulation) {
  Noises& noises = simulation.noises;
  NamePool& names = simulation.game->names;
  std::size_t count = 0;
  noises.for_each([&](const Shout& /*shout*/) { ++count; });
  count = archive.count(count, 32);
  if (!archive.reads()) {
    return noises.for_each([&](Shout shout) { transfer_shout(archive, shout, names); });
  }
  noises.clear();
  for (std::size_t i = 0; i < count; ++i) {
    Shout shout;
    transfer_shout(archive, shout, names);
    archive.require(is_plausible(shout.origin) && !std::isnan(shout.range), "a noise");
    noises.add(shout);
  }
}

void transfer_pending_events(Archive& archive, Simulation& simulation) {
  Array<Event>& events = simulation.pending_events.all();
  events.resize(archive.count(events.size(), 32));
  for (Event& event : events) {
    archive.choice(event.kind, EventKind::crossed);
    archive(event.position, event.step, event.agent, event.other, event.value, event.user_data);
    transfer_name(archive, event.species, simulation.game->names);
    transfer_name(archive, event.name, simulation.game->names);
  }
}

void transfer_scenery(Archive& archive, Simulation& simulation) {
  for (ValueGrid& grid : simulation.grids) grid.transfer(archive);
  simulation.obstacles.transfer(archive);
  archive.items(simulation.scene_obstacles.data(), simulation.scene_obstacles.size());
  const auto heeds_cameras = [](const CompiledSpecies& one) { return one.detail.has_value(); };
  if (!archive.digests() || std::ranges::any_of(simulation.compiled.species, heeds_cameras)) {
    archive(simulation.cameras);
  }
  if (!archive.doubts()) return;
  for (const Shape& shape : simulation.obstacles.shapes()) {
    archive.require(why_unsound(shape, simulation.settings().space).empty(), "an obstacle");
  }
  for (const Point camera : simulation.cameras) archive.require(is_plausible(camera), "a camera");
}

/// The first release's files end before this.
void transfer_appendix(Archive& archive, Simulation& simulation) {
  if (archive.reads() && archive.unread().empty()) {
    for (ValueGrid& grid : simulation.grids) grid.restore_without_parts();
    return;
  }
  for (Herd& herd : simulation.herds) transfer_remainders(archive, herd);
  simulation.obstacles.transfer_remainders(archive);
  for (ValueGrid& grid : simulation.grids) grid.transfer_parts(archive);
  for (Letter& letter : simulation.mail) archive(letter.from_game);
}

}  // namespace

void transfer_state(Archive& archive, Simulation& simulation) {
  Additions& added = simulation.additions;
  if (!archive.digests())
    archive(added.species, added.paths, added.regions, added.grids, added.obstacles);
  archive.require(added.obstacles <= simulation.scene_obstacles.size(), "an obstacle");
  transfer_clock(archive, simulation);
  transfer_agents(archive, simulation);
  transfer_mail(archive, simulation);
  transfer_noises(archive, simulation);
  if (!archive.digests()) transfer_pending_events(archive, simulation);
  transfer_scenery(archive, simulation);
  transfer_level(archive, simulation);
  transfer_appendix(archive, simulation);
  // Last, since the game may have opened the tile that someone stands on.
  for (std::size_t i = 0; i < simulation.herds.size() && archive.doubts(); ++i) {
    check_places(archive, simulation, i);
  }
}

}  // namespace veld
