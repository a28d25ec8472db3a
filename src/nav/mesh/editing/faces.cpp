// Checks a mesh's polygons, and makes faces of them and of their parts.
#include "nav/mesh/editing/faces.hpp"

#include <bit>

#include "base/digest.hpp"

namespace veld::navmesh {
namespace {

void add_facet(std::vector<Facet>& facets, Up up, Vec3 a, Vec3 b, Vec3 c) {
  const Point2 first = plan_of(b - a, up);
  const Point2 second = plan_of(c - a, up);
  const float size = cross(first, second);
  if (std::abs(size) <= 1e-6F * (square(first) + square(second)) + 1e-30F) return;
  facets.push_back({.origin = plan_of(a, up),
                    .first = leftward(second) * (-1 / size),
                    .second = leftward(first) * (1 / size),
                    .height = height_of(a, up),
                    .first_rise = height_of(b - a, up),
                    .second_rise = height_of(c - a, up)});
}

std::vector<Facet> surface_of(const MeshPolygon& polygon, Up up) {
  std::vector<Facet> facets;
  const std::vector<Vec3>& corners = polygon.corners;
  const float height = height_of(corners[0], up);
  const auto level = [&](std::span<const Vec3> points) {
    return std::ranges::all_of(points, [&](Vec3 p) { return height_of(p, up) == height; });
  };
  if (!level(corners) || !std::ranges::all_of(polygon.surface, level)) {
    for (const auto& [a, b, c] : polygon.surface) add_facet(facets, up, a, b, c);
    if (facets.empty()) {
      for (std::size_t i = 2; i < corners.size(); ++i)
        add_facet(facets, up, corners[0], corners[i - 1], corners[i]);
    }
  }
  // A facet with no shares holds every point.
  if (facets.empty()) facets.push_back({.height = height});
  return facets;
}

std::vector<FaceSide> sides_round(std::vector<Vec3> corners, Up up) {
  if (winding_of(corners, up) < 0) std::reverse(corners.begin(), corners.end());
  std::vector<FaceSide> sides;
  sides.reserve(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point2 from = plan_of(corners[i], up);
    const Point2 to = plan_of(corners[(i + 1) % corners.size()], up);
    if (from != to) sides.push_back({from, to, leftward(unit(from - to))});
  }
  return sides;
}

Point2 rounded(Corner corner) {
  return {static_cast<float>(corner.x), static_cast<float>(corner.y)};
}

std::optional<MeshFace> part_of(const MeshFace& parent, const Outline& outline, std::uint64_t cell,
                                const Graph& graph) {
  const float tolerance = graph.tolerance_at(parent.centre);
  MeshFace part{.parent = parent.key,
                .cell = cell,
                .facets = parent.facets,
                .area = parent.area,
                .number = parent.number};
  part.sides.reserve(outline.size());
  Digest digest(parent.key, cell);
  Corner sum;
  double twice_size = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Corner from = outline[i];
    const Corner to = outline[(i + 1) % outline.size()];
    const Corner span{to.x - from.x, to.y - from.y};
    const double size = std::sqrt(span.x * span.x + span.y * span.y);
    sum = {sum.x + from.x, sum.y + from.y};
    twice_size += (from.x - outline[0].x) * span.y - (from.y - outline[0].y) * span.x;
    for (const Vec3 end : {parent.box.low, parent.box.high})
      part.box.add(raised(rounded(from), height_of(end, graph.up), graph.up));
    // Two outlines that round alike may still differ in their normals, so all their bits count.
    digest.add(std::bit_cast<std::uint64_t>(from.x));
    digest.add(std::bit_cast<std::uint64_t>(from.y));
    // No portal fits a shorter one, so it would be a speck of wall in the open.
    if (size <= 3 * tolerance) continue;
    part.sides.push_back({rounded(from), rounded(to), rounded({span.y / size, -span.x / size})});
  }
  if (part.sides.size() < 3) return std::nullopt;
  const auto count = static_cast<double>(outline.size());
  part.key = digest.value() | 1U;
  part.centre = rounded({sum.x / count, sum.y / count});
  part.size = static_cast<float>(twice_size / 2);
  return part;
}

/// Whether some of the ground under an outline is within a climb of a box's heights.
bool is_at_height(const MeshFace& face, const Outline& outline, const Box& box,
                  const Graph& graph) {
  float lowest = infinity;
  float highest = -infinity;
  for (const Corner corner : outline) {
    const float height = height_on(*face.facets, rounded(corner));
    lowest = std::min(lowest, height);
    highest = std::max(highest, height);
  }
  return lowest - graph.climb <= height_of(box.high, graph.up) &&
         highest + graph.climb >= height_of(box.low, graph.up);
}

}  // namespace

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

MeshFace face_of(const MeshPolygon& polygon, FaceKey key, Up up) {
  Point2 sum{};
  Box box;
  for (const Vec3 corner : polygon.corners) {
    sum = sum + plan_of(corner, up);
    box.add(corner);
  }
  for (const auto& triangle : polygon.surface) {
    for (const Vec3 corner : triangle) box.add(corner);
  }
  return {.key = key,
          .parent = key,
          .box = box,
          .sides = sides_round(polygon.corners, up),
          .facets = std::make_shared<const std::vector<Facet>>(surface_of(polygon, up)),
          .centre = sum * (1 / static_cast<float>(polygon.corners.size())),
          .size = std::abs(winding_of(polygon.corners, up)) / 2,
          .area = polygon.area};
}

/// Sides in one line are one, or a neighbour would be joined by several portals.
Outline outline_of(const MeshFace& face) {
  Outline outline;
  outline.reserve(face.sides.size());
  const FaceSide* before = &face.sides.back();
  for (const FaceSide& side : face.sides) {
    if (square(side.normal - before->normal) > 1e-13F)
      outline.push_back({side.from.x, side.from.y});
    before = &side;
  }
  return outline;
}

Cutter cutter_round(const Piece& piece, float reach, float radius, const Graph& graph) {
  const float least = 16 * graph.tolerance_at(plan_of(to_vec3(piece.centre), graph.up));
  return {piece, std::max(reach, least), std::max({radius / 10, reach / 50, least}), graph.up};
}

void add_parts(const MeshFace& parent, std::span<const Outline> outlines, std::uint64_t cell,
               const Graph& graph, std::vector<MeshFace>& faces) {
  if (cell == 1 && outlines.size() == 1 && outlines[0] == outline_of(parent)) {
    MeshFace& whole = faces.emplace_back(parent);
    whole.parent = parent.key;
    whole.cell = 1;
    return;
  }
  for (const Outline& outline : outlines) {
    if (std::optional<MeshFace> part = part_of(parent, outline, cell, graph))
      faces.push_back(std::move(*part));
  }
}

std::vector<MeshFace> cut_by_areas(MeshFace whole, std::span<const AreaBox> areas, Index first_area,
                                   const Graph& graph) {
  std::vector<MeshFace> faces;
  std::vector<Outline> rest;
  if (!areas.empty()) rest.push_back(outline_of(whole));
  const double slack = slack_in(whole, graph);
  for (std::size_t i = areas.size(); i-- > 0;) {
    const auto& [area, box] = areas[i];
    if (!box.column(0, graph.up).meets(whole.box)) continue;
    for (Outline& part : std::exchange(rest, {})) {
      std::vector<Outline> inside{part};
      std::vector<Outline> outside;
      for (const Point2 axis : {Point2{1, 0}, Point2{0, 1}}) {
        cut_off(inside, HalfPlane::through(plan_of(box.high, graph.up), axis), slack, outside);
        cut_off(inside, HalfPlane::through(plan_of(box.low, graph.up), axis * -1), slack, outside);
      }
      const std::size_t before = faces.size();
      // Its key tells it from a part of any other area that a restore may put in its place.
      const std::uint64_t cell = Digest(i, area.name, area.cost, area.open ? 1U : 0U).value();
      if (!inside.empty() && is_at_height(whole, inside[0], box, graph))
        add_parts(whole, inside, cell, graph, faces);
      if (faces.size() == before) {
        rest.push_back(std::move(part));
        continue;
      }
      faces.back().area = first_area + static_cast<Index>(i);
      rest.insert(rest.end(), outside.begin(), outside.end());
    }
  }
  if (faces.empty()) {
    faces.push_back(std::move(whole));
  } else {
    add_parts(whole, rest, 2, graph, faces);
  }
  return faces;
}

}  // namespace veld::navmesh
