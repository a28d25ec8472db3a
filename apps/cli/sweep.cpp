#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <mutex>

#include "commands.hpp"
#include "console.hpp"
#include "expr/spelling.hpp"
#include "io/atomic_file.hpp"
#include "io/files.hpp"
#include "jobs/jobs.hpp"
#include "math/digest.hpp"
#include "run/csv.hpp"
#include "run/interrupt.hpp"
#include "run/progress.hpp"
#include "scene/stored_scene.hpp"
#include "setup.hpp"
#include "sweep/plot.hpp"

namespace veld::cli {
namespace {

Variation read_variation(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view values = equals == std::string_view::npos ? "" : text.substr(equals + 1);
  if (equals == 0 || trimmed(values).empty()) {
    throw WrongCall(in_quotes(text) +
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

/// Equal for two sweeps only if they give the same table.
std::uint64_t recipe_of(const Scene& scene, const SweepPlan& plan) {
  const Bytes bytes = scene_to_bytes(scene);
  Digest digest(std::string_view(VELD_VERSION), plan.samples, plan.seeds, plan.first_seed,
                plan.steps);
  digest.add(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  for (const std::string& measure : plan.measures) digest.add(measure);
  for (const Variation& variation : plan.variations) {
    digest.add(variation.name + (variation.is_range ? ".." : "="));
    for (const double value : variation.values) digest.add(number_text(value));
  }
  return digest.value();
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
  std::mutex telling;
  std::atomic<bool> failed = false;
  Progress progress;
  Jobs(threads_for(threads, max_threads)).for_each(left.size(), [&](std::size_t i, std::size_t) {
    if (failed) return;
    try {
      const Sweep::Result result = sweep.run(left[i], throw_if_interrupted);
      const std::lock_guard lock(telling);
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

}  // namespace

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

  Journal journal(path_from(journal_file), recipe_of(scene, plan), runs.rows(),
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

}  // namespace veld::cli
