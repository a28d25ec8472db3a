#include "benchmarks/crossings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "benchmarks/workloads.hpp"
#include "console.hpp"
#include "veld/tools/math.hpp"

namespace veld::cli {
namespace {

constexpr std::uint64_t most_crossing_steps = 20'000;

float least_of(const std::vector<float>& values) {
  return *std::min_element(values.begin(), values.end());
}

/// From the obstacles' surfaces to the nearest centre.
float least_clearance(const World& world) {
  std::vector<Vec3> centres;
  for (const Agent agent : world.agents("walker")) centres.push_back(agent.position());
  float least = std::numeric_limits<float>::infinity();
  for (const Shape& shape : world.obstacles())
    least = std::min(least, math::least_distance(shape, world.space(), centres));
  return least;
}

std::vector<Table::Cell> cross(const Workload& workload, std::uint64_t most_steps,
                               const BenchOptions& options) {
  say(fmt::format("Crossing the {}\n", workload.name));
  World world = workload.start({.simd = options.simd});
  const float radius = world.species()[0].radius;
  const std::string has_arrived = fmt::format(
      "(x - goal_x) * (x - goal_x) + (y - goal_y) * (y - goal_y) <= {}", radius * radius);
  float closest = 2 * radius;
  float closest_to_obstacle = radius;
  bool all_arrived = false;
  while (!all_arrived && world.steps() < most_steps) {
    world.step();
    closest = std::min(closest, least_of(world.evaluate("walker", "others.distance")));
    closest_to_obstacle = std::min(closest_to_obstacle, least_clearance(world));
    all_arrived = least_of(world.evaluate("walker", has_arrived)) == 1;
  }
  return {workload.name,
          static_cast<double>(world.population()),
          100 - 50.0 * closest / radius,
          world.obstacles().empty() ? Table::Cell() : 50 - 50.0 * closest_to_obstacle / radius,
          all_arrived ? static_cast<double>(world.steps()) : Table::Cell(),
          all_arrived ? world.time() : Table::Cell()};
}

}  // namespace

Table crossings_table(const BenchOptions& options) {
  Table table{.key = "crossings",
              .title =
                  "ORCA: the deepest overlap in percent of a diameter, and when all are within "
                  "a radius of their goals",
              .columns = {{"workload", "workload"},
                          {"agents", "agents"},
                          {"overlap_percent", "with an agent", 1},
                          {"obstacle_overlap_percent", "with an obstacle", 1},
                          {"steps_to_arrive", "steps"},
                          {"seconds_to_arrive", "seconds", 1}}};
  for (const Workload& workload : crossing_workloads(options.scale)) {
    const bool is_plaza = table.rows.empty();  // whose goals are too far to wait for
    table.rows.push_back(cross(workload, is_plaza ? options.steps : most_crossing_steps, options));
  }
  return table;
}

}  // namespace veld::cli
