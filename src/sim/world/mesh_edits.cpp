#include "sim/world/mesh_edits.hpp"

#include "behaviours/ways.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/world/level_edits.hpp"
#include "sim/world/simulation.hpp"

namespace veld {
namespace {

using navmesh::Index;

/// Finds the polygon of each of a herd's agents whose own has changed since a revision.
void find_ground(Simulation& simulation, std::size_t number, std::uint32_t revision) {
  const CompiledSpecies& species = simulation.compiled.species[number];
  const navmesh::Graph& graph = simulation.navigator.of(number).level->mesh()->graph();
  const Herd& herd = simulation.herds[number];
  const Column<float>& polygons = herd.blackboard[species.spot_key.value_or(0)];
  for (std::size_t row = 0; row < herd.rows && graph.revision != revision; ++row) {
    if (polygons[row] <= 0 || graph.polygons[to_word(polygons[row]) - 1].laid > revision)
      find_ground_of(simulation, {number, row});
  }
}

/// Runs `edit`, and has all that depends on the mesh follow.
template <class Edit>
void edit_mesh(Simulation& simulation, const Edit& edit) {
  std::vector<std::pair<std::size_t, std::uint32_t>> revisions;
  for (std::size_t herd = 0; herd < simulation.herds.size(); ++herd) {
    if (simulation.compiled.species[herd].spot_key)
      revisions.emplace_back(herd, simulation.navigator.of(herd).level->mesh()->graph().revision);
  }
  living_mesh(simulation).take_changed_box();
  edit();
  const navmesh::Box changed = living_mesh(simulation).take_changed_box();
  spread_mesh_changes(simulation, {to_point(changed.low), to_point(changed.high)});
  for (const auto& [herd, revision] : revisions) find_ground(simulation, herd, revision);
}

/// What the game set for those links is not for any that take their place.
void forget_terms(Simulation& simulation, std::vector<Index> links) {
  const Index first = simulation.settings().mesh->graph().own_areas;
  std::ranges::sort(links);
  simulation.navigator.changes.mesh.forget([&](const LevelChange& change) {
    return change.outer >= first && std::ranges::binary_search(links, change.outer - first);
  });
}

}  // namespace

void find_ground_of(Simulation& simulation, Address address) {
  const auto [number, row] = address;
  const CompiledSpecies& species = simulation.compiled.species[number];
  Herd& herd = simulation.herds[number];
  float& polygon = herd.blackboard[species.spot_key.value_or(0)][row];
  const bool crosses =
      species.link_key && herd.blackboard[*species.link_key + behaviours::crossing_key][row] > 0;
  const bool may_fly = species.bodies.size() > 1 || species.landed_key;
  if (herd.index[row] == Members::dead || crosses || (polygon == 0 && may_fly) ||
      simulation.commands.controls.is_taken(herd.index[row])) {
    polygon = 0;
    return;
  }
  const navmesh::Graph& graph = simulation.navigator.of(number).level->mesh()->graph();
  const MeshSpot spot = spot_underfoot(graph, to_vec3(herd.get(herd.position, row)));
  const bool had_ground = polygon != no_ground;
  keep_spot(species, herd, row, spot);
  if (had_ground == (spot.polygon != no_index)) return;
  simulation.pending_events.add(
      simulation.event(had_ground ? EventKind::ground_lost : EventKind::ground_found, address, {}));
}

navmesh::LivingMesh& living_mesh(const Simulation& simulation) {
  if (!simulation.settings().living_mesh) throw Error("the world has no navmesh");
  return *simulation.settings().living_mesh;
}

void spread_mesh_changes(Simulation& simulation, const Bounds& triangles) {
  const auto tell = [&](nav::Level& level) {
    level.take_mesh_changes();
    if (triangles.meets(triangles)) level.take_triangles(triangles);
  };
  simulation.navigator.for_each_level(tell);
  for (const QueryMemory::OwnLevel& own : simulation.queries.levels) tell(*own.level);
}

void spread_mesh_changes(Simulation& simulation) {
  spread_mesh_changes(simulation,
                      {{{-farthest, -farthest, -farthest}}, {{farthest, farthest, farthest}}});
}

void set_mesh_tiles(Simulation& simulation,
                    const std::map<navmesh::Square, navmesh::SharedTile>& tiles) {
  navmesh::LivingMesh& living = living_mesh(simulation);
  std::vector<Index> gone;
  for (const auto& [square, tile] : tiles) {
    const navmesh::PlacedTile* const old = living.source().tile_at(square);
    if (old != nullptr && (!tile.content || old->tile.digest != tile.digest))
      gone.insert(gone.end(), old->links.begin(), old->links.end());
  }
  edit_mesh(simulation, [&] {
    living.set_tiles(tiles);
    forget_terms(simulation, std::move(gone));
  });
  for (const auto& [what, value] : living.generated_terms) {
    const auto is_named = [&, &name = what.first](const MeshLink& link) {
      return link.generated && link.name == name;
    };
    if (std::ranges::any_of(living.mesh()->links(), is_named))
      change_mesh(simulation, what.first, static_cast<MeshTerm>(what.second), value);
  }
}

void check_area(const navmesh::AreaBox& area) {
  const auto [low, high] = area.box;
  if (area.area.name.empty()) throw Error("an area needs a name");
  navmesh::check_cost(area.area.name, area.area.cost);
  if (!navmesh::in_range(low) || !navmesh::in_range(high) || navmesh::lower(low, high) != low) {
    throw Error("the box of the area " + in_quotes(area.area.name) +
                " needs a lowest corner and then a highest, both within 1e9");
  }
}

void add_mesh_area(Simulation& simulation, const navmesh::AreaBox& area) {
  navmesh::LivingMesh& living = living_mesh(simulation);
  check_area(area);
  if (living.source().edits().areas.size() >= max_added_areas)
    throw Error("a world takes at most " + std::to_string(max_added_areas) + " added areas");
  edit_mesh(simulation, [&] { living.add_area(area); });
}

Index add_mesh_link(Simulation& simulation, const MeshLink& link) {
  navmesh::LivingMesh& living = living_mesh(simulation);
  navmesh::check_link(link);
  const std::string name = link.name.empty() ? "the link" : "link " + in_quotes(link.name);
  if (!living.lacks_tile_at(link.from))
    static_cast<void>(living.mesh()->locate(link.from, "the start of " + name));
  if (!living.lacks_tile_at(link.to))
    static_cast<void>(living.mesh()->locate(link.to, "the end of " + name));
  MeshLink own = link;
  own.generated = false;
  Index index = no_index;
  edit_mesh(simulation, [&] { index = living.add_link(own); });
  return index;
}

void remove_mesh_link(Simulation& simulation, Index link) {
  navmesh::LivingMesh& living = living_mesh(simulation);
  const navmesh::Graph& graph = living.mesh()->graph();
  if (link >= graph.links.size() || !graph.books.links[link].used)
    throw Error("the navmesh has no link " + std::to_string(link));
  if (graph.links[link].generated) {
    throw Error("link " + std::to_string(link) +
                " was generated, and comes and goes with its tile; close it with set_open");
  }
  edit_mesh(simulation, [&] {
    living.remove_link(link);
    forget_terms(simulation, {link});
  });
}

}  // namespace veld
