#include "base/digest.hpp"
#include "scene/schema/stored_scene.hpp"
#include "sim/world/simulation.hpp"

namespace veld {
namespace {

std::uint64_t digest_of(Scene scene) {
  Digest digest;
  Archive archive(digest);
  archive(scene);
  return digest.value();
}

}  // namespace

std::uint64_t hash_level(const Settings& world, const CompiledSettings& compiled) {
  // What was read from a file counts, and not where it was or how it was read.
  Settings level = world;
  level.map = level.blocks = level.costs = level.kinds = level.seed = level.rate = {};
  level.navmesh = {.data = world.navmesh.data};
  return Digest(digest_of({.world = std::move(level)}), compiled.seed, compiled.rate).value();
}

std::uint64_t hash_species(Species species, const CompiledSpecies& compiled) {
  species.look.clear();
  for (Entry& param : species.params) param.value = {};
  for (SceneNetwork& network : species.networks) network.file = {};
  Scene alone;
  alone.species.push_back(std::move(species));
  return Digest(digest_of(std::move(alone)), compiled.params).value();
}

void RulesHash::add_up() { whole = Digest(scenery, species).value(); }

RulesHash hash_rules(const Scene& scene, const CompiledScene& compiled) {
  // Spawns have been carried out, and obstacles are a part of the state.
  RulesHash hash{digest_of({.paths = scene.paths,
                            .regions = scene.regions,
                            .grids = scene.grids,
                            .routines = scene.routines}),
                 {}};
  for (std::size_t i = 0; i < scene.species.size(); ++i)
    hash.species.push_back(hash_species(scene.species[i], compiled.species[i]));
  hash.add_up();
  return hash;
}

}  // namespace veld
