// Measures ways through a volume on one thread, in processor time: what a level takes to make and
// to change, what a search takes, and the steps of a swarm.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "veld/veld.hpp"

namespace veld::bench {
namespace {

double milliseconds_of(const std::function<void()>& work) {
  const std::clock_t before = std::clock();
  work();
  return 1e3 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

void print_times(const char* what, std::vector<double> times) {
  std::ranges::sort(times);
  std::printf("  %-44s median %7.3f ms, 95%% %7.3f, slowest %7.3f\n", what, times[times.size() / 2],
              times[times.size() * 95 / 100], times.back());
}

class Dice {
 public:
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8U) * 0x1p-24F;
  }

 private:
  std::mt19937 engine_{1};
};

struct Site {
  const char* name;
  Scene scene;  // with the species "bat", and no agents
  std::function<Vec3(const World&, std::uint32_t)> place;
  Shape crate;  // that comes and goes
};

Site cave() {
  Scene scene = load_scene(VELD_BENCH_SCENES "/../../scenes/cave.xml");
  scene.spawns.clear();
  const auto place = [](const World& world, std::uint32_t seed) {
    const std::optional<Vec3> floor = world.random_place("salamander", {30, 0, 28}, 40, seed);
    return world.nearest_ground("bat", floor.value_or(Vec3{30, 0, 28}) + Vec3{0, 1.5F, 0});
  };
  return {"the cave", scene, place, {.points = {{30, 3, 8}}, .radius = 1}};
}

/// Hills of 129 by 129 heights, with 5,000 towers on them.
Site country() {
  constexpr int points = 129;
  std::string text =
      "<scene version='1'><world space='3d' rate='30' edges='wall' size='4000 400 4000' heights='";
  for (int at = 0; at < points * points; ++at) {
    const int row = at / points;
    const double height =
        60 + 40 * std::sin(at % points * 0.21) * std::cos(row * 0.17) + 20 * std::sin(row * 0.4);
    text += (at > 0 && at % points == 0 ? ";" : " ") + std::to_string(height);
  }
  text +=
      "'/><species name='bat'><body speed='15' force='30' radius='0.4'/><brain><state name='fly'>"
      "<navigate at='2000 90 2000'/></state></brain></species>";
  Dice dice;
  for (int tower = 0; tower < 5000; ++tower) {
    const Vec3 at{dice.between(0, 4000), 0, dice.between(0, 4000)};
    const Vec3 size{dice.between(8, 30), dice.between(150, 320), dice.between(8, 30)};
    text += "<obstacle at='" + Value(at).text + "' size='" + Value(size).text + "'/>";
  }
  const auto place = [dice](const World& world, std::uint32_t /*seed*/) mutable {
    const Vec3 point{dice.between(0, 4000), dice.between(0, 100), dice.between(0, 4000)};
    return world.nearest_ground("bat", point) + Vec3{0, 2, 0};
  };
  return {"4 by 4 km of hills and towers",
          parse_scene(text + "</scene>"),
          place,
          {.points = {{1900, 90, 2000}}, .radius = 5}};
}

void measure(const Site& site) {
  constexpr std::uint32_t searches = 100;
  constexpr std::uint32_t swarm = 1000;
  std::optional<World> made;
  const double making =
      milliseconds_of([&] { made.emplace(site.scene, WorldOptions{.threads = 1}); });
  World& world = *made;
  std::printf("%s\n  %-44s %.1f ms\n", site.name, "making the world", making);

  std::vector<Vec3> places;
  places.reserve(2 * searches);
  for (std::uint32_t seed = 0; seed < 2 * searches; ++seed)
    places.push_back(site.place(world, seed));
  std::vector<double> times;
  times.reserve(searches);
  std::uint32_t found = 0;
  for (std::uint32_t search = 0; search < searches; ++search) {
    times.push_back(milliseconds_of([&] {
      found += world.find_way("bat", places[2 * search], places[2 * search + 1]).reaches ? 1 : 0;
    }));
  }
  print_times(("a search, of which " + std::to_string(found) + " in 100 find a way").c_str(),
              times);

  for (std::uint32_t bat = 0; bat < swarm; ++bat)
    world.spawn("bat", {.position = places[bat % places.size()]});
  times.clear();
  for (int step = 0; step < 300; ++step) times.push_back(milliseconds_of([&] { world.step(); }));
  print_times("a step of 1,000 with one goal", times);
  times.clear();
  std::optional<ObstacleId> crate;
  for (int step = 0; step < 300; ++step) {
    times.push_back(milliseconds_of([&] {
      if (step % 10 == 0 && crate) world.remove_obstacle(*crate);
      if (step % 10 == 0)
        crate = crate ? std::nullopt : std::optional(world.add_obstacle(site.crate));
      world.step();
    }));
  }
  print_times("the same, with 3 changes a second", times);
  const auto is_under_way = [](const Agent& bat) { return bat.velocity() != Vec3{}; };
  const auto bats = world.agents("bat");
  std::printf("  %-44s %d\n", "under way after 20 s",
              static_cast<int>(std::count_if(bats.begin(), bats.end(), is_under_way)));
}

}  // namespace
}  // namespace veld::bench

int main() try {
  veld::bench::measure(veld::bench::cave());
  veld::bench::measure(veld::bench::country());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
