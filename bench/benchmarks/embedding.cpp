#include "benchmarks/embedding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "benchmarks/workloads.hpp"
#include "console.hpp"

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

}  // namespace

std::vector<Table> embedding_tables(const BenchOptions& options) {
  return {snapshots_table(options), small_flock_table(options)};
}

}  // namespace veld::cli
