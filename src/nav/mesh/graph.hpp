// A navmesh as flat tables. An edit replaces some polygons, and the others keep their rows.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/array.hpp"
#include "nav/mesh/editing/bookkeeping.hpp"
#include "veld/navmesh.hpp"

namespace veld::navmesh {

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

enum class EndKind : std::uint8_t { unknown, in_the_open, by_a_wall, on_a_corner };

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
  bool open = false;
  EndKind left_kind = EndKind::unknown;
  EndKind right_kind = EndKind::unknown;
  std::uint32_t laid = no_index;  // as its polygon has it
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

/// The surface of a row that is vacant.
inline constexpr std::array<Facet, 1> no_surface{};

/// A row that is vacant has no edges and no portals.
struct Polygon {
  Run edges{};
  Run portals{};
  std::span<const Facet> facets = no_surface;
  Point2 centre{};
  float size = 0;
  float cost = 1;
  Index area = 0;
  Index region = no_index;
  /// The revision that gave it its portals. What was made at an earlier one knows nothing of it.
  std::uint32_t laid = no_index;
};

/// Where a revision changed the ground, its costs or its doors.
struct LoggedChange {
  std::uint32_t revision = 0;
  Point2 low{};
  Point2 high{};
};

struct Graph {
  Up up = Up::y;
  float climb = 0;
  float height = 0;
  std::optional<float> radius;  // that it keeps from the walls
  float tolerance = 0;          // a few roundings of a coordinate
  float tile_side = 0;          // 0 unless it is in tiles
  /// How far the end of a link is moved to be on it. With none, as far as `locate_spot` moves one.
  std::optional<float> link_reach;
  Array<Polygon> polygons;
  Array<Edge> edges;
  Array<Portal> portals;
  RadixTree tree;  // of the polygons
  Array<MeshArea> areas;
  Index own_areas = 0;  // the game added the rest
  Array<MeshLink> links;

  std::uint32_t revision = 0;
  Array<LoggedChange> log;  // all that has changed after the revision `logged_after`
  std::uint32_t logged_after = 0;
  bool fresh = true;  // or else a change was cut short
  float cheapest = 1;
  Regions regions;
  mutable GroundShares shares;
  Bookkeeping books;
  Array<float> replaced;  // by a change, in case it has to be undone

  [[nodiscard]] bool is_vacant(Index polygon) const { return polygons[polygon].edges.count == 0; }
  /// The tolerance for making polygons there. It does not depend on which tiles are loaded.
  [[nodiscard]] float tolerance_at(Point2 point) const {
    if (tile_side == 0) return tolerance;
    return (std::max(std::abs(point.x), std::abs(point.y)) + tile_side / 2) * 1e-6F;
  }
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

/// Takes up the costs and doors of the areas and links, and counts a revision if any has changed.
/// It allocates nothing for those that stand as they once did.
void refresh(Graph& graph);
/// Whether a way between two points that is `excess` longer than the straight line could pass any
/// ground that has changed since a revision.
[[nodiscard]] bool may_have_changed(const Graph& graph, std::uint32_t revision, Point2 from,
                                    Point2 to, float excess);

[[nodiscard]] bool leads_to(const Graph& graph, Index from, Index to);
/// Among the polygons that `from` leads to, or among all for `no_index`. On a mesh with no ground
/// it is the point itself, with the polygon `no_index`.
[[nodiscard]] MeshSpot nearest_spot(const Graph& graph, Vec3 point, Index from = no_index);
/// The same among those within `range` that serve. Its polygon is `no_index` if there is none.
[[nodiscard]] MeshSpot nearest_spot(const Graph& graph, Vec3 point, Index from, float range,
                                    const std::function<bool(const MeshSpot&)>& serves);
/// The spot that a point stands on. Its polygon is `no_index` if there is none.
[[nodiscard]] MeshSpot spot_underfoot(const Graph& graph, Vec3 point);
/// The spot itself if its polygon still holds it, and else the nearest.
[[nodiscard]] MeshSpot renewed_spot(const Graph& graph, const MeshSpot& spot);
/// A squared distance that favours the floor underfoot.
[[nodiscard]] float remoteness(const Graph& graph, Vec3 to_ground);
[[nodiscard]] MeshSpot locate_spot(const Graph& graph, Vec3 point, std::string_view what);
/// A point of the polygon, at its height.
[[nodiscard]] MeshSpot spot_at(const Graph& graph, Index polygon, Point2 point, Index hint = 0);
[[nodiscard]] float height_on(std::span<const Facet> facets, Point2 point);
/// How the ground rises at a spot, for each unit in plan.
[[nodiscard]] Point2 gradient_at(const Graph& graph, const MeshSpot& spot);
[[nodiscard]] bool holds(const Graph& graph, Index polygon, Point2 point);
/// The point itself, if it is inside.
[[nodiscard]] Point2 nearest_in(const Graph& graph, Index polygon, Point2 point);

}  // namespace veld::navmesh
