// From a point in space to a spot on the mesh, through a tree of boxes.

#include "nav/mesh/graph.hpp"

namespace veld::navmesh {
namespace {

bool is_near(const Graph& graph, Vec3 point, const MeshSpot& spot) {
  const Vec3 offset = spot.position - point;
  return length(plan_of(offset, graph.up)) <= graph.height &&
         std::abs(height_of(offset, graph.up)) <= graph.height;
}

std::string likely_cause(const Graph& graph, Vec3 point) {
  for (const Vec3 other : {Vec3{point.x, point.z, point.y}, turned(point, Up::z, Up::y),
                           turned(point, Up::y, Up::z)}) {
    if (is_near(graph, other, nearest_spot(graph, other))) {
      return point_text(other) + " is on it, so the axes may be mixed up: the mesh has " +
             (graph.up == Up::y ? "y" : "z") + " up";
    }
  }
  const Box box = graph.tree.bounds();
  const Point2 plan = plan_of(box.high - box.low, graph.up);
  if (height_of(box.high - box.low, graph.up) > 2 * std::min(plan.x, plan.y)) {
    return "the mesh is far taller than it is wide, so check which axis is up in its level";
  }
  const Point2 inside = plan_of(upper(box.low, lower(box.high, point)), graph.up);
  if (inside != plan_of(point, graph.up)) {
    return "the mesh spans " + point_text(box.low) + " to " + point_text(box.high) +
           ", so check the scale and the origin";
  }
  return "it may be in a wall, in the air, or on ground too steep, low or narrow for the agent";
}

}  // namespace

/// Within a climb, height hardly counts, since
/// a mesh only roughly follows its level. Beyond that, ground overhead counts four times as far.
float remoteness(const Graph& graph, Vec3 to_ground) {
  const float rise = height_of(to_ground, graph.up);
  const float excess = std::max(std::abs(rise) - graph.climb, 0.0F) * (rise > 0 ? 4.0F : 1.0F);
  return square(plan_of(to_ground, graph.up)) + excess * excess + rise * rise * 1e-6F;
}

MeshSpot nearest_spot(const Graph& graph, Vec3 point, Index from) {
  return nearest_spot(graph, point, from, infinity, {});
}

MeshSpot nearest_spot(const Graph& graph, Vec3 point, Index from, float range,
                      const std::function<bool(const MeshSpot&)>& serves) {
  if (!in_range(point)) throw Error("a point on a navmesh must be a number, and within 1e9");
  struct Waiting {
    float at_least;
    Index node;
  };
  const auto bound = [&](Index bvh_node) {
    const Box& box = graph.tree[bvh_node].box;
    return Waiting{remoteness(graph, upper(box.low, lower(box.high, point)) - point), bvh_node};
  };
  MeshSpot best{point};
  float least = range * range;
  std::array<Waiting, RadixTree::deepest> waiting;  // left unset, to save the time
  waiting[0] = {0, graph.tree.root()};
  for (std::size_t count = graph.tree.empty() ? 0 : 1; count > 0;) {
    const auto [at_least, index] = waiting[--count];
    const RadixTree::Node& bvh_node = graph.tree[index];
    if (at_least >= least) continue;
    if (bvh_node.item == no_index) {
      const auto first = bound(bvh_node.first);
      const auto second = bound(bvh_node.second);
      waiting[count++] = second.at_least < first.at_least ? first : second;
      waiting[count++] = second.at_least < first.at_least ? second : first;
    } else if (from == no_index || leads_to(graph, from, bvh_node.item)) {
      const Point2 inside = nearest_in(graph, bvh_node.item, plan_of(point, graph.up));
      const MeshSpot spot = spot_at(graph, bvh_node.item, inside);
      const float gap = remoteness(graph, spot.position - point);
      if (gap >= least || (serves && !serves(spot))) continue;
      best = spot;
      least = gap;
    }
  }
  return best;
}

MeshSpot spot_underfoot(const Graph& graph, Vec3 point) {
  const float slack = 16 * graph.tolerance_at(plan_of(point, graph.up));
  // Two builds of one floor may differ in height by as much as its two sides do at a seam.
  return nearest_spot(graph, point, no_index, 5 * graph.climb + 2 * slack,
                      [&](const MeshSpot& spot) {
                        const Vec3 offset = spot.position - point;
                        return length(plan_of(offset, graph.up)) <= slack &&
                               std::abs(height_of(offset, graph.up)) <= 2 * graph.climb + slack;
                      });
}

MeshSpot renewed_spot(const Graph& graph, const MeshSpot& spot) {
  if (spot.polygon < graph.polygons.size() && !graph.is_vacant(spot.polygon)) {
    const Point2 inside = nearest_in(graph, spot.polygon, plan_of(spot.position, graph.up));
    const Vec3 offset = spot_at(graph, spot.polygon, inside, spot.hint).position - spot.position;
    const float slack = 8 * graph.tolerance;
    if (length(plan_of(offset, graph.up)) <= slack &&
        std::abs(height_of(offset, graph.up)) <= graph.climb + slack)
      return spot;
  }
  return nearest_spot(graph, spot.position);
}

MeshSpot locate_spot(const Graph& graph, Vec3 point, std::string_view what) {
  if (graph.tree.empty()) {
    throw Error(std::string(what) + ", " + point_text(point) +
                ", is off the navmesh, which has no ground; add its tiles first");
  }
  const MeshSpot spot = nearest_spot(graph, point);
  if (is_near(graph, point, spot)) return spot;
  throw Error(std::string(what) + ", " + point_text(point) +
              ", is off the navmesh, whose nearest point is " + point_text(spot.position) + "; " +
              likely_cause(graph, point));
}

}  // namespace veld::navmesh
