#include "nav/carving/subdivision.hpp"

namespace veld::navmesh {
namespace {

Point2 rounded(Corner corner) {
  return {static_cast<float>(corner.x), static_cast<float>(corner.y)};
}

/// False if it is too small to be a polygon.
bool add_polygon(Graph& graph, const Outline& outline, Polygon polygon) {
  const auto first = static_cast<Index>(graph.edges.size());
  Corner sum;
  double twice_size = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Corner from = outline[i];
    const Corner to = outline[(i + 1) % outline.size()];
    const Corner span{to.x - from.x, to.y - from.y};
    const double size = std::sqrt(span.x * span.x + span.y * span.y);
    sum = {sum.x + from.x, sum.y + from.y};
    twice_size += (from.x - outline[0].x) * span.y - (from.y - outline[0].y) * span.x;
    // No portal fits a shorter one, so it would be a speck of wall in the open.
    if (size <= 3 * graph.tolerance) continue;
    graph.edges.push_back({rounded(from), rounded(to), rounded({span.y / size, -span.x / size}),
                           static_cast<float>(size)});
  }
  const auto count = static_cast<double>(outline.size());
  polygon.edges = {first, static_cast<Index>(graph.edges.size()) - first};
  polygon.portals = {};
  polygon.centre = rounded({sum.x / count, sum.y / count});
  polygon.size = static_cast<float>(twice_size / 2);
  if (polygon.edges.count < 3) {
    graph.edges.resize(first);
    return false;
  }
  graph.polygons.push_back(polygon);
  return true;
}

bool are_joined(const Graph& graph, Index one, Index other) {
  return one == other || std::ranges::any_of(graph.portals_of(one), [&](const Portal& portal) {
           return portal.to == other && portal.link == no_index;
         });
}

/// The parts that may share an edge, as they lie close and so did their `parents`.
std::vector<std::pair<Index, Index>> neighbours_of(const Graph& graph, std::span<const Box> boxes,
                                                   const Graph& source,
                                                   std::span<const Index> parents) {
  std::vector<std::pair<Index, Index>> pairs;
  const Vec3 margin = raised({4 * graph.tolerance, 4 * graph.tolerance}, farthest, graph.up);
  for (Index one = 0; one < boxes.size(); ++one) {
    for_each_leaf(graph.tree, boxes[one].widened(margin), [&](const BvhNode& leaf) {
      if (leaf.item > one && are_joined(source, parents[one], parents[leaf.item]))
        pairs.emplace_back(one, leaf.item);
    });
  }
  return pairs;
}

}  // namespace

/// The edges of one side are one again, or a neighbour would be joined by several portals.
Outline Subdivision::outline_of(Index polygon) const {
  const std::span<const Edge> edges = source_.edges_of(polygon);
  Outline outline;
  const Edge* before = &edges.back();
  for (const Edge& edge : edges) {
    if (square(edge.normal - before->normal) > 1e-13F)
      outline.push_back({edge.from.x, edge.from.y});
    before = &edge;
  }
  return outline;
}

std::vector<Outline>& Subdivision::parts_of(Index polygon) {
  changed_ = true;
  std::optional<std::vector<Outline>>& parts = parts_[polygon];
  return parts ? *parts : parts.emplace(1, outline_of(polygon));
}

void Subdivision::subtract(Index polygon, const std::vector<const Cutter*>& cutters) {
  if (cutters.empty()) return;
  std::vector<Outline>& parts = parts_of(polygon);
  for (Outline& part : std::exchange(parts, {}))
    navmesh::subtract(std::move(part), cutters, slack(), parts);
}

std::shared_ptr<NavMesh> Subdivision::finish(float link_reach) {
  Graph graph;
  graph.up = source_.up;
  graph.climb = source_.climb;
  graph.height = source_.height;
  graph.radius = source_.radius;
  graph.tolerance = source_.tolerance;
  graph.facets = source_.facets;
  graph.areas = source_.areas;
  graph.links = source_.links;
  graph.revision = source_.revision;

  std::vector<Box> boxes;
  std::vector<Index> parents;
  for (const BvhNode& leaf : source_.tree) {
    if (leaf.item == no_index) continue;
    for (const Outline& part : parts_of(leaf.item)) {
      if (!add_polygon(graph, part, source_.polygons[leaf.item])) continue;
      parents.push_back(leaf.item);
      Box& box = boxes.emplace_back();
      for (const Corner corner : part) {
        box.add(raised(rounded(corner), height_of(leaf.box.low, graph.up), graph.up));
        box.add(raised(rounded(corner), height_of(leaf.box.high, graph.up), graph.up));
      }
    }
  }
  if (boxes.empty()) return nullptr;
  graph.tree = tree_of(boxes);
  add_portals(graph, neighbours_of(graph, boxes, source_, parents), link_reach);
  measure_portal_ends(graph);
  refresh(graph);
  return std::make_shared<NavMesh>(std::move(graph));
}

void take_changes(const Graph& source, Graph& derived) {
  const auto take = [&](const auto& from, auto& to) {
    for (std::size_t i = 0; i < from.size(); ++i) {
      derived.fresh = derived.fresh && to[i].cost == from[i].cost && to[i].open == from[i].open;
      to[i].cost = from[i].cost;
      to[i].open = from[i].open;
    }
  };
  take(source.areas, derived.areas);
  take(source.links, derived.links);
  if (!derived.fresh) refresh(derived);
  derived.revision = source.revision;
}

}  // namespace veld::navmesh
