// The little of SVG that a picture needs.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "view.hpp"

namespace veld::cli {

/// An SVG colour. A name that the viewer does not know leaves `fallback` in force.
struct Colour {
  std::string text;
  std::string_view fallback;
};

struct StateStyle {
  Colour colour;
  double width = 1;
  std::string_view dashes = "none";
};

/// A species' usual way of moving has the species' own colour. Each other state has one that
/// stands out and goes with its name. When the colours run out, dashes tell states apart.
struct SpeciesStyle {
  Colour colour;
  double marker_size = 0;   // in pixels
  double trail_length = 0;  // likewise
  bool as_dots = false;     // too many for darts
  std::size_t one_in = 1;   // too many to draw them all
  std::vector<StateStyle> states{};
};

}  // namespace veld::cli

namespace veld::cli::svg {

/// Some elements, and how far right and down they reach.
struct Part {
  std::string content{};
  Point far_corner{};
};

/// That of the text and the ground's lines.
Colour ink_colour();
/// One of our own, which needs no fallback.
Colour plain(std::string_view colour);
/// That of plain ground.
inline constexpr std::string_view floor_fill = R"(fill="#f3eedb")";

// Path data

std::string line(std::span<const Point> points);
std::string line(Point from, Point to);
/// A dart that points along `heading`.
std::string dart(Point at, Point heading, double size);
std::string rectangle(Point corner, Point size);
std::string cross(Point at, double size);
/// It shows as a disc as wide as the stroke.
std::string dot(Point at);

// Elements. A path with no data gives nothing.

/// In its attributes, `currentColor` is the given colour.
std::string path(std::string_view data, const Colour& colour, std::string_view attributes);
std::string stroke(std::string_view data, const StateStyle& style, double opacity = 1);
/// Darts in the species' colour, outlined in the state's.
std::string markers(std::string_view data, const SpeciesStyle& style, std::size_t state);
std::string crosses(std::string_view data, const Colour& colour);
/// A small square of a colour, for a legend.
std::string swatch(Point centre, std::string_view colour);
std::string group(std::string_view name, std::string_view content);
/// Whatever bytes the words hold, they stay text.
std::string text(Point at, std::string_view words, std::string_view attributes = {});
std::string document(Point size, std::string_view content);

}  // namespace veld::cli::svg
