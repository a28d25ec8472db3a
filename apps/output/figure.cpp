#include "figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "svg.hpp"

namespace veld::cli {
namespace {

constexpr auto hue_colours = std::to_array<std::string_view>(
    {"#3f6fb5", "#e08a2e", "#0a9482", "#8a1c52", "#222222", "#d11f2f"});
constexpr Point plot_corner{64, 48};
constexpr Point plot_size{500, 420};
constexpr Point plot_end{plot_corner.x + plot_size.x, plot_corner.y + plot_size.y};
constexpr double figure_gap = 28;
constexpr double caption_height = 26;
constexpr double widest_snapshot = 420;
constexpr double key_top = plot_end.y + 68;
constexpr Point key_cell{plot_size.x / 2, 20};
constexpr std::string_view centred = R"(text-anchor="middle")";

Colour colour_of(Figure::Hue hue) {
  return svg::plain(hue_colours.at(static_cast<std::size_t>(hue)));
}

Point on_plot(const Figure& figure, Point value) {
  const Figure::Axis& x = figure.x;
  const Figure::Axis& y = figure.y;
  return {plot_corner.x + plot_size.x * (value.x - x.least) / (x.most - x.least),
          plot_end.y - plot_size.y * (value.y - y.least) / (y.most - y.least)};
}

std::vector<double> ticks_of(const Figure::Axis& axis) {
  std::vector<double> ticks;
  const long long last = std::llround(axis.most / axis.tick);
  for (long long i = std::llround(axis.least / axis.tick); i <= last; ++i) {
    ticks.push_back(static_cast<double>(i) * axis.tick);
  }
  return ticks;
}

std::string draw_axes(const Figure& figure) {
  std::string grid;
  std::string words;
  for (const double x : ticks_of(figure.x)) {
    const Point foot = on_plot(figure, {x, figure.y.least});
    grid += svg::line(foot, {foot.x, plot_corner.y});
    words += svg::text(foot + Point{0, 19}, fmt::format("{:g}", x), centred);
  }
  for (const double y : ticks_of(figure.y)) {
    const Point foot = on_plot(figure, {figure.x.least, y});
    grid += svg::line(foot, {plot_end.x, foot.y});
    words += svg::text(foot + Point{-9, 4}, fmt::format("{:g}", y), R"(text-anchor="end")");
  }
  const Point middle = plot_corner + plot_size * 0.5;
  words += svg::text({middle.x, plot_end.y + 40}, figure.x.label, centred);
  words += svg::text({-middle.y, 22}, figure.y.label,
                     fmt::format(R"svg({} transform="rotate(-90)")svg", centred));
  return svg::stroke(grid, {svg::ink_colour()}, 0.15) + words;
}

/// A line and dots in the curve's style, at places in the picture.
std::string draw_in_style(const Figure::Curve& curve, std::span<const Point> line,
                          std::span<const Point> dots) {
  std::string data;
  for (const Point p : dots) data += curve.dots ? svg::dot(p) : "";
  const Colour colour = colour_of(curve.hue);
  return svg::stroke(curve.joined ? svg::line(line) : "",
                     {colour, 1.8, curve.dashed ? "5 5" : "none"}) +
         svg::stroke(data, {colour, 6});
}

std::string draw_curve(const Figure& figure, const Figure::Curve& curve) {
  std::vector<Point> points;
  points.reserve(curve.points.size());
  for (const Point value : curve.points) points.push_back(on_plot(figure, value));
  return svg::group("curve", draw_in_style(curve, points, points));
}

/// The curves' names, two to a line.
svg::Part draw_key(const std::vector<Figure::Curve>& curves) {
  svg::Part key{.far_corner = {plot_end.x, key_top - key_cell.y}};
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const int row = static_cast<int>(i) / 2;
    const int column = static_cast<int>(i) % 2;
    const Point at{plot_corner.x + key_cell.x * column, key_top + key_cell.y * row};
    key.content +=
        draw_in_style(curves[i], std::array{at, at + Point{30, 0}}, std::array{at + Point{15, 0}});
    key.content += svg::text(at + Point{38, 4}, curves[i].name);
    key.far_corner = {plot_end.x, at.y};
  }
  return key;
}

svg::Part draw_snapshot(const Figure::Snapshot& snapshot, Point corner, double height) {
  const double scale = std::min(widest_snapshot / snapshot.size.x, height / snapshot.size.y);
  const Point size = snapshot.size * scale;
  std::array<std::string, hue_colours.size()> darts;
  for (const auto& [at, heading, hue] : snapshot.darts) {
    darts.at(static_cast<std::size_t>(hue)) += svg::dart(corner + at * scale, heading, 4);
  }
  std::string content = svg::text(corner - Point{0, 6}, snapshot.caption) +
                        svg::path(svg::rectangle(corner, size), svg::ink_colour(), svg::floor_fill);
  for (std::size_t i = 0; i < darts.size(); ++i) {
    content += svg::path(darts[i], svg::plain(hue_colours[i]), R"(fill="currentColor")");
  }
  return {svg::group("snapshot", content), corner + size};
}

svg::Part draw_figure(const Figure& figure) {
  auto [content, far_corner] = draw_key(figure.curves);
  content += svg::text({plot_corner.x, 26}, figure.title, R"(font-size="15" font-weight="bold")");
  content += draw_axes(figure);
  for (const Figure::Curve& curve : figure.curves) content += draw_curve(figure, curve);

  Point corner{plot_end.x + figure_gap, plot_corner.y};
  const double room = far_corner.y - corner.y + caption_height;
  for (const Figure::Snapshot& snapshot : figure.snapshots) {
    const double pitch = room / static_cast<double>(figure.snapshots.size());
    const svg::Part part = draw_snapshot(snapshot, corner, pitch - caption_height);
    content += part.content;
    far_corner.x = std::max(far_corner.x, part.far_corner.x);
    corner.y += pitch;
  }
  return {content, far_corner + Point{figure_gap, 20}};
}

}  // namespace

Figure::Axis Figure::Axis::covering(std::string_view label, double low, double high) {
  constexpr double most_ticks = 8;
  const double span =
      high > low ? std::max(high - low, std::fabs(high) / 1000) : std::max(std::fabs(high), 1.0);
  double tick = 1;
  while (tick > span / most_ticks) tick /= 10;
  constexpr std::array growth{2.0, 2.5, 2.0};  // 1, 2, 5, 10
  for (std::size_t i = 0; tick < span / most_ticks; ++i) tick *= growth[i % growth.size()];
  const double least = std::floor(low / tick) * tick;
  return {label, std::max(std::ceil(high / tick) * tick, least + tick), tick, least};
}

void Figure::style_as_nth(Curve& curve, std::size_t n) {
  using enum Hue;
  constexpr std::array hues = {blue, orange, green, purple, red, black};
  curve.hue = hues[n % hues.size()];
  curve.dashed = n / hues.size() % 2 == 1;
}

std::string figure_as_svg(const Figure& figure) {
  const svg::Part part = draw_figure(figure);
  return svg::document(part.far_corner, part.content);
}

std::string figures_as_svg(std::span<const Figure> figures) {
  std::string content;
  Point at;
  Point size;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    if (i % 2 == 0) at = {0, size.y};
    const svg::Part part = draw_figure(figures[i]);
    content +=
        fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", at.x, at.y, part.content);
    at.x += part.far_corner.x;
    size = {std::max(size.x, at.x), std::max(size.y, at.y + part.far_corner.y)};
  }
  return svg::document(size, content);
}

}  // namespace veld::cli
