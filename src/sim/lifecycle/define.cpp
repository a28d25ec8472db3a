#include "sim/lifecycle/define.hpp"

#include <iterator>

#include "scene/compile/compile.hpp"
#include "sim/lifecycle/herd_refit.hpp"
#include "sim/lifecycle/population.hpp"

namespace veld {
namespace {

using CustomRule = decltype(CustomBehaviour::rule);

CustomRule in_games_coordinates(CustomRule rule, const Game& game) {
  if (!rule) return rule;
  return [own = std::move(rule), &origin = *game.origin](const Situation& given) {
    if (!origin.is_shifted()) return own(given);
    std::array<Motion, max_nearest> targets;
    std::ranges::transform(given.targets, targets.begin(), [&](Motion target) {
      return Motion{origin.to_game(target.position), target.velocity};
    });
    Situation shifted = given;
    shifted.self.position = origin.to_game(given.self.position);
    shifted.targets = std::span(targets).first(given.targets.size());
    return own(shifted);
  };
}

}  // namespace

Scene rules_of(Simulation& simulation) {
  // They are set aside while the rest is copied.
  struct SetAside {
    std::vector<Obstacle>& place;
    std::vector<Obstacle> obstacles = std::exchange(place, {});
    ~SetAside() { place = std::move(obstacles); }
  };
  SetAside aside{simulation.scene.obstacles};
  return simulation.scene;
}

void add_customs(Scene& scene, std::span<const CustomBehaviour> customs) {
  for (const CustomBehaviour& custom : customs) {
    if (find_named(scene.custom_behaviours, custom.name) == nullptr) {
      scene.custom_behaviours.push_back(custom);
    }
  }
}

std::vector<Diagnostic> define(Simulation& simulation, Scene scene, std::size_t first_new_spawn) {
  Report report;
  CompiledScene compiled = compile(scene, simulation.game->names, report, &simulation.settings());
  compiled.settings.own_ground = &simulation.game->ground;
  for (const Obstacle& obstacle : scene.obstacles) {
    if (obstacle.name.empty() || !find_obstacle(simulation, obstacle.name.text)) continue;
    report.error(obstacle.name.place, "the world already has an obstacle " +
                                          in_quotes(obstacle.name.text) + "; rename this one");
  }
  report.throw_errors();
  std::vector<Diagnostic> warnings = report.sorted();
  for (CustomBehaviour& custom : compiled.settings.customs) {
    custom.rule = simulation.game->shielded(
        in_games_coordinates(std::move(custom.rule), *simulation.game), std::optional<Vec3>());
  }
  const std::span<const CompiledSpawn> spawns = std::span(compiled.spawns).subspan(first_new_spawn);

  // First all that can fail, on the side.
  if (simulation.level_hash == 0)
    simulation.level_hash = hash_level(scene.world, compiled.settings);
  RulesHash rules_hash = hash_rules(scene, compiled);
  if (compiled.settings.map && !simulation.tiles) {
    simulation.tiles = std::make_shared<TileMap>(*compiled.settings.map);
  }
  compiled.settings.map = simulation.tiles;
  SpeciesLevels levels = simulation.navigator.levels_for(compiled);
  std::vector<Herd>& herds = simulation.herds;
  std::vector<Herd> new_herds;
  for (std::size_t i = herds.size(); i < compiled.species.size(); ++i) {
    Herd& herd = new_herds.emplace_back(compiled.species[i], compiled.settings.space.dimensions);
    herd.cached_readings = empty_caches(compiled.species[i], herd);
  }
  reserve_more(herds, new_herds.size());

  reserve_agents(simulation, compiled, spawns, new_herds);

  std::vector<HerdRefit> refits;
  refits.reserve(herds.size());
  for (std::size_t i = 0; i < herds.size(); ++i)
    refits.emplace_back(simulation.compiled.species[i], compiled.species[i], herds[i]);
  std::vector<ValueGrid> new_grids;
  for (const GridPlan& plan : std::span(compiled.settings.grids).subspan(simulation.grids.size())) {
    new_grids.emplace_back(plan, compiled.settings.map.get());
  }
  reserve_more(simulation.grids, new_grids.size());
  RoleIndex roles(compiled.species);
  std::vector<Obstacle>& obstacles = simulation.scene.obstacles;
  reserve_more(obstacles, scene.obstacles.size());
  reserve_more(simulation.scene_obstacles, scene.obstacles.size());
  std::optional<Obstacles> with_new;
  for (CompiledObstacle& obstacle : std::exchange(compiled.obstacles, {})) {
    if (!with_new) with_new = simulation.obstacles;
    with_new->add(std::move(obstacle.shape), obstacle.velocity);
  }

  // Then the change itself.
  for (std::size_t i = 0; i < refits.size(); ++i)
    refits[i].apply(compiled.species[i], herds[i], simulation.step);
  for (Herd& herd : new_herds) {
    herd.redefined_at = simulation.step;
    herds.push_back(std::move(herd));
  }

  if (with_new) simulation.obstacles = std::move(*with_new);
  for (const ObstacleId id : simulation.obstacles.ids().last(scene.obstacles.size())) {
    simulation.scene_obstacles.push_back(id);
  }
  for (Obstacle& removed : obstacles) {  // one whose name is taken again gives it up
    if (!removed.name.empty() && find_named(scene.obstacles, removed.name.text) != nullptr)
      removed.name.text.clear();
  }
  std::move(scene.obstacles.begin(), scene.obstacles.end(), std::back_inserter(obstacles));
  scene.obstacles = std::move(obstacles);
  std::move(new_grids.begin(), new_grids.end(), std::back_inserter(simulation.grids));
  simulation.navigator.adopt(std::move(levels), compiled, herds);
  roles.recycle(simulation.roles);
  simulation.roles = std::move(roles);
  simulation.scene = std::move(scene);
  simulation.saved_scene.reset();
  simulation.rules_hash = std::move(rules_hash);
  simulation.queries.forget_levels();
  simulation.role_queries.forget();
  simulation.compiled = std::move(compiled);
  return warnings;
}

void populate(Simulation& simulation, std::size_t first_new_spawn) {
  for (const CompiledSpawn& spawn : std::span(simulation.compiled.spawns).subspan(first_new_spawn))
    add_agents(simulation, spawn);
}

std::unique_ptr<Simulation> make_empty_world(const Simulation& simulation, Scene scene,
                                             std::vector<Diagnostic>* warnings) {
  auto other = std::make_unique<Simulation>(simulation.game, simulation.simd, 1);
  add_customs(scene, simulation.scene.custom_behaviours);
  if (!scene.origin) scene.origin = simulation.scene.origin;  // a snapshot's bytes hold none
  const std::size_t spawns = scene.spawns.size();
  std::vector<Diagnostic> found = define(*other, std::move(scene), spawns);
  if (warnings != nullptr) *warnings = std::move(found);
  return other;
}

void swap_states(Simulation& simulation, Simulation& other) noexcept {
  // The grids of senses are large, and are made afresh in each step.
  if (!other.saved_scene || other.saved_scene != simulation.saved_scene) {
    std::swap(simulation.roles, other.roles);
  }
  std::swap<WorldState>(simulation, other);
  simulation.role_queries.forget();
  simulation.queries.forget_levels();
}

}  // namespace veld
