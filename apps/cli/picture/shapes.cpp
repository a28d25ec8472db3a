#include "picture/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "svg.hpp"
#include "veld/tools/math.hpp"

namespace veld::cli {
namespace {

/// The convex hull, by Andrew's monotone chain.
std::vector<Point> hull_of(std::vector<Point> points) {
  std::sort(points.begin(), points.end(),
            [](Point a, Point b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  std::vector<Point> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Point next : points) {
      while (hull.size() >= start + 2) {
        const Point edge = hull.back() - hull[hull.size() - 2];
        const Point turn = next - hull.back();
        if (edge.x * turn.y > edge.y * turn.x) break;
        hull.pop_back();
      }
      hull.push_back(next);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

bool has_hills(const World& world) { return !world.scene().world.heights.empty(); }

}  // namespace

std::string draw_shape(const Shape& shape, const Space& space, const View& view,
                       std::string_view colour) {
  const float floor = space.up == Up::y ? view.box().low.y : view.box().low.z;
  std::vector<Point> points;
  for (const Vec3 corner : math::corners_of(shape, space, floor))
    points.push_back(view.point(corner));
  if (shape.points.size() <= 2 && points.size() > 2) points = hull_of(points);
  const std::string data =
      points.size() == 1 ? svg::dot(points[0]) : svg::line(points) + (points.size() > 2 ? "z" : "");
  return fmt::format("<path fill=\"{0}\" stroke=\"{0}\" stroke-width=\"{1:.1f}\" d=\"{2}\"/>\n",
                     colour, std::max(2.0 * shape.radius * view.scale(), 2.0), data);
}

Vec3 on_ground(const World& world, const View& view, Vec3 position) {
  if (!has_hills(world)) return view.on_floor(position);
  const Space space = world.space();
  const float height = world.ground_height(position);
  (space.dimensions == 3 && space.up == Up::y ? position.y : position.z) = height;
  return position;
}

std::string draw_hills(const World& world, const View& view) {
  constexpr int lines = 30;
  if (!has_hills(world)) return {};
  const auto [low, high] = view.box();
  const auto at = [&, corner = low, sides = high - low](int along, int across) {
    const float x = static_cast<float>(along) / lines;
    const float y = static_cast<float>(across) / lines;
    return view.point(on_ground(world, view, corner + Vec3{sides.x * x, sides.y * y, sides.z * y}));
  };
  std::string data;
  for (int line = 0; line <= lines; ++line) {
    std::vector<Point> along;
    std::vector<Point> across;
    for (int step = 0; step <= lines; ++step) {
      along.push_back(at(step, line));
      across.push_back(at(line, step));
    }
    data += svg::line(along) + svg::line(across);
  }
  return svg::group("hills", svg::stroke(data, {svg::plain("#6f9a5c"), 0.8}, 0.5));
}

}  // namespace veld::cli
