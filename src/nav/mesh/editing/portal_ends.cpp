// How wide a margin each end of a portal can be passed by.
#include "nav/mesh/editing/edit_steps.hpp"
#include "nav/mesh/flood.hpp"

namespace veld::navmesh {
namespace {

/// As `for_edges_near`, but through doors that are closed too.
template <class Visit>
void for_edges_round(const Graph& graph, Index polygon, Point2 point, float range, Visit visit) {
  for (Flood flood(polygon); flood.more();) {
    for (const Edge& edge : graph.edges_of(flood.take())) {
      const float gap = edge.gap(point);
      if (gap > range * range) continue;
      if (edge.portal != no_index) flood.offer(graph.portals[edge.portal].to);
      visit(edge, gap);
    }
  }
}

EndKind kind_of_end(const Graph& graph, Index polygon, Point2 corner) {
  const float slack = 4 * graph.tolerance_at(corner);
  Point2 before{};
  Point2 after{};
  for_edges_round(graph, polygon, corner, slack, [&](const Edge& edge, float) {
    if (edge.portal != no_index) return;
    (square(edge.to - corner) < square(edge.from - corner) ? before : after) = edge.normal;
  });
  if (before == Point2{} && after == Point2{}) return EndKind::in_the_open;
  return cross(before, after) < -1e-3F ? EndKind::on_a_corner : EndKind::by_a_wall;
}

bool is_loose(const Portal& portal) {
  return portal.left_kind == EndKind::in_the_open || portal.right_kind == EndKind::in_the_open;
}

float width_of(const Portal& portal) { return length(portal.left.at - portal.right.at); }

/// Half the way to the wall opposite. A portal that ends in the open counts as one too: an agent
/// that a margin took through it would be led back round its corner, again and again.
float room_at(const Graph& graph, const Portal& portal, Point2 corner) {
  const float slack = 4 * graph.tolerance_at(corner);
  const float width = width_of(portal);
  float nearest = width * width;
  for_edges_round(graph, portal.from, corner, width, [&](const Edge& edge, float gap) {
    if (edge.portal == no_index) {
      if (edge.beyond(corner) < -slack) nearest = std::min(nearest, gap);
    } else if (is_loose(graph.portals[edge.portal])) {
      nearest = std::min(nearest, gap > slack * slack ? gap : edge.size * edge.size);
    }
  });
  return std::sqrt(nearest) / 2;
}

/// All that is within `range` of an end, and a little more, on any floor.
Box box_round(const Graph& graph, const PortalEnd& end, float range) {
  const Vec3 point = graph.position_of(end);
  return Box{point, point}.column(range + 16 * graph.tolerance_at(end.at), graph.up);
}

bool meets_any(std::span<const Box> boxes, const Box& box) {
  return std::ranges::any_of(boxes, [&](const Box& other) { return box.meets(other); });
}

/// The touched polygons, and those with a measure that depends on what is in the boxes.
std::vector<Index> polygons_to_measure(const Editing& editing, std::span<const Box> boxes) {
  std::vector<Index> polygons = editing.touched;
  for (const Box& box : boxes) {
    for_each_leaf(editing.graph.books.rooms, box, [&](const BvhNode& leaf) {
      if (!editing.has(leaf.item, is_touched)) polygons.push_back(leaf.item);
    });
  }
  std::ranges::sort(polygons);
  polygons.erase(std::unique(polygons.begin(), polygons.end()), polygons.end());
  return polygons;
}

template <class Visit>
void for_each_walked_portal(Graph& graph, Index polygon, const Visit& visit) {
  const Run run = graph.polygons[polygon].portals;
  for (Portal& portal : std::span(graph.portals).subspan(run.first, run.count)) {
    if (portal.link == no_index) visit(portal);
  }
}

}  // namespace

void note_rooms(Graph& graph, Index polygon) {
  Box box;
  for_each_walked_portal(graph, polygon, [&](const Portal& portal) {
    const auto range = [&](EndKind kind) {
      return kind == EndKind::on_a_corner ? width_of(portal) : 0;
    };
    box.add(box_round(graph, portal.left, range(portal.left_kind)));
    box.add(box_round(graph, portal.right, range(portal.right_kind)));
  });
  graph.books.rooms.remove(polygon);
  if (!box.empty()) graph.books.rooms.add(polygon, box);
}

void measure_portal_ends(const Editing& editing) {
  Graph& graph = editing.graph;
  std::vector<Box> changed = editing.reshaped;
  for (const Index polygon : polygons_to_measure(editing, editing.reshaped)) {
    bool is_other = editing.has(polygon, is_touched);
    for_each_walked_portal(graph, polygon, [&](Portal& portal) {
      const bool was_loose = is_loose(portal);
      const auto renew = [&](const PortalEnd& end, EndKind& kind) {
        if (kind != EndKind::unknown && !meets_any(editing.reshaped, box_round(graph, end, 0)))
          return;
        const EndKind was = std::exchange(kind, kind_of_end(graph, polygon, end.at));
        is_other = is_other || was != kind;
      };
      renew(portal.left, portal.left_kind);
      renew(portal.right, portal.right_kind);
      if (was_loose == is_loose(portal)) return;
      Box extent;
      for (const PortalEnd& end : {portal.left, portal.right}) extent.add(graph.position_of(end));
      add_box(changed, extent);
    });
    if (is_other) note_rooms(graph, polygon);
  }
  for (const Index polygon : polygons_to_measure(editing, changed)) {
    for_each_walked_portal(graph, polygon, [&](Portal& portal) {
      const auto renew = [&](PortalEnd& end, EndKind kind) {
        if (kind != EndKind::on_a_corner) {
          end.room = 0;
        } else if (meets_any(changed, box_round(graph, end, width_of(portal)))) {
          end.room = room_at(graph, portal, end.at);
        }
      };
      renew(portal.left, portal.left_kind);
      renew(portal.right, portal.right_kind);
    });
  }
}

}  // namespace veld::navmesh
