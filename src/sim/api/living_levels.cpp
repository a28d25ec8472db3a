// The part of `World` through which the game streams the navmesh, and adds areas to it.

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

}  // namespace veld
