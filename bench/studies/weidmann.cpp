// Walking speed falls with density, beside the curve of Weidmann (1993).
#include <fmt/format.h>

#include "console.hpp"
#include "studies/corridor.hpp"
#include "studies/study.hpp"

namespace veld::cli {
namespace {

constexpr double jam_density = 5.4;
constexpr double most_density = 5;
/// The `gap` of a `queue` that gives none.
constexpr float untuned_gap = 1;

/// In metres a second, for walkers a square metre.
double weidmann_speed(double density) {
  return 1.34 * (1 - std::exp(-1.913 * (1 / density - 1 / jam_density)));
}

Figure::Curve weidmann_curve() {
  constexpr int points = 108;
  Figure::Curve curve{.name = "Weidmann's curve", .hue = Figure::Hue::black, .dots = false};
  for (int i = 1; i <= points; ++i) {
    const double density = jam_density * i / points;
    curve.points.push_back({density, weidmann_speed(density)});
  }
  return curve;
}

/// How deep a walker is in the nearest that it sees, as a mean in metres. Walkers are not solid.
double mean_overlap(const World& world) {
  const double touching = 2 * walker_radius(world);
  double sum = 0;
  for (const float distance : world.evaluate("east", "ahead.distance")) {
    sum += std::max(0.0, touching - distance);
  }
  return sum / static_cast<double>(world.population());
}

struct Flow {
  double speed = 0;
  double overlap = 0;
};

Flow steady_flow(double density, std::optional<float> gap, const ReproduceOptions& options) {
  const int runs = options.quick ? 1 : 3;
  const int steps = options.quick ? 100 : 600;  // to settle, and as many to measure
  Flow flow;
  for (int run = 1; run <= runs; ++run) {
    World world = filled_corridor(Traffic::one_way, density, run, options);
    if (gap) world.set_param("walker", "gap", *gap);
    step_for(world, steps);
    flow.speed += mean_over(world, steps, walking_speed) / runs;
    flow.overlap += mean_overlap(world) / runs;
  }
  return flow;
}

double miss_from_weidmann(const Figure::Curve& curve) {
  double sum = 0;
  for (const auto [density, speed] : curve.points) {
    sum += (speed - weidmann_speed(density)) * (speed - weidmann_speed(density));
  }
  return std::sqrt(sum / static_cast<double>(curve.points.size()));
}

}  // namespace

StudyResult weidmann_study(const ReproduceOptions& options) {
  const int levels = options.quick ? 4 : 20;
  Table table{.key = "weidmann",
              .title = "Metres a second in one-way traffic",
              .columns = {{"density", "walkers/m2", 2},
                          {"weidmann_speed", "Weidmann", 2},
                          {"speed", "tuned gap", 2},
                          {"default_gap_speed", "default gap", 2},
                          {"overlap_cm", "overlap when tuned, cm", 1}}};
  Figure::Curve tuned{"Veld, tuned gap", Figure::Hue::blue};
  Figure::Curve untuned{"Veld, default gap", Figure::Hue::orange, true};
  for (int level = 1; level <= levels; ++level) {
    const double density = most_density * level / levels;
    say(fmt::format("Walking one way, {:g} to the square metre\n", density));
    const auto [speed, overlap] = steady_flow(density, std::nullopt, options);
    const double untuned_speed = steady_flow(density, untuned_gap, options).speed;
    table.rows.push_back({density, weidmann_speed(density), speed, untuned_speed, 100 * overlap});
    tuned.points.push_back({density, speed});
    untuned.points.push_back({density, untuned_speed});
  }
  const Table misses{
      .key = "misses",
      .title = "Root mean square distance from Weidmann's curve",
      .columns = {{"gap", "gap"}, {"miss", "m/s", 2}},
      .rows = {{"tuned", miss_from_weidmann(tuned)}, {"default", miss_from_weidmann(untuned)}}};
  return {{table, misses},
          {.title = "Walking speed falls with density",
           .x = {"walkers a square metre", 6, 1},
           .y = {"metres a second", 1.4, 0.2},
           .curves = {tuned, untuned, weidmann_curve()}}};
}

}  // namespace veld::cli
