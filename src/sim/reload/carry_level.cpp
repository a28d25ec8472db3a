// Takes the changes that the game made to one level into another.

#include "nav/graph/waypoints.hpp"
#include "nav/mesh/graph.hpp"
#include "sim/persistence/saved_world.hpp"
#include "sim/planning/forgetting.hpp"

#include "sim/reload/reload.hpp"
#include "sim/world/level_edits.hpp"
#include "sim/world/mesh_edits.hpp"

namespace veld {
namespace {

void carry_tiles(const Simulation& old, Simulation& fresh) {
  for (const LevelChange& change : old.navigator.changes.tiles.list()) {
    const Tile tile = change.tile();
    if (!fresh.tiles->contains(tile)) continue;
    change_tile(fresh, tile, change.value);
    for (ValueGrid& grid : fresh.grids) grid.update_tile(tile, *fresh.tiles);
  }
}

void carry_links(const Simulation& old, Simulation& fresh) {
  const nav::Waypoints& before = *old.settings().waypoints;
  const nav::Waypoints& now = *fresh.settings().waypoints;
  std::vector<nav::Node> numbers(before.graph.size(), nav::no_node);
  for (const auto& [name, number] : before.numbers) {
    const auto found = now.numbers.find(name);
    if (found != now.numbers.end()) numbers[number] = found->second;
  }
  for (const LevelChange& change : old.navigator.changes.links.list()) {
    const nav::Node from = numbers[change.outer];
    const nav::Node to = numbers[change.inner];
    if (now.graph.data().find(from, to) != nullptr) change_link(fresh, from, to, change.value);
  }
}

/// Another mesh gets the game's areas and links, and its tiles if they fit.
void carry_mesh_edits(const navmesh::LivingMesh& old, navmesh::LivingMesh& fresh, bool is_same) {
  const navmesh::MeshEdits& edits = old.source().edits();
  fresh.generated_terms = old.generated_terms;
  if (is_same) return fresh.become(edits);
  if (old.data().tiling == fresh.data().tiling &&
      old.data().areas.size() <= fresh.data().areas.size()) {
    std::map<navmesh::Square, navmesh::SharedTile> tiles;
    for (const auto& [square, placed] : edits.tiles) tiles[square] = placed.tile;
    fresh.set_tiles(tiles);
  }
  for (const navmesh::AreaBox& area : edits.areas) fresh.add_area(area);
  for (const auto& [index, link] : edits.links) {
    if (link) fresh.add_link(*link);
  }
}

void carry_mesh(const Simulation& old, Simulation& fresh) {
  if (!old.settings().mesh) return;
  carry_mesh_edits(living_mesh(old), living_mesh(fresh), old.level_hash == fresh.level_hash);
  spread_mesh_changes(fresh);
  const NavMesh& mesh = *fresh.settings().mesh;
  for (const LevelChange& change : old.navigator.changes.mesh.list()) {
    const std::string_view name =
        with_mesh_part(old.settings().mesh->graph(), change.outer,
                       [](const auto& part) { return std::string_view(part.name); });
    const auto is_named = [&](const auto& part) { return part.name == name; };
    if (std::ranges::any_of(mesh.areas(), is_named) ||
        std::ranges::any_of(mesh.links(), is_named)) {
      change_mesh(fresh, name, static_cast<MeshTerm>(change.inner), change.value);
    }
  }
}

}  // namespace

void carry_ways(Simulation& old, Simulation& fresh) {
  if (old.level_hash != fresh.level_hash || old.rules_hash.whole != fresh.rules_hash.whole ||
      !std::ranges::equal(old.obstacles.shapes(), fresh.obstacles.shapes(), is_same)) {
    for (std::size_t i = 0; i < fresh.herds.size(); ++i)
      forget_ways(fresh.compiled.species[i], fresh.herds[i]);
    return;
  }
  Bytes bytes;
  Bytes cached;
  Archive written(bytes);
  Archive written_cache(cached);
  written.set_cache(&written_cache);
  transfer_level(written, old);
  transfer_ways(written, old);
  Archive read(bytes, Archive::Origin::own);
  Archive read_cache(cached, Archive::Origin::own);
  read.set_cache(&read_cache);
  transfer_level(read, fresh);
  transfer_ways(read, fresh);
}

void carry_level(const Simulation& old, Simulation& fresh) {
  if (fresh.tiles) carry_tiles(old, fresh);
  if (old.settings().waypoints && fresh.settings().waypoints) carry_links(old, fresh);
  if (fresh.settings().mesh) carry_mesh(old, fresh);
}

}  // namespace veld
