#include "behaviours/ways.hpp"
#include "nav/graph/waypoints.hpp"
#include "nav/mesh/graph.hpp"
#include "nav/stored.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/persistence/saved_world.hpp"
#include "sim/world/level_edits.hpp"
#include "sim/world/mesh_edits.hpp"
#include "sim/world/simulation.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<LevelChange> = true;
static_assert(sizeof(LevelChange) == 12);

namespace {

/// `make(change)` checks one that was read, makes it and adds it to the list.
template <class Make>
void transfer_changes(Archive& archive, ChangeList& changes, Array<LevelChange>& list,
                      const Make& make) {
  if (!archive.reads()) {
    static_cast<void>(archive.count(changes.list().size()));
    for (LevelChange change : changes.list()) archive(change);
    return;
  }
  archive(list);
  const auto is_not_before = [](LevelChange a, LevelChange b) { return !lies_before(a, b); };
  archive.require(std::ranges::adjacent_find(list, is_not_before) == list.end(), "a change");
  changes.become(list, make);
}

void transfer_tiles(Archive& archive, Simulation& simulation) {
  LevelChanges& changes = simulation.navigator.changes;
  transfer_changes(archive, changes.tiles, changes.passing, [&](LevelChange change) {
    archive.require(simulation.tiles->contains(change.tile()) && change.value > 0, "a tile");
    change_tile(simulation, change.tile(), change.value);
    for (ValueGrid& grid : simulation.grids) grid.restore_tile(change.tile(), *simulation.tiles);
  });
}

void transfer_links(Archive& archive, Simulation& simulation) {
  nav::GraphData& data = simulation.settings().waypoints->graph.data();
  LevelChanges& changes = simulation.navigator.changes;
  transfer_changes(archive, changes.links, changes.passing, [&](LevelChange change) {
    archive.require(data.find(change.outer, change.inner) != nullptr && change.value > 0, "a link");
    change_link(simulation, change.outer, change.inner, change.value);
  });
  archive(data.version, data.least_cost);
  archive.require(data.least_cost > 0, "a link's cost");
}

bool fits_mesh(LevelChange change, const navmesh::Graph& graph) {
  if (!is_mesh_part(graph, change.outer)) return false;
  if (change.inner == cost_term) return navmesh::is_fit_cost(change.value);
  return change.inner == open_term && (change.value == 0 || change.value == 1);
}

/// It is for the caller to refresh the mesh, once for all the changes.
void set_mesh_term(Simulation& simulation, LevelChange change) {
  ChangeList& changes = simulation.navigator.changes.mesh;
  changes.reserve(1);
  with_mesh_part(simulation.settings().mesh->graph(), change.outer, [&](auto& part) {
    changes.add(change, term_of(part, change.inner));
    if (change.inner == cost_term) part.cost = change.value;
    if (change.inner == open_term) part.open = change.value != 0;
  });
}

void transfer_mesh(Archive& archive, Simulation& simulation) {
  navmesh::Graph& graph = simulation.settings().mesh->graph();
  LevelChanges& changes = simulation.navigator.changes;
  transfer_mesh_edits(archive, simulation);
  transfer_changes(archive, changes.mesh, changes.passing, [&](LevelChange change) {
    archive.require(fits_mesh(change, graph), "a change of the navmesh");
    set_mesh_term(simulation, change);
  });
  if (archive.reads()) refresh(graph);
  transfer_mesh_layout(archive, graph);
  if (archive.reads()) spread_mesh_changes(simulation);
}

bool is_whole_up_to(float value, std::size_t most) {
  return value >= 0 && value <= 0x1p31F && to_word(value) <= most &&
         to_real(to_word(value)) == value;
}

/// Any bits are a cursor, and the keys that are not checked here are only compared.
void check_way_keys(const Archive& archive, Simulation& simulation, std::uint32_t number,
                    std::size_t row) {
  using namespace behaviours;
  const CompiledSpecies& species = simulation.compiled.species[number];
  const Herd& herd = simulation.herds[number];
  const auto kept = [&](std::uint32_t key) { return herd.blackboard[key][row]; };
  const auto is_place = [&](std::uint32_t key) {
    return nav::is_sound({kept(key), kept(key + 1), kept(key + 2)});
  };
  if (const auto spot = species.spot_key) {
    const std::size_t polygons =
        simulation.navigator.of(number).level->mesh()->graph().polygons.size();
    archive.require((kept(*spot) == no_ground || is_whole_up_to(kept(*spot), polygons)) &&
                        is_whole_up_to(kept(*spot + 1), no_index),
                    "a place on the navmesh");
  }
  if (const auto key = species.access_key; key && herd.index[row] != Members::dead) {
    const std::span<const SpeciesLevel> levels = simulation.navigator.levels();
    archive.require(is_whole_up_to(kept(*key), levels.size() - 1) &&
                        levels[level_number_of(species, herd, {number, row})].herd == number,
                    "an agent's level");
  }
  if (const auto link = species.link_key) {
    archive.require(is_whole_up_to(kept(*link + crossing_key), navmesh::max_link_rows) &&
                        is_whole_up_to(kept(*link + queue_key), no_index) &&
                        kept(*link + queued_key) >= 0 && kept(*link + time_left_key) >= 0 &&
                        is_place(*link + landing_key),
                    "a link");
  }
  if (const auto errand = species.errand_key)
    archive.require(is_place(*errand + goal_key), "a goal");
  if (!species.way_key) return;
  const float flags = kept(*species.way_key + flags_key);
  archive.require(is_whole_up_to(flags, species.errand_key ? all_way_flags : wants_detour - 1),
                  "a way");
  archive.require(
      !species.has_way_cursor || is_whole_up_to(kept(*species.way_key + polygon_key), no_index),
      "a way");
  const std::uint32_t index = herd.index[row];
  if ((to_word(flags) & (has_plan | is_on_detour)) == 0 || index == Members::dead) return;
  const Planner& planner = simulation.navigator.planner;
  archive.require(planner.has_plan(index) &&
                      planner.plan(index).herd == level_number_of(species, herd, {number, row}),
                  "a way");
  archive.require((to_word(flags) & has_plan) == 0 ||
                      simulation.navigator.of(number).may_search_for(planner.plan(index)),
                  "a way");
}

}  // namespace

void undo_mesh_terms(Simulation& simulation) {
  simulation.navigator.changes.mesh.become(
      {}, [&](LevelChange change) { set_mesh_term(simulation, change); });
  refresh(simulation.settings().mesh->graph());
  spread_mesh_changes(simulation);
}

void transfer_level(Archive& archive, Simulation& simulation) {
  if (simulation.tiles) transfer_tiles(archive, simulation);
  if (simulation.settings().waypoints) transfer_links(archive, simulation);
  if (simulation.settings().mesh) transfer_mesh(archive, simulation);
}

void transfer_ways(Archive& archive, Simulation& simulation) {
  simulation.navigator.transfer(archive, simulation.compiled, simulation.obstacles,
                                simulation.ids.size());
  simulation.traffic.transfer(archive);
  simulation.jams.transfer(archive);
  for (std::uint32_t herd = 0; herd < simulation.herds.size() && archive.validates(); ++herd) {
    for (std::size_t row = 0; row < simulation.herds[herd].rows; ++row)
      check_way_keys(archive, simulation, herd, row);
  }
}

}  // namespace veld
