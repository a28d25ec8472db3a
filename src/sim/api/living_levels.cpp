// The part of `World` through which the game streams the navmesh, and adds areas and links.

#include "expr/spelling.hpp"
#include "nav/mesh/tiling/tiles.hpp"
#include "sim/api/call.hpp"
#include "sim/world/mesh_edits.hpp"

namespace veld {

void World::add_mesh_tile(const MeshTile& tile) { add_mesh_tiles({&tile, 1}); }

void World::add_mesh_tiles(std::span<const MeshTile> tiles) {
  const Call call(*simulation_);
  const MeshData& mesh = living_mesh(*simulation_).data();
  std::map<navmesh::Square, navmesh::SharedTile> shared;
  for (const MeshTile& tile : tiles) {
    navmesh::check_tile(mesh, tile);
    const navmesh::Square square{tile.column, tile.row};
    if (!shared.emplace(square, tile).second)
      throw Error(navmesh::tile_name(square) + " is there twice");
  }
  set_mesh_tiles(*simulation_, shared);
  call.record<&World::add_mesh_tiles>(tiles);
}

void World::remove_mesh_tile(std::int32_t column, std::int32_t row) {
  const Call call(*simulation_);
  static_cast<void>(navmesh::squares_of(living_mesh(*simulation_).data()));
  set_mesh_tiles(*simulation_, {{{column, row}, {}}});
  call.record<&World::remove_mesh_tile>(column, row);
}

bool World::has_mesh_tile(std::int32_t column, std::int32_t row) const {
  const auto& living = idle(*simulation_).settings().living_mesh;
  return living && living->source().tile_at({column, row}) != nullptr;
}

void World::add_area(std::string_view name, Vec3 low, Vec3 high, float cost, bool open) {
  const Call call(*simulation_);
  add_mesh_area(*simulation_, {{std::string(name), cost, open},
                               {to_vec3(simulation_->place_of(low, "corner")),
                                to_vec3(simulation_->place_of(high, "corner"))}});
  call.record<&World::add_area>(name, low, high, cost, open);
}

void World::add_link(const MeshLink& link) {
  const Call call(*simulation_);
  MeshLink placed = link;
  placed.from = to_vec3(simulation_->place_of(link.from, "link's start"));
  placed.to = to_vec3(simulation_->place_of(link.to, "link's end"));
  add_mesh_link(*simulation_, placed);
  call.record<&World::add_link>(link);
}

void World::remove_link(std::string_view name) {
  const Call call(*simulation_);
  const std::span<const MeshLink> links = living_mesh(*simulation_).mesh()->links();
  std::vector<navmesh::Index> named;
  Words known;
  for (navmesh::Index link = 0; link < links.size(); ++link) {
    if (links[link].generated || links[link].name.empty()) continue;
    known.push_back(links[link].name);
    if (links[link].name == name) named.push_back(link);
  }
  if (named.empty())
    throw Error("the navmesh has no link " + in_quotes(name) + " to remove" +
                did_you_mean(name, known));
  const std::string kept(name);  // which may be the link's own
  for (const navmesh::Index link : named) remove_mesh_link(*simulation_, link);
  call.record<&World::remove_link>(std::string_view(kept));
}

}  // namespace veld
