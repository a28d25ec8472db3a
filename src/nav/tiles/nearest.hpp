// From a point to a cell where the body can stand. Ties go to the lower node.
#pragma once

#include <cstdint>
#include <limits>

#include "nav/tiles/cells.hpp"

namespace veld::nav {

/// The nearest open cell in which the body covers the point, or `no_node`. If `reached_from` is a
/// node, only its region counts.
[[nodiscard]] Node covering_cell(const Cells& cells, Vec3 point, Node reached_from = no_node);

/// Looks for the nearest open cell in widening squares.
struct NearestCell {
  Vec3 point{};
  Node reached_from = no_node;  // as above
  int ring = 0;
  Node best = no_node;
  double best_distance = std::numeric_limits<double>::infinity();

  /// Whether it is done.
  bool run(const Cells& cells, std::int64_t& budget);
  void consider(const Cells& cells, Tile cell);
};

}  // namespace veld::nav
