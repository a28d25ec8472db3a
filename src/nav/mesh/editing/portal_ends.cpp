// How wide a margin each end of a portal can be passed by.
#include "nav/mesh/editing/edit_steps.hpp"
#include "nav/mesh/flood.hpp"

namespace veld::navmesh {
namespace {

/// Its flood passes closed doors too.
EndKind kind_of_end(const Graph& graph, Index polygon, Point2 corner) {
  const float slack = 4 * graph.tolerance_at(corner);
  Point2 before{};
  Point2 after{};
  for (Flood flood(polygon); flood.more();) {
    for (const Edge& edge : graph.edges_of(flood.take())) {
      if (std::abs(edge.beyond(corner)) > slack || edge.gap(corner) > slack * slack) continue;
      if (edge.portal != no_index) {
        flood.offer(graph.portals[edge.portal].to);
      } else {
        (square(edge.to - corner) < square(edge.from - corner) ? before : after) = edge.normal;
      }
    }
  }
  if (before == Point2{} && after == Point2{}) return EndKind::in_the_open;
  return cross(before, after) < -1e-3F ? EndKind::on_a_corner : EndKind::by_a_wall;
}

bool is_loose(const Portal& portal) {
  return portal.left_kind == EndKind::in_the_open || portal.right_kind == EndKind::in_the_open;
}

/// The square of the room that an edge leaves a corner, where `gap` is the square of the way to it.
float room_left_by(const Graph& graph, const Edge& edge, Point2 corner, float gap, float slack) {
  if (edge.portal == no_index) return edge.beyond(corner) < -slack ? gap : infinity;
  if (!is_loose(graph.portals[edge.portal])) return infinity;
  return gap > slack * slack ? gap : edge.size * edge.size;
}

/// Half the way to the wall opposite. A portal that ends in the open counts as one too: an agent
/// that a margin took through it would be led back round its corner, again and again.
/// It takes the nearest polygon first, so nothing beyond that wall bears on the result.
float room_at(const Graph& graph, const Portal& portal, Point2 corner) {
  constexpr std::size_t most_polygons = 48;
  struct Entry {
    float gap;
    Index polygon;
  };
  const float slack = 4 * graph.tolerance_at(corner);
  float nearest = square(portal.left.at - portal.right.at);
  std::array<Entry, 4 * most_polygons> entries;  // those taken come first; the rest is left unset
  entries[0] = {0, portal.from};
  Entry* end = entries.data() + 1;
  for (Entry* taken = entries.data(); taken != end && taken != &entries[most_polygons]; ++taken) {
    Entry* const next =
        std::min_element(taken, end, [](const Entry& a, const Entry& b) { return a.gap < b.gap; });
    const Entry entry = *next;
    if (entry.gap >= nearest) break;
    std::copy_backward(taken, next, next + 1);
    *taken = entry;
    for (const Edge& edge : graph.edges_of(entry.polygon)) {
      const float gap = std::max(edge.gap(corner), entry.gap);
      if (gap >= nearest) continue;
      nearest = std::min(nearest, room_left_by(graph, edge, corner, gap, slack));
      if (edge.portal == no_index) continue;
      const Portal& onward = graph.portals[edge.portal];
      const auto is_it = [&](const Entry& other) {
        return other.polygon == onward.to && other.gap <= gap;
      };
      if (end != entries.data() + entries.size() && std::none_of(entries.data(), end, is_it))
        *end++ = {gap, onward.to};
    }
  }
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
    for (const PortalEnd& end : {portal.left, portal.right})
      box.add(box_round(graph, end, 2 * end.room));
  });
  graph.books.rooms.remove(polygon);
  if (!box.empty()) graph.books.rooms.add(polygon, box);
}

void measure_portal_ends(const Editing& editing) {
  Graph& graph = editing.graph;
  std::vector<Box> changed = editing.reshaped;
  for (const Index polygon : polygons_to_measure(editing, editing.reshaped)) {
    for_each_walked_portal(graph, polygon, [&](Portal& portal) {
      const bool was_loose = is_loose(portal);
      const auto renew = [&](const PortalEnd& end, EndKind& kind) {
        if (kind == EndKind::unknown || meets_any(editing.reshaped, box_round(graph, end, 0)))
          kind = kind_of_end(graph, polygon, end.at);
      };
      renew(portal.left, portal.left_kind);
      renew(portal.right, portal.right_kind);
      if (was_loose == is_loose(portal)) return;
      Box extent;
      for (const PortalEnd& end : {portal.left, portal.right}) extent.add(graph.position_of(end));
      add_box(changed, extent);
    });
  }
  for (const Index polygon : polygons_to_measure(editing, changed)) {
    bool is_other = editing.has(polygon, is_touched);
    for_each_walked_portal(graph, polygon, [&](Portal& portal) {
      const auto renew = [&](PortalEnd& end, EndKind kind) {
        if (!meets_any(changed, box_round(graph, end, 2 * end.room))) return;
        const float room = kind == EndKind::on_a_corner ? room_at(graph, portal, end.at) : 0;
        is_other = std::exchange(end.room, room) != room || is_other;
      };
      renew(portal.left, portal.left_kind);
      renew(portal.right, portal.right_kind);
    });
    if (is_other) note_rooms(graph, polygon);
  }
}

}  // namespace veld::navmesh
