// The search behind routes and fields. It spreads from the goals, backwards through the portals.
//
// Each node carries the funnel of its corridor, so its costs are those of a way pulled tight. Which
// of two corridors through a wide portal is the better depends on where a way comes from, so a
// portal keeps each that is the best for some part of it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "nav/mesh/corridor.hpp"
#include "nav/mesh/filter.hpp"

namespace veld {
class Archive;
}

namespace veld::navmesh {

/// A way on from a polygon: by a portal, or to a goal within it.
struct SearchNode {
  enum Stage : std::uint32_t { waiting, spent };

  Index polygon = 0;
  Index portal = no_index;
  Index next = 0;  // the node beyond the portal, or the number of the goal
  Corridor corridor{};
  float key = 0;  // the least cost of a way by it
  /// From the portal's left end, its middle and its right end.
  std::array<float, 3> costs{};
  Index sibling = no_index;  // the node before it of the same portal, or goal of the same polygon
  Stage stage = waiting;
};

struct Choice {
  Index node = no_index;
  float cost = infinity;
};

class BackwardSearch {
 public:
  explicit BackwardSearch(GraphView view)
      : view_(view), graph_(&view.graph()), corridors_(view.graph()) {}

  // Each forgets all, in constant time once warm.
  /// It spreads evenly.
  void reset() { begin(Aim::everywhere); }
  /// It spreads towards one point, and ends when the way from there is known.
  void reset(const MeshSpot& seeker);
  /// For goals in every polygon of some ground. It keeps to that, with one corridor a portal.
  void reset_among_goals() { begin(Aim::among_goals); }

  void add_goal(const MeshSpot& spot, float cost);
  /// No node that is left costs less. It is infinite when none is left.
  [[nodiscard]] float frontier() const { return queue_.empty() ? infinity : queue_.front().first; }
  /// Extends the cheapest node that is left, if any, through the portals of its polygon.
  void step();
  /// The seeker's best way so far. It is final once the frontier is no less.
  [[nodiscard]] Choice best() const { return best_; }

  [[nodiscard]] Index size() const { return static_cast<Index>(nodes_.size()); }
  [[nodiscard]] const SearchNode& operator[](Index node) const { return nodes_[node]; }
  [[nodiscard]] bool is_goal(Index node) const { return nodes_[node].portal == no_index; }
  [[nodiscard]] const MeshSpot& goal(Index node) const { return goals_[nodes_[node].next]; }
  [[nodiscard]] std::span<const MeshSpot> goals() const { return goals_; }
  [[nodiscard]] bool has_goal_in(Index polygon) const {
    return newest_goal_in(polygon) != no_index;
  }

  /// Whether a polygon is as it was when the search began. It passes over any other.
  [[nodiscard]] bool knows(Index polygon) const {
    return polygon < goals_by_polygon_.size() && graph_->polygons[polygon].laid <= revision_;
  }
  /// Whether there is such a node, and it still means what it did.
  [[nodiscard]] bool holds(Index node) const {
    return node < size() && knows(nodes_[node].polygon);
  }

  /// The best goal in a polygon, from a point of it.
  [[nodiscard]] Choice choose_goal(Index polygon, Point2 point) const;
  /// The best goal or portal.
  [[nodiscard]] Choice choose(Index polygon, Point2 point) const;

  /// For a search with no seeker.
  void transfer(Archive& archive);

 private:
  enum class Aim { everywhere, among_goals, seeker };

  void begin(Aim aim);
  [[nodiscard]] Index newest_by(Index portal) const;
  [[nodiscard]] Index newest_goal_in(Index polygon) const;
  void choose_among(Index newest, Point2 point, Choice& best) const;
  [[nodiscard]] Bend crossing(const Corridor& corridor, const Portal& portal, bool is_fixed) const;
  [[nodiscard]] bool enters(Index polygon) const;
  void extend(Index from, const Portal& portal);
  bool admit(const SearchNode& node, bool by_key);
  void add(SearchNode node);
  void drop_spent();
  void check_read(Archive& archive) const;

  GraphView view_;
  const Graph* graph_;
  Aim aim_ = Aim::everywhere;
  std::uint32_t revision_ = 0;
  Point2 seeker_{};
  Index seekers_polygon_ = no_index;
  Choice best_{};
  Corridors corridors_;
  Array<SearchNode> nodes_;
  Array<MeshSpot> goals_;
  Array<Index> by_portal_;                // the newest node; true only if that agrees
  Array<Index> goals_by_polygon_;         // likewise
  Array<std::pair<float, Index>> queue_;  // a heap in a total order, so any library's agrees
};

}  // namespace veld::navmesh
