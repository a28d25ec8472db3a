// All that a field is made from.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "nav/tile_search/corridor.hpp"
#include "nav/tiles/nearest.hpp"
#include "nav/tiles/past_costs.hpp"

namespace veld::nav {

struct FieldInputs {
  Array<Vec3> goals;  // as given, and once placed the nearest point with room for the body
  Array<Node> seeds;  // the cell of each that is placed, or `no_node`
  std::optional<NearestCell> nearest;  // for the next, if it has no room
  Corridor corridor;
  PastCosts past;  // until that has begun, the cells are read as they are

  void set_goals(std::span<const Vec3> points);
  /// Whether all are placed.
  bool place_goals(const Cells& cells, std::int64_t& budget);

  /// Of crossing a cell. Outside the corridor all is wall.
  [[nodiscard]] float cost(const Cells& cells, Node node) const {
    const float cost = past.of(cells, node);
    if (corridor.is_whole() || cost == TileMap::wall) return cost;
    return corridor.holds(cells, cells.cell(node)) ? cost : TileMap::wall;
  }
};

}  // namespace veld::nav
