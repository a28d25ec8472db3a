#include "path/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "path/way_text.hpp"
#include "picture/scenery.hpp"
#include "svg.hpp"

namespace veld::cli {
namespace {

constexpr double way_heading_height = 20;
constexpr std::string_view way_colour = "#3f6fb5";
constexpr std::string_view smoothed_colour = "#d11f2f";
constexpr std::string_view goal_colour = "#e08a2e";

View view_of_map(const TileMap& map) {
  constexpr double tile_pixels = 36;
  const Vec3 size{static_cast<float>(map.width()), static_cast<float>(map.height())};
  return {{},
          {{}, size},
          {std::min(1080.0, size.x * tile_pixels), std::min(800.0, size.y * tile_pixels)}};
}

std::string line_of_way(const std::vector<Vec3>& positions, const View& view) {
  std::vector<Point> points;
  for (const Vec3 position : positions) extend(points, view.point(position));
  return points.size() < 2 ? "" : svg::line(points);
}

std::string pen_line(std::string_view data, std::string_view colour) {
  return svg::stroke(data, {svg::plain(colour), 2});
}

std::string end_mark(Point at, std::string_view colour) {
  return svg::stroke(svg::dot(at), {svg::plain(colour), 9});
}

svg::Part key_of_way(const nav::Way& way, const Scenery& scenery, double y) {
  svg::Part key{"", {View::margin + 8, y}};
  Point& at = key.far_corner;
  const auto add = [&](const std::string& symbol, std::string_view label) {
    key.content += symbol + svg::text(at + Point{14, 4}, label);
    at.x += 42 + 7 * static_cast<double>(label.size());
  };
  const auto sample = [&] { return svg::line(at - Point{8, 0}, at + Point{8, 0}); };
  add(end_mark(at, way_colour), "start");
  add(end_mark(at, goal_colour), "goal");
  if (!way.points.empty()) add(pen_line(sample(), way_colour), "way");
  if (!way.smoothed.empty()) add(pen_line(sample(), smoothed_colour), "smoothed");
  for (const auto& [colour, label] : scenery.keys) add(svg::swatch(at, colour), label);
  return key;
}

}  // namespace

std::string way_as_svg(const nav::Way& way, const nav::Grid& grid, Tile from, Tile to) {
  const View view = view_of_map(grid.map());
  const Scenery scenery = draw_tiles(grid.map(), view);
  const std::string plain = line_of_way(way.points, view);
  const std::string smoothed = line_of_way(way.smoothed, view);
  const std::string body =
      grid.radius() == 0 ? ""
                         : svg::stroke(smoothed.empty() ? plain : smoothed,
                                       {svg::plain(smoothed.empty() ? way_colour : smoothed_colour),
                                        2 * grid.radius() * view.scale()},
                                       0.15);
  const std::string marks = svg::group("body", body) +
                            svg::group("way", pen_line(plain, way_colour)) +
                            svg::group("smoothed", pen_line(smoothed, smoothed_colour)) +
                            end_mark(view.point(centre_of(from)), way_colour) +
                            end_mark(view.point(centre_of(to)), goal_colour);
  const std::string ground = svg::path(svg::rectangle({View::margin, View::margin}, view.size()),
                                       svg::ink_colour(), svg::floor_fill) +
                             scenery.content + draw_tile_edges(view);

  const std::string heading = way_heading(way, from, to);
  const svg::Part key =
      key_of_way(way, scenery, way_heading_height + view.size().y + 2 * View::margin);
  const double width = std::max(view.size().x, 7 * static_cast<double>(heading.size()));
  return svg::document(
      {std::max(width + 2 * View::margin, key.far_corner.x), key.far_corner.y + View::margin},
      svg::text({View::margin, View::margin + 6}, heading) +
          fmt::format("<g transform=\"translate(0 {})\">\n{}{}</g>\n", way_heading_height, ground,
                      cut_to(view, marks)) +
          key.content);
}

}  // namespace veld::cli
