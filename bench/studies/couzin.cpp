// Couzin and others (2002): a swarm, a torus and a parallel group as the zone of orientation
// widens, and another way back as it narrows.
#include <fmt/format.h>

#include "console.hpp"
#include "scene_texts.hpp"
#include "studies/study.hpp"
#include "veld/frame.hpp"
#include "veld/io.hpp"
#include "veld/tools/math.hpp"

namespace veld::cli {
namespace {

struct School {
  Vec3 centre{};
  float radius = 0;  // out to the farthest fish
  Vec3 heading{};    // the mean of the unit headings
  Vec3 spin{};       // the mean of (unit offset from the centre) x (unit heading)
};

School survey_school(const World& world) {
  const AgentRange all = world.agents("fish");
  const float share = 1 / static_cast<float>(all.size());
  School school;
  for (const Agent fish : all) school.centre = school.centre + fish.position() * share;
  for (const Agent fish : all) {
    const Vec3 heading = math::normalized(fish.velocity());
    const Vec3 offset = fish.position() - school.centre;
    school.radius = std::max(school.radius, math::length(offset));
    school.heading = school.heading + heading * share;
    school.spin = school.spin + math::cross(math::normalized(offset), heading) * share;
  }
  return school;
}

/// The paper's two measures, each from 0 to 1.
struct SchoolOrder {
  double polarisation = 0;
  double rotation = 0;

  SchoolOrder operator+(SchoolOrder b) const {
    return {polarisation + b.polarisation, rotation + b.rotation};
  }
  SchoolOrder operator*(double k) const { return {polarisation * k, rotation * k}; }
};

SchoolOrder school_order(const World& world) {
  const School school = survey_school(world);
  return {math::length(school.heading), math::length(school.spin)};
}

std::string_view school_shape(SchoolOrder order) {
  if (order.polarisation > 0.5) return "parallel";
  return order.rotation > 0.5 ? "torus" : "swarm";
}

/// Seen along the axis of its rotation, or from the side if it has more heading than rotation.
Figure::Snapshot school_snapshot(const World& world) {
  const School school = survey_school(world);
  const SchoolOrder order = school_order(world);
  const double side = 2.1 * school.radius;
  const Vec3 sight =
      order.rotation > order.polarisation ? school.spin : math::cross({0, 1, 0}, school.heading);
  const auto seen = [frame = Frame{.heading = sight, .up = school.heading}](Vec3 vector) {
    const Vec3 local = to_local(vector, frame);
    return Point{local.z, -local.y};
  };
  Figure::Snapshot snapshot{
      fmt::format("width {:g}: {}", world.param("fish", "orientation"), school_shape(order)),
      {side, side}};
  for (const Agent fish : world.agents("fish")) {
    snapshot.darts.push_back({seen(fish.position() - school.centre) + snapshot.size * 0.5,
                              seen(fish.velocity()), Figure::Hue::black});
  }
  return snapshot;
}

struct ZoneStage {
  float width = 0;
  SchoolOrder widening{};
  SchoolOrder narrowing{};
};

StudyResult couzin_findings(const std::vector<ZoneStage>& stages, int runs) {
  using enum Figure::Hue;
  Table table{
      .key = "couzin",
      .title = fmt::format("A school as its zone of orientation widens, and narrows again ({})",
                           counted(runs, "run")),
      .columns = {{"width", "width", 2},
                  {"widening_shape", "widening"},
                  {"widening_polarisation", "polarisation", 2},
                  {"widening_rotation", "rotation", 2},
                  {"narrowing_shape", "narrowing"},
                  {"narrowing_polarisation", "polarisation", 2},
                  {"narrowing_rotation", "rotation", 2}}};
  Figure figure{.title = "Swarm, torus and parallel group",
                .x = {"width of the zone of orientation, in body lengths", stages.back().width, 1},
                .y = {"order"},
                .curves = {{"polarisation, widening", blue},
                           {"rotation, widening", orange},
                           {"polarisation, narrowing", blue, true},
                           {"rotation, narrowing", orange, true}}};
  for (const auto& [width, up, down] : stages) {
    table.rows.push_back({width, std::string(school_shape(up)), up.polarisation, up.rotation,
                          std::string(school_shape(down)), down.polarisation, down.rotation});
    figure.curves[0].points.push_back({width, up.polarisation});
    figure.curves[1].points.push_back({width, up.rotation});
    figure.curves[2].points.push_back({width, down.polarisation});
    figure.curves[3].points.push_back({width, down.rotation});
  }
  return {{table}, figure};
}

}  // namespace

StudyResult couzin_study(const ReproduceOptions& options) {
  const std::vector<ZoneStage> shown = {{0}, {1.5F}, {5}};
  const std::vector<ZoneStage> all = {{0},    {0.25F}, {0.5F}, {0.75F}, {1}, {1.5F}, {2},
                                      {2.5F}, {3},     {3.5F}, {4},     {5}, {6}};
  std::vector<ZoneStage> stages = options.quick ? shown : all;
  const int runs = options.quick ? 1 : 8;
  const int settling = options.quick ? 400 : 700;
  const int measuring = options.quick ? 100 : 300;

  std::vector<Figure::Snapshot> snapshots;
  Scene scene = parse_scene(couzin_xml, "couzin");
  for (int run = 1; run <= runs; ++run) {
    say(fmt::format("Schooling, run {} of {}\n", run, runs));
    scene.world.seed = run;
    World world(scene, {.threads = options.threads});
    const auto share_at = [&](float width) {
      world.set_param("fish", "orientation", width);
      step_for(world, settling);
      return mean_over(world, measuring, school_order) * (1.0 / runs);
    };
    for (ZoneStage& stage : stages) {
      stage.widening = stage.widening + share_at(stage.width);
      if (run == 1 && std::ranges::count(shown, stage.width, &ZoneStage::width) > 0) {
        snapshots.push_back(school_snapshot(world));
      }
    }
    for (std::size_t i = stages.size(); i-- > 0;) {
      stages[i].narrowing = stages[i].narrowing + share_at(stages[i].width);
    }
  }
  StudyResult findings = couzin_findings(stages, runs);
  findings.figure.snapshots = std::move(snapshots);
  return findings;
}

}  // namespace veld::cli
