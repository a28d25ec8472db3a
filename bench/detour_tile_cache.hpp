#pragma once

#include <cstdint>
#include <memory>

#include "veld/navmesh_build.hpp"
#include "veld/space.hpp"

namespace veld::bench {

/// A level in DetourTileCache, set up as in RecastDemo's "Temp Obstacles", with tiles of 48 cells.
/// Its layers are not compressed, which saves it time.
class DetourTileCache {
 public:
  /// The level has y up.
  DetourTileCache(const Level& level, const MeshSettings& settings, float cell);
  DetourTileCache(const DetourTileCache&) = delete;
  DetourTileCache& operator=(const DetourTileCache&) = delete;
  ~DetourTileCache();

  /// These two return once the navmesh is up to date. The box is widened by the agents' radius.
  std::uint32_t add(const Shape& box);
  void remove(std::uint32_t obstacle);
  /// Whether the navmesh has ground right there.
  [[nodiscard]] bool has_ground(Vec3 point) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace veld::bench
