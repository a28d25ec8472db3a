#pragma once

#include <cstdint>

#include "nav/graph/graph_search.hpp"
#include "nav/tile_search/tile_search.hpp"

namespace veld::nav {

/// A `Search` that checks nothing that it is given. If a call throws, it has to be started again.
struct Searcher {
  AStar a_star;
  FoundWay way;
  TileSearch tiles;
  GraphSearch graph;

  void start(const Cells& cells, Vec3 from, Vec3 to, SearchRules rules);
  void start(const GraphData& data, Node from, Node to, SearchRules rules);
  /// These two return the nodes that they spent.
  std::int64_t run(const Cells& cells, std::int64_t budget, const Hierarchy* hierarchy = nullptr);
  std::int64_t run(const GraphData& data, std::int64_t budget);
};

}  // namespace veld::nav
