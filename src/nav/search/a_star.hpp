// The one A*. Tiles, jump points and graphs differ only in what they offer as a node's successors.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/array.hpp"
#include "nav/search/heap.hpp"
#include "nav/search/node.hpp"
#include "nav/search/paged.hpp"

namespace veld::nav {

struct AStar {
  enum class Progress { paused, arrived, exhausted };

  struct Record {
    double cost = 0;
    std::uint32_t place = unseen;
    std::uint32_t search = 0;  // the record of an earlier search counts as blank
  };

  /// Ordered by the whole way's estimate, then the rest's, then the node. Numbers that are not
  /// negative sort as their bits do.
  struct Entry {
    std::uint64_t whole = 0;
    std::uint64_t rest_and_node = 0;

    [[nodiscard]] Node node() const { return static_cast<Node>(rest_and_node); }
    friend bool operator<(Entry a, Entry b) {
      return a.whole < b.whole + static_cast<std::uint64_t>(a.rest_and_node < b.rest_and_node);
    }
  };

  Paged<Record, Reuse::as_it_was> records;
  Paged<Node, Reuse::as_it_was> parents;  // the start is its own
  Heap<Entry> open;
  Array<Node> taken;  // from there, in order
  std::uint32_t search = 0;

  void make_room(std::size_t nodes) {
    parents.make_room(nodes);
    records.make_room(nodes);
  }

  void forget() {
    records.clear();
    parents.clear();
    if (++search == 0) {
      records.wipe();
      search = 1;
    }
    open.entries.clear();
    taken.clear();
  }

  void start(Node from) {
    forget();
    offer(from, from, 0, [] { return 0.0; });
  }

  [[nodiscard]] bool has_taken(Node node) const {
    return records[node].search == search && records[node].place == settled;
  }

  [[nodiscard]] bool would_take(Node node, double cost) const {
    const Record& record = records[node];
    return record.search != search || (cost < record.cost && record.place != settled);
  }

  /// `rest()` never overestimates the cost from the node to the goal.
  template <class Estimate>
  void offer(Node node, Node parent, double cost, Estimate rest) {
    Record& record = records.touch(node);
    if (record.search != search) {
      record = {.search = search};
    } else if (cost >= record.cost || record.place == settled) {
      return;
    }
    record.cost = cost;
    parents.touch(node) = parent;
    const double estimate = rest();
    const std::uint64_t tie = std::bit_cast<std::uint64_t>(estimate) >> 32U << 32U;
    open.offer({std::bit_cast<std::uint64_t>(cost + estimate), tie | node}, records);
  }

  /// `expand(node)` offers its successors, and returns how many nodes of the budget that took.
  template <class Expand>
  Progress run(Node goal, std::int64_t& budget, Expand expand) {
    while (budget > 0) {
      if (open.empty()) return Progress::exhausted;
      const Node node = open.take(records).node();
      taken.push_back(node);
      if (node == goal) return Progress::arrived;
      budget -= expand(node);
    }
    return Progress::paused;
  }
};

}  // namespace veld::nav
