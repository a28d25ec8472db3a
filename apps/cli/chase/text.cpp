#include "chase/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "console.hpp"
#include "picture/scenery.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

constexpr int most_columns = 93;  // of all the panels, without the gaps between them
constexpr int most_rows = 40;

int divided_up(int number, int divisor) { return (number + divisor - 1) / divisor; }

/// A character for each square of `side` by `side` tiles.
using Panel = std::vector<std::string>;

Panel ground_panel(const Window& window, int side, const TileMap* map) {
  const Tile size{divided_up(window.size.x, side), divided_up(window.size.y, side)};
  Panel panel(size.y, std::string(size.x, '.'));
  for (int y = 0; map != nullptr && y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Patch patch = survey(*map, window.corner + Tile{x * side, y * side}, side);
      if (patch.wall_share >= 0.5) panel[y][x] = '#';
    }
  }
  return panel;
}

Panel with_walk(Panel panel, const Walk& walk, const Window& window, int side) {
  const auto cell = [&](Tile tile) -> char& {
    const Tile at = tile - window.corner;
    return panel.at(at.y / side).at(at.x / side);
  };
  for (const Tile tile : walk.line_tiles) {
    const Tile at = tile - window.corner;  // an evader's line may leave the map
    const bool shown = at.x >= 0 && at.y >= 0 && at.x < window.size.x && at.y < window.size.y;
    if (shown && cell(tile) != '#') cell(tile) = '+';
  }
  for (const Tile tile : walk.target) cell(tile) = 't';
  for (const Tile tile : walk.tiles) cell(tile) = 'o';
  cell(walk.tiles.front()) = 'S';
  cell(walk.target.back()) = 'T';
  if (walk.ending == Ending::blocked) cell(walk.tiles.back()) = 'B';
  return panel;
}

std::string spaced_out(std::string_view row) { return fmt::format("{}", fmt::join(row, " ")); }

std::string key_to(const std::vector<Panel>& panels) {
  constexpr auto meanings = std::to_array<std::string_view>(
      {"S start", "o step", "B blocked", "T target", "t its way", "+ true line", "# wall"});
  std::string drawn;
  for (const Panel& panel : panels) drawn += fmt::format("{}", fmt::join(panel, ""));
  std::vector<std::string_view> used;
  for (const std::string_view meaning : meanings) {
    if (drawn.find(meaning.front()) != std::string::npos) used.push_back(meaning);
  }
  return fmt::format("{}\n", fmt::join(used, "   "));
}

std::string drawing(const std::vector<Walk>& walks, const TileMap* map) {
  const Window window = window_on(walks, map);
  const int columns = most_columns / static_cast<int>(walks.size());
  const int side =
      std::max(divided_up(window.size.x, columns), divided_up(window.size.y, most_rows));
  const Panel ground = ground_panel(window, side, map);
  const bool roomy = 2 * std::ssize(ground.front()) - 1 <= columns;  // so tiles can look square

  std::vector<Panel> panels;
  Rows rows(1 + ground.size());
  for (const Walk& walk : walks) {
    const Panel& panel = panels.emplace_back(with_walk(ground, walk, window, side));
    rows[0].emplace_back(name_of(walk.method));
    for (std::size_t y = 0; y < panel.size(); ++y) {
      rows[y + 1].push_back((roomy ? spaced_out(panel[y]) : panel[y]) + " ");
    }
  }
  return fmt::format("{}\n{}The top left tile is {}{}.\n",
                     aligned(rows, std::string(walks.size(), '<')), key_to(panels),
                     tile_text(window.corner),
                     side > 1 ? fmt::format(", and a character is {0} by {0} tiles", side) : "");
}

}  // namespace

std::string walks_as_text(const std::vector<Walk>& walks, const TileMap* map) {
  Rows rows = {{"method", "steps", "off the line", "ending"}};
  for (const Walk& walk : walks) {
    rows.push_back({std::string(name_of(walk.method)), grouped(walk.steps()),
                    fmt::format("{:.2f}", walk.off_line), ending_text(walk)});
  }
  return drawing(walks, map) + "\n" + aligned(rows, "<>><");
}

}  // namespace veld::cli
