#include "run/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "picture/picture.hpp"
#include "run/event_log.hpp"
#include "run/html.hpp"
#include "run/plot.hpp"
#include "run/saving.hpp"
#include "run/trace.hpp"

namespace veld::cli {
namespace {

std::string name_outputs(const OutputOptions& options) {
  std::string text;
  if (options.trace) text += fmt::format("The trace is in {}\n", *options.trace);
  if (options.events) text += fmt::format("The events are in {}\n", *options.events);
  if (options.svg) text += fmt::format("The picture is in {}\n", *options.svg);
  if (options.plot) text += fmt::format("The plot is in {}\n", *options.plot);
  if (options.html) text += fmt::format("The replay is in {}\n", *options.html);
  if (options.save) text += fmt::format("The snapshot is in {}\n", *options.save);
  return text;
}

}  // namespace

Option add_outputs(Command command, OutputOptions& options) {
  command.add_whole<int>("--threads", options.world.threads, 0, max_threads,
                         "How many threads (default 0: one a core)");
  command.add_simd(options.world.simd);
  command.add_flag("--json", options.json, "Print the result as one JSON object");
  const Option trace =
      command.add_option("--trace", options.trace, "Write every agent's motion as CSV")
          .type_name("FILE");
  command.add_whole("--every", options.every, 1, no_limit, "Trace every Nth step (default 1)")
      .needs(trace);
  command.add_repeated("--watch", options.watches, "EXPR", "Add a column to the trace")
      .needs(trace);
  command.add_option("--events", options.events, "Write every event as a line of JSON")
      .type_name("FILE");
  const Option svg = command.add_option("--svg", options.svg, "Draw the run").type_name("FILE");
  command
      .add_number("--trail", options.trail, 0, 1e9,
                  "Draw every trail this long (default: the rare get long ones)")
      .type_name("SECONDS")
      .needs(svg);
  command.add_option("--plot", options.plot, "Plot the populations over time, as SVG")
      .type_name("FILE");
  command.add_option("--html", options.html, "Write a page that plays the run").type_name("FILE");
  command.add_option("--save", options.save, "Write a snapshot of the world at the end")
      .type_name("FILE");
  return trace;
}

std::vector<std::string> files_of(const OutputOptions& options) {
  std::vector<std::string> files;
  for (const auto& file :
       {options.trace, options.events, options.svg, options.plot, options.html, options.save}) {
    if (file) files.push_back(*file);
  }
  return files;
}

Outputs::Outputs(const OutputOptions& options, const World& world, std::uint64_t last_step,
                 const std::string& title)
    : options_(options) {
  if (options.save) recorders_.push_back(std::make_unique<SavedEnd>(*options.save));
  if (options.trace) {
    recorders_.push_back(
        std::make_unique<Trace>(*options.trace, world, options.every, options.watches));
  }
  if (options.events) recorders_.push_back(std::make_unique<EventLog>(*options.events));
  if (options.svg) {
    recorders_.push_back(
        std::make_unique<Picture>(*options.svg, world, last_step, options.trail, title));
  }
  if (options.plot) recorders_.push_back(std::make_unique<Plot>(*options.plot, world, last_step));
  if (options.html) recorders_.push_back(make_html(*options.html, world, title));
}

void Outputs::observe(const World& world) {
  summary_.observe(world);
  for (const auto& recorder : recorders_) recorder->observe(world);
}

void Outputs::finish(const World& world, double ns_per_agent_step, const std::string& more) {
  for (const auto& recorder : recorders_) recorder->finish(world);
  const std::string result =
      options_.json ? Summary::json(world, ns_per_agent_step)
                    : summary_.text(world, ns_per_agent_step) + name_outputs(options_) + more;
  // An output that is piped on must not end with the summary.
  const std::vector<std::string> files = files_of(options_);
  const bool piped = std::find(files.begin(), files.end(), "/dev/stdout") != files.end();
  (piped ? say : print)(result);
}

}  // namespace veld::cli
