#include "space/obstacles/convex_shape.hpp"

#include "base/angle.hpp"
#include "space/edges.hpp"
#include "space/obstacles/piece_order.hpp"

namespace veld {
namespace {

/// A level direction and its left, then up.
std::array<Point, 3> upright_axes(Point ahead, int up) {
  return {ahead, left_of(ahead, up), unit_along(up)};
}

Point turned(Point offset, float degrees, int up) {
  if (degrees == 0) return offset;
  const auto [cos, sin] = from_degrees(degrees);
  const Point flat = level(offset, up);
  return offset - flat + flat * cos + cross(unit_along(up), flat) * sin;
}

Piece rod(Point from, Point to, int up) {
  const auto [along, distance] = split(to - from);
  const Point ahead = distance > 0 ? along : unit_along(0);
  const Point left = left_of(ahead, up);
  return {.centre = lerp(from, to, 0.5F),
          .axes = {ahead, left, cross(ahead, left)},
          .half = {{distance / 2, 0, 0}}};
}

/// It stands upright, from its lower end to `height` above its higher one.
Piece upright_wall(Point from, Point to, float height, int up) {
  Piece piece = rod(level(from, up), level(to, up), up);
  piece.half[2] = (abs(to[up] - from[up]) + height) / 2;
  piece.centre[up] = min(from[up], to[up]) + piece.half[2];
  return piece;
}

/// Twice the area, and positive if the corners run to the left.
double winding(std::span<const Point> corners, int up) {
  double sum = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    sum += cross(corners[i - 1] - corners[0], corners[i] - corners[0])[up];
  }
  return sum;
}

bool has_crossing_edges(std::span<const Point> corners, int up) {
  constexpr std::size_t most_compared = 2000;  // each edge is compared with every other
  const std::size_t count = corners.size() <= most_compared ? corners.size() : 0;
  const auto straddles = [&](std::size_t edge, std::size_t other) {
    const Point along = corners[(edge + 1) % count] - corners[edge];
    return double{cross(along, corners[other] - corners[edge])[up]} *
               cross(along, corners[(other + 1) % count] - corners[edge])[up] <
           0;
  };
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 2; j < count; ++j) {
      if (straddles(i, j) && straddles(j, i)) return true;
    }
  }
  return false;
}

}  // namespace

void ConvexShape::cut(const Shape& shape, const Space& space) {
  const int up = up_axis(space);
  const Point first = to_point(shape.points[0]);
  const auto corner = [&](std::size_t i) {
    const Point given = to_point(shape.points[i]);
    return shape.angle == 0 ? given : first + turned(given - first, shape.angle, up);
  };
  across = 3 - up;
  pieces.clear();
  corners.clear();

  if (shape.points.size() > 2) {
    for (std::size_t i = 0; i < shape.points.size(); ++i) corners.push_back(level(corner(i), up));
    if (winding(corners, up) > 0) std::reverse(corners.begin(), corners.end());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      Piece edge = rod(corners[i], corners[(i + 1) % corners.size()], up);
      edge.half[2] = endless;
      edge.form = Piece::Form::edge;
      if (edge.half[0] > 0) pieces.push_back(edge);
    }
    if (pieces.empty()) pieces.push_back(rod(first, first, up));
  } else if (shape.size != Vec3{}) {
    const Point half = to_point(shape.size) * 0.5F;
    pieces.push_back(
        {.centre = first,
         .axes = upright_axes(turned(unit_along(0), shape.angle, up), up),
         .half = {{half[0], half[across], space.dimensions == 2 ? endless : half[up]}}});
  } else {
    const Point last = corner(shape.points.size() - 1);
    const bool stands = shape.height > 0 && space.dimensions == 3;
    pieces.push_back(stands ? upright_wall(first, last, shape.height, up) : rod(first, last, up));
  }
  for (std::uint32_t i = 0; i < pieces.size(); ++i) {
    pieces[i].radius = shape.radius;
    pieces[i].number = i;
  }
}

Bounds ConvexShape::bounds() const {
  Bounds all = bounds_of(pieces[0]);
  for (const Piece& piece : pieces) all.include(bounds_of(piece));
  return all;
}

Fence::Fence(const ConvexShape& figure) : region(figure), from_inside(figure) {
  const Bounds all = figure.bounds();
  middle = figure.corners.empty() ? figure.pieces[0].centre : lerp(all.low, all.high, 0.5F);
  for (Piece& piece : from_inside.pieces) {
    if (piece.form == Piece::Form::edge) piece.axes[1] = Point{} - piece.axes[1];
  }
}

bool is_same_region(const Fence* a, const Fence* b) {
  if (a == nullptr || b == nullptr) return a == b;
  return std::ranges::equal(a->region.pieces, b->region.pieces, has_same_shape);
}

Array<Piece> pieces_of(std::span<const Shape> shapes, const Space& space) {
  Array<Piece> pieces;
  ConvexShape figure;
  for (std::uint32_t owner = 0; owner < shapes.size(); ++owner) {
    if (shapes[owner].points.empty()) continue;
    figure.cut(shapes[owner], space);
    for (Piece& piece : figure.pieces) piece.owner = owner;
    pieces.insert(pieces.end(), figure.pieces.begin(), figure.pieces.end());
  }
  return pieces;
}

std::string why_invalid(const Shape& shape, const Space& space) {
  if (shape.points.empty()) return "has no points";
  const auto is_length = [](float length) { return length >= 0 && length <= farthest; };
  const auto is_place = [&](Vec3 v) {
    return is_length(abs(v.x)) && is_length(abs(v.y)) && is_length(abs(v.z));
  };
  if (!std::all_of(shape.points.begin(), shape.points.end(), is_place) ||
      !is_length(abs(shape.angle)) || !is_length(shape.radius) || !is_length(shape.height) ||
      !is_length(shape.size.x) || !is_length(shape.size.y) || !is_length(shape.size.z)) {
    return "needs finite numbers of at most 1e9, and no negative radius, size or height";
  }
  if (shape.size != Vec3{} && (shape.points.size() > 1 || shape.height > 0)) {
    return R"(is a box, as it has a "size"; that goes with one point, and no "height")";
  }
  if (shape.points.size() < 3) return "";
  if (shape.height > 0) {
    return R"(is a polygon, which goes through all heights; remove "height", or use boxes or walls)";
  }
  const ConvexShape figure(shape, space);
  if (has_crossing_edges(figure.corners, up_axis(space))) {
    return "has edges that cross; list its corners in order round it";
  }
  if (winding(figure.corners, up_axis(space)) == 0) {
    return "has all its corners on one line; give two points for a wall";
  }
  return "";
}

}  // namespace veld
