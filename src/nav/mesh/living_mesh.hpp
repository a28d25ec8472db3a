#pragma once

#include <map>
#include <memory>
#include <string>

#include "nav/mesh/editing/mesh_source.hpp"
#include "nav/mesh/level_shape.hpp"

namespace veld::navmesh {

/// A world's navmesh and its solid shape, as the game changes them. Both stay the same objects.
class LivingMesh {
 public:
  /// Throws `Error` as `NavMesh` does.
  explicit LivingMesh(std::shared_ptr<const MeshData> data);

  [[nodiscard]] const MeshData& data() const { return *data_; }
  [[nodiscard]] const std::shared_ptr<NavMesh>& mesh() const { return mesh_; }
  [[nodiscard]] std::shared_ptr<const LevelShape> shape() const { return shape_; }
  [[nodiscard]] const MeshSource& source() const { return source_; }
  /// Whether a point is over a square that may yet get a tile, and has none now.
  [[nodiscard]] bool lacks_tile_at(Vec3 point) const;

  Box take_changed_box() { return shape_->take_changed_box(); }

  // As `MeshSource` has them.
  void set_tiles(const std::map<Square, SharedTile>& tiles);
  void add_area(const AreaBox& area);
  Index add_link(const MeshLink& link);
  void remove_link(Index link);
  void become(const MeshEdits& wanted);

  /// What the game has set for generated links, by name and `MeshTerm`. Those of a new tile get it.
  std::map<std::pair<std::string, std::uint32_t>, float> generated_terms;

 private:
  void take_triangles(Square square);

  std::shared_ptr<const MeshData> data_;
  std::shared_ptr<NavMesh> mesh_;
  MeshSource source_;
  std::shared_ptr<LevelShape> shape_;
};

}  // namespace veld::navmesh
