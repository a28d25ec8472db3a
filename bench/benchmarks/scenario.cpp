#include "benchmarks/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "console.hpp"
#include "veld/map_file.hpp"
#include "veld/tools/encoding.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/map_text.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

constexpr std::string_view scenario_row_help =
    "a row is: bucket, map, width, height, start x, start y, goal x, goal y, length";

class ScenarioRowReader {
 public:
  explicit ScenarioRowReader(const TextRow& row) : row_(row), words_(split_words(row.text)) {
    if (words_.size() < 9) {
      throw_at(row.place, fmt::format("this row has {} of its 9 values, between tabs or spaces; {}",
                                      words_.size(), scenario_row_help));
    }
    // The map's name may hold spaces, so the rest is counted from the end.
    words_.erase(words_.begin(), words_.end() - 7);
  }

  [[nodiscard]] ScenarioRow read(const TileMap& map) const {
    const Tile size{whole(0, "width"), whole(1, "height")};
    const ScenarioRow trip{{whole(2, "start x"), whole(3, "start y")},
                           {whole(4, "goal x"), whole(5, "goal y")},
                           length()};
    if (size != Tile{map.width(), map.height()}) {
      refuse(0, fmt::format("this row is for a map of {} by {} tiles, but the map is {} by {}; "
                            "give the map that the row names",
                            size.x, size.y, map.width(), map.height()));
    }
    if (!map.contains(trip.from))
      refuse(2, "the start " + tile_text(trip.from) + " is off the map");
    if (!map.contains(trip.to)) refuse(4, "the goal " + tile_text(trip.to) + " is off the map");
    return trip;
  }

 private:
  [[noreturn]] void refuse(std::size_t word, const std::string& message) const {
    const auto within = static_cast<std::size_t>(words_[word].data() - row_.text.data());
    throw_at({row_.place.source, row_.place.offset + within, words_[word].size()}, message);
  }

  [[nodiscard]] int whole(std::size_t word, std::string_view what) const {
    if (const std::optional<int> number = to_number<int>(words_[word])) return *number;
    refuse(word, fmt::format("the {} is a whole number, not {}; {}", what, in_quotes(words_[word]),
                             scenario_row_help));
  }

  [[nodiscard]] double length() const {
    const double number = to_number<double>(words_[6]).value_or(-1);
    if (number >= 0) return number;
    refuse(6, "the length is a number such as 2.41421, not " + in_quotes(words_[6]));
  }

  const TextRow& row_;
  Words words_;
};

/// Whether the row is the heading, which older files lack.
bool is_scenario_version(const TextRow& row) {
  const Words words = split_words(row.text);
  if (lower_case(words.front()) != "version") return false;
  if (words.size() == 2 && to_number<double>(words[1]) == 1) return true;
  throw_at(row.place, fmt::format(R"(cannot read {}, only "version 1")", in_quotes(row.text)));
}

}  // namespace

std::vector<ScenarioRow> load_scenario(const std::string& file, const TileMap& map) {
  std::vector<Diagnostic> warnings;
  const auto source =
      decode(read_file(path_from(file), {}, {max_map_bytes, "a scenario"}), file, &warnings).source;
  warn(warnings);
  const std::string_view text = source->text;
  if (map_format(text) == MapFormat::moving_ai) {
    throw_at({source}, "this is a Moving AI map, not a list of searches; give its .scen file");
  }

  std::vector<ScenarioRow> trips;
  std::size_t line = 0;
  for (const TextRow& row : rows_of({source, 0, text.size()})) {
    line = line == 0 ? row.place.line() : line + 1;
    if (row.text.empty() || is_scenario_version(row)) continue;
    trips.push_back(ScenarioRowReader(row).read(map));
    trips.back().line = line;
  }
  if (trips.empty())
    throw_at({source}, fmt::format("there is no search in it; {}", scenario_row_help));
  return trips;
}

}  // namespace veld::cli
