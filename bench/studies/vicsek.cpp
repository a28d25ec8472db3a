// Vicsek and others (1995): order falls with noise, and the further the larger the system.
#include <fmt/format.h>

#include <array>

#include "console.hpp"
#include "scene_texts.hpp"
#include "studies/study.hpp"
#include "veld/io.hpp"

namespace veld::cli {
namespace {

struct ParticleBox {
  int count = 0;
  float side = 0;
  Table::Column column;
};

/// All hold about 4 particles to the unit square.
constexpr auto particle_boxes = std::to_array<ParticleBox>({{40, 3.1F, {"order_40", "40", 2}},
                                                            {100, 5, {"order_100", "100", 2}},
                                                            {400, 10, {"order_400", "400", 2}}});
constexpr float most_noise = 5;

/// The length of the mean heading.
double particle_order(const World& world) {
  Point sum;
  for (const Agent particle : world.agents("particle")) {
    const Point velocity{particle.velocity().x, particle.velocity().y};
    sum = sum + velocity * (1 / length(velocity));
  }
  return length(sum) / static_cast<double>(world.population());
}

Figure::Snapshot particle_snapshot(const World& world) {
  const Vec3 size = world.space().size;
  Figure::Snapshot snapshot{
      fmt::format("{} at noise {:g}", world.population(), world.param("particle", "noise")),
      {size.x, size.y}};
  for (const Agent particle : world.agents("particle")) {
    const Vec3 at = particle.position();
    const Vec3 heading = particle.velocity();
    snapshot.darts.push_back({{at.x, at.y}, {heading.x, heading.y}, Figure::Hue::black});
  }
  return snapshot;
}

}  // namespace

StudyResult vicsek_study(const ReproduceOptions& options) {
  const std::size_t boxes = options.quick ? 2 : particle_boxes.size();
  const int levels = options.quick ? 5 : 10;
  const int steps = options.quick ? 100 : 4000;  // to settle, and as many to measure

  Table table{.key = "vicsek",
              .title = "Order at each noise, for each number of particles",
              .columns = {{"noise", "noise", 1}}};
  Figure figure{.title = "Order falls with noise",
                .x = {"noise: the width of the error, in radians", most_noise, 1},
                .y = {"order: the length of the mean heading"}};
  table.rows.resize(levels + 1);
  Scene scene = parse_scene(vicsek_xml, "vicsek");
  for (std::size_t i = 0; i < boxes; ++i) {
    const auto& [count, side, column] = particle_boxes[i];
    say(fmt::format("Aligning {}\n", counted(count, "particle")));
    scene.world.size = Vec3{side, side};
    scene.spawns.front().count = count;
    World world(scene, {.threads = options.threads});
    Figure::Curve curve{counted(count, "particle"), static_cast<Figure::Hue>(i)};
    for (int level = 0; level <= levels; ++level) {
      const float noise = most_noise * static_cast<float>(level) / static_cast<float>(levels);
      world.set_param("particle", "noise", noise);
      step_for(world, steps);
      const double order = mean_over(world, steps, particle_order);
      if (i == 0) table.rows[level].emplace_back(noise);
      table.rows[level].emplace_back(order);
      curve.points.push_back({noise, order});
      if (count == 100 && (noise == 1 || noise == 3 || noise == 5)) {
        figure.snapshots.push_back(particle_snapshot(world));
      }
    }
    table.columns.push_back(column);
    figure.curves.push_back(curve);
  }
  return {{table}, figure};
}

}  // namespace veld::cli
