// The part of a large map that a search or a field keeps to, and the search of the hierarchy that
// finds it.
#pragma once

#include <cstdint>
#include <span>

#include "nav/search/a_star.hpp"
#include "nav/tiles/hierarchy.hpp"

namespace veld::nav {

/// A set of clusters.
struct Corridor {
  Bits clusters;  // with no words, it is the whole map

  [[nodiscard]] bool is_whole() const { return clusters.words.empty(); }
  void make_whole() { clusters.words.clear(); }
  void make_empty(const Cells& cells) { clusters.clear_all(Clusters(cells).count()); }
  /// Adds those that meet a range of cells.
  void add(const Cells& cells, TileRange range);

  /// For a cell on the map.
  [[nodiscard]] bool holds(const Cells& cells, Tile cell) const {
    return is_whole() || clusters.has(Clusters(cells).at(cell));
  }
  [[nodiscard]] bool is_most_of_map(const Cells& cells) const;
  /// No more than so many pages of nodes hold its cells.
  [[nodiscard]] std::size_t most_pages(const Cells& cells) const;
};

/// Finds the cheapest routes from some cells to every portal of some clusters, and adds the ground
/// along them to a corridor. So that holds a way to each cell of those clusters that has one.
struct CorridorSearch {
  struct Job {
    const Cells& cells;
    const Hierarchy& hierarchy;
    std::span<const Node> sources;  // `no_node` counts for nothing
    int margin;                     // in tiles, to each side of a route
    AStar& search;
    Corridor& corridor;
  };

  Corridor targets;
  std::uint32_t next_source = 0;
  std::uint32_t next_target = 0;
  Bits on_routes;                 // scratch, for each portal
  Array<Regions::Label> regions;  // scratch: those of the sources

  /// Takes the targets as they are.
  void start(const Cells& cells, AStar& search);
  /// Whether it is done.
  bool run(const Job& job, std::int64_t& budget);

  /// What a source takes of a budget.
  static constexpr std::int64_t nodes_a_source = 128;
};

}  // namespace veld::nav
