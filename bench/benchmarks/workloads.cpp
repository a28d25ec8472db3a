#include "benchmarks/workloads.hpp"

#include <algorithm>
#include <cmath>

#include "scene_texts.hpp"
#include "veld/io.hpp"
#include "veld/tools/math.hpp"
#include "veld/world.hpp"

namespace veld::cli {
namespace {

Space space_of(const Scene& scene) { return World({.world = scene.world}).space(); }

/// The scene with `scale` times the agents, at the same density.
Workload scaled(const std::string& name, std::string_view xml, double scale) {
  Scene scene = parse_scene(xml, name);
  const Space space = space_of(scene);
  scene.world.size = space.size * static_cast<float>(std::pow(scale, 1.0 / space.dimensions));
  for (Spawn& spawn : scene.spawns) {
    if (spawn.count.empty()) continue;
    spawn.count = std::max(1LL, std::llround(std::stod(spawn.count.text) * scale));
  }
  return {name, scene};
}

Workload one_spot(double scale) {
  Workload workload = scaled("flock2d on one spot", flock2d_xml, scale);
  const Vec3 middle = space_of(workload.scene).size * 0.5F;
  for (Spawn& spawn : workload.scene.spawns) spawn.at = middle;
  return workload;
}

Workload clumped(double scale) {
  Workload workload = scaled("flock3d after 1,000 steps", flock3d_xml, scale);
  workload.prepare = [](World& world, double /*scale*/) {
    while (world.steps() < 1000) world.step();
  };
  return workload;
}

/// Empty for a species that is no row of a table.
std::string row_name(const Species& species) {
  for (const auto& [name, value] : species.look) {
    if (name.text == "row") return value.text;
  }
  return {};
}

/// A workload for each species that is a row. It comes last, and the other rows are left out.
std::vector<Workload> one_for_each_row(const Scene& all) {
  Scene common = all;
  std::erase_if(common.species, [](const Species& species) { return !row_name(species).empty(); });
  std::vector<Workload> workloads;
  for (const Species& species : all.species) {
    if (row_name(species).empty()) continue;
    workloads.push_back({row_name(species), common});
    workloads.back().scene.species.push_back(species);
  }
  return workloads;
}

/// Each row's species takes the scene's first spawn.
std::vector<Workload> flock_and_rows(const Scene& all, double scale) {
  std::vector<Workload> workloads = one_for_each_row(all);
  for (Workload& one : workloads) one.scene.spawns.front().species = one.scene.species.back().name;
  workloads.insert(workloads.begin(), scaled("flock2d", flock2d_xml, scale));
  return workloads;
}

constexpr double crowd_size = 100'000;

void fill_plaza(World& world, double scale) {
  const auto side = static_cast<int>(std::ceil(std::sqrt(crowd_size * scale)));
  math::Random random(1);
  for (int i = 0; i < std::max<int>(2, static_cast<int>(crowd_size * scale)); ++i) {
    const Vec3 corner = centre_of({i % side, i / side}) * 2;
    const AgentId id = world.spawn(
        "walker", {.position = corner + Vec3{random.uniform() - 0.5F, random.uniform() - 0.5F}});
    world.set_var(id, "goal_x", random.uniform() * 2 * static_cast<float>(side));
    world.set_var(id, "goal_y", random.uniform() * 2 * static_cast<float>(side));
  }
}

void plant_forest(World& world, double scale) {
  const Vec3 size = world.space().size;
  math::Random random(2);
  for (int i = 0; i < static_cast<int>(crowd_size * scale); ++i) {
    Shape shape{.points = {{random.uniform() * size.x, random.uniform() * size.y}}};
    if (i % 2 == 0) {
      shape.radius = 0.3F + random.uniform() * 0.7F;
    } else {
      shape.size = {0.5F + random.uniform() * 1.5F, 0.5F + random.uniform() * 1.5F};
      shape.angle = random.uniform() * 180;
    }
    world.add_obstacle(shape);
  }
}

Workload plaza(double scale) {
  return {"ORCA plaza", parse_scene(plaza_xml, "plaza"), fill_plaza, scale};
}

/// As far apart as on the circle of 250.
Workload circle(double walkers) {
  const long long count = std::max(8LL, std::llround(walkers));
  Workload workload{"circle of " + std::to_string(count), parse_scene(circle_xml, "circle")};
  workload.scene.spawns[0].count = count;
  workload.scene.spawns[0].radius = 0.8 * static_cast<double>(count);
  return workload;
}

}  // namespace

World Workload::start(const WorldOptions& options) const {
  World world(scene, options);
  if (prepare != nullptr) prepare(world, scale);
  return world;
}

std::vector<Workload> crowd_workloads(double scale) {
  Workload pilgrims = scaled("crowd on a path", pilgrims_xml, scale);
  const auto factor = static_cast<float>(std::sqrt(scale));
  for (Path& path : pilgrims.scene.paths) {
    Path corners = path;
    corners.curve = {};
    const World world({.paths = {corners}});
    path.points.text.clear();
    for (const Vec3 point : world.paths()[0].points)
      path.points.text += Value(point * factor).text + ";";
    path.width = world.paths()[0].width * factor;
  }
  Workload forest = scaled("forest of as many obstacles", forest_xml, scale);
  forest.prepare = plant_forest;
  forest.scale = scale;
  return {scaled("flock2d", flock2d_xml, scale), plaza(scale), pilgrims, forest};
}

std::vector<Workload> snapshot_workloads(double scale) {
  std::vector<Workload> workloads = built_in_workloads(scale / 10);
  workloads.resize(3);
  const std::vector<Workload> crowds = crowd_workloads(scale / 10);
  workloads.insert(workloads.end(), crowds.begin() + 1, crowds.end());
  return workloads;
}

std::vector<Workload> large_and_small_flock(double scale) {
  return {scaled("flock2d", flock2d_xml, scale),
          scaled("flock2d of 50", flock2d_xml, 50 / crowd_size)};
}

std::vector<Workload> crossing_workloads(double scale) {
  return {plaza(scale / 10),
          circle(250 * scale),
          circle(1000 * scale),
          {"four blocks", parse_scene(blocks_xml, "blocks")}};
}

Workload large_flock(double scale) { return scaled("flock2d x 10", flock2d_xml, 10 * scale); }

std::vector<Workload> chaser_workloads(double scale) {
  Scene all = scaled("chasers", chasers_xml, scale).scene;
  const float side = std::round(space_of(all).size.x);  // of whole tiles
  all.world.size = Vec3{side, side};
  return flock_and_rows(all, scale);
}

std::vector<Workload> network_workloads(double scale) {
  return flock_and_rows(scaled("networks", networks_xml, scale).scene, scale);
}

std::vector<Workload> hunter_workloads() {
  return one_for_each_row(parse_scene(captures_xml, "captures"));
}

std::vector<Workload> built_in_workloads(double scale) {
  return {scaled("flock2d", flock2d_xml, scale),
          scaled("flock3d", flock3d_xml, scale),
          scaled("savanna100k", savanna100k_xml, scale),
          large_flock(scale),
          one_spot(scale),
          clumped(scale)};
}

}  // namespace veld::cli
