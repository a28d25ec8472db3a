// States are boxes, one below the other or inside it. Each exit is a line of its box, from which an
// arrow runs up or down a lane at the right, so no two labels can overlap.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "brain/graph_picture.hpp"
#include "svg.hpp"

namespace veld::cli {
namespace {

constexpr double line_height = 18;
constexpr double inset = 12;
constexpr double letter_width = 7.3;  // of the monospace font
constexpr double lane_width = 11;
constexpr std::array<std::string_view, 6> arrow_colours = {"#2f6fb0", "#c8631b", "#3c8a45",
                                                           "#8a4fb0", "#b23a48", "#1d8a8a"};

std::string exit_text(const StateMachine::Exit& exit) {
  return "\u2192 " + exit.to + "  " + exit.condition;
}

double width_of(const StateMachine& machine) {
  std::size_t letters = std::max(machine.name.size() + 4, machine.remarks.size());
  for (const StateMachine::Exit& exit : machine.exits)
    letters = std::max(letters, exit_text(exit).size());
  double width = static_cast<double>(letters) * letter_width;
  for (const StateMachine& inner : machine.inside) width = std::max(width, width_of(inner));
  return width + 2 * inset;
}

class MachineDrawing {
 public:
  MachineDrawing(const StateMachine& machine, Point corner) : right_(corner.x + width_of(machine)) {
    const double bottom = add_box(machine, corner, 0);
    const std::size_t lanes = add_arrows();
    part_.far_corner = {right_ + lane_width * static_cast<double>(lanes + 2), bottom};
  }

  [[nodiscard]] const svg::Part& part() const { return part_; }

 private:
  struct Arrow {
    Point from;
    std::string to;
  };

  /// Returns how far down it reaches.
  double add_box(const StateMachine& machine, Point corner, int depth) {
    const std::size_t behind = part_.content.size();
    const double right = right_ - inset * depth;
    Point pen = corner + Point{inset, line_height};
    const auto add_line = [&](const std::string& words, std::string_view style) {
      part_.content += svg::text(pen, words, style);
      pen.y += line_height;
    };
    if (depth > 0) doors_[machine.name] = {right, pen.y - 4};
    add_line(machine.name,
             depth == 0 ? R"(font-weight="bold" font-size="16")" : R"(font-weight="bold")");
    if (!machine.remarks.empty())
      add_line(machine.remarks, R"(font-family="monospace" font-size="12" opacity="0.6")");
    for (const StateMachine::Exit& exit : machine.exits) {
      arrows_.push_back({{right, pen.y - 4}, exit.to});
      add_line(exit_text(exit), R"(font-family="monospace" font-size="12")");
    }
    pen.y -= 9;
    for (const StateMachine& inner : machine.inside) pen.y = add_box(inner, pen, depth + 1) + 8;
    part_.content.insert(
        behind,
        svg::path(svg::rectangle(corner, {right - corner.x, pen.y - corner.y}), svg::ink_colour(),
                  fmt::format(R"(stroke="currentColor" stroke-opacity="0.4" {})",
                              depth % 2 == 0 ? svg::floor_fill : R"(fill="#fff")")));
    return pen.y;
  }

  /// All that lead to one state share a lane and a colour. Returns how many lanes there are.
  std::size_t add_arrows() {
    std::map<std::string, std::size_t> lanes;
    for (const auto& [from, to] : arrows_) {
      const auto door = doors_.find(to);
      if (door == doors_.end()) continue;
      const std::size_t lane = lanes.emplace(to, lanes.size()).first->second;
      const double x = right_ + lane_width * static_cast<double>(lane + 1);
      const Point end = door->second;
      const Colour colour = svg::plain(arrow_colours.at(lane % arrow_colours.size()));
      part_.content +=
          svg::stroke(svg::line(std::array{from, Point{x, from.y}, Point{x, end.y}, end}),
                      {colour, 1.3}) +
          svg::stroke(svg::dot(from), {colour, 5}) +
          svg::path(svg::dart(end + Point{6, 0}, {-1, 0}, 6), colour, R"(fill="currentColor")");
    }
    return lanes.size();
  }

  double right_;
  svg::Part part_;
  std::map<std::string, Point> doors_;
  std::vector<Arrow> arrows_;
};

}  // namespace

std::string machines_as_svg(const std::vector<StateMachine>& machines) {
  constexpr double gap = 16;
  Point size{gap, gap};
  std::string content;
  for (const StateMachine& machine : machines) {
    const MachineDrawing drawing(machine, {gap, size.y});
    content += svg::group("brain", drawing.part().content);
    size = {std::max(size.x, drawing.part().far_corner.x), drawing.part().far_corner.y + gap};
  }
  return svg::document(size, content);
}

}  // namespace veld::cli
