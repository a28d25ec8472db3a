#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "commands.hpp"
#include "console.hpp"
#include "io/files.hpp"
#include "run/interrupt.hpp"
#include "run/outputs.hpp"
#include "run/progress.hpp"
#include "run/resume.hpp"
#include "run/saving.hpp"
#include "run/stopwatch.hpp"
#include "setup.hpp"
#include "train/pupil.hpp"
#include "veld/io.hpp"

namespace veld::cli {
namespace {

/// Also adds the inputs of a network to the watches. That network need not be trained yet.
Scene scene_with_pupil(const RunOptions& options, std::vector<std::string>& watches) {
  Pupil pupil = find_pupil(options.scene, *options.inputs_of);
  watches.insert(watches.end(), pupil.formulas.begin(), pupil.formulas.end());
  try {
    return load_scene(path_from(options.scene));
  } catch (const Error&) {
    say(fmt::format("Until it is trained, {} has random weights\n", *options.inputs_of));
    return std::move(pupil.scene);
  }
}

Scene scene_for(const RunOptions& options, std::vector<std::string>& watches) {
  const SceneChanges changes(options);
  std::vector<std::string> outputs = files_of(options);
  if (options.record) outputs.push_back(*options.record);
  require_distinct(outputs);
  return changes.applied_to(options.inputs_of ? scene_with_pupil(options, watches)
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

}  // namespace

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
  std::optional<AtomicFile> tape;
  if (options.record) {
    tape.emplace(path_from(*options.record));
    world.start_recording();
  }
  Stopwatch stopwatch;
  step_until(last, world, stopwatch, outputs);
  if (tape) commit_bytes(*tape, world.stop_recording().to_bytes());
  outputs.finish(world, stopwatch.ns_per_agent_step(),
                 options.record ? fmt::format("The recording is in {}\n", *options.record) : "");
}

}  // namespace veld::cli
