#include "io/maps/text_grid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text/encoding.hpp"
#include "io/xml/escapes.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace maps {
namespace {

std::string_view without_padding(std::string_view line) {
  line = trimmed(line);
  while (line.starts_with(no_break_space)) line = trimmed(line.substr(no_break_space.size()));
  while (line.ends_with(no_break_space)) {
    line = trimmed(line.substr(0, line.size() - no_break_space.size()));
  }
  return line;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) take_character(text);
  return count;
}

/// The words of a list, which may each be followed by a comma.
Words entries_of(std::string_view list) {
  Words entries = split_words(list);
  for (std::string_view& entry : entries) {
    if (entry.size() > 1 && entry.ends_with(',')) entry.remove_suffix(1);
  }
  return entries;
}

[[noreturn]] void refuse_character(const TextRow& row, std::size_t column, char32_t character,
                                   const Legend& legend) {
  std::string written;
  append_utf8(written, character);
  if (character < '!' || character > '~') {
    written = fmt::format("{} (U+{:04X})", in_quotes(written), std::uint32_t{character});
  } else {
    written = in_quotes(written);
  }
  throw_at(place_in(row, column),
           fmt::format(
               R"(no tile is written {}: {}; give others a meaning in blocks="..." or costs="...")",
               written, legend.help));
}

void check_characters(const TextRow& row, const Legend& legend) {
  std::string_view rest = row.text;
  for (std::size_t column = 0; !rest.empty(); ++column) {
    const char32_t character = take_character(rest).value_or(0);
    if (!legend.costs.contains(character)) refuse_character(row, column, character, legend);
  }
}

[[noreturn]] void refuse_width(const TextRow& row, bool last, std::size_t width,
                               std::string_view reason) {
  if (row.width == 0) throw_at(row.place, "a blank line inside the map; remove it");
  const std::string_view fix = row.width > width ? "shorten it"
                               : last ? "the file may be cut off, or else fill the row out"
                                      : "fill it out, with \".\" for ground at either end";
  throw_at(place_in(row, width),
           fmt::format("this row is {} wide, but {} {}; {}", row.width, reason, width, fix));
}

}  // namespace

void Legend::add(std::u32string_view characters, float cost) {
  for (const char32_t character : characters) costs[character] = cost;
}

void Legend::add(const Request& request) {
  for (std::string_view entry : entries_of(request.costs.text)) {
    const std::string_view whole = entry;
    const char32_t character = take_character(entry).value_or(0);
    if (!entry.starts_with('=')) {
      throw_at(
          request.costs.place,
          fmt::format(R"(the map is in text, so "costs" is a legend such as "~=3 r=0.5", not {})",
                      in_quotes(whole)));
    }
    costs[character] = to_cost({std::string(entry.substr(1)), request.costs.place});
  }
  Words names{"ground"};
  for (std::string_view entry : entries_of(request.kinds.text)) {
    const std::string_view whole = entry;
    const char32_t character = take_character(entry).value_or(0);
    if (!entry.starts_with('=') || entry.size() == 1) {
      throw_at(request.kinds.place,
               fmt::format(
                   R"(the map is in text, so "kinds" is a legend such as "~=water d=door", not {})",
                   in_quotes(whole)));
    }
    entry.remove_prefix(1);
    if (std::ranges::find(names, entry) == names.end()) names.push_back(entry);
    if (names.size() > max_tile_kinds)
      throw_at(request.kinds.place, fmt::format("a map has at most {} kinds", max_tile_kinds));
    kinds[character] = entry;
    costs.try_emplace(character, 1.0F);
  }
  for (std::string_view entry : entries_of(request.blocks.text)) {
    if (count_characters(entry) > 1) {
      throw_at(
          request.blocks.place,
          fmt::format(R"(the map is in text, so "blocks" lists characters such as "T ~", not {})",
                      in_quotes(entry)));
    }
    costs[take_character(entry).value_or(0)] = TileMap::wall;
  }
}

TileMap read_grid(const std::vector<TextRow>& rows, std::size_t width, std::string_view reason,
                  const Legend& legend) {
  for (const TextRow& row : rows) {
    if (row.width == width) continue;
    check_characters(row, legend);  // a stray one is then the likelier cause
    refuse_width(row, &row == &rows.back(), width, reason);
  }
  TileMap map = blank_map(static_cast<std::int64_t>(width), std::ssize(rows), rows.front().place);
  // A kind that no tile has yet can still be named.
  for (const auto& [character, kind] : legend.kinds) map.set_kind({}, kind);
  map.set_kind({}, "ground");
  for (int y = 0; y < map.height(); ++y) {
    std::string_view rest = rows[y].text;
    for (int x = 0; x < map.width(); ++x) {
      const char32_t character = take_character(rest).value_or(0);
      const auto cost = legend.costs.find(character);
      if (cost == legend.costs.end()) refuse_character(rows[y], x, character, legend);
      map.set_cost({x, y}, cost->second);
      if (const auto kind = legend.kinds.find(character); kind != legend.kinds.end())
        map.set_kind({x, y}, kind->second);
    }
  }
  return map;
}

}  // namespace maps

Place place_in(const TextRow& row, std::size_t column) {
  std::string_view rest = row.text;
  for (; column > 0 && !rest.empty(); --column) take_character(rest);
  const std::size_t offset = row.text.size() - rest.size();
  if (!rest.empty()) take_character(rest);
  return {row.place.source, row.place.offset + offset, row.text.size() - rest.size() - offset};
}

std::vector<TextRow> rows_of(const Place& stretch) {
  constexpr std::size_t most_rows = max_map_side + 16;  // with room for a header
  const std::string_view all = stretch.source->text;
  std::vector<TextRow> rows;
  for (std::string_view rest = trimmed(all.substr(stretch.offset, stretch.length));
       !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(line.size());
    if (rest.starts_with('\r')) rest.remove_prefix(1);
    if (rest.starts_with('\n')) rest.remove_prefix(1);

    const std::string_view text = maps::without_padding(line);
    const Place place{stretch.source, static_cast<std::size_t>(text.data() - all.data()),
                      text.size()};
    if (rows.size() == most_rows) {
      throw_at(place, fmt::format("a map has at most {} rows", max_map_side));
    }
    if (!rows.empty() || !text.empty()) rows.push_back({text, maps::count_characters(text), place});
  }
  while (!rows.empty() && rows.back().text.empty()) rows.pop_back();
  return rows;
}

}  // namespace veld
