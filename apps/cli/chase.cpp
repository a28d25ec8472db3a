#include <fmt/format.h>

#include <cstdlib>

#include "chase/panels.hpp"
#include "chase/standing.hpp"
#include "chase/text.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "io/atomic_file.hpp"
#include "io/files.hpp"
#include "json.hpp"
#include "veld/map_file.hpp"

namespace veld::cli {
namespace {

std::optional<TileMap> map_for(const ChaseOptions& options) {
  if (!options.map) return std::nullopt;
  std::vector<Diagnostic> warnings;
  LoadedMap map = load_map(path_from(*options.map),
                           {.blocks = options.blocks, .costs = options.costs}, &warnings);
  warn(warnings);
  require_on_ground(options, map.tiles);
  return std::move(map.tiles);
}

void require_within_reach(const ChaseOptions& options) {
  const auto [x, y] = options.to - options.from;
  const std::uint64_t apart =
      options.diagonals ? std::max(std::abs(x), std::abs(y)) : std::abs(x) + std::abs(y);
  if (apart <= most_chase_steps) return;
  throw WrongCall(fmt::format("--from and --to are {} apart, and the most is {}",
                              counted(apart, "step"), grouped(most_chase_steps)));
}

Json pairs(const std::vector<Tile>& tiles) {
  Json list = Json::array();
  for (const Tile tile : tiles) list.push_back({tile.x, tile.y});
  return list;
}

std::string walks_as_json(const std::vector<Walk>& walks) {
  std::string lines;
  for (const Walk& walk : walks) {
    lines += json_line({{"method", name_of(walk.method)},
                        {"ending", name_of(walk.ending)},
                        {"steps", walk.steps()},
                        {"off_line", walk.off_line},
                        {"tiles", pairs(walk.tiles)},
                        {"target", pairs(walk.target)}});
  }
  return lines;
}

}  // namespace

void chase_on_tiles(const ChaseOptions& options) {
  const std::optional<TileMap> loaded = map_for(options);
  const TileMap* const map = loaded ? &*loaded : nullptr;
  require_within_reach(options);

  std::vector<Walk> walks;
  walks.reserve(options.methods.size());
  for (const chase::Method method : options.methods) walks.push_back(walk(options, method, map));

  std::string result = options.json ? walks_as_json(walks) : walks_as_text(walks, map);
  if (options.svg) {
    write_file(path_from(*options.svg), walks_as_svg(walks, map));
    if (!options.json) result += fmt::format("The picture is in {}\n", *options.svg);
  }
  (options.svg == "/dev/stdout" ? say : print)(result);
}

}  // namespace veld::cli
