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

/// The cells of a tile and its border that have faces. They are cut from one grid for all tiles,
/// and Recast works in whole cells and layers, so that tiles agree however far out they are.
class TileGrid {
 public:
  /// Throws `Error` if the tile is too tall for Recast.
  explicit TileGrid(const TileInput& input);

  /// Whether no face is over the square itself.
  [[nodiscard]] bool empty() const { return columns == 0; }
  /// In cells and layers from its first.
  [[nodiscard]] Vec3 local(Vec3 point) const;
  [[nodiscard]] Vec3 world(Vec3 local) const;

  /// Its solid cells.
  [[nodiscard]] Owned<rcHeightfield> rasterize(
      RecastLog& log, const std::function<unsigned char(const Face&)>& area_of) const;
  /// The cells to stand in. Those that are too near a wall have no area.
  [[nodiscard]] Owned<rcCompactHeightfield> find_ground(RecastLog& log) const;

  int first_column = 0;
  int first_row = 0;
  int first_layer = 0;
  int columns = 0;
  int rows = 0;
  Box box;  // of its faces

 private:
  void mark_areas(RecastLog& log, rcCompactHeightfield& ground) const;

  const TileInput& input_;
  std::vector<Corners> parts_;        // the faces, clipped to it
  std::vector<const Face*> sources_;  // of each part
};

}  // namespace veld::navmesh
