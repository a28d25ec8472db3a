// Each kind of measurement is a function that returns a table.
#include "benchmarks/benchmarks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>

#include "benchmarks/captures.hpp"
#include "benchmarks/crossings.hpp"
#include "benchmarks/embedding.hpp"
#include "benchmarks/paths.hpp"
#include "benchmarks/table.hpp"
#include "benchmarks/workloads.hpp"
#include "console.hpp"
#include "stopwatch.hpp"
#include "veld/simd.hpp"

namespace veld::cli {
namespace {

/// The most memory that this process has held so far. Only Linux tells it.
std::optional<double> peak_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes) return kibibytes * 1024;
  }
  return std::nullopt;
}

struct Run {
  double agents = 0;  // at the start
  double ns_per_agent_step = 0;
  std::vector<double> step_ns{};
};

Run run_once(const Workload& workload, const BenchOptions& options, int threads) {
  World world = workload.start({.threads = threads, .simd = options.simd});
  Run run{.agents = static_cast<double>(world.population())};
  Stopwatch stopwatch;
  while (run.step_ns.size() < options.steps) {
    const double before = stopwatch.nanoseconds();
    stopwatch.step(world);
    run.step_ns.push_back(stopwatch.nanoseconds() - before);
  }
  run.ns_per_agent_step = stopwatch.ns_per_agent_step();
  return run;
}

/// The peak is the whole process's, so this must come before any other table.
Table memory_table(const Workload& workload, const BenchOptions& options) {
  say(fmt::format("Weighing {}\n", workload.name));
  const double agents = run_once(workload, options, 2).agents;
  const std::optional<double> bytes = peak_bytes();
  return {.key = "memory",
          .title = "Peak memory of the whole process",
          .columns = {{"workload", "workload"},
                      {"agents", "agents"},
                      {"bytes_per_agent", "bytes an agent"}},
          .rows = {{workload.name, agents, bytes ? ratio(*bytes, agents) : Table::Cell()}}};
}

struct Best {
  double agents = 0;
  std::array<double, 2> ns{std::numeric_limits<double>::max(),
                           std::numeric_limits<double>::max()};  // on one thread, and on two
  std::vector<double> step_ns{};  // each step's best on one, which takes out the machine's hiccups

  void add(const Run& run, int threads) {
    agents = run.agents;
    ns[threads - 1] = std::min(ns[threads - 1], run.ns_per_agent_step);
    if (threads > 1) return;
    step_ns.resize(run.step_ns.size(), std::numeric_limits<double>::max());
    for (std::size_t i = 0; i < step_ns.size(); ++i)
      step_ns[i] = std::min(step_ns[i], run.step_ns[i]);
  }

  /// The 99th percentile of the steps, over their median.
  [[nodiscard]] Table::Cell unevenness() const {
    std::vector<double> sorted = step_ns;
    std::sort(sorted.begin(), sorted.end());
    if (sorted.empty()) return {};
    return ratio(sorted[(sorted.size() * 99 - 1) / 100], sorted[(sorted.size() - 1) / 2]);
  }
};

/// The runs take turns, so that a busy moment of the machine does not fall on one workload alone.
std::vector<Best> best_runs(const std::vector<Workload>& workloads, const BenchOptions& options,
                            int most_threads) {
  std::vector<Best> best(workloads.size());
  for (std::uint64_t round = 1; round <= options.runs; ++round) {
    for (std::size_t i = 0; i < workloads.size(); ++i) {
      say(fmt::format("Timing {}, run {} of {}\n", workloads[i].name, round, options.runs));
      for (int threads = 1; threads <= most_threads; ++threads) {
        best[i].add(run_once(workloads[i], options, threads), threads);
      }
    }
  }
  return best;
}

std::string_view simd_of(const BenchOptions& options) {
  return options.simd.empty() ? simd_targets().front() : options.simd;
}

std::string timing_title(const BenchOptions& options) {
  return fmt::format("Nanoseconds for each agent and step ({}, {}, best of {})", simd_of(options),
                     counted(options.steps, "step"), options.runs);
}

Table speed_table(const std::vector<Workload>& workloads, const BenchOptions& options) {
  const std::vector<Best> best = best_runs(workloads, options, 2);
  Table table{.key = "speed",
              .title = timing_title(options),
              .columns = {{"workload", "workload"},
                          {"agents", "agents"},
                          {"ns_one_thread", "1 thread", 1},
                          {"ns_two_threads", "2 threads", 1},
                          {"speed_up", "speed-up", 2},
                          {"ratio_to_first", "ratio to first", 2},
                          {"p99_over_median", "p99/median", 2}}};
  for (std::size_t i = 0; i < workloads.size(); ++i) {
    const auto [one, two] = best[i].ns;
    table.rows.push_back({workloads[i].name, best[i].agents, one, two, ratio(one, two),
                          ratio(one, best.front().ns[0]), best[i].unevenness()});
  }
  return table;
}

/// The first workload is the 2D flock.
Table beside_the_flock(std::string_view key, const std::vector<Workload>& workloads,
                       const BenchOptions& options) {
  const std::vector<Best> best = best_runs(workloads, options, 1);
  Table table{.key = key,
              .title = timing_title(options),
              .columns = {{"workload", key},
                          {"agents", "agents"},
                          {"ns_one_thread", "1 thread", 1},
                          {"ratio_to_flock", "ratio to flock", 2}}};
  for (std::size_t i = 0; i < workloads.size(); ++i) {
    const double ns = best[i].ns[0];
    table.rows.push_back({workloads[i].name, best[i].agents, ns, ratio(ns, best.front().ns[0])});
  }
  return table;
}

Table networks_table(const BenchOptions& options) {
  Table table = beside_the_flock("networks", network_workloads(options.scale), options);
  table.columns.push_back({"ns_added", "the network adds", 1});
  const auto ns = [&](std::size_t row) { return std::get<double>(table.rows[row][2]); };
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    table.rows[row].push_back(row > 1 ? Table::Cell(ns(row) - ns(1)) : Table::Cell());
  }
  return table;
}

std::vector<Table> built_in_tables(const BenchOptions& options) {
  if (!options.maps.empty()) return path_tables(options);
  const auto wanted = [&](BenchPart part) { return options.only.value_or(part) == part; };
  std::vector<Table> tables;
  if (wanted(BenchPart::speed)) {
    tables.push_back(memory_table(large_flock(options.scale), options));
    tables.push_back(speed_table(built_in_workloads(options.scale), options));
  }
  if (wanted(BenchPart::captures)) tables.push_back(captures_table(options));
  if (wanted(BenchPart::chasers)) {
    tables.push_back(beside_the_flock("chasers", chaser_workloads(options.scale), options));
  }
  if (wanted(BenchPart::crowds)) {
    tables.push_back(beside_the_flock("crowds", crowd_workloads(options.scale), options));
  }
  if (wanted(BenchPart::crossings)) tables.push_back(crossings_table(options));
  if (wanted(BenchPart::networks)) tables.push_back(networks_table(options));
  if (wanted(BenchPart::embedding)) {
    for (Table& table : embedding_tables(options)) tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace

void run_benchmarks(const BenchOptions& options) {
  std::vector<Workload> given;
  given.reserve(options.scenes.size());
  for (const std::string& file : options.scenes) given.push_back({file, load_and_warn(file)});
  const std::vector<Table> tables =
      given.empty() ? built_in_tables(options) : std::vector{speed_table(given, options)};
  print(options.json ? to_json(tables, simd_of(options)) : to_text(tables));
}

}  // namespace veld::cli
