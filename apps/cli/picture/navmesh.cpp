#include "picture/navmesh.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "svg.hpp"

namespace veld::cli {
namespace {

/// From the lowest ground to the highest.
constexpr auto mesh_colours =
    std::to_array<std::string_view>({"#d3e2ea", "#c3cfe6", "#bdbde0", "#c2b0d6"});
constexpr std::string_view mesh_area_colour = "#9fc0a6";
constexpr std::string_view mesh_link_colour = "#8a63b8";

float mean_height(const MeshPolygon& polygon, Up up) {
  float sum = 0;
  for (const Vec3 corner : polygon.corners) sum += up == Up::y ? corner.y : corner.z;
  return sum / static_cast<float>(polygon.corners.size());
}

}  // namespace

Box box_round(const NavMesh& mesh) {
  const auto [low, high] = mesh.bounds();
  const Vec3 sides = high - low;
  const float room = 0.03F * std::max({sides.x, sides.y, sides.z, 1.0F});
  const Vec3 below = mesh.up() == Up::y ? Vec3{room, 0, room} : Vec3{room, room, 0};
  return {low - below, high + Vec3{room, room, room}};
}

Scenery draw_navmesh(const MeshData& mesh, const View& view) {
  std::vector<std::pair<float, std::size_t>> order;
  order.reserve(mesh.polygons.size());
  for (const MeshPolygon& polygon : mesh.polygons) {
    order.emplace_back(mean_height(polygon, mesh.up), order.size());
  }
  std::sort(order.begin(), order.end());

  const float lowest = order.front().first;
  const float rise = std::max(order.back().first - lowest, mesh.height);
  Scenery scenery{.keys = {{mesh_colours.front(), "navmesh"}}};
  if (rise > mesh.height) scenery.keys.push_back({mesh_colours.back(), "its highest"});
  for (const auto& [height, number] : order) {
    const MeshPolygon& polygon = mesh.polygons[number];
    const std::string_view mesh_colour = mesh_colours.at(
        static_cast<std::size_t>((height - lowest) / rise * (mesh_colours.size() - 0.01F)));
    std::vector<Point> points;
    points.reserve(polygon.corners.size());
    for (const Vec3 corner : polygon.corners) points.push_back(view.point(corner));
    scenery.content += svg::path(
        svg::line(points) + "z", svg::plain(polygon.area == 0 ? mesh_colour : mesh_area_colour),
        R"(fill="currentColor" fill-opacity="0.7" stroke="#7d96a6" stroke-width="0.5")");
  }
  std::string links;
  for (const MeshLink& link : mesh.links) {
    links += svg::line(view.point(link.from), view.point(link.to));
  }
  scenery.content = svg::group(
      "navmesh", scenery.content + svg::stroke(links, {svg::plain(mesh_link_colour), 2, "4 4"}));
  if (mesh.areas.size() > 1) scenery.keys.push_back({mesh_area_colour, "area"});
  if (!links.empty()) scenery.keys.push_back({mesh_link_colour, "link"});
  return scenery;
}

}  // namespace veld::cli
