#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "veld/world.hpp"

namespace veld::cli {

/// A place in the picture, in pixels from its top left corner.
struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double k) { return {a.x * k, a.y * k}; }
  friend double length(Point a) { return std::hypot(a.x, a.y); }
};

/// Adds a point to a line. One too close to its neighbour to be seen gives way to the next.
void extend(std::vector<Point>& points, Point next);

/// A part of the world. It starts empty.
struct Box {
  static constexpr float huge = std::numeric_limits<float>::max();
  Vec3 low{huge, huge, huge};
  Vec3 high{-huge, -huge, -huge};

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  void include(Vec3 p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
  /// Bits 0, 1 and 2 choose the high side of x, y and z.
  [[nodiscard]] Vec3 corner(unsigned bits) const {
    return {(bits & 1U) != 0 ? high.x : low.x, (bits & 2U) != 0 ? high.y : low.y,
            (bits & 4U) != 0 ? high.z : low.z};
  }
  /// With room round it, and no side too thin to see into.
  [[nodiscard]] Box padded(int dimensions) const;
};

/// Fits a box into the picture: a 2D one with y down, and a 3D one from above and to one side.
class View {
 public:
  static constexpr double margin = 20;

  View(const Space& space, const Box& box, Point largest_size = {1080, 800});

  [[nodiscard]] Point point(Vec3 position) const;
  /// A vector's length and direction in the picture.
  [[nodiscard]] Point offset(Vec3 vector) const;
  /// Straight below the position, on the box's floor.
  [[nodiscard]] Vec3 on_floor(Vec3 position) const;

  [[nodiscard]] const Box& box() const { return box_; }
  /// Pixels for each unit of the world.
  [[nodiscard]] double scale() const { return scale_; }
  /// Of the box in the picture, without the margin.
  [[nodiscard]] Point size() const { return size_; }

 private:
  Box box_;
  Up up_;
  std::array<Point, 3> axes_;
  double scale_ = 1;
  Point origin_;  // where the box's low corner is
  Point size_;
};

}  // namespace veld::cli
