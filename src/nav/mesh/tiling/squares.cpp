#include "nav/mesh/tiling/squares.hpp"

namespace veld::navmesh {
namespace {

/// The part of `shape` where `inside(point)`, which is linear, is at least 0.
template <class Inside>
Clipped part_where(const Clipped& shape, const Inside& inside) {
  Clipped kept;
  const auto keep = [&](Vec3 point) {
    if (kept.count < kept.corners.size()) kept.corners[kept.count++] = point;
  };
  for (std::size_t i = 0; i < shape.count; ++i) {
    Vec3 a = shape.corners[i];
    Vec3 b = shape.corners[(i + 1) % shape.count];
    if (inside(a) >= 0) keep(a);
    if (inside(a) * inside(b) >= 0) continue;
    if (inside(a) < 0) std::swap(a, b);  // so that the triangles on both sides of an edge agree
    const double share = inside(a) / (inside(a) - inside(b));
    const auto between = [&](float from, float to) {
      return static_cast<float>(from + (double{to} - from) * share);
    };
    keep({between(a.x, b.x), between(a.y, b.y), between(a.z, b.z)});
  }
  return kept;
}

float Vec3::*row_axis(Up up) { return up == Up::y ? &Vec3::z : &Vec3::y; }

}  // namespace

Clipped Clipped::between(float Vec3::*axis, float low, float high) const {
  const Clipped above = part_where(*this, [&](Vec3 point) { return double{point.*axis} - low; });
  return part_where(above, [&](Vec3 point) { return high - double{point.*axis}; });
}

Clipped Clipped::right_of(Point2 from, Point2 to, Up up) const {
  return part_where(
      *this, [&](Vec3 point) { return double{cross(plan_of(point, up) - from, to - from)}; });
}

void Clipped::add_triangles_to(std::vector<Corners>& triangles) const {
  for (std::size_t i = 2; i < count; ++i)
    triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

PointOnTriangle point_on(const Corners& triangle, Up up, Point2 point) {
  const float size = turn_of(triangle, up);
  if (size == 0) return {};
  const auto& [a, b, c] = triangle;
  const Point2 offset = point - plan_of(a, up);
  const float of_b = cross(offset, plan_of(c - a, up)) / size;
  const float of_c = cross(plan_of(b - a, up), offset) / size;
  return {height_of(a + (b - a) * of_b + (c - a) * of_c, up),
          std::min({of_b, of_c, 1 - of_b - of_c})};
}

std::int32_t Squares::index_at(float coordinate) const {
  const float most = max_tile_index - 1;
  const float quotient = std::floor(coordinate / side);
  const auto index = static_cast<std::int32_t>(quotient > -most ? std::min(quotient, most) : -most);
  if (coordinate < seam(index)) return index - 1;
  return coordinate >= seam(index + 1) ? index + 1 : index;
}

void Squares::under(const Corners& triangle, float margin, std::vector<Square>& found) const {
  found.clear();
  const Box box = box_round(triangle);
  const std::int32_t first = index_at(plan_of(box.low, up).y - margin);
  const std::int32_t last = index_at(plan_of(box.high, up).y + margin);
  const Clipped whole(triangle);
  for (std::int32_t row = first; row <= last; ++row) {
    const Box reach =
        first == last
            ? box
            : whole.between(row_axis(up), seam(row) - margin, seam(row + 1) + margin).box();
    if (reach.low.x > reach.high.x) continue;
    const std::int32_t end = index_at(reach.high.x + margin);
    for (std::int32_t column = index_at(reach.low.x - margin); column <= end; ++column) {
      found.push_back({column, row});
    }
  }
}

Clipped Squares::clip(const Corners& triangle, Square square, float margin) const {
  const Point2 from = low(square) - Point2{margin, margin};
  const Point2 to = high(square) + Point2{margin, margin};
  return Clipped(triangle).between(row_axis(up), from.y, to.y).between(&Vec3::x, from.x, to.x);
}

void Squares::add_to_shape(const Corners& triangle, Square square,
                           std::vector<Corners>& shape) const {
  const Box box = box_round(triangle);
  const Square home = home_of(box);
  const Point2 before = low(home) - plan_of(box.low, up);
  const Point2 after = plan_of(box.high, up) - high(home);
  // Twice the overlap, so that a part which was clipped once is not clipped again.
  if (std::max({before.x, before.y, after.x, after.y}) <= 2 * overlap()) {
    if (home == square) shape.push_back(triangle);
  } else if (clip(triangle, square, 0).count >= 3) {
    clip(triangle, square, overlap()).add_triangles_to(shape);
  }
}

}  // namespace veld::navmesh
