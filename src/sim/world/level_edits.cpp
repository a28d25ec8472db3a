#include "sim/world/level_edits.hpp"

#include "nav/graph/waypoints.hpp"
#include "nav/mesh/graph.hpp"
#include "sim/world/simulation.hpp"

namespace veld {

namespace {

template <class Visit>
void for_each_level(Simulation& simulation, const Visit& visit) {
  simulation.navigator.for_each_level(visit);
  for (const QueryMemory::OwnLevel& own : simulation.queries.levels) visit(*own.level);
}

}  // namespace

void change_tile(Simulation& simulation, Tile tile, float cost) {
  const float before = simulation.tiles->cost(tile);
  Navigator& navigator = simulation.navigator;
  navigator.changes.tiles.reserve(1);
  for_each_level(simulation, [](nav::Level& level) { level.make_room_for_tile(); });
  simulation.tiles->set_cost(tile, cost);
  for_each_level(simulation, [&](nav::Level& level) { level.set_tile(tile, cost); });
  navigator.changes.tiles.add(
      {static_cast<std::uint32_t>(tile.y), static_cast<std::uint32_t>(tile.x), cost}, before);
}

void change_link(Simulation& simulation, nav::Waypoint from, nav::Waypoint to, float cost) {
  nav::Graph& graph = simulation.settings().waypoints->graph;
  const float before = graph.data().find(from, to)->cost;
  simulation.navigator.changes.links.reserve(1);
  graph.link_one_way(from, to, cost);
  simulation.navigator.changes.links.add({from, to, cost}, before);
}

void change_mesh(Simulation& simulation, std::string_view name, MeshTerm term, float value) {
  if (!simulation.settings().mesh) throw Error("the world has no navmesh");

  NavMesh& mesh = *simulation.settings().mesh;
  LevelChanges& changes = simulation.navigator.changes;
  Array<LevelChange>& before = changes.passing;
  before.clear();
  for (std::uint32_t i = 0; i < mesh.areas().size() + mesh.links().size(); ++i) {
    with_mesh_part(mesh.graph(), i, [&](const auto& part) {
      if (part.name == name) before.push_back({i, term, term_of(part, term)});
    });
  }
  changes.mesh.reserve(before.size());
  term == cost_term ? mesh.set_cost(name, value) : mesh.set_open(name, value != 0);
  for (const LevelChange& was : before) changes.mesh.add({was.outer, term, value}, was.value);
  for_each_level(simulation, [](nav::Level& level) { level.take_mesh_changes(); });
}

}  // namespace veld
