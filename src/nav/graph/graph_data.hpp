#pragma once

#include <cstdint>

#include "base/array.hpp"
#include "nav/search/node.hpp"
#include "veld/tile_map.hpp"

namespace veld::nav {

/// What a `Graph` holds.
struct GraphData {
  struct Link {
    Node to = no_node;
    float cost = 1;
    double length = 0;
  };

  Array<Vec3> positions;
  Array<Array<Link>> links;  // from each waypoint
  /// Trees of the waypoints that were ever linked, either way. No way leads from one to another.
  Array<Node> islands;
  Array<std::uint8_t> heights;       // of those trees
  float least_cost = TileMap::wall;  // that a link ever had
  std::uint64_t version = 0;

  /// Throws `Error` if there is no such waypoint.
  void require(Node waypoint) const;
  void link(Node from, Node to, float cost);
  /// Null if there is none, or no such waypoint.
  [[nodiscard]] const Link* find(Node from, Node to) const;

  [[nodiscard]] Node island_of(Node waypoint) const {
    while (islands[waypoint] != waypoint) waypoint = islands[waypoint];
    return waypoint;
  }
};

}  // namespace veld::nav
