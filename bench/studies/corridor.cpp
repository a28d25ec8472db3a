#include "studies/corridor.hpp"

#include "scene_texts.hpp"
#include "veld/io.hpp"
#include "veld/tools/math.hpp"

namespace veld::cli {
namespace {

/// The corridor runs along the middle of the world.
double first_wall(const World& world) { return (world.space().size.y - corridor_size.y) / 2; }

}  // namespace

World filled_corridor(Traffic traffic, double density, int seed, const ReproduceOptions& options) {
  Scene scene = parse_scene(corridor_xml, "corridor");
  scene.spawns.clear();
  World world(std::move(scene), {.threads = options.threads});
  const double radius = walker_radius(world);
  auto random = math::Random::from_seed(seed);
  for (int i = 0; i < std::lround(density * corridor_size.x * corridor_size.y); ++i) {
    const double x = corridor_size.x * random.uniform();
    const double y = first_wall(world) + radius + (corridor_size.y - 2 * radius) * random.uniform();
    world.spawn(traffic == Traffic::two_way && i % 2 == 1 ? "west" : "east",
                {.position = {static_cast<float>(x), static_cast<float>(y)}});
  }
  return world;
}

std::vector<Walker> walkers_in(const World& world) {
  const double wall = first_wall(world);
  std::vector<Walker> walkers;
  for (const int way : {1, -1}) {
    for (const Agent agent : world.agents(way > 0 ? "east" : "west")) {
      const Vec3 at = agent.position();
      const Vec3 velocity = agent.velocity();
      walkers.push_back({{at.x, at.y - wall}, {velocity.x, velocity.y}, way});
    }
  }
  return walkers;
}

double walker_radius(const World& world) { return world.species().front().radius; }

double walking_speed(const World& world) {
  double sum = 0;
  for (const Walker& walker : walkers_in(world)) sum += walker.velocity.x * walker.way;
  return sum / static_cast<double>(world.population());
}

Figure::Snapshot corridor_snapshot(const World& world, std::string caption) {
  Figure::Snapshot snapshot{std::move(caption), corridor_size};
  for (const auto& [at, velocity, way] : walkers_in(world)) {
    snapshot.darts.push_back({at, length(velocity) > 0 ? velocity : Point{1, 0} * way,
                              way > 0 ? Figure::Hue::black : Figure::Hue::red});
  }
  return snapshot;
}

}  // namespace veld::cli
