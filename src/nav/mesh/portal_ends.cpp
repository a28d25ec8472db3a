// How wide a margin each end of a portal can be passed by.
#include "nav/mesh/flood.hpp"

namespace veld::navmesh {
namespace {

enum class EndKind { in_the_open, by_a_wall, on_a_corner };

EndKind kind_of_end(const Graph& graph, Index polygon, Point2 corner) {
  const float slack = 4 * graph.tolerance;
  Point2 before{};
  Point2 after{};
  for_edges_near(graph, polygon, corner, slack, [&](const Edge& edge, float) {
    if (edge.portal != no_index) return;
    (square(edge.to - corner) < square(edge.from - corner) ? before : after) = edge.normal;
  });
  if (before == Point2{} && after == Point2{}) return EndKind::in_the_open;
  return cross(before, after) < -1e-3F ? EndKind::on_a_corner : EndKind::by_a_wall;
}

/// Half the way to the wall opposite. A portal that ends in the open counts as one too: an agent
/// that a margin took through it would be led back round its corner, again and again.
float room_at(const Graph& graph, const Portal& portal, Point2 corner,
              const std::vector<bool>& loose) {
  const float slack = 4 * graph.tolerance;
  const float width = length(portal.left.at - portal.right.at);
  float nearest = width * width;
  for_edges_near(graph, portal.from, corner, width, [&](const Edge& edge, float gap) {
    if (edge.portal == no_index) {
      if (edge.beyond(corner) < -slack) nearest = std::min(nearest, gap);
    } else if (loose[edge.portal]) {
      nearest = std::min(nearest, gap > slack * slack ? gap : edge.size * edge.size);
    }
  });
  return std::sqrt(nearest) / 2;
}

}  // namespace

void measure_portal_ends(Graph& graph) {
  std::vector<bool> loose;
  loose.reserve(graph.portals.size());
  for (const Portal& portal : graph.portals) {
    loose.push_back(kind_of_end(graph, portal.from, portal.left.at) == EndKind::in_the_open ||
                    kind_of_end(graph, portal.from, portal.right.at) == EndKind::in_the_open);
  }
  for (Portal& portal : graph.portals) {
    portal.least_margin =
        std::min(16 * graph.tolerance, length(portal.left.at - portal.right.at) / 10);
    for (PortalEnd* corner : {&portal.left, &portal.right}) {
      corner->height = height_of(spot_at(graph, portal.from, corner->at).position, graph.up);
      if (kind_of_end(graph, portal.from, corner->at) == EndKind::on_a_corner) {
        corner->room = room_at(graph, portal, corner->at, loose);
      }
    }
  }
}

}  // namespace veld::navmesh
