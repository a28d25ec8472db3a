#include "chase/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "picture/scenery.hpp"
#include "svg.hpp"

namespace veld::cli {
namespace {

constexpr double panels_width = 1080;
constexpr double panel_height = 560;
constexpr double least_panel_width = 250;  // room for its figures
constexpr double heading_height = 48;
constexpr double largest_tile = 36;
constexpr std::string_view chaser_colour = "#3f6fb5";
constexpr std::string_view target_colour = "#e08a2e";
constexpr std::string_view blocked_colour = "#d11f2f";

/// A long thin window is widened, or else it would be a line.
View view_of(Window window, std::size_t panels) {
  const int least = std::max(window.size.x, window.size.y) / 10;
  const Tile size{std::max(window.size.x, least), std::max(window.size.y, least)};
  const Tile low = window.corner - Tile{(size.x - window.size.x) / 2, (size.y - window.size.y) / 2};
  const Vec3 half{0.5F, 0.5F};
  return {
      {},
      {centre_of(low) - half, centre_of(low + size) - half},
      {std::min(panels_width / static_cast<double>(panels), size.x * largest_tile), panel_height}};
}

std::string draw_way(const std::vector<Tile>& tiles, std::string_view colour, const View& view) {
  const Point tile_size{view.scale(), view.scale()};
  std::string squares;
  std::vector<Point> centres;
  for (const Tile tile : tiles) {
    const Point centre = view.point(centre_of(tile));
    if (view.scale() >= 4) squares += svg::rectangle(centre - tile_size * 0.5, tile_size);
    extend(centres, centre);
  }
  return svg::path(squares, svg::plain(colour), R"(fill="currentColor" opacity="0.22")") +
         svg::group("way", svg::stroke(svg::line(centres), {svg::plain(colour), 2}));
}

std::string true_line(Point from, Point to) {
  return svg::stroke(svg::line(from, to), {svg::ink_colour(), 1.2, "4 4"});
}

std::string disc(Point at, std::string_view colour) {
  return svg::stroke(svg::dot(at), {svg::plain(colour), 9});
}

std::string blocked_mark(Point at) {
  return svg::stroke(svg::cross(at, 5), {svg::plain(blocked_colour), 2.5});
}

std::string draw_walk(const Walk& walk, const View& view) {
  const auto at = [&](Tile tile) { return view.point(centre_of(tile)); };
  return svg::group("target", draw_way(walk.target, target_colour, view)) +
         svg::group("chaser", draw_way(walk.tiles, chaser_colour, view)) +
         cut_to(view, true_line(view.point(walk.line[0]), view.point(walk.line[1]))) +
         disc(at(walk.tiles.front()), chaser_colour) + disc(at(walk.target.back()), target_colour) +
         (walk.ending == Ending::blocked ? blocked_mark(at(walk.tiles.back())) : "");
}

std::string draw_heading(const Walk& walk) {
  return svg::text({View::margin, -22}, name_of(walk.method),
                   R"(font-size="17" font-weight="bold")") +
         svg::text({View::margin, -4}, fmt::format("{}, at most {:.2f} off the line",
                                                   counted(walk.steps(), "step"), walk.off_line)) +
         svg::text({View::margin, 12}, ending_text(walk), R"(opacity="0.65")");
}

svg::Part draw_key(const std::vector<Walk>& walks, const Scenery& scenery, double y) {
  svg::Part key{"", {View::margin + 8, y}};
  Point& at = key.far_corner;
  const auto add = [&](const std::string& symbol, std::string_view label) {
    key.content += symbol + svg::text(at + Point{14, 4}, label);
    at.x += 42 + 7 * static_cast<double>(label.size());
  };
  add(disc(at, chaser_colour), "start");
  add(disc(at, target_colour), "target");
  add(true_line(at - Point{10, 0}, at + Point{10, 0}), "true line");
  const auto is_blocked = [](const Walk& walk) { return walk.ending == Ending::blocked; };
  if (std::any_of(walks.begin(), walks.end(), is_blocked)) add(blocked_mark(at), "blocked");
  for (const auto& [colour, label] : scenery.keys) add(svg::swatch(at, colour), label);
  return key;
}

}  // namespace

std::string walks_as_svg(const std::vector<Walk>& walks, const TileMap* map) {
  const View view = view_of(window_on(walks, map), walks.size());
  const Scenery scenery = map != nullptr ? draw_tiles(*map, view) : Scenery{};
  const std::string ground = svg::path(svg::rectangle({View::margin, View::margin}, view.size()),
                                       svg::ink_colour(), svg::floor_fill) +
                             scenery.content + draw_tile_edges(view);
  std::string content;
  double left = 0;
  for (const Walk& walk : walks) {
    content += fmt::format("<g class=\"{}\" transform=\"translate({:.0f} {})\">\n{}{}{}</g>\n",
                           name_of(walk.method), left, heading_height, draw_heading(walk), ground,
                           draw_walk(walk, view));
    left += std::max(view.size().x, least_panel_width) + View::margin;
  }
  const svg::Part key = draw_key(walks, scenery, heading_height + view.size().y + 2 * View::margin);
  return svg::document(
      {std::max(left + View::margin, key.far_corner.x), key.far_corner.y + View::margin},
      content + key.content);
}

}  // namespace veld::cli
