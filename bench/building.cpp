// Measures carving on one thread, in processor time: 5,000 walkers in a town where ten obstacles
// come and ten go each second, and what one such change costs beside DetourTileCache.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <deque>
#include <exception>
#include <memory>
#include <numbers>
#include <numeric>
#include <string>
#include <vector>

#include "detour_tile_cache.hpp"
#include "veld/tools/math.hpp"
#include "veld/veld.hpp"

namespace veld::bench {
namespace {

constexpr int blocks = 10;  // along a side, each with a house
constexpr float block_side = 30;
constexpr float house_side = 12;
constexpr std::size_t walkers = 5000;
constexpr std::size_t standing = 200;  // obstacles
constexpr int steps_a_change = 3;      // at 60 steps a second
constexpr int runs = 3;
constexpr float radius = 0.4F;

template <class Work>
double microseconds_of(const Work& work) {
  const std::clock_t before = std::clock();
  work();
  return 1e6 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

void add_quad(Level& level, Vec3 corner, Vec3 first, Vec3 second) {
  level.triangles.push_back({{corner, corner + first, corner + first + second}});
  level.triangles.push_back({{corner, corner + first + second, corner + second}});
}

/// Flat ground, and houses with no roofs.
Level town() {
  Level level;
  add_quad(level, {}, {0, 0, blocks * block_side}, {blocks * block_side, 0, 0});
  for (int i = 0; i < blocks * blocks; ++i) {
    const auto start = [](int block) { return (static_cast<float>(block) + 0.3F) * block_side; };
    Vec3 corner{start(i % blocks), 0, start(i / blocks)};
    Vec3 wall{house_side, 0, 0};
    for (int side = 0; side < 4; ++side) {
      add_quad(level, corner, {0, 5, 0}, wall);
      corner = corner + wall;
      wall = {-wall.z, 0, wall.x};
    }
  }
  return level;
}

/// One that is at least `clearance` from every house.
Vec3 place_in_a_street(math::Random& random, float clearance) {
  const auto is_by_a_house = [&](float along) {
    return std::abs(std::fmod(along, block_side) - block_side / 2) < house_side / 2 + clearance;
  };
  for (;;) {
    const Vec3 place{2 + random.uniform() * (blocks * block_side - 4), 0,
                     2 + random.uniform() * (blocks * block_side - 4)};
    if (!is_by_a_house(place.x) || !is_by_a_house(place.z)) return place;
  }
}

/// Carts and sheds, anywhere in the streets and on whoever is there.
std::vector<Shape> sheds(std::size_t count) {
  math::Random random(2);
  std::vector<Shape> all;
  while (all.size() < count) {
    all.push_back({.points = {place_in_a_street(random, 4.5F)},
                   .size = {1 + 4 * random.uniform(), 4, 1 + 3 * random.uniform()},
                   .angle = 180 * random.uniform()});
  }
  return all;
}

/// How far a walker's body is in a box.
float depth_in(const Shape& box, Vec3 position) {
  const Vec3 offset = position - box.points[0];
  if (std::abs(offset.x) > 4 || std::abs(offset.z) > 4) return 0;
  const float turn = box.angle * std::numbers::pi_v<float> / 180;
  const float x = std::abs(offset.x * std::cos(turn) - offset.z * std::sin(turn)) - box.size.x / 2;
  const float z = std::abs(offset.x * std::sin(turn) + offset.z * std::cos(turn)) - box.size.z / 2;
  return radius - std::hypot(std::max(x, 0.0F), std::max(z, 0.0F));
}

/// Adds the next shed, or takes out the oldest, in turns.
template <class Id>
struct Builder {
  const std::vector<Shape>& plan;
  std::deque<Id> built{};
  std::size_t next = 0;

  template <class Add, class Remove>
  void change(const Add& add, const Remove& remove) {
    if (built.size() <= standing) return built.push_back(add(plan.at(next++)));
    remove(built.front());
    built.pop_front();
  }
  void change(World& world) {
    change([&](const Shape& shape) { return world.add_obstacle(shape); },
           [&](Id id) { world.remove_obstacle(id); });
  }
};

struct Tally {
  int arrived = 0;
  int no_way = 0;
  int stuck = 0;
  int still_stuck = 0;
  int inside = 0;
  std::deque<std::pair<Event, int>> stuck_at{};  // each with its step

  void count(const Event& event, int step) {
    arrived += event.kind == EventKind::arrived ? 1 : 0;
    no_way += event.kind == EventKind::no_way ? 1 : 0;
    stuck += event.kind == EventKind::stuck ? 1 : 0;
    if (event.kind == EventKind::stuck) stuck_at.emplace_back(event, step);
  }
  /// Counts those who were told `stuck` before a step, and have not got a metre farther since.
  void follow_up(const World& world, int step) {
    for (; !stuck_at.empty() && stuck_at.front().second < step; stuck_at.pop_front()) {
      const Event& told = stuck_at.front().first;
      still_stuck += math::length(world.agent(told.agent).position() - told.position) < 1 ? 1 : 0;
    }
  }
};

/// Each errand is to a place within 100 m. The first two seconds, in which all find their first
/// ways, have no changes and are not timed.
Tally run_crowd(const Scene& scene, const std::vector<Shape>& plan, std::vector<double>& best) {
  constexpr int first_steps = 120;
  constexpr int steps_to_get_free = 300;
  World world(scene, {.threads = 1});
  Builder<ObstacleId> builder{plan};
  for (std::size_t i = 0; i < standing; ++i) builder.change(world);
  math::Random random(1);
  const auto send = [&](AgentId id, Vec3 from) {
    Vec3 goal = place_in_a_street(random, 1);
    while (std::hypot(goal.x - from.x, goal.z - from.z) > 100) goal = place_in_a_street(random, 1);
    world.set_var(id, "goal_x", goal.x);
    world.set_var(id, "goal_z", goal.z);
  };
  for (std::size_t i = 0; i < walkers; ++i) {
    const Vec3 start = place_in_a_street(random, 1);
    send(world.spawn("walker", {.position = start}), start);
  }

  Tally tally;
  for (int step = -first_steps; step < static_cast<int>(best.size()); ++step) {
    const double time = microseconds_of([&] {
      if (step >= 0 && step % steps_a_change == 0) builder.change(world);
      world.step();
    });
    for (const Event& event : std::vector(world.events().begin(), world.events().end())) {
      tally.count(event, step);
      if (event.kind == EventKind::arrived || event.kind == EventKind::no_way)
        send(event.agent, event.position);
    }
    tally.follow_up(world, step - steps_to_get_free);
    if (step < 0) continue;
    best[static_cast<std::size_t>(step)] = std::min(best[static_cast<std::size_t>(step)], time);
    // The newest in every step, and all of them now and then.
    const std::span<const Shape> boxes = world.obstacles().last(step % 30 == 0 ? standing : 4);
    for (const Agent agent : world.agents("walker")) {
      const auto holds = [at = agent.position()](const Shape& box) {
        return depth_in(box, at) > radius / 10;
      };
      tally.inside += std::ranges::any_of(boxes, holds) ? 1 : 0;
    }
  }
  for (int step = 0; step < steps_to_get_free; ++step) world.step();
  tally.follow_up(world, static_cast<int>(best.size()));
  return tally;
}

void print_changes(const char* name, std::vector<double> times) {
  std::ranges::sort(times);
  std::printf("  %s: mean %.0f, median %.0f, slowest %.0f\n", name,
              std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size()),
              times[times.size() / 2], times.back());
}

/// Veld's time is that of the call and of the whole step after it, in a world with no agents.
void race_changes(const Scene& scene, const Level& level, const std::vector<Shape>& plan,
                  std::size_t changes) {
  std::printf("one change among %zu obstacles, in microseconds\n", standing);
  std::vector<double> best(changes, HUGE_VAL);
  for (int run = 0; run < runs; ++run) {
    World world(scene, {.threads = 1});
    Builder<ObstacleId> builder{plan};
    for (std::size_t i = 0; i < standing; ++i) builder.change(world);
    world.step();
    for (double& time : best) {
      time = std::min(time, microseconds_of([&] {
                        builder.change(world);
                        world.step();
                      }));
    }
  }
  print_changes("Veld", best);

  for (const float cell : {0.2F, 0.3F}) {
    best.assign(changes, HUGE_VAL);
    DetourTileCache cache(level, {}, cell);
    for (int run = 0; run < runs; ++run) {
      Builder<std::uint32_t> builder{plan};
      const auto change = [&] {
        builder.change([&](const Shape& shape) { return cache.add(shape); },
                       [&](std::uint32_t id) { cache.remove(id); });
      };
      if (!cache.has_ground(plan[0].points[0])) throw Error("DetourTileCache has no ground");
      for (std::size_t i = 0; i < standing; ++i) change();
      if (cache.has_ground(plan[0].points[0])) throw Error("DetourTileCache carves nothing");
      for (double& time : best) time = std::min(time, microseconds_of(change));
      for (const std::uint32_t id : builder.built) cache.remove(id);
    }
    print_changes(
        cell < 0.25F ? "DetourTileCache, cells of 0.2 as Veld's" : "DetourTileCache, cells of 0.3",
        best);
  }
}

/// Each step and each change counts with its best of three runs, which takes out the machine's own
/// hiccups.
void race(int seconds) {
  const Level level = town();
  Scene scene = load_scene(VELD_BENCH_SCENES "/errands.xml");
  scene.world.rate = "60";
  scene.world.navmesh = {.data = std::make_shared<const MeshData>(build_navmesh(level))};
  std::vector<double> steps(static_cast<std::size_t>(60 * seconds), HUGE_VAL);
  const std::size_t changes = steps.size() / steps_a_change;
  const std::vector<Shape> plan = sheds(standing + changes);

  Tally tally;
  for (int run = 0; run < runs; ++run) tally = run_crowd(scene, plan, steps);
  std::ranges::sort(steps);
  const double median = steps[steps.size() / 2];
  std::printf("%zu walkers for %d s, with %zu changes\n", walkers, seconds, changes);
  std::printf("  a step: median %.0f microseconds, slowest %.0f (%.2f of the median)\n", median,
              steps.back(), steps.back() / median);
  std::printf("  %d arrived, %d had their goal built over, %d in an obstacle\n", tally.arrived,
              tally.no_way, tally.inside);
  std::printf("  %d were told that they were stuck, and %d still were after 5 s\n", tally.stuck,
              tally.still_stuck);
  race_changes(scene, level, plan, changes);
}

}  // namespace
}  // namespace veld::bench

int main(int count, char** words) try {
  veld::bench::race(count > 1 ? std::max(std::stoi(words[1]), 1) : 20);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
