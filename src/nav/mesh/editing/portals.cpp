// Finds where polygons meet, and joins them by portals.

#include <tuple>

#include "nav/mesh/editing/edit_steps.hpp"

namespace veld::navmesh {
namespace {

float along(const FaceSide& side, Point2 point) {
  return dot(point - side.from, leftward(side.normal));
}

/// The stretch that two sides share, as seen on leaving by the first: its right and left ends.
std::optional<std::array<Point2, 2>> shared_stretch(const FaceSide& ours, const FaceSide& theirs,
                                                    float slack) {
  const Point2 right = along(ours, theirs.to) > 0 ? theirs.to : ours.from;
  const Point2 left = along(theirs, ours.to) > 0 ? ours.to : theirs.from;
  const auto lies_on = [&](const FaceSide& side, Point2 from, Point2 to) {
    return std::abs(dot(from - side.from, side.normal)) <= slack &&
           std::abs(dot(to - side.from, side.normal)) <= slack &&
           along(side, to) - along(side, from) > slack;
  };
  if (!lies_on(ours, right, left) || !lies_on(theirs, left, right)) return std::nullopt;
  return std::array{right, left};
}

/// Calls `visit(our side, right end, left end)` for each stretch that two faces share. Either of
/// them gets the same bits.
template <class Visit>
void for_each_opening(const Graph& graph, const MeshFace& ours, const MeshFace& theirs,
                      const Visit& visit) {
  const float slack =
      2 * std::max(graph.tolerance_at(ours.centre), graph.tolerance_at(theirs.centre));
  for (std::size_t i = 0; i < ours.sides.size(); ++i) {
    for (const FaceSide& other : theirs.sides) {
      if (dot(ours.sides[i].normal, other.normal) > -0.9F) continue;
      if (ours.key < theirs.key) {
        if (const auto ends = shared_stretch(ours.sides[i], other, slack))
          visit(i, (*ends)[0], (*ends)[1]);
      } else if (const auto ends = shared_stretch(other, ours.sides[i], slack)) {
        visit(i, (*ends)[1], (*ends)[0]);
      }
    }
  }
}

/// Lays out one polygon after another.
class PortalLayer {
 public:
  explicit PortalLayer(Editing& editing) : editing_(editing), graph_(editing.graph) {
    for (const Index link : editing.moved_links) {
      for (const Index polygon : graph_.books.links[link].polygons) {
        if (polygon != no_index) new_links_.emplace_back(polygon, link);
      }
    }
    std::ranges::sort(new_links_);
  }

  void lay(Index polygon) {
    const MeshFace& face = graph_.books.faces[polygon];
    find_openings(polygon);
    portals_.clear();
    edges_.clear();
    std::size_t next = 0;
    for (std::size_t side = 0; side < face.sides.size(); ++side) {
      const std::size_t first = next;
      while (next < openings_.size() && openings_[next].side == side) ++next;
      cut(polygon, face.sides[side], std::span(openings_).subspan(first, next - first));
    }
    add_links(polygon);
    store(polygon);
  }

 private:
  /// The stretch of a side that a portal takes up.
  struct Opening {
    std::size_t side = 0;
    float start = 0;
    FaceKey key = 0;  // of the polygon beyond
    Index to = 0;
    Point2 right{};
    Point2 left{};
  };

  /// Adds the second of each pair that has this first.
  void list_partners(const std::vector<std::pair<Index, Index>>& pairs, Index polygon) {
    auto pair = std::lower_bound(pairs.begin(), pairs.end(), std::pair(polygon, Index{0}));
    for (; pair != pairs.end() && pair->first == polygon; ++pair) listed_.push_back(pair->second);
    std::ranges::sort(listed_);
    listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
  }

  void find_openings(Index polygon) {
    listed_.clear();
    for (const Portal& portal : graph_.portals_of(polygon)) {
      if (portal.link == no_index && !editing_.has(portal.to, was_removed))
        listed_.push_back(portal.to);
    }
    list_partners(editing_.neighbours, polygon);
    openings_.clear();
    const MeshFace& ours = graph_.books.faces[polygon];
    for (const Index to : listed_) {
      const MeshFace& theirs = graph_.books.faces[to];
      for_each_opening(graph_, ours, theirs, [&](std::size_t side, Point2 right, Point2 left) {
        openings_.push_back({side, along(ours.sides[side], right), theirs.key, to, right, left});
      });
    }
    std::ranges::sort(openings_, [](const Opening& a, const Opening& b) {
      return std::tie(a.side, a.start, a.key, a.left.x, a.left.y) <
             std::tie(b.side, b.start, b.key, b.left.x, b.left.y);
    });
  }

  [[nodiscard]] PortalEnd end_at(Index polygon, Point2 point) const {
    return {point, height_of(spot_at(graph_, polygon, point).position, graph_.up)};
  }

  /// One that the polygon had before keeps its measures.
  [[nodiscard]] Portal portal_for(Index polygon, const Opening& opening) const {
    for (const Portal& old : graph_.portals_of(polygon)) {
      if (old.to == opening.to && old.link == no_index && old.left.at == opening.left &&
          old.right.at == opening.right && !editing_.has(old.to, was_removed))
        return old;
    }
    return {.left = end_at(polygon, opening.left),
            .right = end_at(polygon, opening.right),
            .from = polygon,
            .to = opening.to,
            .least_margin = std::min(16 * graph_.tolerance_at(opening.left),
                                     length(opening.left - opening.right) / 10)};
  }

  void cut(Index polygon, const FaceSide& side, std::span<const Opening> openings) {
    const float slack = 2 * graph_.tolerance_at(side.from);
    Point2 reached = side.from;
    const auto wall_to = [&](Point2 end) {
      if (openings.empty() || along(side, end) - along(side, reached) > slack)
        edges_.push_back({reached, end, side.normal, length(end - reached)});
    };
    for (const Opening& each : openings) {
      wall_to(each.right);
      const float end = along(side, each.left);
      edges_.push_back({each.right, each.left, side.normal, end - each.start,
                        static_cast<Index>(portals_.size())});
      portals_.push_back(portal_for(polygon, each));
      if (end > along(side, reached)) reached = each.left;
    }
    wall_to(side.to);
  }

  void add_links(Index polygon) {
    listed_.clear();
    for (const Portal& portal : graph_.portals_of(polygon)) {
      if (portal.link != no_index) listed_.push_back(portal.link);
    }
    list_partners(new_links_, polygon);
    for (const Index link : listed_) {
      const auto [start, end] = graph_.books.links[link].polygons;
      // A route could not tell that a link within one polygon was crossed. A world cuts it first.
      if (start == end || (start != polygon && end != polygon)) continue;
      const bool backward = end == polygon;
      const Vec3 point = backward ? graph_.links[link].to : graph_.links[link].from;
      const PortalEnd at{plan_of(point, graph_.up), height_of(point, graph_.up)};
      portals_.push_back({.left = at,
                          .right = at,
                          .from = polygon,
                          .to = backward ? start : end,
                          .link = link,
                          .backward = backward});
    }
  }

  /// A wall that has grown or shrunk gives other bits all along it.
  void note_new_walls(Index polygon) {
    if (graph_.is_vacant(polygon)) return;
    for (const Edge& edge : edges_) {
      const auto is_it = [&](const Edge& old) {
        return old.portal == no_index && old.from == edge.from && old.to == edge.to;
      };
      if (edge.portal != no_index || std::ranges::any_of(graph_.edges_of(polygon), is_it)) continue;
      Box box;
      for (const Point2 end : {edge.from, edge.to}) box.add(spot_at(graph_, polygon, end).position);
      add_box(editing_.reshaped, box);
    }
  }

  void store(Index polygon) {
    Bookkeeping& books = graph_.books;
    note_new_walls(polygon);
    clear_portals(graph_, polygon);
    Polygon& own = graph_.polygons[polygon];
    own.edges = books.edge_pool.take(static_cast<Index>(edges_.size()));
    own.portals = books.portal_pool.take(static_cast<Index>(portals_.size()));
    own.laid = graph_.revision;
    books.slots[polygon] = {books.faces[polygon].key, own.portals.first, own.laid};
    grow_to(graph_.edges, books.edge_pool.end());
    grow_to(graph_.portals, books.portal_pool.end());
    for (Edge& edge : edges_) {
      if (edge.portal != no_index) edge.portal += own.portals.first;
    }
    for (Portal& portal : portals_) {
      portal.laid = own.laid;
      portal.open = should_be_open(graph_, portal);
    }
    std::ranges::copy(edges_, graph_.edges.begin() + own.edges.first);
    std::ranges::copy(portals_, graph_.portals.begin() + own.portals.first);
  }

  Editing& editing_;
  Graph& graph_;
  std::vector<std::pair<Index, Index>> new_links_;  // each with the polygon of an end
  std::vector<Index> listed_;
  std::vector<Opening> openings_;
  std::vector<Portal> portals_;
  std::vector<Edge> edges_;
};

/// A polygon whose box is near a new one is laid anew only if they do meet.
void touch_neighbours(Editing& editing) {
  auto& pairs = editing.neighbours;
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  const Array<MeshFace>& faces = editing.graph.books.faces;
  for (const std::pair<Index, Index>& pair : pairs) {
    if (editing.has(pair.first, is_touched)) continue;
    for_each_opening(editing.graph, faces[pair.first], faces[pair.second],
                     [&](std::size_t, Point2, Point2) { editing.touch(pair.first); });
  }
}

void pair_with_twin(Graph& graph, Index index) {
  Portal& portal = graph.portals[index];
  const Run run = graph.polygons[portal.to].portals;
  for (Index back = run.first; back < run.first + run.count; ++back) {
    Portal& twin = graph.portals[back];
    if (twin.to != portal.from || twin.link != portal.link) continue;
    if (portal.link == no_index &&
        (twin.left.at != portal.right.at || twin.right.at != portal.left.at))
      continue;
    portal.twin = back;
    twin.twin = index;
    return;
  }
}

}  // namespace

void clear_portals(Graph& graph, Index polygon) {
  Polygon& own = graph.polygons[polygon];
  std::fill_n(graph.portals.begin() + own.portals.first, own.portals.count, Portal{});
  graph.books.portal_pool.give_back(std::exchange(own.portals, {}));
  graph.books.edge_pool.give_back(std::exchange(own.edges, {}));
}

void lay_portals(Editing& editing) {
  touch_neighbours(editing);
  std::ranges::sort(editing.touched);
  PortalLayer layer(editing);
  for (const Index polygon : editing.touched) layer.lay(polygon);
  for (const Index polygon : editing.touched) {
    const Run run = editing.graph.polygons[polygon].portals;
    for (Index i = 0; i < run.count; ++i) pair_with_twin(editing.graph, run.first + i);
  }
}

}  // namespace veld::navmesh
