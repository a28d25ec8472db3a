#include "picture/grids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "svg.hpp"

namespace veld::cli {
namespace {

constexpr std::array<std::string_view, 4> grid_colours = {"#6aa84f", "#c27ba0", "#45a0b5",
                                                          "#d9a520"};
constexpr std::size_t washes = 6;
constexpr std::size_t most_squares_a_side = 100;

std::string draw_grid(const GridView& grid, float peak, std::string_view colour, const Space& space,
                      const View& view) {
  const std::size_t columns = std::min(grid.columns, most_squares_a_side);
  const std::size_t rows = std::min(grid.rows, most_squares_a_side);
  const bool along_z = space.dimensions == 3 && space.up == Up::y;
  const auto corner = [&](std::size_t column, std::size_t row) {
    const float x = space.size.x * static_cast<float>(column) / static_cast<float>(columns);
    const float depth = static_cast<float>(row) / static_cast<float>(rows);
    return view.point(along_z ? Vec3{x, 0, depth * space.size.z}
                              : Vec3{x, depth * space.size.y, 0});
  };
  const auto wash_at = [&](std::size_t column, std::size_t row) {
    const float value =
        grid.values[row * grid.rows / rows * grid.columns + column * grid.columns / columns];
    return static_cast<std::size_t>(std::lround(std::sqrt(std::abs(value) / peak) * washes));
  };
  std::array<std::string, washes + 1> outlines;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t first = 0, end = 0; first < columns; first = end) {
      const std::size_t wash = wash_at(first, row);
      while (end < columns && wash_at(end, row) == wash) ++end;
      outlines.at(wash) += svg::line(std::array{corner(first, row), corner(end, row),
                                                corner(end, row + 1), corner(first, row + 1)});
    }
  }
  std::string content;
  for (std::size_t wash = 1; wash <= washes; ++wash) {
    content += svg::path(outlines.at(wash), svg::plain(colour),
                         fmt::format(R"(fill="currentColor" opacity="{:.2f}")",
                                     0.6 * static_cast<double>(wash) / washes));
  }
  return content;
}

}  // namespace

Scenery draw_grids(const World& world, const View& view) {
  Scenery scenery;
  for (const GridView& grid : world.grids()) {
    float peak = 0;
    for (const float value : grid.values) peak = std::max(peak, std::abs(value));
    const std::string_view colour = grid_colours.at(scenery.keys.size() % grid_colours.size());
    if (peak > 0) scenery.content += draw_grid(grid, peak, colour, world.space(), view);
    scenery.keys.push_back({colour, fmt::format("{}, up to {:.3g}", grid.name, peak)});
  }
  scenery.content = svg::group("grids", scenery.content);
  return scenery;
}

}  // namespace veld::cli
