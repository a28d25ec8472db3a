#include "nav/mesh/living_mesh.hpp"

#include "nav/mesh/tiling/tiles.hpp"

namespace veld::navmesh {

LivingMesh::LivingMesh(std::shared_ptr<const MeshData> data)
    : data_(std::move(data)),
      mesh_(std::make_shared<NavMesh>(Graph())),
      source_(*data_, mesh_->graph()),
      shape_(std::make_shared<LevelShape>(mesh_)) {
  if (!data_->tiling) shape_->set_triangles({}, data_->shape, data_->polygons, data_);
  for (const auto& [square, tile] : source_.own_tiles()) take_triangles(square);
  shape_->take_changes();
}

bool LivingMesh::lacks_tile_at(Vec3 point) const {
  if (!data_->tiling) return false;
  const Square square = squares_of(*data_).at(point);
  return source_.tile_at(square) == nullptr &&
         (data_->partial || data_->polygons.empty() || source_.own_tiles().contains(square));
}

void LivingMesh::take_triangles(Square square) {
  const PlacedTile* const placed = source_.tile_at(square);
  if (placed == nullptr) return shape_->set_triangles(square, {}, {}, nullptr);
  const std::shared_ptr<const MeshTile>& tile = placed->tile.content;
  shape_->set_triangles(square, tile->shape, tile->polygons, tile);
}

void LivingMesh::set_tiles(const std::map<Square, SharedTile>& tiles) {
  source_.set_tiles(tiles);
  for (const auto& [square, tile] : tiles) take_triangles(square);
  shape_->take_changes();
}

void LivingMesh::add_area(const AreaBox& area) {
  source_.add_area(area);
  shape_->take_changes();
}

Index LivingMesh::add_link(const MeshLink& link) {
  const Index index = source_.add_link(link);
  shape_->take_changes();
  return index;
}

void LivingMesh::remove_link(Index link) {
  source_.remove_link(link);
  shape_->take_changes();
}

void LivingMesh::become(const MeshEdits& wanted) {
  for (const Square square : source_.become(wanted)) take_triangles(square);
  shape_->take_changes();
}

}  // namespace veld::navmesh
