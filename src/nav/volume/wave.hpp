#pragma once

#include "nav/volume/theta_star.hpp"

namespace veld::nav {

/// A search that spreads outward from some goals, through cells that grow with the distance from
/// them. Each vertex that it settles knows its way there.
struct Wave {
  Octree tree;
  ThetaStar search;

  /// It makes for a box first. With `away`, the goals are hunters, and it ends that far from them.
  void start(const Airspace& air, std::span<const Vec3> goals, const Bounds& toward,
             std::optional<float> away);
  [[nodiscard]] const ThetaStar::Vertex& vertex(Node node) const { return search.vertices()[node]; }
  /// The best vertex to make for: a corner of the point's cell, or where that leads. `no_node` if
  /// it sees none.
  [[nodiscard]] Node entry_for(const Airspace& air, Point point) const;
  /// Whether a point is at least `range` from every goal, in a straight line.
  [[nodiscard]] bool is_beyond(const Airspace& air, Point point, float range) const;

  void transfer(Archive& archive) {
    tree.transfer(archive);
    search.transfer(archive);
  }
};

/// Of at least one point.
[[nodiscard]] Bounds box_round_points(std::span<const Vec3> points);

}  // namespace veld::nav
