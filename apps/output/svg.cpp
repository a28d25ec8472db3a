#include "svg.hpp"

#include <fmt/format.h>

#include <array>

#include "veld/tools/encoding.hpp"
#include "veld/tools/xml.hpp"

namespace veld::cli::svg {
namespace {

constexpr std::string_view paper = "#fdfcf7";
constexpr std::string_view ink = "#33302a";

std::string pair(Point p) { return fmt::format("{:.1f} {:.1f}", p.x, p.y); }

/// With a question mark for whatever XML cannot hold, which a file's name may have.
std::string legible(std::string_view words) {
  std::string result;
  while (!words.empty()) {
    const char32_t c = take_character(words).value_or(U'?');
    append_utf8(result, c < U' ' || c == 0xFFFE || c == 0xFFFF ? U'?' : c);
  }
  return result;
}

}  // namespace

Colour ink_colour() { return plain(ink); }

Colour plain(std::string_view colour) { return {std::string(colour), colour}; }

std::string line(std::span<const Point> points) {
  std::string data;
  for (const Point p : points) data += (data.empty() ? "M" : " ") + pair(p);
  return data;
}

std::string line(Point from, Point to) { return line(std::array{from, to}); }

std::string dart(Point at, Point heading, double size) {
  const Point ahead = length(heading) > 0 ? heading * (size / length(heading)) : Point{size, 0};
  const Point side = Point{-ahead.y, ahead.x} * 0.6;
  const Point tail = at - ahead * 0.75;
  return line(std::array{at + ahead, tail + side, at - ahead * 0.35, tail - side}) + "z";
}

std::string rectangle(Point corner, Point size) {
  return line(std::array{corner, corner + Point{size.x, 0}, corner + size,
                         corner + Point{0, size.y}}) +
         "z";
}

std::string cross(Point at, double size) {
  return line(at - Point{size, size}, at + Point{size, size}) +
         line(at - Point{size, -size}, at + Point{size, -size});
}

std::string dot(Point at) { return "M" + pair(at) + "h.1"; }

std::string path(std::string_view data, const Colour& colour, std::string_view attributes) {
  if (data.empty()) return {};
  return fmt::format("<g color=\"{}\"><path color=\"{}\" {} d=\"{}\"/></g>\n", colour.fallback,
                     colour.text, attributes, data);
}

std::string stroke(std::string_view data, const StateStyle& style, double opacity) {
  return path(data, style.colour,
              fmt::format(R"(stroke="currentColor" stroke-width="{:.2f}" stroke-dasharray="{}" )"
                          R"(opacity="{:.2f}")",
                          style.width, style.dashes, opacity));
}

std::string markers(std::string_view data, const SpeciesStyle& style, std::size_t state) {
  const Colour& own = style.states[state].colour;
  const std::string outline =
      own.text == style.colour.text
          ? fmt::format(R"(stroke="{}" stroke-width="{:.2f}")", ink, style.marker_size / 16)
          : fmt::format(R"(stroke="{}" stroke-width="{:.2f}")", own.text, style.marker_size / 5.5);
  return path(data, style.colour, R"(fill="currentColor" )" + outline);
}

std::string crosses(std::string_view data, const Colour& colour) {
  return stroke(data, {ink_colour(), 3}) + stroke(data, {colour, 1.2});
}

std::string swatch(Point centre, std::string_view colour) {
  return path(rectangle(centre - Point{6, 6}, {12, 12}), plain(colour),
              fmt::format(R"(fill="currentColor" stroke="{}" stroke-width="0.4")", ink));
}

std::string group(std::string_view name, std::string_view content) {
  return content.empty() ? "" : fmt::format("<g class=\"{}\">\n{}</g>\n", name, content);
}

std::string text(Point at, std::string_view words, std::string_view attributes) {
  return fmt::format("<text x=\"{:.0f}\" y=\"{:.0f}\" fill=\"{}\" {}>{}</text>\n", at.x, at.y, ink,
                     attributes, escaped(legible(words), '>'));
}

std::string document(Point size, std::string_view content) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
      R"(viewBox="0 0 {0:.0f} {1:.0f}" fill="none" stroke-linecap="round" stroke-linejoin="round" )"
      "font-family=\"sans-serif\" font-size=\"13\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"{2}\"/>\n{3}</svg>\n",
      size.x, size.y, paper, content);
}

}  // namespace veld::cli::svg
