// Finds where polygons meet, and joins them by portals.

#include "expr/spelling.hpp"
#include "nav/mesh/graph.hpp"

namespace veld::navmesh {
namespace {

/// The stretch of an edge that a portal takes up.
struct Opening {
  float start = 0;
  float end = 0;
  Index portal = 0;
};

class Joiner {
 public:
  explicit Joiner(Graph& graph) : graph_(graph), openings_(graph.edges.size()) {}

  void join(Index a, Index b) {
    const Run ours = graph_.polygons[a].edges;
    const Run theirs = graph_.polygons[b].edges;
    for (Index i = ours.first; i < ours.first + ours.count; ++i) {
      for (Index j = theirs.first; j < theirs.first + theirs.count; ++j) join_edges(a, i, b, j);
    }
  }

  void link(Index index, std::optional<float> reach) {
    MeshLink& link = graph_.links[index];
    const std::string name = link.name.empty() ? std::to_string(index) : in_quotes(link.name);
    const auto locate = [&](Vec3 point, const std::string& end) {
      return reach ? nearest_spot(graph_, point, no_index, *reach, {})
                   : locate_spot(graph_, point, end + " of link " + name);
    };
    const MeshSpot from = locate(link.from, "the start");
    const MeshSpot to = locate(link.to, "the end");
    if (from.polygon == no_index || to.polygon == no_index) return;
    link.from = from.position;
    link.to = to.position;
    // A route could not tell that such a link was crossed. A world cuts the polygon in two first.
    if (from.polygon == to.polygon) return;
    const Point2 start = plan_of(from.position, graph_.up);
    const Point2 end = plan_of(to.position, graph_.up);
    add_twins({.left = {start}, .right = {start}, .from = from.polygon, .link = index},
              {.left = {end}, .right = {end}, .from = to.polygon, .link = index, .backward = true});
  }

  /// Puts each polygon's portals together, and cuts its edges at their ends.
  void finish() {
    for (const Portal& portal : portals_) ++graph_.polygons[portal.from].portals.count;
    Index total = 0;
    for (Polygon& polygon : graph_.polygons) {
      polygon.portals.first = total;
      total += std::exchange(polygon.portals.count, 0);
    }
    for (const Portal& portal : portals_) {
      Run& run = graph_.polygons[portal.from].portals;
      places_.push_back(run.first + run.count++);
    }
    graph_.portals.resize(total);
    for (Index i = 0; i < total; ++i) {
      graph_.portals[places_[i]] = portals_[i];
      graph_.portals[places_[i]].twin = places_[i ^ 1U];
    }

    Array<Edge> pieces;
    for (Polygon& polygon : graph_.polygons) {
      const auto first = static_cast<Index>(pieces.size());
      for (Index i = 0; i < polygon.edges.count; ++i) cut(polygon.edges.first + i, pieces);
      polygon.edges = {first, static_cast<Index>(pieces.size()) - first};
    }
    graph_.edges = std::move(pieces);
  }

 private:
  [[nodiscard]] float along(Index edge, Point2 point) const {
    return dot(point - graph_.edges[edge].from, leftward(graph_.edges[edge].normal));
  }

  /// Nothing if the stretch is off the edge's line, too short, or taken.
  [[nodiscard]] std::optional<Opening> opening(Index edge, Point2 from, Point2 to) const {
    const float slack = 2 * graph_.tolerance;
    const Edge& line = graph_.edges[edge];
    if (std::abs(line.beyond(from)) > slack || std::abs(line.beyond(to)) > slack) return {};
    const Opening found{along(edge, from), along(edge, to)};
    if (found.end - found.start <= slack) return {};
    for (const Opening& other : openings_[edge]) {
      if (std::min(found.end, other.end) - std::max(found.start, other.start) > slack) return {};
    }
    return found;
  }

  void join_edges(Index a, Index our_edge, Index b, Index their_edge) {
    const Edge& ours = graph_.edges[our_edge];
    const Edge& theirs = graph_.edges[their_edge];
    if (dot(ours.normal, theirs.normal) > -0.9F) return;
    const Point2 right = along(our_edge, theirs.to) > 0 ? theirs.to : ours.from;
    const Point2 left = along(their_edge, ours.to) > 0 ? ours.to : theirs.from;
    const std::optional<Opening> out = opening(our_edge, right, left);
    const std::optional<Opening> back = opening(their_edge, left, right);
    if (!out || !back) return;
    const auto portal = static_cast<Index>(portals_.size());
    openings_[our_edge].push_back({out->start, out->end, portal});
    openings_[their_edge].push_back({back->start, back->end, portal + 1});
    add_twins({.left = {left}, .right = {right}, .from = a},
              {.left = {right}, .right = {left}, .from = b});
  }

  void add_twins(Portal out, Portal back) {
    out.to = back.from;
    back.to = out.from;
    portals_.push_back(out);
    portals_.push_back(back);
  }

  void cut(Index index, Array<Edge>& pieces) {
    const Edge& edge = graph_.edges[index];
    std::vector<Opening>& openings = openings_[index];
    std::ranges::stable_sort(openings,
                             [](const Opening& a, const Opening& b) { return a.start < b.start; });
    Point2 reached = edge.from;
    const auto wall_to = [&](Point2 end) {
      if (openings.empty() || along(index, end) - along(index, reached) > 2 * graph_.tolerance) {
        pieces.push_back({reached, end, edge.normal, length(end - reached)});
      }
    };
    for (const Opening& each : openings) {
      const Portal& portal = portals_[each.portal];
      wall_to(portal.right.at);
      pieces.push_back({portal.right.at, portal.left.at, edge.normal, each.end - each.start,
                        places_[each.portal]});
      reached = portal.left.at;
    }
    wall_to(edge.to);
  }

  Graph& graph_;
  std::vector<std::vector<Opening>> openings_;  // for each edge
  std::vector<Portal> portals_;                 // twins side by side
  std::vector<Index> places_;                   // of each of those in the graph
};

}  // namespace

void add_portals(Graph& graph, std::span<const std::pair<Index, Index>> neighbours,
                 std::optional<float> link_reach) {
  Joiner joiner(graph);
  for (const auto& [one, other] : neighbours) {
    if (one != other) joiner.join(one, other);
  }
  for (Index i = 0; i < graph.links.size(); ++i) joiner.link(i, link_reach);
  joiner.finish();
}

}  // namespace veld::navmesh
