#include "nav/volume/wave.hpp"

namespace veld::nav {

Bounds box_round_points(std::span<const Vec3> points) {
  Bounds box{to_point(points[0]), to_point(points[0])};
  for (const Vec3 point : points) box.include({to_point(point), to_point(point)});
  return box;
}

void Wave::start(const Airspace& air, std::span<const Vec3> goals, const Bounds& toward,
                 std::optional<float> away) {
  Bounds box = box_round_points(goals);
  const Point reach = Point{{2, 2, 2}} * away.value_or(0);
  Bounds round{box.low - reach, box.high + reach};
  round.include(toward);
  search.spread(away ? round : toward, away.value_or(infinity));
  for (const Vec3 goal : goals) {
    const std::optional<Point> place = air.fitted(to_point(goal));
    if (!place || (!away && length(*place - to_point(goal)) > 3 * air.radius())) continue;
    search.add_source(air, *place);
    box.include({*place, *place});
  }
  round.include(box);
  const Point middle = lerp(box.low, box.high, 0.5F);
  const float shortest = max(length(box.high - box.low) / 2, toward.distance_to(middle));
  tree.reset(air, air.bounds_round(round), {box, box, away ? 1.5F * *away : shortest});
}

Node Wave::entry_for(const Airspace& air, Point point) const {
  point = air.confined(point);
  Node best = no_node;
  float least = infinity;
  const auto consider = [&](Node node) {
    const float cost =
        vertex(node).cost + air.cost(point, vertex(node).position) * search.danger_at(node);
    if (cost >= least || !air.is_clear(point, vertex(node).position, 0.99F)) return;
    best = node;
    least = cost;
  };
  tree.for_each_leaf(tree.box_round(point), [&](const Octree::Leaf& leaf) {
    for (unsigned which = 0; which < 8; ++which) {
      const Node node = search.find(leaf.corner(which));
      if (!search.is_settled(node)) continue;
      consider(vertex(node).parent);
      consider(node);
    }
  });
  return best;
}

/// The sources come first among the vertices.
bool Wave::is_beyond(const Airspace& air, Point point, float range) const {
  for (const ThetaStar::Vertex& source : search.vertices()) {
    if (source.key[0] >= 0) break;
    if (length(offset_between(point, source.position, air.space())) < range) return false;
  }
  return true;
}

}  // namespace veld::nav
