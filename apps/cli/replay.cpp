#include "veld/replay.hpp"
#include "io/files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arguments.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "run/interrupt.hpp"
#include "run/outputs.hpp"
#include "run/stopwatch.hpp"
#include "veld/saved_file.hpp"

namespace veld::cli {
namespace {

/// What the columns of a trace and the keys of a picture are made from.
std::vector<std::string_view> cast_of(const World& world) {
  std::vector<std::string_view> names;
  for (const SpeciesInfo& species : world.species()) {
    names.insert(names.end(), {species.name, ""});
    names.insert(names.end(), species.states.begin(), species.states.end());
  }
  for (const GridView& grid : world.grids()) names.push_back(grid.name);
  return names;
}

}  // namespace

void replay(const ReplayOptions& options) {
  require_distinct(files_of(options));
  const Recording recording = load_recording(path_from(options.file));
  const std::uint64_t last = options.to.value_or(recording.last_step());
  if (options.from > last) throw WrongCall("--from is after the last step");
  Replay replay(recording, options.world);
  if (options.to) replay.seek(last);  // which refuses a step that it lacks
  if (options.to && !options.from) replay = Replay(recording, options.world);
  if (options.from) replay.seek(*options.from);
  World& world = replay.world();

  catch_interrupts();
  Outputs outputs(options, world, last, options.file);
  const bool needs_one_cast = options.trace || options.svg || options.plot || options.html;
  const std::vector<std::string_view> cast = cast_of(world);
  Stopwatch stopwatch;
  for (bool more = true; more;) {
    throw_if_interrupted();
    if (needs_one_cast && cast_of(world) != cast) {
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

}  // namespace veld::cli
