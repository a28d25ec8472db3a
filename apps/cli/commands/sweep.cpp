#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <mutex>

#include "commands/commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "progress.hpp"
#include "run/csv.hpp"
#include "setup.hpp"
#include "sweep/plot.hpp"
#include "veld/experiment.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

struct SweepOptions : Setup {
  std::vector<std::string> variations;
  std::size_t samples = 0;
  std::size_t seeds = 1;
  std::optional<std::uint64_t> steps;
  double seconds = 60;
  std::vector<std::string> measures;
  std::string out;
  std::optional<std::string> plot;
  int threads = 0;
};

Variation read_variation(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view values = equals == std::string_view::npos ? "" : text.substr(equals + 1);
  if (equals == 0 || trimmed(values).empty()) {
    throw UsageError(in_quotes(text) +
                     " is not NAME=A,B,C or NAME=LOW..HIGH, as in deer.alarm=10,20");
  }
  const std::size_t dots = values.find("..");
  Variation variation{.name = std::string(text.substr(0, equals)),
                      .is_range = dots != std::string_view::npos};
  for (const std::string_view word : variation.is_range
                                         ? Words{values.substr(0, dots), values.substr(dots + 2)}
                                         : split_list(values)) {
    variation.values.push_back(read_number("--vary", word, -1e9, 1e9));
  }
  return variation;
}

std::string inputs_as_cells(const Sweep::Inputs& inputs) {
  std::string cells;
  for (const double value : inputs.values) cells += number_text(value) + ",";
  return cells + std::to_string(inputs.seed);
}

void run_rows(const Sweep& sweep, Journal& journal, int threads) {
  std::vector<std::size_t> left;
  for (std::size_t row = 0; row < sweep.rows(); ++row) {
    if (!journal.rows()[row]) left.push_back(row);
  }
  std::mutex reporting;
  std::atomic<bool> failed = false;
  Progress progress;
  run_in_parallel(left.size(), threads, [&](std::size_t i) {
    if (failed) return;
    try {
      const Sweep::Result result = sweep.run(left[i], throw_if_interrupted);
      const std::lock_guard lock(reporting);
      journal.add(left[i], result.measures);
      if (!result.why_cut_short.empty()) {
        say(fmt::format("warning: the run {} has no measures: {}\n",
                        inputs_as_cells(sweep.inputs(left[i])), result.why_cut_short));
      }
      const std::size_t to_go = sweep.rows() - journal.done();
      progress.show(1 - static_cast<double>(to_go) / static_cast<double>(left.size()), [&] {
        return fmt::format("{} of {}", grouped(journal.done()), counted(sweep.rows(), "run"));
      });
    } catch (...) {
      failed = true;
      throw;
    }
  });
}

void write_table(const Sweep& sweep, const Journal& finished, const std::string& file) {
  AtomicFile table(path_from(file));
  for (const Variation& variation : sweep.plan().variations)
    table.write(csv_cell(variation.name) + ",");
  table.write("seed");
  for (const std::string& measure : sweep.plan().measures) table.write("," + csv_cell(measure));
  for (std::size_t row = 0; row < sweep.rows(); ++row) {
    table.write("\n" + inputs_as_cells(sweep.inputs(row)));
    for (const float value : *finished.rows()[row]) {
      table.write(std::isnan(value) ? "," : "," + number_text(value));
    }
  }
  table.write("\n");
  table.commit();
}

void sweep(const SweepOptions& options) {
  const SceneChanges changes(options);
  SweepPlan plan{.samples = options.samples,
                 .seeds = options.seeds,
                 .first_seed = options.seed.value_or(1),
                 .measures = options.measures};
  for (const std::string& text : options.variations)
    plan.variations.push_back(read_variation(text));

  const Scene scene = changes.applied_to(load_and_warn(options.scene));
  plan.steps = options.steps ? *options.steps : std::llround(options.seconds * World(scene).rate());
  const Sweep runs(scene, plan);
  const std::string journal_file = options.out + ".partial";
  std::vector outputs{options.out, journal_file};
  if (options.plot) outputs.push_back(*options.plot);
  require_distinct(outputs);
  for (const std::string& output : outputs) AtomicFile{path_from(output)};

  Journal journal(path_from(journal_file), sweep_digest(scene, plan, VELD_VERSION), runs.rows(),
                  plan.measures.size());
  if (journal.done() > 0) {
    say(fmt::format("Going on after {} of {}\n", grouped(journal.done()),
                    counted(runs.rows(), "run")));
  }
  const auto what_is_kept = [&] {
    return fmt::format("{} kept in {}, and the same command goes on from there.",
                       counted(journal.done(), "run"), journal_file);
  };
  catch_interrupts();
  try {
    run_rows(runs, journal, options.threads);
    write_table(runs, journal, options.out);
    if (options.plot) write_file(path_from(*options.plot), sweep_as_svg(runs, journal));
  } catch (const Interrupted& interrupted) {
    say("veld: interrupted. " + what_is_kept() + "\n");
    interrupted.end_program();
    throw;
  } catch (const Error& error) {
    throw std::runtime_error(std::string(error.what()) + "\n" + what_is_kept());
  }
  journal.remove();
  print(fmt::format("{} of {} each, in {}\n", counted(runs.rows(), "run"),
                    counted(plan.steps, "step"), options.out));
}

}  // namespace

void add_sweep(CommandLine& line) {
  Command command =
      line.add("sweep", "Run a scene for many params and seeds, and measure each run");
  auto& options = command.runs(sweep);
  add_setup(command, options);
  command.add_repeated("--vary", options.variations, "NAME=A,B,C|NAME=LOW..HIGH",
                       "Try these for SPECIES.PARAM, or for how many of SPECIES there are");
  command.add_whole<std::size_t>("--samples", options.samples, 1, max_sweep_rows,
                                 "How many points to draw from the ranges");
  command.add_whole<std::size_t>("--seeds", options.seeds, 1, max_sweep_rows,
                                 "Runs of each point, with seeds from --seed or 1 up (default 1)");
  command.add_whole("--steps", options.steps, 0, no_limit, "How many steps each run takes")
      .excludes(command.add_number("--seconds", options.seconds, 0, 1e9,
                                   "How many of the world's seconds (default 60)"));
  command
      .add_repeated("--measure", options.measures, "EXPR",
                    "A column, such as deer.alive or deer.mean(energy)")
      .required();
  command.add_option("--out", options.out, "The table, as CSV").type_name("FILE").required();
  command.add_option("--plot", options.plot, "Plot the measures, as SVG").type_name("FILE");
  command.add_whole<int>("--threads", options.threads, 0, max_threads,
                         "How many runs at once (default 0: one a core)");
}

}  // namespace veld::cli
