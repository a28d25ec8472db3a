// From a point in space to a spot on the mesh, through a tree of boxes.

#include "nav/mesh/graph.hpp"

namespace veld::navmesh {
namespace {

/// A squared distance that favours the floor underfoot. Within a climb, height hardly counts, since
/// a mesh only roughly follows its level. Beyond that, ground overhead counts four times as far.
float remoteness(const Graph& graph, Vec3 to_ground) {
  const float rise = height_of(to_ground, graph.up);
  const float excess = std::max(std::abs(rise) - graph.climb, 0.0F) * (rise > 0 ? 4.0F : 1.0F);
  return square(plan_of(to_ground, graph.up)) + excess * excess + rise * rise * 1e-6F;
}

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
  const Box& box = graph.tree[0].box;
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

void build_tree(Graph& graph, const MeshData& data) {
  std::vector<Box> boxes(data.polygons.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (const Vec3 corner : data.polygons[i].corners) boxes[i].add(corner);
    for (const auto& triangle : data.polygons[i].surface) {
      for (const Vec3 corner : triangle) boxes[i].add(corner);
    }
  }
  graph.tree = tree_of(boxes);
}

MeshSpot nearest_spot(const Graph& graph, Vec3 point, Index from) {
  return nearest_spot(graph, point, from, infinity, {});
}

MeshSpot nearest_spot(const Graph& graph, Vec3 point, Index from, float range,
                      const std::function<bool(const MeshSpot&)>& serves) {
  if (!in_range(point)) throw Error("a point on a navmesh must be a number, and within 1e9");
  const auto bound = [&](Index bvh_node) {
    const Box& box = graph.tree[bvh_node].box;
    return std::pair(remoteness(graph, upper(box.low, lower(box.high, point)) - point), bvh_node);
  };
  MeshSpot best;
  float least = range * range;
  std::array<std::pair<float, Index>, deepest_tree> waiting{};
  for (std::size_t count = 1; count > 0;) {
    const auto [at_least, index] = waiting[--count];
    const BvhNode& bvh_node = graph.tree[index];
    if (at_least >= least) continue;
    if (bvh_node.item == no_index) {
      const auto first = bound(index + 1);
      const auto second = bound(bvh_node.second);
      waiting[count++] = std::max(first, second);
      waiting[count++] = std::min(first, second);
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

MeshSpot locate_spot(const Graph& graph, Vec3 point, std::string_view what) {
  const MeshSpot spot = nearest_spot(graph, point);
  if (is_near(graph, point, spot)) return spot;
  throw Error(std::string(what) + ", " + point_text(point) +
              ", is off the navmesh, whose nearest point is " + point_text(spot.position) + "; " +
              likely_cause(graph, point));
}

}  // namespace veld::navmesh
