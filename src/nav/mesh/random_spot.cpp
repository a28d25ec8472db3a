// Spots drawn evenly from the ground.

#include "nav/mesh/graph.hpp"

namespace veld {
namespace navmesh {
namespace {

float within_one(float share) { return share > 0 ? std::min(share, 1.0F) : 0; }

/// The regions are in the order of their first polygons, as their numbers depend on past changes.
void list_members(const Graph& graph, GroundShares& shares) {
  shares.of_regions.assign(graph.regions.all.size(), {no_index, 0});
  grow_to(shares.members, graph.polygons.size());
  grow_to(shares.covered, graph.polygons.size() + 1);
  Index count = 0;
  for (const bool open : {true, false}) {
    for (Index i = 0; i < graph.polygons.size(); ++i) {
      const Polygon& polygon = graph.polygons[i];
      if (graph.is_vacant(i) || graph.areas[polygon.area].open != open) continue;
      Run& run = shares.of_regions[polygon.region];
      if (run.first == no_index)
        run.first = std::exchange(count, count + graph.regions.all[polygon.region].polygons);
      shares.members[run.first + run.count++] = i;
    }
    if (open) shares.open_members = count;
  }
  shares.covered[0] = 0;
  for (Index i = 0; i < count; ++i)
    shares.covered[i + 1] = shares.covered[i] + graph.polygons[shares.members[i]].size;
}

const GroundShares& shares_of(const Graph& graph) {
  const std::lock_guard lock(graph.shares.mutex);
  if (!graph.shares.is_current) list_members(graph, graph.shares);
  graph.shares.is_current = true;
  return graph.shares;
}

MeshSpot random_among(const Graph& graph, Run members, std::array<float, 3> shares) {
  const double* const first = graph.shares.covered.data() + members.first;
  const double* const last = first + members.count;
  const double drawn = *first + (*last - *first) * within_one(shares[0]);
  const double* const chosen = std::upper_bound(first + 1, last, drawn) - 1;
  const Index polygon = graph.shares.members[chosen - graph.shares.covered.data()];

  // One triangle of the fan round its centre, then a point of that.
  const Point2 centre = graph.polygons[polygon].centre;
  float left = within_one(shares[1]) * 2 * graph.polygons[polygon].size;
  Point2 rim{};
  for (const Edge& edge : graph.edges_of(polygon)) {
    const float size = cross(edge.from - centre, edge.to - centre);
    if (size <= 0) continue;
    rim = edge.from + (edge.to - edge.from) * std::min(left / size, 1.0F);
    if (left <= size) break;
    left -= size;
  }
  return spot_at(graph, polygon, centre + (rim - centre) * std::sqrt(within_one(shares[2])));
}

}  // namespace
}  // namespace navmesh

MeshSpot NavMesh::random_spot(std::array<float, 3> shares) const {
  if (polygon_count() == 0) throw Error("the navmesh has no ground; add its tiles first");
  const navmesh::Index open = navmesh::shares_of(*graph_).open_members;
  return navmesh::random_among(*graph_, {0, open > 0 ? open : graph_->books.polygon_count}, shares);
}

MeshSpot NavMesh::random_spot(const MeshSpot& from, std::array<float, 3> shares) const {
  check(*graph_, from);
  if (graph_->is_vacant(from.polygon)) navmesh::refuse_spot();
  const navmesh::Index region = graph_->polygons[from.polygon].region;
  return navmesh::random_among(*graph_, navmesh::shares_of(*graph_).of_regions[region], shares);
}

}  // namespace veld
