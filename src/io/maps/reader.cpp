#include "io/maps/formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "expr/spelling.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/map_text.hpp"

namespace veld {
namespace maps {

float to_cost(const Value& written) {
  const float cost = to_number<float>(written.text).value_or(0);
  if (cost > 0) return cost;
  throw_at(written.place, fmt::format("a cost is a number above 0, such as 3 or 0.5, not {}",
                                      in_quotes(written.text)));
}

TileMap blank_map(std::int64_t width, std::int64_t height, const Place& place) {
  const auto narrow = [](std::int64_t side) {
    return static_cast<int>(std::min<std::int64_t>(side, std::numeric_limits<int>::max()));
  };
  try {
    return {narrow(width), narrow(height)};
  } catch (const Error& error) {
    throw_at(place, error.what());
  }
}

LoadedMap read_map(const Place& file, const Request& request, MapFiles& files, Report& report) {
  const std::string_view text = trimmed(file.source->text);
  const MapFormat format = map_format(text);
  if (format == MapFormat::tiled) return read_tiled(file, request, files, report);
  if (format == MapFormat::moving_ai) return {read_moving_ai(file, request)};
  if (text.starts_with("version ")) {
    throw_at({file.source}, "this is a Moving AI list of searches, not a map; give its .map file");
  }
  if (text.find("tilewidth") != std::string_view::npos) {
    throw_at({file.source},
             R"(this Tiled map has other text before it; remove all before its first "<" or "{")");
  }
  return {read_ascii({file}, {file.source}, request)};
}

}  // namespace maps

MapFormat map_format(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('<') || text.starts_with('{')) return MapFormat::tiled;
  return maps::is_moving_ai(text) ? MapFormat::moving_ai : MapFormat::ascii;
}

LoadedMap load_map(const std::filesystem::path& file, const MapOptions& options,
                   std::vector<Diagnostic>* warnings) {
  Report report;
  maps::MapFiles files(report);
  maps::Request request{.blocks = options.blocks, .costs = options.costs, .kinds = options.kinds};
  if (!options.species.empty()) {
    request.species.emplace(options.species.begin(), options.species.end());
  }
  LoadedMap map = maps::read_map(files.open(file), request, files, report);
  map.files = files.opened();
  if (warnings != nullptr) std::ranges::copy(report.sorted(), std::back_inserter(*warnings));
  return map;
}

}  // namespace veld
