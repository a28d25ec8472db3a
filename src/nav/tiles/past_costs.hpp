#pragma once

#include "nav/search/paged.hpp"
#include "nav/tiles/cells.hpp"

namespace veld::nav {

/// The costs of the cells as they were at some time. It holds only those round later changes.
class PastCosts {
 public:
  /// Makes that time now.
  void begin(const Cells& cells) {
    kept_.make_room(cells.costs.size());
    kept_.clear();
  }

  /// For a cell that is about to change. It does nothing before the first `begin`.
  void keep(const Cells& cells, Node node) {
    if (node >= kept_.size() || kept_.is_touched(node)) return;
    const Node first = node - node % page_size;
    std::copy_n(&cells.costs[first], std::min<std::size_t>(page_size, cells.costs.size() - first),
                &kept_.touch(first));
  }
  void set(const Cells& cells, Node node, float cost) {
    keep(cells, node);
    kept_[node] = cost;
  }

  [[nodiscard]] float of(const Cells& cells, Node node) const {
    return !kept_.touched().empty() && kept_.is_touched(node) ? kept_[node] : cells.costs[node];
  }

  /// Calls `visit(node)` for each whose cost is another now, in order.
  template <class Visit>
  void for_each_changed(const Cells& cells, const Visit& visit) const {
    for (Node first = 0; first < kept_.size() && !kept_.touched().empty(); first += page_size) {
      if (!kept_.is_touched(first)) continue;
      for (Node node = first; node < first + page_size && node < cells.costs.size(); ++node) {
        if (kept_[node] != cells.costs[node]) visit(node);
      }
    }
  }

 private:
  Paged<float> kept_;
};

}  // namespace veld::nav
