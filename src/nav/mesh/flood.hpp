#pragma once

#include <array>
#include <cstddef>

#include "nav/mesh/filter.hpp"

namespace veld::navmesh {

/// Takes a few polygons in the order that they are offered, each once, with no allocation.
class Flood {
 public:
  explicit Flood(Index start) { polygons_[0] = start; }

  [[nodiscard]] bool more() const { return taken_ < count_; }
  Index take() { return polygons_[taken_++]; }

  void offer(Index polygon) {
    if (count_ == polygons_.size()) return;
    for (std::size_t i = 0; i < count_; ++i) {
      if (polygons_[i] == polygon) return;
    }
    polygons_[count_++] = polygon;
  }

 private:
  std::array<Index, 48> polygons_;  // left unset past the count, to save the time
  std::size_t count_ = 1;
  std::size_t taken_ = 0;
};

/// Calls `visit(edge, squared distance)` for each edge within range that a walk within range gets
/// to.
template <class Visit>
void for_edges_near(GraphView view, Index polygon, Point2 point, float range, Visit visit) {
  const Graph& graph = view.graph();
  for (Flood flood(polygon); flood.more();) {
    for (const Edge& edge : graph.edges_of(flood.take())) {
      const float gap = edge.gap(point);
      if (gap > range * range) continue;
      if (view.passable(edge)) flood.offer(graph.portals[edge.portal].to);
      visit(edge, gap);
    }
  }
}

}  // namespace veld::navmesh
