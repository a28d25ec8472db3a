// Walking on the mesh.
#include "nav/mesh/flood.hpp"

namespace veld {
namespace navmesh {
namespace {

struct Shares {
  float first = 0;
  float second = 0;

  Shares(const Facet& facet, Point2 point)
      : first(dot(point - facet.origin, facet.first)),
        second(dot(point - facet.origin, facet.second)) {}

  /// Below 0 outside the facet.
  [[nodiscard]] float least() const { return std::min({first, second, 1 - first - second}); }
};

Index facet_under(std::span<const Facet> facets, Point2 point) {
  Index best = 0;
  float deepest = -infinity;
  for (Index i = 0; i < facets.size() && deepest < 0; ++i) {
    const float depth = Shares(facets[i], point).least();
    if (depth > deepest) best = i;
    deepest = std::max(deepest, depth);
  }
  return best;
}

/// The edge by which a line leaves a polygon, or none if it ends within `slack` of it.
const Edge* way_out(GraphView view, Index polygon, Point2 from, Point2 to, float slack) {
  const Point2 line = to - from;
  const Edge* out = nullptr;
  float least = infinity;
  for (const Edge& edge : view.graph().edges_of(polygon)) {
    if (edge.beyond(to) <= slack) continue;
    // Rounding may let the line miss every edge by a hair. Through a corner, it takes the portal.
    const float miss = std::max(cross(line, edge.from - from), cross(edge.to - from, line)) -
                       (view.passable(edge) ? slack * (std::abs(line.x) + std::abs(line.y)) : 0);
    if (miss < least || (miss == least && view.passable(edge))) out = &edge;
    least = std::min(least, miss);
  }
  return out;
}

struct Trace {
  Index polygon = 0;
  const Edge* wall = nullptr;
  float dearest = 0;
};

Trace trace(GraphView view, Index polygon, Point2 from, Point2 to, float slack) {
  const Graph& graph = view.graph();
  Trace result{polygon};
  Index came_from = no_index;
  for (std::size_t left = graph.polygons.size(); left > 0; --left) {
    result.dearest = std::max(result.dearest, view.cost_of(result.polygon));
    result.wall = way_out(view, result.polygon, from, to, slack);
    if (result.wall == nullptr || !view.passable(*result.wall)) break;
    const Index next = graph.portals[result.wall->portal].to;
    if (next == came_from || left == 1) break;  // it ends in a crack that rounding left
    came_from = result.polygon;
    result.polygon = next;
  }
  return result;
}

/// The spot nearest to a target beyond a wall, of those that it gets no farther from on the way.
MeshSpot slide(GraphView view, Index polygon, Point2 target, Index hint) {
  const Graph& graph = view.graph();
  Point2 best{};
  float least = infinity;
  for (Flood flood(polygon); flood.more();) {
    const Index next = flood.take();
    const Point2 point = nearest_in(graph, next, target);
    const float gap = length(point - target);
    if (gap < least) {
      least = gap;
      best = point;
      polygon = next;
    }
    const float reach = least + 4 * graph.tolerance;
    for (const Portal& portal : graph.portals_of(next)) {
      if (!view.is_open(portal) || portal.link != no_index) continue;
      const Point2 nearest = nearest_on(portal.right.at, portal.left.at, target);
      if (square(nearest - target) <= reach * reach) flood.offer(portal.to);
    }
  }
  return spot_at(graph, polygon, best, hint);
}

/// It tries the facet `hint` first, and leaves there the one that it took.
inline float height_on(std::span<const Facet> facets, Point2 point, Index& hint) {
  if (hint >= facets.size()) hint = 0;
  Shares shares(facets[hint], point);
  if (shares.least() < 0) {
    hint = facet_under(facets, point);
    shares = Shares(facets[hint], point);
    shares.first = std::clamp(shares.first, 0.0F, 1.0F);
    shares.second = std::clamp(shares.second, 0.0F, 1 - shares.first);
  }
  const Facet& facet = facets[hint];
  return facet.height + (shares.first * facet.first_rise + shares.second * facet.second_rise);
}

}  // namespace

float height_on(std::span<const Facet> facets, Point2 point) {
  Index hint = 0;
  return height_on(facets, point, hint);
}

MeshSpot spot_at(const Graph& graph, Index polygon, Point2 point, Index hint) {
  const float height = height_on(graph.polygons[polygon].facets, point, hint);
  return {raised(point, height, graph.up), polygon, hint};
}

bool holds(const Graph& graph, Index polygon, Point2 point) {
  float most = -infinity;
  for (const Edge& edge : graph.edges_of(polygon)) most = std::max(most, edge.beyond(point));
  return most <= 0 && !graph.is_vacant(polygon);
}

Point2 gradient_at(const Graph& graph, const MeshSpot& spot) {
  const std::span<const Facet> facets = graph.polygons[spot.polygon].facets;
  const Facet& facet = facets[spot.hint < facets.size() ? spot.hint : 0];
  return facet.first * facet.first_rise + facet.second * facet.second_rise;
}

Point2 nearest_in(const Graph& graph, Index polygon, Point2 point) {
  Point2 best = point;
  float least = infinity;
  for (const Edge& edge : graph.edges_of(polygon)) {
    if (edge.beyond(point) <= 0) continue;
    const Point2 nearest = nearest_on(edge.from, edge.to, point);
    const float gap = square(nearest - point);
    if (gap < least) best = nearest;
    least = std::min(least, gap);
  }
  return best;
}

}  // namespace navmesh

MeshSpot NavMesh::move(const MeshSpot& from, Vec3 step) const {
  using namespace navmesh;
  const Graph& graph = *graph_;
  check(graph, from);
  const Point2 start = plan_of(from.position, graph.up);
  const Point2 target = start + plan_of(step, graph.up);
  if (!in_range(target)) return from;
  if (holds(graph, from.polygon, target)) return spot_at(graph, from.polygon, target, from.hint);
  const Trace end = trace(GraphView(*this), from.polygon, start, target, 0);
  if (end.wall != nullptr) return slide(GraphView(*this), end.polygon, target, from.hint);
  return spot_at(graph, end.polygon, target);
}

MeshRay NavMesh::cast(const MeshSpot& from, Vec3 towards) const {
  using namespace navmesh;
  const Graph& graph = *graph_;
  check(graph, from);
  const Point2 start = plan_of(from.position, graph.up);
  Point2 target = plan_of(towards, graph.up);
  if (!in_range(target)) return {.end = from, .blocked = true};
  const Trace end = trace(GraphView(*this), from.polygon, start, target, 2 * graph.tolerance);
  MeshRay ray{.blocked = end.wall != nullptr, .dearest = end.dearest};
  if (end.wall != nullptr) {
    const float before = std::max(-end.wall->beyond(start), 0.0F);
    target = start + (target - start) * (before / (before + end.wall->beyond(target)));
    ray.normal = raised(end.wall->normal * -1, 0, graph.up);
  }
  ray.end = spot_at(graph, end.polygon, nearest_in(graph, end.polygon, target));
  return ray;
}

bool NavMesh::visible(const MeshSpot& from, const MeshSpot& to) const {
  using namespace navmesh;
  const Graph& graph = *graph_;
  check(graph, from);
  check(graph, to);
  if (from.polygon == to.polygon) return true;
  const Point2 target = plan_of(to.position, graph.up);
  const Trace end = trace(GraphView(*this), from.polygon, plan_of(from.position, graph.up), target,
                          2 * graph.tolerance);
  if (end.wall != nullptr) return false;
  if (end.polygon == to.polygon) return true;
  // The target is on an edge between two polygons, or on another floor.
  const Vec3 reached = spot_at(graph, end.polygon, target).position;
  return std::abs(height_of(reached - to.position, graph.up)) <= graph.climb;
}

std::span<MeshWall> NavMesh::walls_near(const MeshSpot& spot, float range,
                                        std::span<MeshWall> room) const {
  using namespace navmesh;
  const Graph& graph = *graph_;
  check(graph, spot);
  const Point2 point = plan_of(spot.position, graph.up);
  const float height = height_of(spot.position, graph.up);
  std::size_t count = 0;
  const GraphView view(*this);
  for_edges_near(view, spot.polygon, point, range, [&](const Edge& edge, float gap) {
    if (view.passable(edge) || edge.beyond(point) > 2 * graph.tolerance) return;
    const float distance = std::sqrt(gap);
    std::size_t place = count;
    count = std::min(count + 1, room.size());
    for (; place > 0 && room[place - 1].distance > distance; --place) {
      if (place < count) room[place] = room[place - 1];
    }
    if (place == count) return;
    room[place] = {raised(edge.from, height, graph.up), raised(edge.to, height, graph.up),
                   raised(edge.normal * -1, 0, graph.up), distance};
  });
  return room.first(count);
}

}  // namespace veld
