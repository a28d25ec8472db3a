#include "view.hpp"

namespace veld::cli {
namespace {

/// The camera is turned by 30 degrees and looks down by 25. Either way the axes are right-handed.
std::array<Point, 3> axes_of(const Space& space) {
  if (space.dimensions == 2) return {Point{1, 0}, Point{0, 1}, Point{}};
  constexpr Point right{0.866, 0.211};
  constexpr Point near{-0.5, 0.366};
  constexpr Point up{0, -0.906};
  if (space.up == Up::y) return {right, up, near};
  return {right, near * -1, up};
}

}  // namespace

void extend(std::vector<Point>& points, Point next) {
  constexpr double least_gap = 3;
  const std::size_t count = points.size();
  if (count >= 2 && length(points[count - 1] - points[count - 2]) < least_gap) points.pop_back();
  points.push_back(next);
}

Box Box::padded(int dimensions) const {
  const Vec3 sides = high - low;
  // Far from the origin, a float cannot tell the sides of a small box apart.
  const float least = 1 + 1e-4F * (std::abs(low.x) + std::abs(low.y) + std::abs(low.z));
  const float longest = std::max({sides.x, sides.y, sides.z, least});
  const auto room = [&](float side) {
    return std::max(0.05F * longest, (0.4F * longest - side) / 2);
  };
  const Vec3 rooms{room(sides.x), room(sides.y), dimensions == 3 ? room(sides.z) : 0};
  return {low - rooms, high + rooms};
}

View::View(const Space& space, const Box& box, Point largest_size)
    : box_(box), up_(space.up), axes_(axes_of(space)) {
  const auto [x, y, z] = box.high - box.low;
  Point extent;
  Point least;  // the box's top left, from its low corner
  for (const Point edge : {axes_[0] * x, axes_[1] * y, axes_[2] * z}) {
    extent = extent + Point{std::abs(edge.x), std::abs(edge.y)};
    least = least + Point{std::min(edge.x, 0.0), std::min(edge.y, 0.0)};
  }
  scale_ = std::min(largest_size.x / extent.x, largest_size.y / extent.y);
  size_ = extent * scale_;
  origin_ = Point{margin, margin} - least * scale_;
}

Point View::point(Vec3 position) const { return origin_ + offset(position - box_.low); }

Point View::offset(Vec3 vector) const {
  return (axes_[0] * vector.x + axes_[1] * vector.y + axes_[2] * vector.z) * scale_;
}

Vec3 View::on_floor(Vec3 position) const {
  return up_ == Up::y ? Vec3{position.x, box_.low.y, position.z}
                      : Vec3{position.x, position.y, box_.low.z};
}

}  // namespace veld::cli
