#include "benchmarks/embedding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "benchmarks/workloads.hpp"
#include "console.hpp"
#include "veld/io.hpp"

namespace veld::cli {
namespace {

class Timings {
 public:
  template <class Work>
  void add(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
    microseconds_.push_back(took.count());
  }

  [[nodiscard]] double median() {
    std::ranges::sort(microseconds_);
    return microseconds_[microseconds_.size() / 2];
  }

 private:
  std::vector<double> microseconds_;
};

/// As a game that rolls back does: it saves, steps, restores, and steps again.
std::vector<Table::Cell> snapshot_row(const Workload& workload, const BenchOptions& options) {
  say(fmt::format("Saving and restoring {}\n", workload.name));
  World world = workload.start({.threads = 1, .simd = options.simd});
  Snapshot snapshot;
  Timings saves;
  Timings steps;
  Timings restores;
  Timings steps_after;
  while (world.steps() < options.steps) {
    saves.add([&] { world.save(snapshot); });
    steps.add([&] { world.step(); });
    restores.add([&] { world.restore(snapshot); });
    steps_after.add([&] { world.step(); });
  }
  const auto agents = static_cast<double>(world.population());
  return {workload.name,
          agents,
          steps.median(),
          ratio(saves.median(), steps.median()),
          ratio(restores.median(), steps.median()),
          ratio(steps_after.median(), steps.median()),
          ratio(static_cast<double>(snapshot.to_bytes().size()), agents)};
}

Table snapshots_table(const BenchOptions& options) {
  Table table{.key = "snapshots",
              .title = "Snapshots in memory, beside a step on one thread (medians)",
              .columns = {{"workload", "workload"},
                          {"agents", "agents"},
                          {"us_step", "µs a step"},
                          {"save_ratio", "save", 2},
                          {"restore_ratio", "restore", 2},
                          {"next_step_ratio", "step after it", 2},
                          {"bytes_per_agent", "bytes an agent"}}};
  for (const Workload& workload : snapshot_workloads(options.scale)) {
    table.rows.push_back(snapshot_row(workload, options));
  }
  return table;
}

Table small_flock_table(const BenchOptions& options) {
  Table table{.key = "small",
              .title = "The 2D flock at one density, on one thread (medians)",
              .columns = {{"workload", "workload"},
                          {"agents", "agents"},
                          {"ns_one_thread", "ns an agent", 1},
                          {"ratio_to_first", "ratio to first", 2}}};
  double first = 0;
  for (const Workload& workload : large_and_small_flock(options.scale)) {
    World world = workload.start({.threads = 1, .simd = options.simd});
    Timings steps;
    while (world.steps() < options.steps) steps.add([&] { world.step(); });
    const auto agents = static_cast<double>(world.population());
    const double ns = steps.median() * 1000 / agents;
    if (table.rows.empty()) first = ns;
    table.rows.push_back({workload.name, agents, ns, ratio(ns, first)});
  }
  return table;
}

constexpr const char* army = R"(<scene version="1"><world size="600 600" edges="wall" rate="30"/>
  <obstacle at="300 300" radius="20"/>
  <species name="unit" roles="unit" obeys="true"><body speed="4" radius="0.4"/></species></scene>)";

std::size_t count_moving(const World& world, std::span<const AgentId> ids) {
  return static_cast<std::size_t>(
      std::ranges::count_if(ids, [&](AgentId id) { return world.agent(id).velocity() != Vec3{}; }));
}

/// Each round orders a twentieth of an idle army, all of them at rest, across the field.
Table commands_table(const BenchOptions& options) {
  World world(parse_scene(army), {.threads = 1, .simd = options.simd});
  const auto agents = std::max(static_cast<std::size_t>(20'000 * options.scale), std::size_t{20});
  const std::vector<AgentId> all = world.spawn(
      Spawn{.species = "unit", .count = agents, .at = "140 300", .radius = 130, .pattern = "grid"});
  world.step();
  const Snapshot idle = world.save();
  Timings steps;
  Timings orders;
  Timings warm;
  Timings after_spawn;
  Timings after_despawn;
  int most_steps = 0;
  std::array<AgentId, 64> found{};
  for (std::size_t round = 0; round < 20; ++round) {
    world.restore(idle);
    world.step();
    steps.add([&] { world.step(); });
    const auto group = std::span(all).subspan(round * (agents / 20), agents / 20);
    orders.add([&] { world.order(group, {.to = Vec3{500, 300}}); });
    int taken = 0;
    for (; count_moving(world, group) < group.size() && taken < 100; ++taken) world.step();
    most_steps = std::max(most_steps, taken);

    const Vec3 centre = world.agent(group[group.size() / 2]).position();
    const auto query = [&] { world.find_players("unit", Volume::ball(centre, 5), found); };
    for (int turn = 0; turn < 20; ++turn) {
      query();
      warm.add(query);
      const AgentId id = world.spawn("unit", {.position = centre});
      after_spawn.add(query);
      world.despawn(id);
      after_despawn.add(query);
    }
  }
  return {.key = "commands",
          .title = "An order to a twentieth of an idle army, and queries, on one thread (medians)",
          .columns = {{"agents", "agents"},
                      {"us_step", "µs a step"},
                      {"order_ratio", "order, in steps", 2},
                      {"steps_to_move", "steps until all move"},
                      {"us_query", "µs a query", 2},
                      {"spawn_ratio", "after a spawn", 2},
                      {"despawn_ratio", "after a despawn", 2}},
          .rows = {{static_cast<double>(agents), steps.median(),
                    ratio(orders.median(), steps.median()), static_cast<double>(most_steps),
                    warm.median(), ratio(after_spawn.median(), warm.median()),
                    ratio(after_despawn.median(), warm.median())}}};
}

}  // namespace

std::vector<Table> embedding_tables(const BenchOptions& options) {
  return {snapshots_table(options), small_flock_table(options), commands_table(options)};
}

}  // namespace veld::cli
