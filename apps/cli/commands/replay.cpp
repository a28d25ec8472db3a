#include "veld/replay.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arguments.hpp"
#include "commands/commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "run/outputs.hpp"
#include "stopwatch.hpp"
#include "veld/saved_file.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

struct ReplayOptions : OutputOptions {
  std::string file;
  std::optional<std::uint64_t> from;
  std::optional<std::uint64_t> to;
};

/// What the columns of a trace and the keys of a picture are made from.
std::vector<std::string_view> species_layout_of(const World& world) {
  std::vector<std::string_view> names;
  for (const SpeciesInfo& species : world.species()) {
    names.insert(names.end(), {species.name, ""});
    names.insert(names.end(), species.states.begin(), species.states.end());
  }
  for (const GridView& grid : world.grids()) names.push_back(grid.name);
  return names;
}

void replay(const ReplayOptions& options) {
  require_distinct(files_of(options));
  const Recording recording = load_recording(path_from(options.file));
  const std::uint64_t last = options.to.value_or(recording.last_step());
  if (options.from > last) throw UsageError("--from is after the last step");
  Replay replay(recording, options.world);
  if (options.to) replay.seek(last);  // which refuses a step that it lacks
  if (options.to && !options.from) replay = Replay(recording, options.world);
  if (options.from) replay.seek(*options.from);
  World& world = replay.world();

  catch_interrupts();
  Outputs outputs(options, world, last, options.file);
  const bool needs_one_layout = options.trace || options.svg || options.plot || options.html;
  const std::vector<std::string_view> layout = species_layout_of(world);
  Stopwatch stopwatch;
  for (bool more = true; more;) {
    throw_if_interrupted();
    if (needs_one_layout && species_layout_of(world) != layout) {
      throw Error(
          fmt::format("{}: its species or states change before step {}, and a trace or a "
                      "picture is of one set; use --from or --to",
                      options.file, world.steps()));
    }
    outputs.observe(world);
    if (options.to && world.steps() >= last) break;
    stopwatch.time(world, [&] { more = replay.next(); });
  }
  outputs.finish(world, stopwatch.ns_per_agent_step());
}

}  // namespace

void add_replay(CommandLine& line) {
  Command command = line.add("replay", "Play a recording again, and check its hashes");
  auto& options = command.runs(replay);
  command.add_option("recording", options.file, "A recording").type_name("FILE").required();
  command.add_whole("--from", options.from, 0, no_limit, "The step to start at");
  command.add_whole("--to", options.to, 0, no_limit, "The step to stop at");
  add_outputs(command, options);
}

}  // namespace veld::cli
