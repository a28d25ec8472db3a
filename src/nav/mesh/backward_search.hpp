// The search behind routes and fields. It spreads from the goals, backwards through the portals.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "base/array.hpp"
#include "nav/mesh/filter.hpp"

namespace veld {
class Archive;
}

namespace veld::navmesh {

/// The best way known onward from a portal, or from a goal. It runs straight to `root` from
/// anywhere between the rays from there through `left` and `right`. So costs are those of a path
/// pulled tight, and not of one that zigzags between the middles of portals.
struct Label {
  Point2 root{};
  Point2 left{};
  Point2 right{};
  float base = 0;    // the cost onward from the root
  float weight = 1;  // the cost of the ground as far as the root
  float key = 0;
  Index next = no_index;
  std::uint32_t round = 0;  // it means nothing unless this is the search's
  bool settled = false;

  [[nodiscard]] float cost_from(Point2 point) const;
};

struct Choice {
  Index node = no_index;
  float cost = infinity;
};

/// A node is a portal, or a goal. The goals are numbered after the portals. A search passes over
/// the polygons that have been edited since it began.
class BackwardSearch {
 public:
  explicit BackwardSearch(GraphView view) : view_(view), graph_(&view.graph()) {}

  /// Forgets all, in constant time once warm. With a seeker, it spreads towards that point first.
  void reset(std::optional<Point2> seeker = {});
  void add_goal(const MeshSpot& spot, float cost);
  /// No node that is left costs less. It is infinite when none is left.
  [[nodiscard]] float frontier() const { return queue_.empty() ? infinity : queue_.front().first; }
  /// Settles the cheapest node that is left, and returns it.
  Index step();

  [[nodiscard]] bool is_goal(Index node) const { return node >= first_goal_; }
  [[nodiscard]] const MeshSpot& goal(Index node) const { return goals_[node - first_goal_].spot; }
  [[nodiscard]] Index polygon_of(Index node) const {
    return is_goal(node) ? goal(node).polygon : graph_->portals[node].from;
  }
  [[nodiscard]] const Label& label(Index node) const { return labels_[node]; }
  [[nodiscard]] bool settled(Index node) const {
    return was_settled(node) &&
           (graph_->revision == revision_ ||
            (is_goal(node) ? knows(goal(node).polygon) : graph_->portals[node].laid <= revision_));
  }
  /// Whether a polygon is as it was when the search began.
  [[nodiscard]] bool knows(Index polygon) const {
    return polygon < last_goals_.size() && graph_->polygons[polygon].laid <= revision_;
  }
  /// Call it before the next step, if the graph may have been edited.
  void drop_spent();

  /// The best goal in a polygon, from a point of it.
  [[nodiscard]] Choice choose_goal(Index polygon, Point2 point) const;
  /// The best goal or portal.
  [[nodiscard]] Choice choose(Index polygon, Point2 point) const;

  /// For a search with no seeker.
  void transfer(Archive& archive);

 private:
  struct Goal {
    MeshSpot spot{};
    Index sibling = no_index;  // the goal before it in the same polygon
  };

  [[nodiscard]] Label through(Index node, const Portal& portal) const;
  [[nodiscard]] Point2 crossing(Point2 root, const Portal& portal) const;
  [[nodiscard]] Index last_goal_in(Index polygon) const;
  void enqueue(Index node, const Label& label);
  [[nodiscard]] bool was_settled(Index node) const {
    return node < labels_.size() && labels_[node].round == round_ && labels_[node].settled;
  }
  [[nodiscard]] bool is_due(Index node) const;
  void write_labels(Archive& archive) const;
  void read_labels(Archive& archive);

  GraphView view_;
  const Graph* graph_;
  std::optional<Point2> seeker_;
  std::uint32_t round_ = 0;
  std::uint32_t revision_ = 0;
  Index first_goal_ = 0;
  Array<Label> labels_;
  Array<Goal> goals_;
  Array<Index> last_goals_;               // of each polygon; true only if the goal agrees
  Array<std::pair<float, Index>> queue_;  // a heap in a total order, so any library's agrees
};

}  // namespace veld::navmesh
