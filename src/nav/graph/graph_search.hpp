#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "nav/graph/graph_data.hpp"
#include "nav/search/a_star.hpp"
#include "nav/search/found_way.hpp"

namespace veld::nav {

/// A search on a graph. It meets changes as a `TileSearch` does.
struct GraphSearch {
  Node from = no_node;
  Node to = no_node;
  bool or_nearest = false;
  std::uint64_t version = 0;  // of the network at the start
  Node nearest = no_node;     // to the goal, of those reached

  /// The links that have an obstacle on them, in order. They are taken only for want of another
  /// way.
  std::span<const std::pair<Node, Node>> obstructed{};
  /// If there are any: for each waypoint, what the links to it cost in place of their own cost. 0
  /// leaves them that. None is below `least_entry_cost`.
  std::span<const float> entry_costs{};
  float least_entry_cost = TileMap::wall;

  /// Takes the first three members as they are.
  void start(const GraphData& data, AStar& search, FoundWay& way);
  void run(const GraphData& data, AStar& search, FoundWay& way, std::int64_t& budget);

 private:
  int expand(const GraphData& data, AStar& search, Node node);
  [[nodiscard]] bool trace(const GraphData& data, const AStar& search, Node last,
                           FoundWay& way) const;
};

}  // namespace veld::nav
