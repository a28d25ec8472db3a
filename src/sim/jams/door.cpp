#include "sim/jams/door.hpp"

#include "nav/mesh/filter.hpp"
#include "nav/mesh_ways.hpp"
#include "nav/tile_level.hpp"
#include "space/tiles.hpp"

namespace veld {
namespace {

/// The nodes are the cells of the grid.
struct CellsRoundDoor {
  const nav::Cells& cells;
  Terrain terrain;
  Point front;
  Point back;

  [[nodiscard]] std::size_t count() const {
    return static_cast<std::size_t>(cells.columns) * static_cast<std::size_t>(cells.rows);
  }
  [[nodiscard]] nav::Node node_at(Point point) const {
    const Tile cell = cells.cell_at(to_vec3(point));
    return cells.map.contains(cell) ? cells.node(cell) : 0;
  }
  [[nodiscard]] nav::Node first() const { return node_at(front); }
  [[nodiscard]] nav::Node last() const { return node_at(back); }

  /// Calls `offer(node, place, cost of a unit)`.
  template <class Offer>
  void expand(nav::Node node, Point /*place*/, const Offer& offer) const {
    const Tile from = cells.cell(node);
    for (const Tile move : nav::compass) {
      const Tile to = from + move;
      if (!cells.map.contains(from) || !cells.map.contains(to) || !is_clear_move(cells, from, move))
        continue;
      const Point place = to_point(cells.position(to));
      offer(cells.node(to), place, terrain.cost(tile_at(place)));
    }
  }
};

/// The nodes are the portals, and then the two ends.
struct PortalsRoundDoor {
  navmesh::GraphView view;
  MeshSpot start;
  MeshSpot end;
  Point front = to_point(start.position);
  Point back = to_point(end.position);

  [[nodiscard]] std::size_t count() const { return view.graph().portals.size() + 2; }
  [[nodiscard]] nav::Node first() const { return static_cast<nav::Node>(count() - 2); }
  [[nodiscard]] nav::Node last() const { return first() + 1; }

  template <class Offer>
  void expand(nav::Node node, Point place, const Offer& offer) const {
    const navmesh::Graph& graph = view.graph();
    const navmesh::Index polygon = node == first() ? start.polygon : graph.portals[node].to;
    const float cost = view.cost_of(polygon);
    if (polygon == end.polygon) offer(last(), back, cost);
    for (const navmesh::Portal& portal : graph.portals_of(polygon)) {
      if (!view.is_open(portal)) continue;
      const navmesh::Portal& met = portal.link == no_index ? portal : graph.portals[portal.twin];
      const Point left = to_point(graph.position_of(met.left));
      const Point span = to_point(graph.position_of(met.right)) - left;
      const float share = dot(place - left, span) / max(dot(span, span), tiny);
      offer(static_cast<nav::Node>(&portal - graph.portals.data()),
            left + span * clamp(share, 0.02F, 0.98F),
            portal.link == no_index ? cost : view.link_cost(portal.link));
    }
  }
};

std::optional<Door> door_at(const nav::Sightlines& lines, Point point, Point heading,
                            float widest) {
  const int up = up_axis(lines.level.space());
  const MeshSpot spot = lines.level.nearest(point);
  const Point centre = to_point(spot.position);
  std::optional<Door> best;
  for (const float degrees : {0.0F, 90.0F, 45.0F, 135.0F}) {
    const auto [cos, sin] = from_degrees(degrees);
    const Point along = unit_along(0) * cos + unit_along(3 - up) * sin;
    const float forward = dot(left_of(along, up), heading);
    if (abs(forward) < 0.3F) continue;
    const nav::Walk one = lines.walk(spot, along * widest);
    if (!one.blocked) continue;
    const nav::Walk other = lines.walk(spot, along * -widest);
    const float ahead = dot(to_point(one.end.position) - centre, along);
    const float behind = dot(to_point(other.end.position) - centre, along);
    if (!other.blocked || ahead - behind >= widest) continue;
    widest = ahead - behind;
    best = {centre + along * ((ahead + behind) / 2),
            left_of(along, up) * (forward > 0 ? 1.0F : -1.0F), along, widest};
  }
  return best;
}

}  // namespace

int Door::side_crossed(Point from, Point to, float radius) const {
  const float before = dot(from - middle, onward);
  const float after = dot(to - middle, onward);
  if ((before < 0) == (after < 0)) return 0;
  const Point offset = lerp(from, to, before / (before - after)) - middle;
  // The line reaches into the walls, and not to another floor.
  if (abs(dot(offset, along)) > width / 2 + 2 * radius ||
      length(sideways(offset, along)) > 4 * radius)
    return 0;
  return before < 0 ? 1 : -1;
}

std::optional<Door> narrowest_door(const nav::Sightlines& lines, std::span<const Point> way) {
  constexpr int most_tries = 48;
  const float radius = lines.level.body().radius;
  const float spacing = 1.5F * radius;
  float widest = 12 * radius;
  std::optional<Door> best;
  float next = 0;
  int tries = 0;
  for (std::size_t leg = 1; leg < way.size(); ++leg) {
    const auto [heading, size] = split(way[leg] - way[leg - 1]);
    for (; next < size && tries < most_tries; ++tries) {
      if (const auto door = door_at(lines, way[leg - 1] + heading * next, heading, widest)) {
        best = door;
        widest = door->width - radius / 2;
      }
      next += spacing;
    }
    next -= size;
  }
  return best;
}

template <class Ground>
void WayRoundSearch::search(const Ground& ground, const Door& door, float radius, float dearest,
                            std::int64_t nodes) {
  a_star_.make_room(ground.count());
  places_.make_room(ground.count());
  places_.clear();
  a_star_.start(ground.first());
  places_.touch(ground.first()) = ground.front;
  const auto expand = [&](nav::Node node) {
    const Point from = places_[node];
    const double so_far = a_star_.records[node].cost;
    ground.expand(node, from, [&](nav::Node next, Point to, float weight) {
      const double cost = so_far + length(to - from) * weight;
      const double rest = length(ground.back - to);
      if (cost + rest > dearest || !a_star_.would_take(next, cost) ||
          door.side_crossed(from, to, radius) != 0)
        return;
      places_.touch(next) = to;
      a_star_.offer(next, node, cost, [rest] { return rest; });
    });
    return 1;
  };
  if (a_star_.run(ground.last(), nodes, expand) != nav::AStar::Progress::arrived) return;
  for (nav::Node node = ground.last();; node = a_star_.parents[node]) {
    corners_.push_back({places_[node], static_cast<float>(a_star_.records[node].cost)});
    if (node == ground.first()) break;
  }
  std::reverse(corners_.begin(), corners_.end());
}

std::span<const WayRoundSearch::Corner> WayRoundSearch::find(const SpeciesLevel& own,
                                                             const Door& door, float dearest,
                                                             std::int64_t nodes) {
  corners_.clear();
  const nav::Level& level = *own.level;
  const float radius = level.body().radius;
  if (own.kind == LevelKind::tiles) {
    const nav::Cells& cells = static_cast<const nav::TileLevel&>(level).grid().cells();
    search(CellsRoundDoor{cells, level.terrain(), door.middle - door.onward,
                          door.middle + door.onward},
           door, radius, dearest, nodes);
    return corners_;
  }
  const auto& mesh = static_cast<const nav::MeshWays&>(level);
  const MeshSpot start = mesh.goal_for(door.middle - door.onward * radius).spot;
  const MeshSpot end = mesh.goal_for(door.middle + door.onward * radius).spot;
  if (start.polygon == no_index || end.polygon == no_index) return {};
  // On open ground, ways are at the height of 0.
  Door on_ways = door;
  on_ways.middle = to_point(mesh.goal_for(door.middle).spot.position);
  search(PortalsRoundDoor{navmesh::GraphView(mesh.ways()), start, end}, on_ways, radius, dearest,
         nodes);
  return corners_;
}

}  // namespace veld
