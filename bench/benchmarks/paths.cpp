#include "benchmarks/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <limits>
#include <numeric>

#include "benchmarks/scenario.hpp"
#include "console.hpp"
#include "veld/map_file.hpp"
#include "veld/nav.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/math.hpp"

namespace veld::cli {
namespace {

constexpr std::size_t drawn_trips = 1000;
constexpr std::size_t timed_fields = 10;
constexpr std::int64_t field_budget = 16'384;

/// Of the processor's time, which other programs on the machine take nothing from.
template <class Work>
double microseconds_of(Work work) {
  const std::clock_t start = std::clock();
  work();
  return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Those of the scenario beside the map, or else seeded ones.
std::vector<ScenarioRow> trips_on(const TileMap& map, const std::string& file) {
  if (std::filesystem::exists(path_from(file + ".scen"))) return load_scenario(file + ".scen", map);
  std::vector<Tile> ground;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (!map.blocked({x, y})) ground.push_back({x, y});
    }
  }
  if (ground.empty()) throw Error(file + ": the map is all wall, so there is nothing to search");
  std::vector<ScenarioRow> trips;
  trips.reserve(drawn_trips);
  for (std::uint64_t i = 0; i < drawn_trips; ++i) {
    trips.push_back({ground[math::random_bits(2 * i + 1) % ground.size()],
                     ground[math::random_bits(2 * i + 2) % ground.size()]});
  }
  return trips;
}

std::vector<Table::Cell> time_searches(const std::string& name, const nav::Grid& grid,
                                       const std::vector<ScenarioRow>& trips, std::uint64_t runs) {
  nav::Search search;
  const auto count = static_cast<double>(trips.size());
  std::int64_t nodes = 0;
  const auto time = [&](bool jump_points) {
    return microseconds_of([&] {
      for (const ScenarioRow& trip : trips) {
        search.start(grid, centre_of(trip.from), centre_of(trip.to), {.jump_points = jump_points});
        const std::int64_t spent = search.run(grid);
        if (!jump_points) nodes += spent;
      }
    });
  };
  double plain = std::numeric_limits<double>::max();
  double jumping = plain;
  for (std::uint64_t run = 0; run < runs; ++run) {
    plain = std::min(plain, time(false) / count);
    if (grid.uniform()) jumping = std::min(jumping, time(true) / count);
  }
  const double mean_nodes = static_cast<double>(nodes) / static_cast<double>(runs) / count;
  if (!grid.uniform()) return {name, count, mean_nodes, plain, {}, {}};
  return {name, count, mean_nodes, plain, jumping, ratio(plain, jumping)};
}

std::vector<Table::Cell> time_fields(const std::string& name, const nav::Grid& grid,
                                     const std::vector<ScenarioRow>& trips, std::uint64_t runs) {
  nav::FlowField field;
  std::vector<double> calls;  // the same calls in each run, so each has a best time
  for (std::uint64_t run = 0; run < runs; ++run) {
    std::size_t call = 0;
    for (std::size_t i = 0; i < timed_fields; ++i) {
      field.start(grid, std::array{centre_of(trips[i * trips.size() / timed_fields].to)});
      for (; field.building(); ++call) {
        const double time = microseconds_of([&] { field.run(grid, field_budget); });
        if (run == 0) calls.push_back(time);
        calls[call] = std::min(calls[call], time);
      }
    }
  }
  std::sort(calls.begin(), calls.end());
  return {name, std::accumulate(calls.begin(), calls.end(), 0.0) / timed_fields,
          static_cast<double>(calls.size()) / timed_fields, calls[calls.size() / 2], calls.back()};
}

}  // namespace

std::vector<Table> path_tables(const BenchOptions& options) {
  Table paths{.key = "paths",
              .title = fmt::format("Microseconds for each search (best of {})", options.runs),
              .columns = {{"map", "map"},
                          {"searches", "searches"},
                          {"nodes_a_star", "A* nodes"},
                          {"us_a_star", "A*", 1},
                          {"us_jump_points", "jump points", 1},
                          {"speed_up", "speed-up", 1}}};
  Table fields{
      .key = "fields",
      .title = fmt::format("Microseconds for a flow field, at {} nodes a call (best of {})",
                           grouped(field_budget), options.runs),
      .columns = {{"map", "map"},
                  {"us_field", "whole field"},
                  {"calls", "calls", 1},
                  {"us_median_call", "median call"},
                  {"us_slowest_call", "slowest call"}}};
  for (const std::string& file : options.maps) {
    std::vector<Diagnostic> warnings;
    const nav::Grid grid(load_map(path_from(file), {}, &warnings).tiles);
    warn(warnings);
    const std::vector<ScenarioRow> trips = trips_on(grid.map(), file);
    const std::string name = path_text(path_from(file).filename());
    say(fmt::format("Timing {}\n", name));
    paths.rows.push_back(time_searches(name, grid, trips, options.runs));
    fields.rows.push_back(time_fields(name, grid, trips, options.runs));
  }
  return {paths, fields};
}

}  // namespace veld::cli
