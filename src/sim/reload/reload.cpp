#include "sim/reload/reload.hpp"

#include "scene/schema/schema.hpp"
#include "scene/values/report.hpp"
#include "sim/lifecycle/define.hpp"
#include "sim/lifecycle/population.hpp"

namespace veld {
namespace {

std::string as_written(const Obstacle& obstacle) {
  std::string text;
  for (const Field<Obstacle>& field : schema_of<Obstacle>().fields) {
    text += (obstacle.*field.member).text + '\n';
  }
  return text;
}

/// Of those that the game added, the scene gets each whose name it lacks.
template <class Element>
void keep_added(const std::vector<std::string>& names, const std::vector<Element>& old,
                std::vector<Element>& all) {
  for (const Element& element : old) {
    const std::string& name = element.name.text;
    if (std::ranges::find(names, name) != names.end() && find_named(all, name) == nullptr)
      all.push_back(element);
  }
}

Additions keep_additions(const Simulation& old, Scene& scene) {
  Additions kept = old.additions;
  keep_added(kept.species, old.scene.species, scene.species);
  // One that has had orders stays ready for them, whether or not its brain now reads them.
  for (const CompiledSpecies& was : old.compiled.species) {
    Species* const now = was.obedience_key || (was.order_timestamp && !old.commands.orders.empty())
                             ? find_named(scene.species, was.name)
                             : nullptr;
    if (now != nullptr && now->obeys.text != "true") now->obeys = "true";
  }
  keep_added(kept.paths, old.scene.paths, scene.paths);
  keep_added(kept.regions, old.scene.regions, scene.regions);
  keep_added(kept.grids, old.scene.grids, scene.grids);

  const auto added = std::span(old.scene.obstacles).last(kept.obstacles);
  const bool has_them =  // as a copy of the world's own scene does
      scene.obstacles.size() >= added.size() &&
      std::ranges::equal(added, std::span(scene.obstacles).last(added.size()), {}, as_written,
                         as_written);
  if (has_them) return kept;
  kept.obstacles = 0;
  for (const Obstacle& obstacle : added) {
    if (!obstacle.name.empty() && find_named(scene.obstacles, obstacle.name.text) != nullptr)
      continue;
    scene.obstacles.push_back(obstacle);
    ++kept.obstacles;
  }
  return kept;
}

void require_same_clock_and_axes(const Simulation& old, const Simulation& fresh) {
  Report report;
  const Settings& world = fresh.scene.world;
  const auto require = [&](bool same, const Value& written, std::string_view name) {
    if (same) return;
    report.error(written.empty() ? world.place : written.place,
                 in_quotes(name) + " cannot change in a living world; undo that, or start it anew");
  };
  const Space& was = old.settings().space;
  const Space& now = fresh.settings().space;
  require(was.dimensions == now.dimensions, world.space, "space");
  require(was.dimensions == 2 || was.up == now.up, world.up, "up");
  require(old.settings().rate == fresh.settings().rate, world.rate, "rate");
  report.throw_errors();
}

/// The game's own obstacles stay, and so does each of the scene's that is written as before,
/// wherever it has got to. One that has a name keeps its id when it changes.
void carry_obstacles(const Simulation& old, Simulation& fresh) {
  struct Before {
    std::string text;
    ObstacleId id;
  };
  const auto key_of = [](const Obstacle& obstacle) {
    return obstacle.name.empty() ? as_written(obstacle) : obstacle.name.text;
  };
  std::multimap<std::string, Before> unmatched;
  for (std::size_t i = 0; i < old.scene_obstacles.size(); ++i) {
    const Obstacle& written = old.scene.obstacles[i];
    unmatched.emplace(key_of(written), Before{as_written(written), old.scene_obstacles[i]});
  }

  const Obstacles given = std::exchange(fresh.obstacles, old.obstacles);
  for (std::size_t i = 0; i < fresh.scene_obstacles.size(); ++i) {
    const Obstacle& written = fresh.scene.obstacles[i];
    ObstacleId& id = fresh.scene_obstacles[i];
    const Point velocity = given.velocity(id);
    const std::string key = key_of(written);
    const auto match = unmatched.lower_bound(key);
    const bool known = match != unmatched.end() && match->first == key;
    const Before before = known ? unmatched.extract(match).mapped() : Before{};
    if (known && before.text == as_written(written)) {
      id = before.id;
    } else if (known && fresh.obstacles.has(before.id)) {
      id = before.id;
      fresh.obstacles.replace(id, given.shapes()[i], velocity);
    } else {
      id = fresh.obstacles.add(given.shapes()[i], velocity);
    }
  }
  for (const auto& [key, gone] : unmatched) {
    if (fresh.obstacles.has(gone.id)) fresh.obstacles.remove(gone.id);
  }
  fresh.obstacles.forget_index();
}

void carry_grids(const Simulation& old, Simulation& fresh) {
  for (ValueGrid& grid : fresh.grids) {
    const auto before = index_of(names_of(old.settings().grids), grid.plan().name);
    if (before) grid.take_over(old.grids[*before]);
  }
}

void carry_agents(const Simulation& old, Simulation& fresh) {
  fresh.ids = old.ids;
  fresh.commands = old.commands;
  const Words names = names_of(fresh.compiled.species);
  for (std::size_t from = 0; from < old.herds.size(); ++from) {
    if (const auto to = index_of(names, old.compiled.species[from].name)) {
      carry_herd(old.compiled.species[from], old.herds[from], fresh, *to);
      continue;
    }
    const Herd& extinct = old.herds[from];
    for (std::size_t row = 0; row < extinct.rows; ++row) {
      if (extinct.index[row] == Members::dead) continue;
      end_commands_of_extinct(old, {from, row}, fresh);
      fresh.pending_events.add(old.event(EventKind::died, {from, row}, {}));
      fresh.ids.release(extinct.index[row]);
    }
  }
}

void carry_signals(const Simulation& old, Simulation& fresh) {
  for (const PendingSignal& pending : old.signals) {
    if (!fresh.ids.alive(pending.receiver)) continue;
    const CompiledSpecies& species = old.compiled.species[old.ids[pending.receiver.index].herd];
    send_signal(pending, species.signals[pending.signal], fresh.compiled, fresh.ids, fresh.signals);
  }
  old.noises.for_each([&](const PendingNoise& noise) { fresh.noises.add(noise); });
}

void spawn_new_species(const Simulation& old, Simulation& fresh) {
  std::vector<CompiledSpawn> spawns = fresh.compiled.spawns;
  std::erase_if(spawns, [&](const CompiledSpawn& spawn) {
    return find_named(old.compiled.species, fresh.compiled.species[spawn.species].name) != nullptr;
  });
  reserve_agents(fresh, fresh.compiled, spawns);
  for (const CompiledSpawn& spawn : spawns) add_agents(fresh, spawn);
}

}  // namespace

std::vector<Diagnostic> reload_world(Simulation& simulation, Scene scene) {
  const Simulation& old = simulation;
  Additions additions = keep_additions(old, scene);
  std::vector<Diagnostic> warnings;
  const std::unique_ptr<Simulation> other = make_empty_world(old, std::move(scene), &warnings);
  Simulation& fresh = *other;
  require_same_clock_and_axes(old, fresh);

  fresh.additions = std::move(additions);
  fresh.step = old.step;
  fresh.births = old.births;
  fresh.cameras = old.cameras;
  fresh.origin = old.origin;
  fresh.unstepped_seconds = old.unstepped_seconds;
  fresh.pose_delay = old.pose_delay;
  fresh.pending_events = old.pending_events;
  for (Herd& herd : fresh.herds) herd.redefined_at = old.step;
  carry_level(old, fresh);
  carry_obstacles(old, fresh);
  carry_grids(old, fresh);
  carry_agents(old, fresh);
  carry_commands(old, fresh);
  carry_ways(simulation, fresh);
  resettle(fresh);
  carry_signals(old, fresh);
  for (std::size_t i = 0; i < fresh.herds.size(); ++i) {
    const auto* was = find_named(old.compiled.species, fresh.compiled.species[i].name);
    if (was != nullptr) start_new_clocks(*was, fresh, i);
  }
  spawn_new_species(old, fresh);

  swap_states(simulation, fresh);
  simulation.spare.reset();
  return warnings;
}

}  // namespace veld
