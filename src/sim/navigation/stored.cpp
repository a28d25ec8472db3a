#include "sim/navigation/stored.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "nav/cells.hpp"
#include "nav/network.hpp"
#include "navmesh/graph.hpp"
#include "sim/navigation/journey.hpp"
#include "sim/navigation/level.hpp"
#include "sim/simulation.hpp"
#include "store/archive.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<LevelChange> = true;
static_assert(sizeof(LevelChange) == 12);

namespace {

Tile tile_of(LevelChange change) {
  return {static_cast<int>(change.inner), static_cast<int>(change.outer)};
}

/// `make(change)` checks one that was read, makes it and notes it.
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
    archive.require(simulation.tiles->contains(tile_of(change)) && change.value > 0, "a tile");
    change_tile(simulation, tile_of(change), change.value);
    for (ValueGrid& grid : simulation.grids) grid.restore_tile(tile_of(change), *simulation.tiles);
  });
  for (const Chart& chart : simulation.navigator.charts()) {
    if (chart.grid) archive(chart.grid->cells().version);
  }
}

void transfer_links(Archive& archive, Simulation& simulation) {
  nav::Network& network = simulation.settings().waypoints->graph.network();
  LevelChanges& changes = simulation.navigator.changes;
  transfer_changes(archive, changes.links, changes.passing, [&](LevelChange change) {
    archive.require(network.find(change.outer, change.inner) != nullptr && change.value > 0,
                    "a link");
    change_link(simulation, change.outer, change.inner, change.value);
  });
  archive(network.version, network.least_cost);
  archive.require(network.least_cost > 0, "a link's cost");
}

bool fits_mesh(LevelChange change, const navmesh::Graph& graph) {
  if (change.outer >= graph.areas.size() + graph.links.size()) return false;
  if (change.inner == cost_term) return navmesh::is_fit_cost(change.value);
  return change.inner == open_term && (change.value == 0 || change.value == 1);
}

/// It takes time to refresh a mesh, so that is done once for all the changes.
void transfer_mesh(Archive& archive, Simulation& simulation) {
  navmesh::Graph& graph = simulation.settings().mesh->graph();
  LevelChanges& changes = simulation.navigator.changes;
  transfer_changes(archive, changes.mesh, changes.passing, [&](LevelChange change) {
    archive.require(fits_mesh(change, graph), "a change of the navmesh");
    changes.mesh.reserve(1);
    with_mesh_part(graph, change.outer, [&](auto& part) {
      changes.mesh.note(change, term_of(part, change.inner));
      if (change.inner == cost_term) part.cost = change.value;
      if (change.inner == open_term) part.open = change.value != 0;
    });
    graph.fresh = false;
  });
  if (!graph.fresh) refresh(graph);
  archive(graph.revision);
}

/// Whether no chart or state before has the same field.
bool is_first_use(std::span<const Chart> charts, const std::shared_ptr<SharedField>& use) {
  for (const Chart& chart : charts) {
    const auto found = std::ranges::find(chart.fields, use);
    if (found != chart.fields.end()) return &*found == &use;
  }
  return false;
}

bool is_whole_up_to(float note, std::size_t most) {
  return note >= 0 && note <= 0x1p31F && to_word(note) <= most && to_real(to_word(note)) == note;
}

/// Any bits are a cursor, and the other notes of a journey are only compared.
void check_way_notes(const Archive& archive, Simulation& simulation, std::uint32_t number) {
  const CompiledSpecies& species = simulation.compiled.species[number];
  const Herd& herd = simulation.herds[number];
  Planner& planner = simulation.navigator.planner;
  for (std::size_t row = 0; row < herd.rows; ++row) {
    if (const auto spot = species.spot_note) {
      const std::size_t polygons = simulation.settings().mesh->polygon_count();
      archive.require(is_whole_up_to(herd.notes[*spot][row], polygons) &&
                          is_whole_up_to(herd.notes[*spot + 1][row], no_index),
                      "a place on the navmesh");
    }
    if (!species.journey_note) continue;
    const float flags = herd.notes[*species.journey_note + flags_note][row];
    archive.require(is_whole_up_to(flags, 2 * has_plan - 1), "a journey");
    const std::uint32_t index = herd.index[row];
    if ((to_word(flags) & has_plan) == 0 || index == Members::dead) continue;
    archive.require(planner.has_plan(index) && planner.plan(index).herd == number, "a journey");
  }
}

void carry_tiles(const Simulation& old, Simulation& fresh) {
  for (const LevelChange& change : old.navigator.changes.tiles.list()) {
    const Tile tile = tile_of(change);
    if (!fresh.tiles->contains(tile)) continue;
    change_tile(fresh, tile, change.value);
    for (ValueGrid& grid : fresh.grids) grid.heed_tile(tile, *fresh.tiles);
  }
}

void carry_links(const Simulation& old, Simulation& fresh) {
  const Waypoints& before = *old.settings().waypoints;
  const Waypoints& now = *fresh.settings().waypoints;
  std::vector<nav::Node> numbers(before.graph.size(), nav::no_node);
  for (const auto& [name, number] : before.numbers) {
    const auto found = now.numbers.find(name);
    if (found != now.numbers.end()) numbers[number] = found->second;
  }
  for (const LevelChange& change : old.navigator.changes.links.list()) {
    const nav::Node from = numbers[change.outer];
    const nav::Node to = numbers[change.inner];
    if (now.graph.network().find(from, to) != nullptr) change_link(fresh, from, to, change.value);
  }
}

void carry_mesh(const Simulation& old, Simulation& fresh) {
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

void transfer_level(Archive& archive, Simulation& simulation) {
  if (simulation.tiles) transfer_tiles(archive, simulation);
  if (simulation.settings().waypoints) transfer_links(archive, simulation);
  if (simulation.settings().mesh) transfer_mesh(archive, simulation);
  Navigator& navigator = simulation.navigator;
  navigator.planner.transfer(archive, simulation);
  for (const Chart& chart : navigator.charts()) {
    for (const std::shared_ptr<SharedField>& field : chart.fields) {
      if (field && is_first_use(navigator.charts(), field)) field->transfer(archive);
    }
  }
  if (!archive.doubts()) return;
  for (std::uint32_t herd = 0; herd < simulation.herds.size(); ++herd) {
    check_way_notes(archive, simulation, herd);
  }
}

void carry_level(const Simulation& old, Simulation& fresh) {
  if (fresh.tiles) carry_tiles(old, fresh);
  if (old.settings().waypoints && fresh.settings().waypoints) carry_links(old, fresh);
  if (fresh.settings().mesh) carry_mesh(old, fresh);
}

void forget_ways(const CompiledSpecies& species, Herd& herd) {
  const auto clear = [&](std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t note = first; note < first + count; ++note) {
      std::fill_n(herd.notes[note].begin(), herd.rows, 0.0F);
    }
  };
  if (species.spot_note) clear(*species.spot_note, 2);
  if (!species.journey_note) return;
  if (species.spot_note) clear(*species.journey_note + cursor_note, 4);
  clear(*species.journey_note + idle_note, 1);
  Column<float>& flags = herd.notes[*species.journey_note + flags_note];
  for (std::size_t row = 0; row < herd.rows; ++row) {
    flags[row] = to_real(to_word(flags[row]) & ~std::uint32_t{has_plan});
  }
}

}  // namespace veld
