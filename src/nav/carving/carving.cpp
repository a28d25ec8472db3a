#include "nav/carving/carving.hpp"

#include <deque>

#include "nav/carving/subdivision.hpp"

namespace veld::navmesh {
namespace {

/// The cutters that bear on each polygon.
class CutterLists {
 public:
  explicit CutterLists(const Graph& graph) : graph_(graph), lists_(graph.polygons.size()) {}

  /// A rounded corner becomes a polygon that stands out by a tenth of the body's `radius`.
  const Cutter& make(const Piece& piece, float reach, float radius) {
    const float least = 16 * graph_.tolerance;
    return cutters_.emplace_back(piece, std::max(reach, least),
                                 std::max({radius / 10, reach / 50, least}), graph_.up);
  }
  /// False if the polygon has that one already.
  bool add(Index polygon, const Cutter& cutter) {
    std::vector<const Cutter*>& list = lists_[polygon];
    if (!list.empty() && list.back() == &cutter) return false;
    list.push_back(&cutter);
    return true;
  }
  void subtract_from(Subdivision& parts) const {
    for (Index polygon = 0; polygon < lists_.size(); ++polygon)
      parts.subtract(polygon, lists_[polygon]);
  }

 private:
  const Graph& graph_;
  std::deque<Cutter> cutters_;
  std::vector<std::vector<const Cutter*>> lists_;
};

Piece piece_of(const Edge& edge, Up up) {
  const auto level_point = [up](Point2 point) { return to_point(raised(point, 0, up)); };
  return {.centre = level_point((edge.from + edge.to) * 0.5F),
          .axes = {level_point(leftward(edge.normal)), level_point(edge.normal), Point{}},
          .half = {{edge.size / 2, 0, 0}}};
}

/// A wall bears on the ground that a walk near it gets to, and so on no other floor.
void erode_by(const Graph& graph, Index polygon, const Edge& wall, float erosion,
              CutterLists& lists) {
  const Cutter& cutter = lists.make(piece_of(wall, graph.up), erosion, erosion);
  lists.add(polygon, cutter);
  for (std::vector<Index> waiting{polygon}; !waiting.empty();) {
    const Index next = waiting.back();
    waiting.pop_back();
    for (const Portal& portal : graph.portals_of(next)) {
      if (portal.link != no_index || !cutter.touches(portal.left.at, portal.right.at)) continue;
      if (lists.add(portal.to, cutter)) waiting.push_back(portal.to);
    }
  }
}

void erode(const Graph& graph, float erosion, Subdivision& parts) {
  CutterLists lists(graph);
  for (Index polygon = 0; polygon < graph.polygons.size(); ++polygon) {
    for (const Edge& edge : graph.edges_of(polygon)) {
      if (edge.portal == no_index) erode_by(graph, polygon, edge, erosion, lists);
    }
  }
  lists.subtract_from(parts);
}

/// Leaves in `parts` what is within the plane, and adds the rest to `beyond`.
void cut_off(std::vector<Outline>& parts, const HalfPlane& plane, double slack,
             std::vector<Outline>& beyond) {
  for (const Outline& part : std::exchange(parts, {})) {
    Halves halves = halves_of(part, plane, slack);
    if (!halves.within.empty()) parts.push_back(std::move(halves.within));
    if (!halves.beyond.empty()) beyond.push_back(std::move(halves.beyond));
  }
}

void part_ends_of_links(const Graph& graph, Subdivision& all) {
  for (const MeshLink& link : graph.links) {
    const Index polygon = nearest_spot(graph, link.from).polygon;
    const Point2 from = plan_of(link.from, graph.up);
    const Point2 to = plan_of(link.to, graph.up);
    if (from == to || polygon != nearest_spot(graph, link.to).polygon) continue;
    std::vector<Outline> near = std::exchange(all.parts_of(polygon), {});
    std::vector<Outline>& parts = all.parts_of(polygon);
    cut_off(near, HalfPlane::through((from + to) * 0.5F, unit(to - from)), all.slack(), parts);
    parts.insert(parts.end(), near.begin(), near.end());
  }
}

/// A way crosses a portal once, and is pulled tight through it. So for a way to bend at the border
/// of an area, that has to be many short portals.
void cut_along_border(const Graph& graph, Index polygon, const Edge& border, Subdivision& all) {
  constexpr float most_strips = 128;
  const float width = graph.height / 2;
  const auto strips = static_cast<int>(std::min(border.size / width, most_strips));

  std::vector<Outline> band = std::exchange(all.parts_of(polygon), {});
  std::vector<Outline>& parts = all.parts_of(polygon);
  cut_off(band, HalfPlane::through(border.from - border.normal * width, border.normal * -1),
          all.slack(), parts);
  for (int strip = 1; strip < strips; ++strip) {
    const Point2 point = border.from + (border.to - border.from) *
                                           (static_cast<float>(strip) / static_cast<float>(strips));
    cut_off(band, HalfPlane::through(point, leftward(border.normal) * -1), all.slack(), parts);
  }
  parts.insert(parts.end(), band.begin(), band.end());
}

/// The same holds for the portals inside dear ground, which a way may have to cross toward the
/// border and back. All polygons are cut along one grid, so that they meet at its lines.
void cut_into_squares(const Graph& graph, Index polygon, Subdivision& all) {
  constexpr float most_squares = 32;
  Box box;
  for (const Edge& edge : graph.edges_of(polygon)) box.add({edge.from.x, edge.from.y, 0});
  float side = graph.height;
  while (side * most_squares < std::max(box.high.x - box.low.x, box.high.y - box.low.y)) side *= 2;
  for (const Point2 axis : {Point2{1, 0}, Point2{0, 1}}) {
    std::vector<Outline> rest = std::exchange(all.parts_of(polygon), {});
    std::vector<Outline>& parts = all.parts_of(polygon);
    const float first = std::floor(dot({box.low.x, box.low.y}, axis) / side);
    for (int line = 1; line <= static_cast<int>(most_squares) + 1; ++line) {
      cut_off(rest,
              HalfPlane::through(axis * ((first + static_cast<float>(line)) * side), axis * -1),
              all.slack(), parts);
    }
    parts.insert(parts.end(), rest.begin(), rest.end());
  }
}

/// Marks the polygons of an area that are near enough to a border for it to be worth their going
/// there.
void mark_near_border(const Graph& graph, Index polygon, const Edge& border,
                      std::vector<bool>& marks) {
  const Cutter near(piece_of(border, graph.up), border.size / 2, border.size, graph.up);
  std::vector<Index> reached{polygon};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    marks[reached[next]] = true;
    for (const Portal& portal : graph.portals_of(reached[next])) {
      if (graph.polygons[portal.to].area != graph.polygons[polygon].area || portal.link != no_index)
        continue;
      if (near.touches(portal.left.at, portal.right.at) &&
          std::ranges::find(reached, portal.to) == reached.end())
        reached.push_back(portal.to);
    }
  }
}

void cut_along_borders(const Graph& graph, Subdivision& parts) {
  std::vector<bool> is_dear(graph.polygons.size());
  for (Index polygon = 0; polygon < graph.polygons.size(); ++polygon) {
    const Polygon& own = graph.polygons[polygon];
    for (const Edge& edge : graph.edges_of(polygon)) {
      if (edge.portal == no_index || edge.size < 2 * graph.height) continue;
      const Polygon& other = graph.polygons[graph.portals[edge.portal].to];
      if (other.area == own.area) continue;
      cut_along_border(graph, polygon, edge, parts);
      if (std::pair(own.cost, own.area) > std::pair(other.cost, other.area))
        mark_near_border(graph, polygon, edge, is_dear);
    }
  }
  for (Index polygon = 0; polygon < graph.polygons.size(); ++polygon) {
    if (is_dear[polygon]) cut_into_squares(graph, polygon, parts);
  }
}

/// Whether a body whose feet are on some of the outline would touch the piece.
template <class HeightAt>
bool stands_in_the_way(const Piece& piece, float radius, const Outline& covered, Up up,
                       const HeightAt& height_at) {
  float lowest = infinity;
  float highest = -infinity;
  for (const Corner corner : covered) {
    const float height =
        height_at(Point2{static_cast<float>(corner.x), static_cast<float>(corner.y)});
    lowest = std::min(lowest, height);
    highest = std::max(highest, height);
  }
  const float middle = piece.centre[axis_of(up)];
  const float reach = piece.extent()[axis_of(up)] + radius;
  return middle - reach <= highest && lowest <= middle + reach;
}

SharedMesh finish(Subdivision& parts, const SharedMesh& source, float link_reach) {
  const SharedMesh mesh = parts.is_changed() ? parts.finish(link_reach) : nullptr;
  return mesh ? mesh : source;
}

}  // namespace

/// A mesh is itself only true to half a cell, which is a quarter of its radius.
float erosion_for(const NavMesh& mesh, float radius) {
  const float erosion = radius - mesh.graph().radius.value_or(infinity) * 1.25F;
  return erosion > radius / 100 ? erosion : 0;
}

SharedMesh fit_mesh(const SharedMesh& mesh, float erosion, bool for_ways) {
  const Graph& graph = mesh->graph();
  Subdivision parts(graph);
  if (for_ways) {
    part_ends_of_links(graph, parts);
    cut_along_borders(graph, parts);
  }
  if (erosion > 0) erode(graph, erosion, parts);
  return finish(parts, mesh, 2 * erosion + graph.climb + graph.height / 10);
}

SharedMesh carve_mesh(const SharedMesh& mesh, std::span<const Piece> pieces, float radius,
                      const std::function<float(Point)>& terrain) {
  const Graph& graph = mesh->graph();
  Subdivision parts(graph);
  CutterLists lists(graph);
  for (const Piece& piece : pieces) {
    // One that touches the piece is still on the mesh.
    const Cutter& cutter = lists.make(piece, piece.radius + radius * 0.99F, radius);
    const Point extent = piece.extent() + Point{{1, 1, 1}} * radius;
    const Box box = Box{to_vec3(piece.centre - extent), to_vec3(piece.centre + extent)}.widened(
        raised({}, terrain ? endless : 0, graph.up));
    for_each_leaf(graph.tree, box, [&](const BvhNode& leaf) {
      const auto height_at = [&](Point2 point) {
        return terrain ? terrain(to_point(raised(point, 0, graph.up)))
                       : height_of(spot_at(graph, leaf.item, point).position, graph.up);
      };
      const Outline covered = cutter.overlap(parts.outline_of(leaf.item), parts.slack());
      if (!covered.empty() && stands_in_the_way(piece, radius, covered, graph.up, height_at))
        lists.add(leaf.item, cutter);
    });
  }
  lists.subtract_from(parts);
  return finish(parts, mesh, radius + graph.height / 10);
}

SharedMesh plain_mesh(Point low, Point high, Up up) {
  const Point2 least = plan_of(to_vec3(low), up);
  const Point2 most = plan_of(to_vec3(high), up);
  MeshData data{.up = up};
  data.polygons.push_back({.corners = {raised(least, 0, up), raised({most.x, least.y}, 0, up),
                                       raised(most, 0, up), raised({least.x, most.y}, 0, up)}});
  return std::make_shared<NavMesh>(data);
}

}  // namespace veld::navmesh
