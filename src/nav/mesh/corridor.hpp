// Tight ways through rows of portals, which share their ends as the rows do.
#pragma once

#include "base/array.hpp"
#include "nav/mesh/graph.hpp"

namespace veld::navmesh {

/// A point at which a tight way may turn, with the cost and the next turn from there to the goal.
struct Bend {
  Point2 at{};
  float cost = 0;
  Index next = no_index;  // an older one
};

/// The funnel at the end of a row of portals: two chains of bends, from the ends of the last portal
/// to the apex. Left and right are as seen from the apex.
struct Corridor {
  Index apex = 0;
  Index left = 0;
  Index right = 0;
  float weight = 1;  // the cost of the ground as far as the apex
};

class Corridors {
 public:
  explicit Corridors(const Graph& graph) : graph_(&graph) {}

  /// One that has no portal yet.
  [[nodiscard]] Corridor start_at(Point2 point, float cost, float weight) {
    const auto apex = static_cast<Index>(bends.size());
    bends.push_back({point, cost});
    return {apex, apex, apex, weight};
  }

  [[nodiscard]] Corridor through(const Corridor& corridor, const Portal& portal) {
    const Index left = add_bend(corridor, portal.left.at);
    const Index right = add_bend(corridor, portal.right.at);
    Index apex = left;
    for (Index other = right; apex != other;) {
      Index& newer = apex > other ? apex : other;
      newer = bends[newer].next;
    }
    return {apex, left, right, corridor.weight};
  }

  /// The first at which the way from a point beyond the last portal turns.
  [[nodiscard]] Index bend_for(const Corridor& corridor, Point2 point) const {
    const Index on_left = hiding(corridor.left, corridor.apex, point, 1);
    return on_left != corridor.apex ? on_left : hiding(corridor.right, corridor.apex, point, -1);
  }

  [[nodiscard]] float cost_by(Index bend, float weight, Point2 point) const {
    return bends[bend].cost + weight * length(point - bends[bend].at);
  }
  [[nodiscard]] float cost_from(const Corridor& corridor, Point2 point) const {
    return cost_by(bend_for(corridor, point), corridor.weight, point);
  }

  Array<Bend> bends;

 private:
  /// The last bend of a chain that a point is behind. Rounding does not put one behind.
  [[nodiscard]] Index hiding(Index bend, Index apex, Point2 point, float outward) const {
    for (; bend != apex; bend = bends[bend].next) {
      const Point2 leg = bends[bend].at - bends[bends[bend].next].at;
      const float slack = graph_->tolerance * (std::abs(leg.x) + std::abs(leg.y));
      if (cross(leg, point - bends[bend].at) * outward > slack) break;
    }
    return bend;
  }

  Index add_bend(const Corridor& corridor, Point2 point) {
    if (point == bends[corridor.left].at) return corridor.left;
    if (point == bends[corridor.right].at) return corridor.right;
    const Index next = bend_for(corridor, point);
    bends.push_back({point, cost_by(next, corridor.weight, point), next});
    return static_cast<Index>(bends.size() - 1);
  }

  const Graph* graph_;
};

}  // namespace veld::navmesh
