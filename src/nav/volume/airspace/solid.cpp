#include "nav/volume/airspace/solid.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/digest.hpp"

namespace veld::nav {
namespace {

Split<float, 3> gap_to_triangle(const std::array<Point, 3>& corners, Point point) {
  const Point across = cross(corners[1] - corners[0], corners[2] - corners[0]);
  Point shortest{};
  float least = infinity;
  for (std::size_t i = 0; i < 3; ++i) {
    const Point edge = corners[(i + 1) % 3] - corners[i];
    const Point offset = point - corners[i];
    if (dot(cross(edge, offset), across) > 0) continue;
    const float along = clamp(dot(offset, edge) / max(dot(edge, edge), 1e-30F), 0.0F, 1.0F);
    const Point from_edge = offset - edge * along;
    if (dot(from_edge, from_edge) >= least) continue;
    shortest = from_edge;
    least = dot(from_edge, from_edge);
  }
  if (least > tiny && least < infinity) return split(shortest);
  const Point normal = direction(across);
  const float height = dot(point - corners[0], normal);
  return {height < 0 ? normal * -1 : normal, abs(height)};
}

/// Half the length of a cube's shadow on an axis.
float reach_along(const Cube& cube, Point axis) {
  return cube.half * (abs(axis[0]) + abs(axis[1]) + abs(axis[2]));
}

bool lies_beside(const std::array<Point, 3>& corners, const Cube& cube, Point axis) {
  float low = infinity;
  float high = -infinity;
  for (const Point corner : corners) {
    low = min(low, dot(corner - cube.centre, axis));
    high = max(high, dot(corner - cube.centre, axis));
  }
  return max(low, -high) > reach_along(cube, axis);
}

/// It projects a point onto whichever is the farthest, again and again. Every other time it
/// stops short, which finds the middle of a thin wall.
bool have_a_common_point(std::span<const Solid> solids, const Cube& cube, float radius) {
  constexpr int most_projections = 8;
  Point point = cube.centre;
  for (int projection = 0; projection < most_projections; ++projection) {
    Split<float, 3> widest{{}, -infinity};
    for (const Solid& solid : solids) {
      const Split<float, 3> gap = solid.gap_to(point);
      if (std::pair(gap.length, gap.direction.parts) >
          std::pair(widest.length, widest.direction.parts))
        widest = gap;
    }
    if (widest.length <= 1.02F * radius) return true;
    point =
        point - widest.direction * (widest.length - (projection % 2 == 0 ? radius / 2 : radius));
    for (int axis = 0; axis < 3; ++axis)
      point[axis] = clamp(point[axis], cube.low()[axis], cube.high()[axis]);
  }
  return false;
}

/// A number for an edge that meets the cube, and its negative for the same edge the other way.
std::uint64_t signed_hash(Point from, Point to, const Cube& cube) {
  const bool is_reversed = to.parts < from.parts;
  if (is_reversed) std::swap(from, to);
  if (!SlabTest(from, to - from)(cube.low(), cube.high())) return 0;
  Digest digest;
  for (int axis = 0; axis < 3; ++axis) {
    digest.add(from[axis] + 0.0F);  // so that -0 is 0
    digest.add(to[axis] + 0.0F);
  }
  return is_reversed ? 0 - digest.value() : digest.value();
}

/// Seen along the `axis`, the triangles of a sheet lie side by side. So each edge is run along once
/// each way, and a line along the axis from a point of theirs meets them nowhere else.
bool lie_side_by_side(std::span<const Solid> triangles, const Cube& cube, float radius, Point axis,
                      Point point) {
  constexpr float least_cosine = 0.15F;
  const auto is_edge_on = [&](const Solid& one) {
    return abs(dot(one.normal(), axis)) < least_cosine;
  };
  if (std::ranges::any_of(triangles, is_edge_on)) return false;
  std::uint64_t unpaired = 0;
  for (const Solid& triangle : triangles) {
    const bool faces = dot(triangle.normal(), axis) > 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint64_t edge =
          signed_hash(triangle.corners[i], triangle.corners[(i + 1) % 3], cube);
      unpaired += faces ? edge : 0 - edge;
    }
  }
  const auto is_met = [&](const Solid& triangle, Point way) {
    return triangle.sweep(point + way * (2 * radius), way * (4 * cube.half), radius / 8).share <
           infinity;
  };
  // Between two sheets that are back to back lies the inside of a wall, which is no passage.
  return unpaired == 0 && std::ranges::none_of(triangles, [&](const Solid& one) {
           return is_met(one, axis) || (dot(one.normal(), axis) > 0 && is_met(one, axis * -1));
         });
}

/// It looks along their mean normal, and along that of the nearest, as they may have two sides.
bool are_one_sheet(std::span<const Solid> solids, const Cube& cube, float radius) {
  float least = infinity;
  Point normal{};
  Point foot{};
  Point sum{};
  for (const Solid& solid : solids) {
    if (solid.piece != nullptr) return false;
    const Point own = solid.normal();
    // A sum of whole numbers is the same in any order.
    for (int axis = 0; axis < 3; ++axis) sum[axis] += floor(own[axis] * 64 + 0.5F);
    const Split<float, 3> gap = solid.gap_to(cube.centre);
    const Point nearest = cube.centre - gap.direction * gap.length;
    if (std::tie(gap.length, own.parts, nearest.parts) >= std::tie(least, normal.parts, foot.parts))
      continue;
    least = gap.length;
    normal = own;
    foot = nearest;
  }
  return (dot(sum, normal) > 0 && lie_side_by_side(solids, cube, radius, direction(sum), foot)) ||
         lie_side_by_side(solids, cube, radius, normal, foot);
}

/// A quick test, against the plane of a triangle.
bool stays_to_one_side(const std::array<Point, 3>& corners, Point from, Point way, float radius) {
  const Point across = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const float first = dot(from - corners[0], across);
  const float last = first + dot(way, across);
  return max(min(first, last), -max(first, last)) > radius * length(across);
}

}  // namespace

Split<float, 3> Solid::gap_to(Point point) const {
  if (piece == nullptr) return gap_to_triangle(corners, point);
  const Split<float, 3> gap = from_core(*piece, point - piece->centre);
  return {gap.direction, gap.length - piece->radius};
}

/// As `cast` does for a piece, it takes Newton's steps, which never pass the touch.
Hit<float, 3> Solid::sweep(Point from, Point way, float radius) const {
  constexpr int most_steps = 12;
  if (piece == nullptr && stays_to_one_side(corners, from, way, radius)) return {infinity, {}};
  const float skin = radius * 1e-3F;
  Hit<float, 3> hit{0, {}};
  for (int step = 0; step < most_steps; ++step) {
    const auto [normal, distance] = gap_to(from + way * hit.share);
    const float gap = distance - radius;
    const float closing = -dot(normal, way);
    if (closing * (1 - hit.share) <= max(gap + skin / 2, 0)) return {infinity, {}};
    hit = {hit.share + max(gap, 0) / closing, normal};
    if (gap <= skin) break;
  }
  return hit;
}

bool Solid::meets(const Cube& cube) const {
  if (piece != nullptr) {
    const auto [outward, distance] = gap_to(cube.centre);
    if (distance > reach_along(cube, outward)) return false;
    for (int i = 0; i < 3; ++i) {
      const float apart = abs(dot(cube.centre - piece->centre, piece->axes[i]));
      if (apart > piece->half[i] + piece->radius + reach_along(cube, piece->axes[i])) return false;
    }
    return true;
  }
  if (lies_beside(corners, cube, normal())) return false;
  for (std::size_t i = 0; i < 3; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      if (lies_beside(corners, cube, cross(corners[(i + 1) % 3] - corners[i], unit_along(axis))))
        return false;
    }
  }
  return true;
}

bool hide_no_passage(std::span<const Solid> solids, const Cube& cube, float radius) {
  constexpr std::size_t most_at_a_point = 24;
  return solids.size() <= 1 ||
         (solids.size() <= most_at_a_point && have_a_common_point(solids, cube, radius)) ||
         are_one_sheet(solids, cube, radius);
}

}  // namespace veld::nav
