// Convex outlines in plan, and cutting them along lines. Doubles keep the direction of a short edge
// true.
#pragma once

#include <span>
#include <vector>

#include "nav/mesh/plan_view.hpp"
#include "space/obstacles/piece.hpp"

namespace veld::navmesh {

struct Corner {
  double x = 0;
  double y = 0;

  friend bool operator==(Corner, Corner) = default;
};

/// Anticlockwise.
using Outline = std::vector<Corner>;

struct HalfPlane {
  Corner normal{};  // outward
  double offset = 0;

  /// The one whose edge runs through a point.
  static HalfPlane through(Point2 point, Point2 normal) {
    return {{normal.x, normal.y}, double{normal.x} * point.x + double{normal.y} * point.y};
  }
  [[nodiscard]] double beyond(Corner point) const {
    return normal.x * point.x + normal.y * point.y - offset;
  }
};

struct Halves {
  Outline within{};
  Outline beyond{};
};

/// Either half may be empty, and neither is thinner than `slack`.
[[nodiscard]] Halves halves_of(const Outline& outline, const HalfPlane& plane, double slack);

/// Leaves in `parts` what is within the plane, and adds the rest to `beyond`.
void cut_off(std::vector<Outline>& parts, const HalfPlane& plane, double slack,
             std::vector<Outline>& beyond);

/// The ground that a body's centre has to keep off, for one convex piece of an obstacle or a wall.
struct Cutter {
  std::vector<HalfPlane> planes{};
  Corner low{};
  Corner high{};

  /// It holds all that is within `reach` of the piece's core, and little more than `slack` beyond.
  Cutter(const Piece& piece, double reach, double slack, Up up);

  /// The part of an outline that it covers.
  [[nodiscard]] Outline overlap(Outline outline, double slack) const;
  [[nodiscard]] bool touches(Point2 from, Point2 to) const;
};

/// Adds to `left` the convex parts of an outline that none of the cutters covers.
void subtract(Outline outline, std::vector<const Cutter*> cutters, double slack,
              std::vector<Outline>& left);

}  // namespace veld::navmesh
