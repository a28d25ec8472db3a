// A level's surfaces cell by cell, and which of them a mesh covers. All here has y up.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nav/mesh/graph.hpp"
#include "nav/mesh/recast/tiling.hpp"

namespace veld::navmesh {

/// Where two meet in a cell, the later wins.
enum class Surface : std::uint8_t { upside_down, steep, ground, not_walkable };

/// The top of something solid.
struct Sample {
  int row = 0;
  int column = 0;
  int floor = 0;  // in layers
  int ceiling = 0;
  Index polygon = no_index;  // that covers it
  Surface surface = Surface::ground;
  bool standable = false;  // Recast found room for an agent there
};

inline int headroom_between(const Sample& a, const Sample& b) {
  return std::min(a.ceiling, b.ceiling) - std::max(a.floor, b.floor);
}

class Samples {
 public:
  /// It keeps those that are off the mesh, and those of the mesh that lie next to them.
  Samples(const Tiling& tiling, const BuildSettings& config, const Graph& mesh,
          std::span<const Vec3> places_of_note);

  /// The share of the tiles that it has looked at. Those round the places of note come first.
  [[nodiscard]] float examined() const { return examined_; }
  [[nodiscard]] const Sample& operator[](Index index) const { return samples_[index]; }
  [[nodiscard]] Index size() const { return static_cast<Index>(samples_.size()); }
  [[nodiscard]] Vec3 position(Index index) const;

  /// Those in the next cells that an agent could get to, were it thin, half as tall, and able to
  /// climb twice as high.
  [[nodiscard]] std::vector<Index> neighbours(Index index) const;
  /// Those on its level beyond a gap that is no wider than an agent.
  [[nodiscard]] std::vector<Index> across_gaps(Index index) const;

 private:
  [[nodiscard]] std::span<const Sample> cell_at(int row, int column) const;

  const BuildSettings& config_;
  float examined_ = 1;
  std::vector<Sample> samples_;  // by row and column
};

}  // namespace veld::navmesh
