#include "io/maps/reader.hpp"

#include "expr/spelling.hpp"
#include "io/maps/ascii.hpp"
#include "io/maps/moving_ai.hpp"
#include "io/maps/tiled/reader.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/map_text.hpp"

namespace veld {
namespace maps {
namespace {

LoadedMap read_format(const Place& file, const Request& request, MapFiles& files, Report& report) {
  const std::string_view text = trimmed(file.source->text);
  const MapFormat format = map_format(text);
  if (format == MapFormat::tiled) return tiled::read(file, request, files, report);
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

}  // namespace

LoadedMap read_map(const Place& file, const Request& request, MapFiles& files, Report& report) {
  LoadedMap map = read_format(file, request, files, report);
  map.files = files.opened();
  return map;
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
  const maps::Request request{.blocks = options.blocks,
                              .costs = options.costs,
                              .species = options.species.empty() ? nullptr : &options.species};
  LoadedMap map = maps::read_map(files.open(file), request, files, report);
  if (warnings != nullptr) {
    const std::vector<Diagnostic> found = report.sorted();
    warnings->insert(warnings->end(), found.begin(), found.end());
  }
  return map;
}

}  // namespace veld
