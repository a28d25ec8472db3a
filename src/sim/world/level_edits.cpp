#include "sim/world/level_edits.hpp"

#include "nav/graph/waypoints.hpp"
#include "nav/mesh/graph.hpp"
#include "sim/world/mesh_edits.hpp"
#include "sim/world/simulation.hpp"

namespace veld {

namespace {

template <class Visit>
void for_each_level(Simulation& simulation, const Visit& visit) {
  simulation.navigator.for_each_level(visit);
  for (const QueryMemory::OwnLevel& own : simulation.queries.levels) {
    if (own.level->source()) visit(*own.level->source());
    visit(*own.level);
  }
}

}  // namespace

void change_tiles(Simulation& simulation, nav::TileRange tiles, float cost) {
  TileMap& map = *simulation.tiles;
  // These refuse a corner that is off the map, or a cost that is none.
  for (const Tile corner : {tiles.low, tiles.high}) {
    const float before = map.cost(corner);
    map.set_cost(corner, cost);
    map.set_cost(corner, before);
  }
  ChangeList& changes = simulation.navigator.changes.tiles;
  changes.reserve(tiles.count());
  for_each_level(simulation, [&](nav::Level& level) { level.make_room_for_tiles(tiles); });
  for (int y = tiles.low.y; y <= tiles.high.y; ++y) {
    const auto width = static_cast<std::size_t>(tiles.width());
    const std::size_t first = static_cast<std::size_t>(y) * map.width() + tiles.low.x;
    changes.add_run({static_cast<std::uint32_t>(y), static_cast<std::uint32_t>(tiles.low.x), cost},
                    map.costs().subspan(first, width));
  }
  tiles.for_each([&](Tile tile) { map.set_cost(tile, cost); });
  for_each_level(simulation, [&](nav::Level& level) {
    level.access() != nullptr ? take_own_tiles(level, {tiles.low, tiles.high})
                              : level.take_tiles(tiles);
  });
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
  for (const std::uint32_t first : {0U, first_added_area}) {
    for (std::uint32_t i = first; is_mesh_part(mesh.graph(), i); ++i) {
      with_mesh_part(mesh.graph(), i, [&](const auto& part) {
        if (part.name == name) before.push_back({i, term, term_of(part, term)});
      });
    }
  }
  changes.mesh.reserve(before.size());
  term == cost_term ? mesh.set_cost(name, value) : mesh.set_open(name, value != 0);
  for (const LevelChange& was : before) changes.mesh.add({was.outer, term, value}, was.value);
  const auto is_generated = [&](const MeshLink& link) {
    return link.generated && link.name == name;
  };
  if (std::ranges::any_of(mesh.links(), is_generated))
    living_mesh(simulation).generated_terms[{std::string(name), term}] = value;
  spread_mesh_changes(simulation);
}

}  // namespace veld
