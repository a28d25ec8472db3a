// How the world's navmesh differs from that of its scene. The state holds a tile's digest, and the
// snapshot beside it shares the tile itself.

#include "nav/mesh/editing/layout.hpp"
#include "nav/mesh/tiling/stored_mesh.hpp"
#include "nav/mesh/tiling/tiles.hpp"
#include "sim/persistence/saved_world.hpp"
#include "sim/world/level_edits.hpp"
#include "sim/world/mesh_edits.hpp"
#include "sim/world/simulation.hpp"

namespace veld {
namespace {

using navmesh::Index, navmesh::MeshEdits, navmesh::PlacedTile, navmesh::SharedTile, navmesh::Square;

/// `each(key, value)` writes or reads one entry.
template <class Map, class Each>
void transfer_map(Archive& archive, Map& map, const Each& each) {
  const std::size_t count = archive.count(map.size(), 4);
  if (!archive.reads()) {
    for (auto& [key, value] : map) each(const_cast<typename Map::key_type&>(key), value);  // NOLINT
    return;
  }
  map.clear();
  for (std::size_t i = 0; i < count; ++i) {
    std::pair<typename Map::key_type, typename Map::mapped_type> entry{};
    each(entry.first, entry.second);
    archive.require(map.insert(std::move(entry)).second, "a change of the navmesh");
  }
}

void transfer_edits(Archive& archive, MeshEdits& edits) {
  transfer_map(archive, edits.tiles, [&](Square& square, PlacedTile& placed) {
    archive(square.column, square.row, placed.tile.digest, placed.links);
  });
  edits.areas.resize(archive.count(edits.areas.size(), 30));
  for (navmesh::AreaBox& added : edits.areas)
    archive(added.area.name, added.area.cost, added.area.open, added.box.low, added.box.high);
  transfer_map(archive, edits.links, [&](Index& index, std::optional<MeshLink>& link) {
    archive(index, link);
    archive.require(!link || !link->generated, "a link");
  });
}

/// The snapshot's are in the order of their squares. In a reload the world has them already.
void find_tiles(const Archive& archive, const Simulation& simulation, MeshEdits& edits) {
  const navmesh::LivingMesh& living = living_mesh(simulation);
  std::size_t next = 0;
  for (auto& [square, placed] : edits.tiles) {
    archive.require(living.data().tiling.has_value(), "a tile");
    const std::uint64_t digest = placed.tile.digest;
    if (digest != 0) {
      const PlacedTile* const own = living.source().tile_at(square);
      const std::span<const SharedTile> saved = simulation.tiles_being_read;
      placed.tile = next < saved.size() ? saved[next++] : own != nullptr ? own->tile : SharedTile{};
    }
    const MeshTile* const tile = placed.tile.content.get();
    archive.require(placed.tile.digest == digest &&
                        placed.links.size() == (tile != nullptr ? tile->links.size() : 0),
                    "a tile");
    if (tile == nullptr || !archive.validates()) continue;
    archive.require(Square{tile->column, tile->row} == square, "a tile");
    navmesh::check_tile(living.data(), *tile);
  }
}

void check_edits(const Archive& archive, const MeshEdits& edits) {
  for (const auto& [square, placed] : edits.tiles) {
    archive.require(std::max(std::abs(std::int64_t{square.column}),
                             std::abs(std::int64_t{square.row})) <= max_tile_index,
                    "a tile");
    for (const Index link : placed.links) archive.require(link < navmesh::max_link_rows, "a link");
  }
  archive.require(edits.areas.size() <= max_added_areas, "an area");
  for (const navmesh::AreaBox& area : edits.areas) check_area(area);
  for (const auto& [index, link] : edits.links) {
    archive.require(index < navmesh::max_link_rows, "a link");
    if (link) navmesh::check_link(*link);
  }
}

}  // namespace

void transfer_mesh_edits(Archive& archive, Simulation& simulation) {
  navmesh::LivingMesh& living = living_mesh(simulation);
  MeshEdits read;
  if (archive.version() >= 4) {
    // NOLINTNEXTLINE(*-const-cast): an archive that writes changes nothing
    transfer_edits(archive,
                   archive.reads() ? read : const_cast<MeshEdits&>(living.source().edits()));
    transfer_map(archive, living.generated_terms, [&](auto& what, float& value) {
      archive(what.first, what.second, value);
      archive.require(
          what.second == cost_term ? navmesh::is_fit_cost(value) : what.second == open_term,
          "a change of the navmesh");
    });
  } else {
    living.generated_terms.clear();
  }
  if (!archive.reads() || is_same(read, living.source().edits())) return;
  check_edits(archive, read);
  find_tiles(archive, simulation, read);
  // The costs and doors that the game set are by number, and those may be of other things now.
  undo_mesh_terms(simulation);
  living.become(read);
  spread_mesh_changes(simulation);
}

void transfer_mesh_layout(Archive& archive, navmesh::Graph& graph) {
  if (archive.version() >= 4) return transfer_layout(archive, graph);
  archive(graph.revision);
  lay_out_as_built(graph);
  clear_log(graph);
}

void share_tiles(const Simulation& simulation, std::vector<SharedTile>& tiles) {
  tiles.clear();
  if (!simulation.settings().living_mesh) return;
  for (const auto& [square, placed] : living_mesh(simulation).source().edits().tiles) {
    if (placed.tile.content) tiles.push_back(placed.tile);
  }
}

void transfer_shared_tiles(Archive& archive, std::vector<SharedTile>& tiles,
                           std::span<const SharedTile> before) {
  std::map<std::uint64_t, const SharedTile*> known;
  for (const SharedTile& tile : before) known[tile.digest] = &tile;
  const std::size_t count = archive.count(tiles.size(), 9);
  tiles.resize(count);
  for (SharedTile& tile : tiles) {
    bool is_known = known.contains(tile.digest);
    archive(tile.digest, is_known);
    if (!archive.reads()) {
      if (!is_known) archive(const_cast<MeshTile&>(*tile.content));  // NOLINT(*-const-cast)
    } else if (is_known) {
      archive.require(known.contains(tile.digest), "a tile");
      tile = *known[tile.digest];
    } else {
      MeshTile content;
      archive(content);
      tile = SharedTile(std::move(content));
    }
  }
}

}  // namespace veld
