#include "behaviours/ways.hpp"

#include "veld/nav.hpp"

namespace veld::behaviours {

void add_way_keys(const BehaviourCompiler& compiler) {
  CompiledSpecies& species = compiler.species();
  const CompiledSettings& world = compiler.world;
  if (species.way_key) return;
  const LevelKind level = world.level_for(species.body_on_ways());
  species.has_way_cursor = level != LevelKind::tiles && level != LevelKind::waypoints;
  species.way_key = species.add_keys(
      "journey", species.has_way_cursor ? polygon_key + 1 : anchor_key + world.space.dimensions);
  if (world.on_mesh(species.body_on_ways())) species.link_key = species.add_keys("link", link_keys);
}

void add_way_keys_if_any(const BehaviourCompiler& compiler) {
  const LevelKind level = compiler.world.level_for(compiler.species().body_on_ways());
  const bool too_large =
      level == LevelKind::tiles && compiler.species().body_on_ways().radius > nav::max_radius;
  if ((level != LevelKind::air || compiler.world.mesh) && !too_large) add_way_keys(compiler);
}

}  // namespace veld::behaviours
