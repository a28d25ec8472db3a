// Measures spots on one thread, in processor time: soldiers who choose cover once a second, beside
// the same soldiers on their way to goals of their own.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "veld/tools/math.hpp"
#include "veld/veld.hpp"

namespace veld::bench {
namespace {

constexpr int side = 400;
constexpr int plot = 8;  // each square of this side has one wall
constexpr int soldiers = 5000;
constexpr int raiders = 500;

struct Wall {
  Tile corner;
  Tile size;
};

std::vector<Wall> scattered_walls() {
  math::Random random(1);
  const auto below = [&](int bound) {
    return static_cast<int>(random.uniform() * static_cast<float>(bound));
  };
  std::vector<Wall> walls;
  for (int y = 0; y < side; y += plot) {
    for (int x = 0; x < side; x += plot) {
      const int length = 2 + below(4);
      const Tile size = below(2) == 0 ? Tile{length, 1} : Tile{1, length};
      walls.push_back({{x + 1 + below(plot - 1 - size.x), y + 1 + below(plot - 1 - size.y)}, size});
    }
  }
  return walls;
}

Vec3 as_point(Tile tile) { return {static_cast<float>(tile.x), static_cast<float>(tile.y)}; }

void build_tiles(Scene& scene) {
  TileMap map(side, side);
  for (const auto& [corner, size] : scattered_walls()) {
    for (int i = 0; i < size.x * size.y; ++i)
      map.set_cost(corner + Tile{i % size.x, i / size.x}, TileMap::wall);
  }
  scene.world.tiles = std::make_shared<const TileMap>(std::move(map));
}

void build_obstacles(Scene& scene) {
  scene.world.size = as_point({side, side});
  scene.world.edges = "wall";
  for (const auto& [corner, size] : scattered_walls())
    scene.obstacles.push_back(
        {.at = as_point(corner) + as_point(size) * 0.5F, .size = as_point(size)});
}

void build_mesh(Scene& scene) {
  Level level;
  const auto add_box = [&](Vec3 low, Vec3 high, float top) {
    const std::array<Vec3, 4> ring{
        {{low.x, top, low.y}, {low.x, top, high.y}, {high.x, top, high.y}, {high.x, top, low.y}}};
    const auto add_face = [&](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
      level.triangles.insert(level.triangles.end(), {{{a, b, c}}, {{a, c, d}}});
    };
    add_face(ring[0], ring[1], ring[2], ring[3]);
    const Vec3 drop{0, top, 0};
    for (std::size_t i = 0; i < ring.size() && top > 0; ++i)
      add_face(ring[i] - drop, ring[(i + 1) % 4] - drop, ring[(i + 1) % 4], ring[i]);
  };
  add_box({}, as_point({side, side}), 0);
  for (const auto& [corner, size] : scattered_walls())
    add_box(as_point(corner), as_point(corner + size), 2.5F);
  scene.world.space = "3d";
  scene.world.navmesh = {.data = std::make_shared<const MeshData>(build_navmesh(level, {}))};
  for (Species& species : scene.species) species.body.walks = "true";
  scene.species.back().brain.states[0].behaviours[0].at = "goal_x goal_y goal_z";
}

class Battle {
 public:
  Battle(const Scene& scene, const std::string& species)
      : world_(scene, {.threads = 1}), species_(species) {
    for (int i = 0; i < raiders; ++i) world_.spawn("raider", {.position = open_place()});
    for (int i = 0; i < soldiers; ++i) send_on(world_.spawn(species, {.position = open_place()}));
  }

  /// In microseconds. A runner who has arrived then gets another goal.
  double timed_step() {
    const std::clock_t before = std::clock();
    world_.step();
    const double time = 1e6 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    std::vector<AgentId> arrived;
    for (const Event& event : world_.events()) {
      if (event.kind == EventKind::arrived && event.species == "runner")
        arrived.push_back(event.agent);
    }
    for (const AgentId id : arrived) send_on(id);
    return time;
  }

  [[nodiscard]] double percent_for_whom(const std::string& condition) const {
    const std::vector<float> values = world_.evaluate(species_, condition);
    return 100.0 * static_cast<double>(std::ranges::count(values, 1.0F)) / soldiers;
  }

 private:
  /// No wall is on the lines between the plots.
  Vec3 open_place(Vec3 centre = {side / 2.0F, side / 2.0F}, float reach = side / 2.0F) {
    const auto near = [&](float middle) {
      return std::clamp(middle + reach * (2 * random_.uniform() - 1), 0.5F, side - 0.5F);
    };
    const float x = near(centre.x);
    const float y = std::max(std::floor(near(centre.y) / plot), 1.0F) * plot + 0.5F;
    return world_.space().dimensions == 3 ? Vec3{x, 0, y} : Vec3{x, y};
  }

  /// Goals are about as far off as the enemies that it sees.
  void send_on(AgentId id) {
    const Vec3 from = world_.agent(id).position();
    const Vec3 goal = open_place({from.x, world_.space().dimensions == 3 ? from.z : from.y}, 25);
    world_.set_var(id, "goal_x", goal.x);
    world_.set_var(id, "goal_y", goal.y);
    world_.set_var(id, "goal_z", goal.z);
  }

  World world_;
  std::string species_;
  math::Random random_{2};
};

/// Returns the mean. Each step counts with its best of the runs, which takes out the machine's own
/// hiccups.
double measure(const Scene& scene, const std::string& species, int runs) {
  constexpr int steps_to_settle = 180;
  constexpr std::size_t steps = 600;
  std::vector<double> times(steps, HUGE_VAL);
  for (int run = 0; run < runs; ++run) {
    Battle battle(scene, species);
    double slowest = 0;
    for (int step = 0; step < steps_to_settle; ++step)
      slowest = std::max(slowest, battle.timed_step());
    for (double& best : times) best = std::min(best, battle.timed_step());
    if (run > 0) continue;
    std::printf("%s: the slowest step of the first 3 s took %.0f us; %.0f%% know of an enemy\n",
                species.c_str(), slowest, battle.percent_for_whom("enemy.known"));
    if (species != "soldier") continue;
    std::printf("  %.0f%% have cover, and %.0f%% chose in the last 1.25 s\n",
                battle.percent_for_whom("cover.known"),
                battle.percent_for_whom("cover.age below 1.25"));
  }
  double mean = 0;
  for (const double time : times) mean += time / steps;
  std::ranges::sort(times);
  const double median = times[steps / 2];
  const double slow = times[steps * 99 / 100];
  std::printf("  us a step: mean %.0f, median %.0f, 99th percentile %.0f (%.2f of the median)\n",
              mean, median, slow, slow / median);
  return mean;
}

}  // namespace
}  // namespace veld::bench

int main(int count, char** words) try {
  using namespace veld::bench;
  const std::string level = count > 1 ? words[1] : "";
  if (count > 3 || (level != "tiles" && level != "obstacles" && level != "navmesh")) {
    std::fputs("usage: veld_cover_bench tiles|obstacles|navmesh [RUNS]\n", stderr);
    return 2;
  }
  veld::Scene scene = veld::load_scene(VELD_BENCH_SCENES "/cover.xml");
  (level == "tiles" ? build_tiles : level == "navmesh" ? build_mesh : build_obstacles)(scene);
  const int runs = count > 2 ? std::max(std::stoi(words[2]), 1) : 3;
  const double runners = measure(scene, "runner", runs);
  const double takers = measure(scene, "soldier", runs);
  std::printf("Taking cover costs %.2f times as much.\n", takers / runners);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
