#include <fmt/format.h>

#include <cstdlib>

#include "chase/endpoints.hpp"
#include "chase/options.hpp"
#include "chase/panels.hpp"
#include "chase/text.hpp"
#include "commands/commands.hpp"
#include "console.hpp"
#include "json.hpp"
#include "veld/map_file.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

std::optional<TileMap> map_for(const ChaseOptions& options) {
  if (!options.map) return std::nullopt;
  std::vector<Diagnostic> warnings;
  LoadedMap map = load_map(path_from(*options.map),
                           {.blocks = options.blocks, .costs = options.costs}, &warnings);
  warn(warnings);
  require_open_endpoints(options, map.tiles);
  return std::move(map.tiles);
}

void require_within_reach(const ChaseOptions& options) {
  const auto [x, y] = options.to - options.from;
  const std::uint64_t apart =
      options.diagonals ? std::max(std::abs(x), std::abs(y)) : std::abs(x) + std::abs(y);
  if (apart <= most_chase_steps) return;
  throw UsageError(fmt::format("--from and --to are {} apart, and the most is {}",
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

}  // namespace

void add_chase(CommandLine& line) {
  Command command = line.add("chase", "Compare the ways of chasing on tiles");
  auto& options = command.runs(chase_on_tiles);
  command.add_tile("--from", options.from, farthest_chase_tile, "The chaser's tile").required();
  command.add_tile("--to", options.to, farthest_chase_tile, "The target's tile").required();
  command.add_choice("--method", options.methods, {method_names.begin(), method_names.end()},
                     "Only this one (default: all three)",
                     [](std::size_t i) { return std::vector{static_cast<chase::Method>(i)}; });
  command.add_choice("--neighbours", options.diagonals, {"8", "4"},
                     "With diagonal steps, or without (default 8)",
                     [](std::size_t i) { return i == 0; });
  const Option map = command.add_option("--map", options.map, "An ASCII, Moving AI or Tiled map")
                         .type_name("FILE");
  command
      .add_option("--blocks", options.blocks, "Its layers, properties or characters that are walls")
      .type_name("NAMES")
      .needs(map);
  command.add_option("--costs", options.costs, "Its cost property, or a legend such as ~=3")
      .type_name("TEXT")
      .needs(map);
  const Option moves = command
                           .add_tile("--target-moves", options.target_moves, 1,
                                     "The target's move after each step; each part is -1, 0 or 1")
                           .type_name("DX,DY");
  command
      .add_whole("--target-every", options.target_every, 1, no_limit,
                 "It moves only after every Nth step (default 1)")
      .needs(moves);
  command
      .add_whole("--steps", options.steps, 0, most_chase_steps,
                 "Give up after this many (default 200 if the target moves)")
      .excludes(command.add_whole("--evade", options.evade, 0, most_chase_steps,
                                  "Take this many steps away from the target"));
  command.add_flag("--json", options.json, "Print a line of JSON for each method");
  command.add_option("--svg", options.svg, "Draw it as a picture too").type_name("FILE");
}

}  // namespace veld::cli
