#pragma once

#include <cstdint>
#include <memory>

#include "veld/navmesh_tile.hpp"

namespace veld::navmesh {

/// A tile that worlds and snapshots share.
struct SharedTile {
  SharedTile() = default;
  explicit SharedTile(MeshTile tile);

  std::shared_ptr<const MeshTile> content;  // null for no tile
  std::uint64_t digest = 0;                 // 0 too for one of the mesh's own data
};

}  // namespace veld::navmesh
