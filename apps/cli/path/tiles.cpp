#include "path/tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "arguments.hpp"
#include "benchmarks/scenario.hpp"
#include "chase/endpoints.hpp"
#include "console.hpp"
#include "path/drawing.hpp"
#include "path/way_text.hpp"
#include "veld/map_file.hpp"
#include "veld/nav.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

constexpr std::size_t most_differences_told = 10;

nav::Grid grid_for(const PathOptions& options) {
  std::vector<Diagnostic> warnings;
  LoadedMap map = load_map(path_from(options.level),
                           {.blocks = options.blocks, .costs = options.costs}, &warnings);
  warn(warnings);
  nav::Grid grid(std::move(map.tiles), static_cast<float>(options.radius.value_or(0)));
  if (options.method == PathMethod::jump_points && !grid.uniform()) {
    throw Error(options.level +
                ": jump points need all ground to have one cost; leave out --method to use A*");
  }
  return grid;
}

nav::SearchRules rules_for(const PathOptions& options) {
  if (options.method == PathMethod::jump_points && !options.diagonals) {
    throw UsageError("--method jump-points needs 8 neighbours");
  }
  return {.diagonals = options.diagonals,
          .jump_points = options.method != PathMethod::a_star,
          .nearest = options.nearest,
          .smooth = options.smooth};
}

void require_room(std::string_view what, Tile tile, const nav::Grid& grid,
                  const std::string& file) {
  require_open_tile(what, tile, grid.map(), file);
  if (grid.fits(centre_of(tile))) return;
  throw Error(
      fmt::format("{}: the {} {} has no room for a body of radius {}; give a smaller "
                  "--radius, or --nearest",
                  file, what, tile_text(tile), grid.radius()));
}

std::string one_trip(const PathOptions& options, Tile from, Tile to, nav::SearchRules rules) {
  const nav::Grid grid = grid_for(options);
  if (!options.nearest) {
    require_room("start", from, grid, options.level);
    require_room("goal", to, grid, options.level);
  }
  const nav::Way way = nav::find_way(grid, centre_of(from), centre_of(to), rules);
  if (options.svg) write_file(path_from(*options.svg), way_as_svg(way, grid, from, to));
  return options.json ? way_as_json(way, rules) : way_as_text(way, from, to);
}

/// Lengths are published with six digits, and in the oldest files with two decimals.
bool is_as_published(const nav::Way& way, const ScenarioRow& trip) {
  if (trip.has_no_way()) return way.status != nav::Status::found;
  return way.status == nav::Status::found &&
         std::abs(way.length - trip.published) <= std::max(0.005, 1e-5 * trip.published);
}

std::string all_trips(const PathOptions& options, const std::string& file, nav::SearchRules rules) {
  const nav::Grid grid = grid_for(options);
  const std::vector<ScenarioRow> trips = load_scenario(file, grid.map());
  nav::Search search;
  std::string result;
  std::size_t different = 0;
  for (const ScenarioRow& trip : trips) {
    search.start(grid, centre_of(trip.from), centre_of(trip.to), rules);
    search.run(grid);
    const nav::Way& way = search.way();
    if (options.json) {
      result += way_as_json(way, rules);
    } else if (!is_as_published(way, trip) && ++different <= most_differences_told) {
      const bool found = way.status == nav::Status::found;
      result += fmt::format("{}:{}: {}, not {}\n", file, trip.line,
                            found ? fmt::format("{:.5f}", way.length) : "no way",
                            trip.has_no_way() ? R"("no way")" : fmt::to_string(trip.published));
    }
  }
  if (options.json) return result;
  return result + fmt::format("{} of {} gave the published length\n",
                              grouped(trips.size() - different), counted(trips.size(), "row"));
}

}  // namespace

std::string path_on_tiles(const PathOptions& options) {
  const nav::SearchRules rules = rules_for(options);
  if (options.radius.value_or(0) > nav::max_radius) {
    throw UsageError(fmt::format("on tiles, --radius is at most {}", nav::max_radius));
  }
  if (options.up || options.scale) throw UsageError("--up and --scale are for a level in 3D");
  if (options.scenario) return all_trips(options, *options.scenario, rules);
  const Tile from = read_tile("--from", options.from.value_or(""), farthest_chase_tile);
  const Tile to = read_tile("--to", options.to.value_or(""), farthest_chase_tile);
  return one_trip(options, from, to, rules);
}

}  // namespace veld::cli
