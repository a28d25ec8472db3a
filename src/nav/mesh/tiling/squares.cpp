#include "nav/mesh/tiling/squares.hpp"

namespace veld::navmesh {
namespace {

/// The part of `shape` where `sign` times a coordinate in plan is at least `sign` times `limit`.
Clipped cut_at(const Clipped& shape, Up up, float Point2::*axis, float limit, double sign) {
  const auto inside = [&](Vec3 point) { return (double{plan_of(point, up).*axis} - limit) * sign; };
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

Clipped between_limits(const Clipped& shape, Up up, float Point2::*axis, float low, float high) {
  return cut_at(cut_at(shape, up, axis, low, 1), up, axis, high, -1);
}

Box box_round(std::span<const Vec3> corners) {
  Box box;
  for (const Vec3 corner : corners) box.add(corner);
  return box;
}

}  // namespace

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
  const Clipped whole{{triangle[0], triangle[1], triangle[2]}, 3};
  for (std::int32_t row = first; row <= last; ++row) {
    const Clipped band = first == last ? whole
                                       : between_limits(whole, up, &Point2::y, seam(row) - margin,
                                                        seam(row + 1) + margin);
    if (band.count == 0) continue;
    const Box reach = box_round({band.corners.data(), band.count});
    const std::int32_t end = index_at(reach.high.x + margin);
    for (std::int32_t column = index_at(reach.low.x - margin); column <= end; ++column) {
      found.push_back({column, row});
    }
  }
}

Clipped Squares::clip(const Corners& triangle, Square square, float margin) const {
  const Point2 from = low(square) - Point2{margin, margin};
  const Point2 to = high(square) + Point2{margin, margin};
  const Clipped whole{{triangle[0], triangle[1], triangle[2]}, 3};
  return between_limits(between_limits(whole, up, &Point2::y, from.y, to.y), up, &Point2::x, from.x,
                        to.x);
}

void Squares::add_to_shape(const Corners& triangle, Square square,
                           std::vector<Corners>& shape) const {
  const Box box = box_round(triangle);
  const Point2 size = plan_of(box.high - box.low, up);
  if (std::max(size.x, size.y) < side) return shape.push_back(triangle);
  // The parts overlap, so that no line of sight slips between them.
  const Clipped part = clip(triangle, square, side / 256);
  for (std::size_t i = 2; i < part.count; ++i) {
    shape.push_back({part.corners[0], part.corners[i - 1], part.corners[i]});
  }
}

}  // namespace veld::navmesh
