// Each kind of level has its own file in path/.
#include "commands/commands.hpp"
#include "console.hpp"
#include "path/mesh.hpp"
#include "path/tiles.hpp"

namespace veld::cli {
namespace {

void find_path(const PathOptions& options) {
  if (!options.scenario && !(options.from && options.to)) {
    throw UsageError("give --from and --to, or else --scen");
  }
  std::string result =
      is_level_in_3d(options.level) ? path_on_mesh(options) : path_on_tiles(options);
  if (options.svg && !options.json) result += "The picture is in " + *options.svg + "\n";
  (options.svg == "/dev/stdout" ? say : print)(result);
}

}  // namespace

void add_path(CommandLine& line) {
  Command command = line.add("path", "Find the shortest way");
  auto& options = command.runs(find_path);
  command
      .add_option("map", options.level, "An ASCII, Moving AI or Tiled map, or an OBJ or glTF level")
      .type_name("FILE")
      .required();
  const Option scenario =
      command.add_option("--scen", options.scenario, "Search each row of a Moving AI scenario")
          .type_name("FILE");
  command.add_option("--from", options.from, "The start").type_name("X,Y[,Z]").excludes(scenario);
  command.add_option("--to", options.to, "The goal").type_name("X,Y[,Z]").excludes(scenario);
  command.add_choice("--method", options.method, {"a-star", "jump-points"},
                     "How to search (default: jump points where the map allows)",
                     [](std::size_t i) { return static_cast<PathMethod>(i); });
  command.add_choice("--neighbours", options.diagonals, {"8", "4"},
                     "With diagonal steps, or without (default 8)",
                     [](std::size_t i) { return i == 0; });
  command.add_number("--radius", options.radius, 0, 1e9,
                     "The body's radius (default 0, and 0.4 in 3D)");
  command.add_choice("--up", options.up, {"y", "z"}, "The axis that is up in 3D (default y)",
                     [](std::size_t i) { return i == 0 ? Up::y : Up::z; });
  command.add_number("--scale", options.scale, 0, 1e9, "Multiplies a 3D level's lengths");
  command.add_flag("--smooth", options.smooth, "Also give the way at any angle");
  command.add_flag("--nearest", options.nearest, "With no way to the goal, go as near as can be");
  command.add_option("--blocks", options.blocks, "Layers, properties or characters that are walls")
      .type_name("NAMES");
  command.add_option("--costs", options.costs, "The cost property, or a legend such as ~=3")
      .type_name("TEXT");
  command.add_flag("--json", options.json, "Print a line of JSON for each way");
  command.add_option("--svg", options.svg, "Draw it as a picture too")
      .type_name("FILE")
      .excludes(scenario);
}

}  // namespace veld::cli
