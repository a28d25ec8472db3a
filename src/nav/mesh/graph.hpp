// A navmesh as flat tables.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/array.hpp"
#include "nav/mesh/box_tree.hpp"
#include "veld/navmesh.hpp"

namespace veld::navmesh {

using Index = std::uint32_t;

/// A polygon's edges run anticlockwise. Each is all wall or all portal.
struct Edge {
  Point2 from{};
  Point2 to{};
  Point2 normal{};  // outward
  float size = 0;
  Index portal = no_index;

  [[nodiscard]] float beyond(Point2 point) const { return dot(point - from, normal); }

  /// The squared distance to a point.
  [[nodiscard]] float gap(Point2 point) const {
    const float excess = std::abs(cross(normal, point - from) - size / 2) - size / 2;
    const float past = (excess + std::abs(excess)) / 2;  // at least 0, with no branch
    return beyond(point) * beyond(point) + past * past;
  }
};

/// One end of a portal.
struct PortalEnd {
  Point2 at{};
  float height = 0;
  float room = 0;  // the widest margin to pass it by
};

/// A way out of a polygon, with its ends as seen on leaving. Those of a link are one point.
struct Portal {
  PortalEnd left{};
  PortalEnd right{};
  Index from = 0;
  Index to = 0;
  Index twin = 0;  // the way back
  Index link = no_index;
  float least_margin = 0;  // so that no heading runs through a corner itself
  bool backward = false;   // it is a link's way from its end to its start
  bool open = true;
};

/// A triangle of the surface.
struct Facet {
  Point2 origin{};
  Point2 first{};  // its dot product with an offset is the share of the second corner
  Point2 second{};
  float height = 0;
  float first_rise = 0;
  float second_rise = 0;
};

struct Run {
  Index first = 0;
  Index count = 0;
};

struct Polygon {
  Run edges{};
  Run portals{};
  Run facets{};
  Point2 centre{};
  float size = 0;
  float cost = 1;
  Index area = 0;
  Index region = 0;
};

/// Polygons that are joined both ways.
struct Region {
  Run members{};
  Index row = no_index;  // in `Graph::leads`, if a one-way portal touches it
};

struct Graph {
  Up up = Up::y;
  float climb = 0;
  float height = 0;
  std::optional<float> radius;  // that it keeps from the walls
  float tolerance = 0;          // a few roundings of a coordinate
  Array<Polygon> polygons;
  Array<Edge> edges;
  Array<Portal> portals;
  Array<Facet> facets;
  BoxTree tree;  // of the polygons
  Array<MeshArea> areas;
  Array<MeshLink> links;

  // What `refresh` derives from the areas and links.
  std::uint32_t revision = 0;
  bool fresh = false;  // nothing else here is to be used while this is false
  float cheapest = 1;
  Array<Region> regions;
  Array<Index> members;   // polygons by region, the open ones first
  Array<double> covered;  // the size of all members before each, and of all
  Index open_members = 0;
  Array<bool> leads;  // whether one row's region leads to another's
  Index rows = 0;

  // Scratch.
  Array<std::pair<Index, Index>> one_ways;  // from row to row
  Array<Index> waiting;
  Array<float> replaced;  // by a change, in case it has to be undone

  [[nodiscard]] std::span<const Edge> edges_of(Index polygon) const {
    return {edges.data() + polygons[polygon].edges.first, polygons[polygon].edges.count};
  }
  [[nodiscard]] std::span<const Portal> portals_of(Index polygon) const {
    return {portals.data() + polygons[polygon].portals.first, polygons[polygon].portals.count};
  }
  [[nodiscard]] Vec3 position_of(const PortalEnd& end) const {
    return raised(end.at, end.height, up);
  }
  [[nodiscard]] bool passable(const Edge& edge) const {
    return edge.portal != no_index && portals[edge.portal].open;
  }
};

[[noreturn]] void refuse_spot();

inline bool is_on(const Graph& graph, const MeshSpot& spot) {
  return spot.polygon < graph.polygons.size() && in_range(spot.position);
}

inline void check(const Graph& graph, const MeshSpot& spot) {
  if (spot.polygon >= graph.polygons.size()) refuse_spot();
}

inline bool is_fit_cost(float cost) { return cost >= 1e-6F && cost <= 1e6F; }
/// Throws `Error` unless the cost of what has that name is fit for a search.
void check_cost(std::string_view name, float cost);

/// As a scene writes it.
[[nodiscard]] std::string point_text(Vec3 point);
/// To three figures or so.
[[nodiscard]] std::string rough_text(float number);

/// Twice the size in plan, above 0 if the corners run anticlockwise.
[[nodiscard]] float winding_of(std::span<const Vec3> corners, Up up);
/// Whether it has a size in plan, and no corner lies beyond an edge.
[[nodiscard]] bool is_convex(std::span<const Vec3> corners, Up up);

/// The steps that make a graph, in order.
void add_polygons(Graph& graph, const MeshData& data);
void build_tree(Graph& graph, const MeshData& data);
/// `neighbours` may share an edge. With a `link_reach`, a link whose end is farther than that from
/// the mesh leads nowhere. Without one it is an error.
void add_portals(Graph& graph, std::span<const std::pair<Index, Index>> neighbours,
                 std::optional<float> link_reach = {});
void measure_portal_ends(Graph& graph);
/// It allocates nothing for areas and links that stand as they once did.
void refresh(Graph& graph);

[[nodiscard]] bool leads_to(const Graph& graph, Index from, Index to);
/// Among the polygons that `from` leads to, or among all for `no_index`.
[[nodiscard]] MeshSpot nearest_spot(const Graph& graph, Vec3 point, Index from = no_index);
/// The same among those within `range` that serve. Its polygon is `no_index` if there is none.
[[nodiscard]] MeshSpot nearest_spot(const Graph& graph, Vec3 point, Index from, float range,
                                    const std::function<bool(const MeshSpot&)>& serves);
[[nodiscard]] MeshSpot locate_spot(const Graph& graph, Vec3 point, std::string_view what);
/// A point of the polygon, at its height.
[[nodiscard]] MeshSpot spot_at(const Graph& graph, Index polygon, Point2 point, Index hint = 0);
/// How the ground rises at a spot, for each unit in plan.
[[nodiscard]] Point2 gradient_at(const Graph& graph, const MeshSpot& spot);
[[nodiscard]] bool holds(const Graph& graph, Index polygon, Point2 point);
/// The point itself, if it is inside.
[[nodiscard]] Point2 nearest_in(const Graph& graph, Index polygon, Point2 point);

}  // namespace veld::navmesh
