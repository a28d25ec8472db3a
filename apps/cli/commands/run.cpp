#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "commands/commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "progress.hpp"
#include "run/outputs.hpp"
#include "run/resume.hpp"
#include "run/saving.hpp"
#include "setup.hpp"
#include "stopwatch.hpp"
#include "train/trainable_network.hpp"
#include "veld/io.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

/// Also adds the inputs of a network to the watches. That network need not be trained yet.
Scene scene_with_watched_inputs(const RunOptions& options, std::vector<std::string>& watches) {
  TrainableNetwork trainable = find_trainable_network(options.scene, *options.inputs_of);
  watches.insert(watches.end(), trainable.formulas.begin(), trainable.formulas.end());
  try {
    return load_scene(path_from(options.scene));
  } catch (const Error&) {
    say(fmt::format("Until it is trained, {} has random weights\n", *options.inputs_of));
    return std::move(trainable.scene);
  }
}

Scene scene_for(const RunOptions& options, std::vector<std::string>& watches) {
  const SceneChanges changes(options);
  std::vector<std::string> outputs = files_of(options);
  if (options.record) outputs.push_back(*options.record);
  require_distinct(outputs);
  return changes.applied_to(options.inputs_of ? scene_with_watched_inputs(options, watches)
                                              : load_and_warn(options.scene));
}

void step_until(std::uint64_t last, World& world, Stopwatch& stopwatch, Outputs& outputs) {
  const std::uint64_t first = world.steps();
  say(fmt::format("Running {} for {}\n", counted(world.population(), "agent"),
                  counted(last - first, "step")));
  Progress progress;
  const std::function<std::string()> state = [&] {
    return fmt::format("at {:.1f} s, {} alive", world.time(), grouped(world.population()));
  };
  world.advance(0);  // publishes the scene's own spawns, as step 0
  while (true) {
    throw_if_interrupted();
    outputs.observe(world);
    if (world.steps() == last) return;
    progress.show(static_cast<double>(world.steps() - first) / static_cast<double>(last - first),
                  state);
    stopwatch.step(world);
  }
}

void run(const RunOptions& options) {
  OutputOptions wanted = options;
  Scene scene = scene_for(options, wanted.watches);
  World world =
      options.resume ? resume(options, std::move(scene)) : World(std::move(scene), options.world);
  const std::uint64_t steps = options.steps.value_or(
      static_cast<std::uint64_t>(std::llround(options.seconds * world.rate())));
  const std::uint64_t last =
      world.steps() + std::min(steps, std::numeric_limits<std::uint64_t>::max() - world.steps());

  catch_interrupts();
  Outputs outputs(wanted, world, last, options.scene);
  std::optional<AtomicFile> recording_file;
  if (options.record) {
    recording_file.emplace(path_from(*options.record));
    world.start_recording();
  }
  Stopwatch stopwatch;
  step_until(last, world, stopwatch, outputs);
  if (recording_file) commit_bytes(*recording_file, world.stop_recording().to_bytes());
  outputs.finish(world, stopwatch.ns_per_agent_step(),
                 options.record ? fmt::format("The recording is in {}\n", *options.record) : "");
}

}  // namespace

void add_run(CommandLine& line) {
  Command command = line.add("run", "Run a scene and tell what happened");
  auto& options = command.runs(run);
  add_setup(command, options);
  command.add_whole("--steps", options.steps, 0, no_limit, "How many steps to run")
      .excludes(command.add_number("--seconds", options.seconds, 0, 1e9,
                                   "How many of the world's seconds to run (default 60)"));
  const Option trace = add_outputs(command, options);
  command
      .add_option("--inputs", options.inputs_of,
                  "Watch a network's inputs, so that it can learn from the trace")
      .type_name("SPECIES.NAME")
      .needs(trace);
  const Option resume =
      command.add_option("--resume", options.resume, "Go on from a snapshot").type_name("FILE");
  command.add_flag("--reload", options.reload, "Apply the scene, as it is now, to the snapshot")
      .needs(resume);
  command.add_option("--record", options.record, "Write a recording, for `veld replay`")
      .type_name("FILE");
}

}  // namespace veld::cli
