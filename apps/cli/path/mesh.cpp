#include "path/mesh.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "arguments.hpp"
#include "console.hpp"
#include "json.hpp"
#include "picture/ground.hpp"
#include "picture/navmesh.hpp"
#include "svg.hpp"
#include "veld/navmesh_build.hpp"
#include "veld/navmesh_way.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

Vec3 read_place(std::string_view option, std::string_view text) {
  if (std::count(text.begin(), text.end(), ',') != 2) {
    throw UsageError(fmt::format("in 3D, {} takes X,Y,Z, not \"{}\"", option, text));
  }
  std::array<float, 3> parts{};
  for (float& part : parts) {
    const std::string_view number = text.substr(0, text.find(','));
    part = static_cast<float>(read_number(option, number, -1e9, 1e9));
    text.remove_prefix(std::min(number.size() + 1, text.size()));
  }
  return {parts[0], parts[1], parts[2]};
}

MeshData mesh_for(const PathOptions& options, std::vector<Diagnostic>& warnings) {
  if (is_baked_name(path_from(options.level))) {
    if (options.radius || options.up || options.scale) {
      throw UsageError("--radius, --up and --scale are for a level, and this mesh is baked");
    }
    return load_navmesh(path_from(options.level), &warnings);
  }
  const Level level = load_level(
      path_from(options.level),
      {.up = options.up.value_or(Up::y), .scale = static_cast<float>(options.scale.value_or(1))});
  MeshSettings settings;
  if (options.radius) settings.radius = static_cast<float>(*options.radius);
  return build_navmesh(level, settings, &warnings);
}

double length_along(const std::vector<Vec3>& points) {
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec3 leg = points[i] - points[i - 1];
    sum += std::hypot(leg.x, leg.y, leg.z);
  }
  return sum;
}

std::string mesh_way_as_svg(const MeshData& data, const NavMesh& mesh,
                            const std::vector<Vec3>& corners) {
  Space space;
  space.dimensions = 3;
  space.up = data.up;
  const View view(space, box_round(mesh));
  std::string content = draw_ground(space, view, draw_navmesh(data, view).content);
  std::vector<Point> points;
  std::string dots;
  for (const Vec3 corner : corners) dots += svg::dot(points.emplace_back(view.point(corner)));
  const Colour colour = svg::plain("#c8442b");
  if (points.size() > 1) content += svg::stroke(svg::line(points), {colour, 2.5});
  return svg::document(view.size() + Point{2 * View::margin, 2 * View::margin},
                       content + svg::stroke(dots, {colour, 7}));
}

std::string mesh_way_as_json(const std::vector<Vec3>& corners, bool falls_short) {
  Json points = Json::array();
  for (const Vec3 corner : corners) points.push_back(as_json(corner));
  return json_line({{"length", corners.empty() ? Json() : Json(length_along(corners))},
                    {"reached", !corners.empty() && !falls_short},
                    {"points", points}});
}

std::string mesh_way_as_text(const std::vector<Vec3>& corners, bool falls_short) {
  if (corners.empty()) return "There is no way; --nearest goes as near as can be\n";
  std::string text = fmt::format(
      "{} is {:.2f} long\n", falls_short ? "There is no way. That to the nearest place" : "The way",
      length_along(corners));
  for (const auto [x, y, z] : corners) text += fmt::format("  {:.2f},{:.2f},{:.2f}\n", x, y, z);
  return text;
}

}  // namespace

bool is_level_in_3d(const std::string& file) {
  const std::string end = lower_case(file.substr(std::min(file.rfind('.'), file.size())));
  return end == ".obj" || end == ".gltf" || end == ".glb" || is_baked_name(path_from(file));
}

std::string path_on_mesh(const PathOptions& options) {
  if (options.scenario || options.method || !options.diagonals || !options.blocks.empty() ||
      !options.costs.empty()) {
    throw UsageError("--scen, --method, --neighbours, --blocks and --costs are for a map of tiles");
  }
  const Vec3 from = read_place("--from", options.from.value_or(""));
  const Vec3 to = read_place("--to", options.to.value_or(""));
  std::vector<Diagnostic> warnings;
  const MeshData data = mesh_for(options, warnings);
  warn(warnings);
  const NavMesh mesh(data);
  const MeshSpot start = options.nearest ? mesh.nearest(from) : mesh.locate(from, "the start");
  const MeshSpot goal = options.nearest ? mesh.nearest(to) : mesh.locate(to, "the goal");
  MeshSearch search(mesh);
  search.find(start, goal);
  std::vector<Vec3> corners;
  if (search.reaches_goal() || options.nearest) search.corners(corners);
  if (options.svg) write_file(path_from(*options.svg), mesh_way_as_svg(data, mesh, corners));
  const bool falls_short = options.nearest && !search.reaches_goal();
  return (options.json ? mesh_way_as_json : mesh_way_as_text)(corners, falls_short);
}

}  // namespace veld::cli
