// Finds where an agent can drop from a ledge, or jump a gap.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "nav/mesh/box_tree.hpp"
#include "nav/mesh/recast/survey.hpp"
#include "nav/mesh/tiling/squares.hpp"

namespace veld::navmesh {

/// It reads the polygons and the shape of tiles, and never their links.
class LinkGenerator {
 public:
  LinkGenerator(const BuildSettings& config, Up up, std::span<const MeshTile> tiles);

  /// They depend only on that tile and the eight round it. Any threads may ask at once.
  [[nodiscard]] std::vector<MeshLink> links_from(std::size_t tile) const;

 private:
  const BuildSettings& config_;
  Up up_;
  std::span<const MeshTile> tiles_;
  std::map<Square, const MeshTile*> by_square_;
};

}  // namespace veld::navmesh
