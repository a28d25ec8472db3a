// Fast marching: Dijkstra's search for a front that moves at any angle. A cell's cost comes from
// the two settled cells beside it that the front passed first, one along each axis.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "nav/search/heap.hpp"
#include "nav/search/node.hpp"
#include "nav/search/paged.hpp"
#include "nav/tiles/lattice.hpp"
#include "veld/nav.hpp"

namespace veld::nav {

struct March {
  struct Record {
    float cost = TileMap::wall;
    std::uint32_t place = unseen;
  };

  /// Ordered by cost, then by node.
  struct Entry {
    std::uint64_t cost_and_node = 0;

    [[nodiscard]] Node node() const { return static_cast<Node>(cost_and_node); }
    friend bool operator<(Entry a, Entry b) { return a.cost_and_node < b.cost_and_node; }
  };

  Paged<Record> records;
  Heap<Entry> front;
  Lattice lattice;

  [[nodiscard]] bool is_settled(Node node) const { return records[node].place >= settled; }

  void offer(Node node, float cost) {
    if (cost >= records[node].cost) return;
    records.touch(node).cost = cost;
    front.offer({std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32U | node}, records);
  }

  Node settle() { return front.take(records).node(); }

  /// Moves the front on from a cell. `weight(node)` is the cost of crossing one, or a wall.
  template <class Weight>
  void spread(Node from, Weight weight) {
    const float here = records[from].cost;
    // Even past a float's precision, every cell must lie above the one that it leads to.
    const auto above = std::bit_cast<float>(std::bit_cast<std::uint32_t>(here) + 1);
    const auto reach = [&](Node beside, Node across) {
      const Node node = lattice.real(beside);
      if (is_settled(node)) return;
      const double crossing = weight(node);
      if (crossing == TileMap::wall) return;
      const double aside = std::min(settled_cost(node - across), settled_cost(node + across));
      const double gap = here - aside;
      const double cost = std::abs(gap) < crossing
                              ? (here + aside + std::sqrt(2 * crossing * crossing - gap * gap)) / 2
                              : here + crossing;
      offer(node, std::max(above, static_cast<float>(std::min(cost, dearest))));
    };
    const Node columns = lattice.columns;
    reach(from + 1, columns);
    reach(from - 1, columns);
    reach(from + columns, 1);
    reach(from - columns, 1);
  }

  /// Downhill from a settled cell. Each part points at a cheaper open cell, or is 0, so whoever
  /// follows it meets no wall and goes in no circle.
  [[nodiscard]] Flow flow(Node node) const {
    const float here = records[node].cost;
    const auto fall = [&](Node stride) {
      const double back = settled_cost(node - stride);
      const double on = settled_cost(node + stride);
      const double drop = std::max(here - std::min(back, on), 0.0);
      return back < on ? -drop : drop;
    };
    const double x = fall(1);
    const double y = fall(lattice.columns);
    if (x == 0 && y == 0) return {.cost = here};
    const double scale = 1 / std::sqrt(x * x + y * y);
    return {static_cast<float>(x * scale), static_cast<float>(y * scale), here};
  }

 private:
  static constexpr double dearest = std::numeric_limits<float>::max();

  [[nodiscard]] float settled_cost(Node beside) const {
    const Node node = lattice.real(beside);
    return is_settled(node) ? records[node].cost : TileMap::wall;
  }
};

}  // namespace veld::nav
