#pragma once

#include <cstdint>

#include "base/array.hpp"
#include "nav/search/a_star.hpp"
#include "nav/search/found_way.hpp"
#include "nav/tile_search/corridor.hpp"
#include "nav/tile_search/smoothing.hpp"
#include "nav/tiles/nearest.hpp"

namespace veld::nav {

/// A search on tiles, from two points to a smooth way. If the map changes meanwhile it carries on,
/// and starts again only if what it then finds is no way. So changes far off cannot starve it.
///
/// It is exact, unless it is given a hierarchy and finds that it cannot jump. Then it asks that for
/// a corridor, and is exact within it.
struct TileSearch {
  enum class Stage { placing_start, placing_goal, routing, searching, smoothing };

  Vec3 from{};
  Vec3 to{};
  SearchRules rules{};
  std::uint64_t version = 0;  // of the cells at the start
  Stage stage = Stage::searching;
  Node first = no_node;
  Node last = no_node;
  bool falls_short = false;
  bool jumping = false;
  std::int64_t patience = 0;  // how many more cells it takes one by one before it asks
  CorridorSearch routing{};
  Corridor corridor{};
  NearestCell nearest{};
  Array<Tile> turns{};
  Smoothing smoothing{};

  /// Takes the first three members as they are.
  void start(const Cells& cells, AStar& search, FoundWay& way);
  void run(const Cells& cells, const Hierarchy* hierarchy, AStar& search, FoundWay& way,
           std::int64_t& budget);

 private:
  void place_goal(const Cells& cells, AStar& search, FoundWay& way);
  void begin(const Cells& cells, AStar& search);
  void place(const Cells& cells, AStar& search, FoundWay& way, std::int64_t& budget);
  void begin_routing(const Cells& cells, AStar& search);
  void route(const Cells& cells, const Hierarchy& hierarchy, AStar& search, std::int64_t& budget);
  void explore(const Cells& cells, bool may_route, AStar& search, FoundWay& way,
               std::int64_t& budget);
  AStar::Progress expand(const Cells& cells, AStar& search, std::int64_t& budget);
  void smooth(const Cells& cells, AStar& search, FoundWay& way, std::int64_t& budget);
  void trace(const Cells& cells, const AStar& search);
  [[nodiscard]] bool measure(const Cells& cells, FoundWay& way) const;
};

}  // namespace veld::nav
