// Measures `navigate` on one thread, in processor time: a horde on a map beside the 2D flock, a
// field on a large map, and a crowd on a navmesh beside DetourCrowd.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "detour_crowd.hpp"
#include "overlap.hpp"
#include "veld/tools/math.hpp"
#include "veld/veld.hpp"

namespace veld::bench {
namespace {

Scene bench_scene(const std::string& name) { return load_scene(VELD_BENCH_SCENES "/" + name); }

/// In nanoseconds for each agent.
double timed_step(World& world) {
  const std::clock_t before = std::clock();
  world.step();
  return 1e9 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC /
         static_cast<double>(world.population());
}

/// A way for the player between two far parts of the map, with a point for each step.
std::vector<Vec3> tour_of(const TileMap& map, int steps) {
  constexpr float stride = 0.1F;
  const Vec3 size{static_cast<float>(map.width()), static_cast<float>(map.height())};
  const nav::Way way = nav::find_way(nav::Grid(map, 0.3F), size * 0.5F, size * 0.9F,
                                     {.nearest = true, .smooth = true});
  if (way.smoothed.empty()) throw Error("the map has no ground");
  std::vector<Vec3> tour{way.smoothed.front()};
  for (const Vec3 corner : way.smoothed) {
    const Vec3 from = tour.back();
    const Vec3 leg = corner - from;
    const int parts = static_cast<int>(std::hypot(leg.x, leg.y) / stride);
    for (int i = 1; i <= parts; ++i) {
      tour.push_back(from + leg * (static_cast<float>(i) / static_cast<float>(parts)));
    }
  }
  tour.resize(steps, tour.back());
  return tour;
}

/// Each step counts with its best of three runs, which takes out the machine's own hiccups.
void race_horde(const std::string& file) {
  constexpr int steps = 300;
  constexpr int runs = 3;
  Scene scene = bench_scene("horde.xml");
  scene.species.pop_back();  // the runner, for whom the game's own player stands in
  scene.spawns.pop_back();
  scene.world.tiles = std::make_shared<const TileMap>(load_map(file).tiles);
  const std::vector<Vec3> tour = tour_of(*scene.world.tiles, steps);
  std::vector<double> horde(steps, HUGE_VAL);
  std::vector<double> flock(steps, HUGE_VAL);
  for (int run = 0; run < runs; ++run) {
    World world(scene, {.threads = 1});
    const AgentId player = world.spawn("player", {.position = tour[0]});
    for (int step = 0; step < steps; ++step) {
      world.place(player, tour[step]);
      horde[step] = std::min(horde[step], timed_step(world));
    }
    World boids(bench_scene("flock2d.xml"), {.threads = 1});
    for (double& best : flock) best = std::min(best, timed_step(boids));
  }
  const double first = horde.front();
  std::sort(horde.begin(), horde.end());
  std::sort(flock.begin(), flock.end());
  const double median = horde[steps / 2];
  std::printf(
      "%s, ns an agent and step\n  horde: median %.1f, first %.1f, slowest %.1f (%.2f of the "
      "median)\n",
      file.c_str(), median, first, horde.back(), horde.back() / median);
  std::printf("  2D flock: median %.1f (the horde is %.2f of it)\n", flock[steps / 2],
              median / flock[steps / 2]);
}

/// Counts the bytes that a world holds through its allocator.
Allocator counting(std::size_t& held) {
  const auto allocate = [](void* user, std::size_t bytes, std::size_t alignment) {
    *static_cast<std::size_t*>(user) += bytes;
    return ::operator new (bytes, std::align_val_t{alignment}, std::nothrow);
  };
  const auto release = [](void* user, void* memory, std::size_t bytes, std::size_t alignment) {
    *static_cast<std::size_t*>(user) -= bytes;
    ::operator delete (memory, std::align_val_t{alignment});
  };
  return {allocate, release, &held};
}

/// Forty share a field on an open map, to a near goal and then to the far corner.
void time_field(int side) {
  for (const int goal : {1, side - 10}) {
    const std::string at = std::to_string(goal) + " " + std::to_string(goal);
    Scene scene = parse_scene(
        "<scene version='1'><species name='a'><body speed='5' radius='0.3'/><brain><state "
        "name='go'>"
        "<navigate at='" +
        at + "'/></state></brain></species></scene>");
    scene.world.tiles = std::make_shared<const TileMap>(side, side);
    std::size_t held = 0;
    World world(scene, {.threads = 1, .allocator = counting(held)});
    for (int i = 0; i < 40; ++i) world.spawn("a", {.position = {11, 11}});
    const std::size_t level = held;
    const auto slowest_ms = [&] {
      double slowest = 0;
      for (int step = 0; step < 100; ++step) slowest = std::max(slowest, timed_step(world));
      return slowest * 40 / 1e6;
    };
    const double at_start = slowest_ms();
    const std::size_t field = held - level;
    world.set_tile({5, 8}, TileMap::wall);
    const double after_change = slowest_ms();
    std::printf(
        "%d tiles a side, goal at %s: level %.1f MB, field %.1f MB, snapshot %zu bytes\n"
        "  slowest step %.2f ms, and %.2f ms after a change\n",
        side, at.c_str(), static_cast<double>(level) / 1e6, static_cast<double>(field) / 1e6,
        world.save().to_bytes().size(), at_start, after_change);
  }
}

struct RouteRequests {
  std::vector<Vec3> starts;
  std::vector<Vec3> goals;
};

/// No two starts are within a diameter of each other, nor any two goals.
RouteRequests errands_on(const NavMesh& mesh, std::size_t count, float radius) {
  RouteRequests requests;
  math::Random random(1);
  const auto is_free = [&](const std::vector<Vec3>& taken, Vec3 place) {
    return std::none_of(taken.begin(), taken.end(), [&](Vec3 other) {
      return std::hypot(other.x - place.x, other.z - place.z) < 2 * radius &&
             std::abs(other.y - place.y) < 2;
    });
  };
  for (std::size_t tries = 0; requests.starts.size() < count; ++tries) {
    if (tries > 1000 * count) throw Error("the level has no room for so many");
    const MeshSpot start = mesh.random_spot({random.uniform(), random.uniform(), random.uniform()});
    const MeshSpot goal =
        mesh.random_spot(start, {random.uniform(), random.uniform(), random.uniform()});
    if (!is_free(requests.starts, start.position) || !is_free(requests.goals, goal.position))
      continue;
    requests.starts.push_back(start.position);
    requests.goals.push_back(goal.position);
  }
  return requests;
}

/// It counts as `run_detour_crowd` does. `strays` is how often an agent was off the mesh.
CrowdResult run_walkers(const Scene& scene, const RouteRequests& requests, const MeshSettings& mesh,
                        const CrowdSettings& settings, int& strays) {
  World world(scene, {.threads = 1});
  std::vector<AgentId> ids;
  for (std::size_t i = 0; i < requests.starts.size(); ++i) {
    ids.push_back(world.spawn("walker", {.position = requests.starts[i]}));
    world.set_var(ids[i], "goal_x", requests.goals[i].x);
    world.set_var(ids[i], "goal_y", requests.goals[i].y);
    world.set_var(ids[i], "goal_z", requests.goals[i].z);
  }
  CrowdResult result{.positions = requests.starts};
  std::vector<bool> arrived(ids.size());
  for (; result.steps < settings.steps && result.arrived < ids.size(); ++result.steps) {
    result.ns_per_agent_step += timed_step(world);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Vec3 position = result.positions[i] = world.agent(ids[i]).position();
      const Vec3 off = world.navmesh()->nearest(position).position - position;
      strays += std::hypot(off.x, off.z) > 0.001F ? 1 : 0;
      const Vec3 left = requests.goals[i] - position;
      if (arrived[i] || std::abs(left.y) >= mesh.height) continue;
      arrived[i] = std::hypot(left.x, left.z) <= settings.arrival;
      result.arrived += arrived[i] ? 1 : 0;
    }
    result.deepest_overlap = std::max(result.deepest_overlap,
                                      deepest_overlap(result.positions, mesh.radius, mesh.height));
  }
  result.ns_per_agent_step /= result.steps;
  return result;
}

void race_crowd(const std::string& file, float scale, int steps) {
  constexpr std::size_t count = 1000;
  const Level level = load_level(file, {.scale = scale});
  const MeshSettings mesh;
  const CrowdSettings settings{.steps = steps};
  Scene scene = bench_scene("errands.xml");
  scene.world.navmesh = {.data = std::make_shared<const MeshData>(build_navmesh(level, mesh))};
  const RouteRequests requests = errands_on(NavMesh(*scene.world.navmesh.data), count, mesh.radius);

  int strays = 0;
  const CrowdResult ours = run_walkers(scene, requests, mesh, settings, strays);
  const CrowdResult theirs =
      run_detour_crowd(level, mesh, requests.starts, requests.goals, settings);
  const auto print = [](const char* name, const CrowdResult& result) {
    std::printf("  %s: %zu arrived in %d steps, %.0f ns an agent and step, overlap %.1f%%\n", name,
                result.arrived, result.steps, result.ns_per_agent_step,
                100.0 * result.deepest_overlap);
  };
  std::printf("%s, %zu agents\n", file.c_str(), count);
  print("Veld", ours);
  print("DetourCrowd", theirs);
  std::printf("  %.1f times as fast; off the mesh %d times\n",
              theirs.ns_per_agent_step / ours.ns_per_agent_step, strays);
}

}  // namespace
}  // namespace veld::bench

int main(int count, char** words) try {
  const std::vector<std::string> given(words + 1, words + count);
  if (given.size() == 2 && given[0] == "horde") {
    veld::bench::race_horde(given[1]);
  } else if (given.size() == 2 && given[0] == "field") {
    veld::bench::time_field(std::stoi(given[1]));
  } else if (given.size() == 4 && given[0] == "crowd") {
    veld::bench::race_crowd(given[1], std::stof(given[2]), std::max(std::stoi(given[3]), 1));
  } else {
    std::fputs("usage: veld_navigation_bench horde MAP | field SIDE | crowd LEVEL SCALE STEPS\n",
               stderr);
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
