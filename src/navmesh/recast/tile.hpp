// Recast's last steps, from a tile's ground to its polygons. All here has y up.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "navmesh/recast/tiling.hpp"

namespace veld::navmesh {

/// A tile that Recast could not build cleanly by any of its methods.
struct Flaw {
  Box box{};
  std::string complaint{};
};

/// The data of a Detour tile, from `dtAlloc`; none if there is no ground. Area 0 is plain ground.
[[nodiscard]] std::span<unsigned char> build_tile(const TileOrder& order, std::vector<Flaw>& flaws);

}  // namespace veld::navmesh
