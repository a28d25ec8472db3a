#include "io/maps/formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/maps/text_grid.hpp"
#include "veld/tools/files.hpp"

namespace veld::maps {
namespace {

constexpr std::string_view header_help =
    R"(the header is the lines "type octile", "height N", "width N" and "map")";

struct Side {
  std::size_t tiles = 0;
  Place place{};
};

struct Header {
  Side width{};
  Side height{};
  bool corners = false;  // "octile-corner": the sides count corners, and their heights come first
};

std::string first_word(std::string_view text) {
  constexpr std::size_t longest = 16;
  text = trimmed(text).substr(0, longest);
  return lower_case(text.substr(0, text.find_first_of(" \t\r\n")));
}

Side read_side(const TextRow& row, std::string_view key, std::string_view value) {
  const int tiles = to_number<int>(value).value_or(0);
  if (tiles < 1 || tiles > max_map_side) {
    throw_at(row.place, fmt::format("the {} is a whole number from 1 to {}, not {}", key,
                                    max_map_side, in_quotes(value)));
  }
  return {static_cast<std::size_t>(tiles), row.place};
}

void read_line(const TextRow& row, Header& header) {
  const std::string key = first_word(row.text);
  const std::string_view value = trimmed(row.text.substr(key.size()));
  if (key == "width") {
    header.width = read_side(row, key, value);
  } else if (key == "height") {
    header.height = read_side(row, key, value);
  } else if (key == "type") {
    header.corners = lower_case(value) == "octile-corner";
    if (header.corners || lower_case(value) == "octile") return;
    throw_at(row.place,
             fmt::format(R"(cannot read a map of type {}, only "octile" or "octile-corner")",
                         in_quotes(value)));
  } else if (!key.empty()) {
    throw_at(row.place, fmt::format("this is no line of the header; {}", header_help));
  }
}

/// Leaves the rows of tiles.
Header take_header(std::vector<TextRow>& rows) {
  Header header;
  auto row = rows.begin();
  for (; row != rows.end() && lower_case(row->text) != "map"; ++row) read_line(*row, header);
  if (row == rows.end()) {
    throw_at(rows.back().place, fmt::format("the file ends too soon; {}", header_help));
  }
  if (header.width.tiles == 0 || header.height.tiles == 0) {
    throw_at(row->place, fmt::format("no {} is given; {}",
                                     header.width.tiles == 0 ? "width" : "height", header_help));
  }
  rows.erase(rows.begin(),
             std::find_if(row + 1, rows.end(), [](const TextRow& next) { return next.width > 0; }));
  return header;
}

/// A width that no row has is the header's mistake, not theirs.
void check_width(const Header& header, const std::vector<TextRow>& rows) {
  const std::size_t width = rows.front().width;
  const auto is_alike = [&](const TextRow& row) { return row.width == width; };
  if (width == header.width.tiles || rows.size() == 1 ||
      !std::all_of(rows.begin(), rows.end(), is_alike)) {
    return;
  }
  const bool swapped = width == header.height.tiles && rows.size() == header.width.tiles;
  throw_at(header.width.place,
           fmt::format("the width is {}, but every row is {} wide; {}", header.width.tiles, width,
                       swapped ? "swap the width and the height" : "correct the width"));
}

/// A small letter is what its capital is, unless the request gives it a meaning of its own.
Legend moving_ai_legend(const Request& request) {
  Legend legend{.help = R"(".", "G" and "S" are ground, and "@", "O", "T" and "W" are walls)"};
  legend.add(U".GS", 1);
  legend.add(U"@OTW", TileMap::wall);
  legend.add(request);
  for (const char32_t capital : std::u32string_view(U"GSOTW")) {
    const float cost = legend.costs.at(capital);
    legend.costs.try_emplace(capital - 'A' + 'a', cost);
    if (const auto kind = legend.kinds.find(capital); kind != legend.kinds.end())
      legend.kinds.try_emplace(capital - 'A' + 'a', kind->second);
  }
  return legend;
}

/// Reads as many rows as the header says. `end` is the file's last line.
TileMap read_terrain(const std::vector<TextRow>& rows, const Header& header, const Place& end,
                     const Request& request) {
  const auto refuse_short = [&] {
    throw_at(end, fmt::format("the map ends after {} of its {} rows; the file may be cut off, or "
                              "else correct the height",
                              rows.size(), header.height.tiles));
  };
  if (rows.empty()) refuse_short();
  check_width(header, rows);
  TileMap map =
      read_grid(rows, header.width.tiles, "the header's width is", moving_ai_legend(request));
  if (rows.size() < header.height.tiles) refuse_short();
  if (rows.size() > header.height.tiles) {
    throw_at(rows[header.height.tiles].place,
             fmt::format("the map has {} rows, but the header's height is {}; correct the height",
                         rows.size(), header.height.tiles));
  }
  return map;
}

/// Removes the rows of the corners' heights, in which a later character is higher.
std::vector<TextRow> take_heights(std::vector<TextRow>& rows, const Header& header) {
  const auto end = rows.begin() + std::min(rows.size(), header.height.tiles);
  std::vector<TextRow> heights(rows.begin(), end);
  rows.erase(rows.begin(),
             std::find_if(end, rows.end(), [](const TextRow& r) { return r.width > 0; }));
  for (const TextRow& row : heights) {
    if (row.text.size() == header.width.tiles) continue;
    throw_at(row.place, fmt::format("this row has {} heights, but the header's width is {}",
                                    row.text.size(), header.width.tiles));
  }
  return heights;
}

/// The tiles between the corners. One in a small letter slopes to its four corners, and any other
/// is level with its top left one. No step crosses a cliff, so the tile on top of one is a wall.
TileMap between_corners(const TileMap& terrain, const std::vector<TextRow>& letters,
                        const std::vector<TextRow>& heights) {
  const auto height_at = [&](Tile tile, Tile corner) {
    const char letter = letters[tile.y].text[tile.x];
    const Tile taken = letter >= 'a' && letter <= 'z' ? corner : tile;
    return heights[taken.y].text[taken.x];
  };
  TileMap map = blank_map(terrain.width() - 1, terrain.height() - 1, heights.front().place);
  const auto tops_cliff = [&](Tile tile, Tile other, Tile one_end, Tile other_end) {
    return map.contains(other) && !terrain.blocked(other) &&
           (height_at(tile, one_end) > height_at(other, one_end) ||
            height_at(tile, other_end) > height_at(other, other_end));
  };
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      const Tile tile{x, y};
      const bool cliff = tops_cliff(tile, {x - 1, y}, tile, {x, y + 1}) ||
                         tops_cliff(tile, {x, y - 1}, tile, {x + 1, y}) ||
                         tops_cliff(tile, {x + 1, y}, {x + 1, y}, {x + 1, y + 1}) ||
                         tops_cliff(tile, {x, y + 1}, {x, y + 1}, {x + 1, y + 1});
      map.set_cost(tile, cliff ? TileMap::wall : terrain.cost(tile));
    }
  }
  return map;
}

}  // namespace

bool is_moving_ai(std::string_view text) {
  const std::string word = first_word(text);
  return word == "type" || word == "height" || word == "width";
}

TileMap read_moving_ai(const Place& file, const Request& request) {
  std::vector<TextRow> rows = rows_of(file);
  const Place end = rows.back().place;
  const Header header = take_header(rows);
  if (!header.corners) return read_terrain(rows, header, end, request);
  const std::vector<TextRow> heights = take_heights(rows, header);
  return between_corners(read_terrain(rows, header, end, request), rows, heights);
}

}  // namespace veld::maps
