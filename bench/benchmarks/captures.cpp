#include "benchmarks/captures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "benchmarks/workloads.hpp"
#include "console.hpp"
#include "veld/tools/math.hpp"

namespace veld::cli {
namespace {

constexpr double usual_starts = 200;
constexpr int time_limit = 30;
constexpr float reach = 1;
constexpr float least_gap = 20;
constexpr float most_gap = 40;
constexpr float least_nerve = 2;
constexpr float most_nerve = 8;
constexpr float circle_radius = 10;
constexpr auto radians_per_degree = static_cast<float>(std::numbers::pi / 180);
/// All the duels of a kind share one world, each beyond the senses of the others.
constexpr float duel_spacing = 1200;

struct Start {
  Vec3 prey{};
  float prey_course = 0;  // in degrees
  float nerve = 0;
  Vec3 hunter{};
  float hunter_course = 0;
};

struct Duel {
  Start start;
  AgentId hunter;
  AgentId prey;
};

std::vector<Start> random_starts(int count) {
  const auto side = static_cast<int>(std::ceil(std::sqrt(count)));
  const int middle = side / 2;
  auto random = math::Random::from_seed(1);
  std::vector<Start> starts;
  for (int i = 0; i < count; ++i) {
    Start& start = starts.emplace_back();
    start.prey = centre_of({i % side - middle, i / side - middle}) * duel_spacing;
    start.prey_course = 360 * random.uniform();
    const float gap = least_gap + (most_gap - least_gap) * random.uniform();
    start.hunter = start.prey + math::unit_vector(360 * random.uniform()) * gap;
    start.hunter_course = 360 * random.uniform();
    start.nerve = least_nerve + (most_nerve - least_nerve) * random.uniform();
  }
  return starts;
}

void move_round_circle(World& world, const Duel& duel, float speed) {
  const float first = duel.start.prey_course;
  const float course =
      first + speed / circle_radius * static_cast<float>(world.time()) / radians_per_degree;
  world.place(duel.prey,
              duel.start.prey +
                  (math::unit_vector(course - 90) - math::unit_vector(first - 90)) * circle_radius,
              math::unit_vector(course) * speed);
}

/// The time of each capture.
std::vector<double> capture_times(World world, const std::string& hunter, std::string_view prey,
                                  const std::vector<Start>& starts) {
  const float hunter_speed = world.param(hunter, "pace");
  const float prey_speed = world.param(prey, "pace");
  std::vector<Duel> duels;
  duels.reserve(starts.size());
  for (const Start& start : starts) {
    duels.push_back(
        {start,
         world.spawn(hunter, {start.hunter, math::unit_vector(start.hunter_course) * hunter_speed}),
         world.spawn(prey, {start.prey, math::unit_vector(start.prey_course) * prey_speed})});
    if (prey == "dodging") world.set_var(duels.back().prey, "nerve", start.nerve);
  }

  std::vector<double> times;
  while (!duels.empty() && world.time() < time_limit) {
    world.step();
    std::vector<Duel> going_on;
    for (const Duel& duel : duels) {
      if (prey == "circling") move_round_circle(world, duel, prey_speed);
      const Vec3 gap = world.agent(duel.prey).position() - world.agent(duel.hunter).position();
      if (gap.x * gap.x + gap.y * gap.y > reach * reach) {
        going_on.push_back(duel);
        continue;
      }
      times.push_back(world.time());
      world.despawn(duel.hunter);
      world.despawn(duel.prey);
    }
    duels = std::move(going_on);
  }
  return times;
}

}  // namespace

Table captures_table(const BenchOptions& options) {
  const int count = std::max(1, static_cast<int>(std::lround(usual_starts * options.scale)));
  const std::vector<Start> starts = random_starts(count);
  Table table{.key = "captures",
              .title = fmt::format("Prey caught within {} s, and the mean seconds to a catch ({})",
                                   time_limit, counted(count, "start")),
              .columns = {{"method", "method"},
                          {"straight_percent", "straight %", 1},
                          {"straight_seconds", "time", 2},
                          {"circling_percent", "circling %", 1},
                          {"circling_seconds", "time", 2},
                          {"dodging_percent", "dodging %", 1},
                          {"dodging_seconds", "time", 2}}};
  for (const Workload& hunter : hunter_workloads()) {
    const std::string& name = hunter.name;
    const Scene& scene = hunter.scene;
    say(fmt::format("Hunting by {}\n", name));
    std::vector<Table::Cell>& row = table.rows.emplace_back(1, name);
    for (const std::string_view prey : {"straight", "circling", "dodging"}) {
      const std::vector<double> times =
          capture_times(World(scene, {.threads = 1, .simd = options.simd}),
                        scene.species.back().name.text, prey, starts);
      const auto caught = static_cast<double>(times.size());
      row.emplace_back(100 * caught / count);
      row.push_back(ratio(std::accumulate(times.begin(), times.end(), 0.0), caught));
    }
  }
  return table;
}

}  // namespace veld::cli
