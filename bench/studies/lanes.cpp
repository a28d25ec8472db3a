// Two crowds that walk through each other sort themselves into lanes.
#include <fmt/format.h>

#include "console.hpp"
#include "studies/corridor.hpp"
#include "studies/study.hpp"

namespace veld::cli {
namespace {

/// A run has lanes if it ends with more order than this.
constexpr double laned_order = 0.8;
constexpr double shown_density = 1;

/// For each walker, ((same - opposite) / (same + opposite))² over those in its row, itself among
/// them; and the mean of that. It is near 0 in a mixed crowd, and 1 when each row goes one way.
double lane_order(const World& world) {
  const double row = 1.5 * walker_radius(world);  // to either side
  const std::vector<Walker> walkers = walkers_in(world);
  double sum = 0;
  for (const Walker& walker : walkers) {
    double balance = 0;
    double count = 0;
    for (const Walker& other : walkers) {
      if (std::abs(other.at.y - walker.at.y) >= row) continue;
      balance += other.way;
      count += 1;
    }
    sum += balance * balance / (count * count);
  }
  return sum / static_cast<double>(walkers.size());
}

/// The share of walkers in the half of the corridor that is to their right, with y up.
double share_on_the_right(const World& world) {
  const auto count = std::ranges::count_if(walkers_in(world), [](const Walker& walker) {
    return (corridor_size.y / 2 - walker.at.y) * walker.way > 0;
  });
  return static_cast<double>(count) / static_cast<double>(world.population());
}

/// Adds a row to the table, and a curve to the figure.
void study_counterflow(double density, int runs, const ReproduceOptions& options,
                       StudyResult& findings) {
  Figure& figure = findings.figure;
  const auto seconds = static_cast<int>(figure.x.most);
  Figure::Curve curve{.name = fmt::format("{:g} a square metre", density),
                      .hue = static_cast<Figure::Hue>(figure.curves.size()),
                      .dots = false};
  for (int second = 0; second <= seconds; ++second) curve.points.push_back({1.0 * second, 0});
  double laned = 0;
  double speed = 0;
  double on_the_right = 0;
  for (int run = 1; run <= runs; ++run) {
    World world = filled_corridor(Traffic::two_way, density, run, options);
    for (int second = 0; second <= seconds; ++second) {
      while (world.time() < second) world.step();
      curve.points[second].y += lane_order(world) / runs;
      if (run == 1 && density == shown_density &&
          (second == 0 || second == 5 || second == 15 || second == seconds)) {
        figure.snapshots.push_back(
            corridor_snapshot(world, fmt::format("{}, at {} s", curve.name, second)));
      }
    }
    laned += lane_order(world) > laned_order ? 1 : 0;
    speed += walking_speed(world) / runs;
    on_the_right += share_on_the_right(world) / runs;
  }
  findings.tables.front().rows.push_back(
      {density, curve.points.front().y, curve.points.back().y, laned, speed, 100 * on_the_right});
  figure.curves.push_back(curve);
}

}  // namespace

StudyResult lanes_study(const ReproduceOptions& options) {
  const int runs = options.quick ? 2 : 40;
  const double seconds = options.quick ? 40 : 90;
  const Table table{
      .key = "lanes",
      .title = fmt::format("Two-way traffic, at its mixed start and after {:g} s ({})", seconds,
                           counted(runs, "run")),
      .columns = {{"density", "walkers/m2", 1},
                  {"order_at_start", "order at start", 2},
                  {"order_at_end", "at end", 2},
                  {"runs_with_lanes", "runs with lanes"},
                  {"speed", "m/s", 2},
                  {"on_the_right_percent", "on the right %"}}};
  StudyResult findings{{table},
                       {.title = "Lanes form in two-way traffic",
                        .x = {"seconds", seconds, 10},
                        .y = {"lane order"}}};
  for (const double density : {0.5, 1.0, 1.5, 2.0}) {
    if (options.quick && density != shown_density) continue;
    say(fmt::format("Walking both ways, {:g} to the square metre\n", density));
    study_counterflow(density, runs, options, findings);
  }
  return findings;
}

}  // namespace veld::cli
