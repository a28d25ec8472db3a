#include "chase/endpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "veld/map_file.hpp"
#include "veld/tools/encoding.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/map_text.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

/// The character of the map's nearest tile. Nothing for a Tiled map, or a pipe that is spent.
std::optional<Place> place_of(Tile tile, const TileMap& map, const std::string& file) {
  if (!std::filesystem::is_regular_file(path_from(file))) return std::nullopt;
  const auto source = decode(read_file(path_from(file), {}, {max_map_bytes, "a map"}), file).source;
  if (map_format(source->text) == MapFormat::tiled) return std::nullopt;

  const Place whole{source, 0, source->text.size()};
  const std::vector<TextRow> rows = rows_of(whole);  // a header may come first
  const TextRow& row =
      rows.at(rows.size() - map.height() + std::clamp(tile.y, 0, map.height() - 1));
  return Place{source, place_in(row, std::clamp(tile.x, 0, map.width() - 1)).offset, 1};
}

}  // namespace

void require_open_tile(std::string_view what, Tile tile, const TileMap& map,
                       const std::string& file) {
  if (!map.blocked(tile)) return;
  // The reason names a wall's tile, but not one that is off the map.
  const std::string message = fmt::format(
      "the {}{} {}", what, map.contains(tile) ? "" : " " + tile_text(tile), why_blocked(map, tile));
  if (const std::optional<Place> place = place_of(tile, map, file)) throw_at(*place, message);
  throw Error(file + ": " + message);
}

void require_open_endpoints(const ChaseOptions& options, const TileMap& map) {
  require_open_tile("start", options.from, map, options.map.value());
  require_open_tile(options.evade ? "threat" : "goal", options.to, map, options.map.value());
}

}  // namespace veld::cli
