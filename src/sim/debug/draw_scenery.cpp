
#include "sim/debug/draw.hpp"

namespace veld::draw {
namespace {

/// The outline of a rectangle that is thicker by `radius` all round.
void draw_rounded(Point centre, Plane plane, std::array<float, 2> half, float radius, Pen& pen) {
  constexpr int sides = 32;
  // Each quarter is the side that `plane.first` points to, and the corner after it.
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Point out = plane.first * (half[0] + radius);
    const Point along = plane.second * half[1];
    pen.line(centre + out - along, centre + out + along);
    pen.arc(centre + plane.first * half[0] + along, plane, radius, 0, 90, sides);
    plane = {plane.second, Point{} - plane.first};
    half = {half[1], half[0]};
  }
}

/// Each edge of a box once, though it be flat.
void draw_edges(const Piece& box, Pen& pen) {
  const auto half = [&](int axis) { return box.axes[axis % 3] * box.half[axis % 3]; };
  const auto last_side = [&](int axis) { return box.half[axis % 3] > 0 ? 1 : -1; };
  for (int axis = 0; axis < 3; ++axis) {
    for (int i = -1; i <= last_side(axis + 1); i += 2) {
      for (int j = -1; j <= last_side(axis + 2); j += 2) {
        const Point middle = box.centre + half(axis + 1) * static_cast<float>(i) +
                             half(axis + 2) * static_cast<float>(j);
        pen.line(middle - half(axis), middle + half(axis));
      }
    }
  }
}

/// In 3D, a rounded one is its outline round each of its faces.
void draw_piece(const Piece& piece, int dimensions, Pen& pen) {
  if (piece.radius == 0) return draw_edges(piece, pen);
  const auto& axes = piece.axes;
  const Point half = piece.half;
  if (dimensions == 2) {
    return draw_rounded(piece.centre, {axes[0], axes[1]}, {half[0], half[1]}, piece.radius, pen);
  }
  for (int normal = 0; normal < 3; ++normal) {
    const int first = (normal + 1) % 3;
    const int second = (normal + 2) % 3;
    for (const float side : {1.0F, -1.0F}) {
      if (side < 0 && half[normal] == 0) continue;
      draw_rounded(piece.centre + axes[normal] * (half[normal] * side), {axes[first], axes[second]},
                   {half[first], half[second]}, piece.radius, pen);
    }
  }
}

void draw_shape(const Shape& shape, const Space& space, ConvexShape& figure, Pen& pen) {
  figure.cut(shape, space);
  const int up = up_axis(space);
  for (Piece piece : figure.pieces) {
    // What goes through all heights is drawn through those of the world.
    if (piece.half[2] == endless) {
      piece.half[2] = piece.centre[up] = space.dimensions == 3 ? to_point(space.size)[up] / 2 : 0;
    }
    if (pen.sees(piece.centre, length(piece.half) + piece.radius)) {
      draw_piece(piece, space.dimensions, pen);
    }
  }
}

void draw_path(const Route& path, Pen& pen) {
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    pen.line(to_point(path.points[i - 1]), to_point(path.points[i]));
  }
  if (path.loop) pen.line(to_point(path.points.back()), to_point(path.points.front()));
}

}  // namespace

void scenery(const Simulation& simulation, ConvexShape& figure, Pen pen) {
  const CompiledSettings& settings = simulation.settings();
  const Space& space = settings.space;
  if (space.edges != Edges::open) {
    Point half = to_point(space.size) * 0.5F;
    if (space.dimensions == 2) half[2] = 0;
    pen.colour = space.edges == Edges::wall ? Colour::white : Colour::grey;
    draw_piece({.centre = half, .half = half}, space.dimensions, pen);
  }
  pen.colour = Colour::red;
  for (const Shape& shape : simulation.obstacles.shapes()) draw_shape(shape, space, figure, pen);
  pen.colour = Colour::cyan;
  for (const Area& region : settings.regions) draw_shape(region.shape, space, figure, pen);
  pen.colour = Colour::yellow;
  for (const Route& path : settings.paths) draw_path(path, pen);
}

}  // namespace veld::draw
