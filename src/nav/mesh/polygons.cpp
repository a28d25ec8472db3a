// Checks a mesh's polygons, and lays out their edges and surfaces.

#include "nav/mesh/graph.hpp"

namespace veld::navmesh {
namespace {

/// What rounding may have done to coordinates as large as these.
float rounding_among(std::span<const Vec3> corners, Up up) {
  float largest = 0;
  for (const Vec3 corner : corners) {
    const Point2 point = plan_of(corner, up);
    largest = std::max({largest, std::abs(point.x), std::abs(point.y)});
  }
  return largest * 1e-6F;
}

void check_polygon(const MeshData& data, std::size_t index) {
  const MeshPolygon& polygon = data.polygons[index];
  const auto refuse = [&](const std::string& cause) {
    throw Error("polygon " + std::to_string(index) + " of the navmesh " + cause);
  };
  const auto check_points = [&](std::span<const Vec3> points) {
    for (const Vec3 point : points) {
      if (!in_range(point)) refuse("has a corner that is not a number, or is beyond 1e9");
    }
  };
  check_points(polygon.corners);
  for (const auto& triangle : polygon.surface) check_points(triangle);
  if (!is_convex(polygon.corners, data.up)) {
    refuse("is not convex, or has no size, as seen from above; is the up axis right?");
  }
  if (polygon.area >= data.areas.size()) refuse("has an area that is not listed");
  for (const Index neighbour : polygon.neighbours) {
    if (neighbour >= data.polygons.size()) refuse("has a neighbour that is not listed");
  }
}

void add_facet(Graph& graph, Vec3 a, Vec3 b, Vec3 c) {
  const Point2 first = plan_of(b - a, graph.up);
  const Point2 second = plan_of(c - a, graph.up);
  const float size = cross(first, second);
  if (std::abs(size) <= 1e-6F * (square(first) + square(second)) + 1e-30F) return;
  graph.facets.push_back({.origin = plan_of(a, graph.up),
                          .first = leftward(second) * (-1 / size),
                          .second = leftward(first) * (1 / size),
                          .height = height_of(a, graph.up),
                          .first_rise = height_of(b - a, graph.up),
                          .second_rise = height_of(c - a, graph.up)});
}

Run add_surface(Graph& graph, const MeshPolygon& polygon) {
  const auto first = static_cast<Index>(graph.facets.size());
  const std::vector<Vec3>& corners = polygon.corners;
  const float height = height_of(corners[0], graph.up);
  const auto level = [&](std::span<const Vec3> points) {
    return std::ranges::all_of(points, [&](Vec3 p) { return height_of(p, graph.up) == height; });
  };
  if (!level(corners) || !std::ranges::all_of(polygon.surface, level)) {
    for (const auto& [a, b, c] : polygon.surface) add_facet(graph, a, b, c);
    if (graph.facets.size() == first) {
      for (std::size_t i = 2; i < corners.size(); ++i) {
        add_facet(graph, corners[0], corners[i - 1], corners[i]);
      }
    }
  }
  // A facet with no shares holds every point.
  if (graph.facets.size() == first) graph.facets.push_back({.height = height});
  return {first, static_cast<Index>(graph.facets.size()) - first};
}

Run add_edges(Graph& graph, std::vector<Vec3> corners) {
  if (winding_of(corners, graph.up) < 0) std::reverse(corners.begin(), corners.end());
  const auto first = static_cast<Index>(graph.edges.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point2 from = plan_of(corners[i], graph.up);
    const Point2 to = plan_of(corners[(i + 1) % corners.size()], graph.up);
    if (from != to) graph.edges.push_back({from, to, leftward(unit(from - to)), length(to - from)});
  }
  return {first, static_cast<Index>(graph.edges.size()) - first};
}

}  // namespace

float winding_of(std::span<const Vec3> corners, Up up) {
  float sum = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    sum += cross(plan_of(corners[i - 1] - corners[0], up), plan_of(corners[i] - corners[0], up));
  }
  return sum;
}

bool is_convex(std::span<const Vec3> corners, Up up) {
  const float winding = winding_of(corners, up);
  const float rounding = rounding_among(corners, up);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point2 span = plan_of(corners[(i + 1) % corners.size()] - corners[i], up);
    if (std::abs(winding) <= rounding * length(span)) return false;
    for (const Vec3 corner : corners) {
      const Point2 offset = plan_of(corner - corners[i], up);
      const float inward = cross(span, offset) * (winding > 0 ? 1.0F : -1.0F);
      if (inward < -rounding * (length(span) + length(offset))) return false;
    }
  }
  return winding != 0;
}

void add_polygons(Graph& graph, const MeshData& data) {
  for (std::size_t i = 0; i < data.polygons.size(); ++i) {
    check_polygon(data, i);
    const MeshPolygon& given = data.polygons[i];
    Point2 sum{};
    for (const Vec3 corner : given.corners) sum = sum + plan_of(corner, graph.up);
    graph.tolerance = std::max(graph.tolerance, rounding_among(given.corners, graph.up));
    graph.polygons.push_back({.edges = add_edges(graph, given.corners),
                              .facets = add_surface(graph, given),
                              .centre = sum * (1 / static_cast<float>(given.corners.size())),
                              .size = std::abs(winding_of(given.corners, graph.up)) / 2,
                              .area = given.area});
  }
}

}  // namespace veld::navmesh
