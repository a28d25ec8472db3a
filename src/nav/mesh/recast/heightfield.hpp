// Recast's first steps, from a tile's faces to the cells that an agent can stand in.
#pragma once

#include <Recast.h>

#include <functional>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "nav/mesh/recast/tiling.hpp"

namespace veld::navmesh {

template <class Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

template <class Thing>
Owned<Thing> owned(Thing* thing, void (*release)(Thing*)) {
  if (thing == nullptr) throw std::bad_alloc();
  return {thing, release};
}

/// Recast tells of most failures in its log alone, and returns true.
class RecastLog final : public rcContext {
 public:
  [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }
  /// Throws `Error` unless the step was done.
  void require(bool done, const std::string& step) const;

 protected:
  void doLog(rcLogCategory category, const char* message, int length) override;

 private:
  std::vector<std::string> messages_;
};

/// The tile's solid cells, with its border.
[[nodiscard]] Owned<rcHeightfield> rasterize(
    RecastLog& log, const TileInput& input,
    const std::function<unsigned char(const Face&)>& area_of);

/// On the same grid. Those that are too near a wall have no area.
[[nodiscard]] Owned<rcCompactHeightfield> find_ground(RecastLog& log, const TileInput& input);

}  // namespace veld::navmesh
