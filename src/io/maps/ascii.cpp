#include "io/maps/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/maps/text_grid.hpp"
#include "io/text/encoding.hpp"
#include "veld/tools/files.hpp"

namespace veld::maps {
namespace {

Legend ascii_legend() {
  Legend legend{.help = R"("#" is a wall, "." is ground, and 1 to 9 are costs)"};
  legend.add(U"#X\u2588", TileMap::wall);
  legend.add(U". \u00A0\u00B7", 1);
  for (char32_t cost = 1; cost <= 9; ++cost) legend.costs[U'0' + cost] = static_cast<float>(cost);
  return legend;
}

/// The commonest, so that a message blames the odd row even when it is the first.
std::size_t usual_width(const std::vector<TextRow>& rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const TextRow& row : rows) ++counts[row.width];
  counts.erase(0);
  std::size_t usual = rows.front().width;
  for (const auto& [width, count] : counts) {
    if (count > counts[usual]) usual = width;
  }
  return usual;
}

/// As in "# . . #", where the spaces are not meant as ground.
bool is_spaced_out(const TextRow& row) { return split_words(row.text).size() * 2 == row.width + 1; }

/// Letters, then scripts that have no marks or direction, then all that is left of Unicode.
char32_t spare_character(std::size_t index) {
  struct Range {
    char32_t first;
    char32_t last;
  };
  for (const Range range :
       {Range{'a', 'z'}, Range{'A', 'W'}, Range{0x4E00, 0x9FFF}, Range{0x20000, 0x10FFFF}}) {
    if (index <= range.last - range.first) return range.first + static_cast<char32_t>(index);
    index -= range.last - range.first + 1;
  }
  throw Error("cannot write the map: it has about a million different costs; round them");
}

void add_entry(std::string& legend, char32_t character, const std::string& meaning) {
  if (!legend.empty()) legend += ' ';
  append_utf8(legend, character);
  legend += meaning;
}

}  // namespace

TileMap read_ascii(const std::vector<Place>& stretches, const Place& whole,
                   const Request& request) {
  std::vector<TextRow> rows;
  for (const Place& stretch : stretches) {
    const std::vector<TextRow> more = rows_of(stretch);
    rows.insert(rows.end(), more.begin(), more.end());
  }
  if (rows.empty())
    throw_at(whole, R"(the map is empty; draw it with "#" for walls and "." for ground)");
  if (rows.front().width > 1 && std::all_of(rows.begin(), rows.end(), is_spaced_out)) {
    throw_at(rows.front().place,
             R"(every other column is a space; remove them, or write "." if they are ground)");
  }
  Legend legend = ascii_legend();
  legend.add(request);
  return read_grid(rows, usual_width(rows), "the map's width is", legend);
}

Drawing draw_ascii(const TileMap& map) {
  using Look = std::pair<float, std::size_t>;  // a cost and a kind
  std::map<Look, char32_t> characters = {{{TileMap::wall, 0}, '#'}, {{1.0F, 0}, '.'}};
  for (char32_t cost = 2; cost <= 9; ++cost)
    characters[{static_cast<float>(cost), 0}] = U'0' + cost;
  Drawing drawing;
  std::size_t spent = 0;
  const auto character_for = [&](float cost, std::size_t kind) {
    const auto [known, added] = characters.try_emplace({cost, kind});
    if (!added) return known->second;
    const char32_t character = known->second = spare_character(spent++);
    cost == TileMap::wall ? add_entry(drawing.blocks, character, "")
                          : add_entry(drawing.costs, character, "=" + number_text(cost));
    if (kind > 0) add_entry(drawing.kinds, character, "=" + map.kinds()[kind]);
    return character;
  };
  for (std::size_t kind = 1; kind < map.kinds().size(); ++kind) {
    if (split_words(map.kinds()[kind]).size() != 1) {
      throw Error("cannot write the map: its kind " + in_quotes(map.kinds()[kind]) +
                  " is not one word; rename it");
    }
    character_for(1, kind);
  }
  for (int y = 0; y < map.height(); ++y) {
    std::string& row = drawing.rows.emplace_back();
    for (int x = 0; x < map.width(); ++x)
      append_utf8(row, character_for(map.cost({x, y}), map.kind_number({x, y})));
  }
  return drawing;
}

}  // namespace veld::maps
