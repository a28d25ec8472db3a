#include "train/lesson.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "arguments.hpp"
#include "console.hpp"
#include "expr/spelling.hpp"
#include "io/files.hpp"
#include "io/overwrite_guard.hpp"
#include "io/paths.hpp"
#include "setup.hpp"
#include "train/pupil.hpp"
#include "train/trial.hpp"
#include "veld/network_file.hpp"

namespace veld::cli {
namespace {

/// The weights that `--from` names, or that `--score` is to measure. Otherwise training starts
/// anew.
std::optional<Network> given_weights(const TrainOptions& options, const Lesson& lesson,
                                     const Pupil* pupil) {
  if (!options.from && !options.score) return std::nullopt;
  const std::string& file = options.from ? *options.from : lesson.out;
  std::error_code missing;
  const bool is_its_own = pupil != nullptr && std::filesystem::equivalent(
                                                  path_from(file), path_from(pupil->file), missing);
  Network network = load_network(path_from(file), {}, is_its_own ? pupil->tensors : ModelTensors{});
  if (network.inputs() == lesson.inputs.size() && network.outputs() == lesson.outputs.size()) {
    return network;
  }
  throw Error(fmt::format("\"{}\" is a {} network, but there are {} ({}) and {} ({})", file,
                          shape_of(network), counted(lesson.inputs.size(), "input"),
                          fmt::join(lesson.inputs, ", "), counted(lesson.outputs.size(), "output"),
                          fmt::join(lesson.outputs, ", ")));
}

Network random_weights(const TrainOptions& options, const Lesson& lesson, const Pupil* pupil) {
  std::vector<std::uint32_t> sizes{static_cast<std::uint32_t>(lesson.inputs.size())};
  Activation activation = options.activation;
  if (pupil == nullptr) {
    sizes.insert(sizes.end(), options.hidden.begin(), options.hidden.end());
  } else {
    for (const Layer& layer : pupil->blank.layers) sizes.push_back(layer.outputs);
    sizes.pop_back();
    activation = pupil->blank.layers.front().activation;
  }
  sizes.push_back(static_cast<std::uint32_t>(lesson.outputs.size()));
  return random_network(sizes, activation, options.seed);
}

ExampleColumns columns_for(const TrainOptions& options, const Pupil* pupil) {
  ExampleColumns columns{.inputs = options.inputs,
                         .targets = options.targets,
                         .label = options.label,
                         .group = options.group};
  for (const std::string& filter : options.filters) {
    const std::size_t equals = filter.rfind('=');
    if (equals == std::string::npos || equals == 0) {
      throw WrongCall(in_quotes(filter) + " is not COLUMN=TEXT, as in species=deer");
    }
    columns.filters.push_back({filter.substr(0, equals), filter.substr(equals + 1)});
  }
  if (pupil == nullptr) {
    if (columns.targets.empty() && columns.label.empty()) {
      throw WrongCall("name what is to be learned: a --label column, or --target columns");
    }
    return columns;
  }
  if (columns.targets.empty()) {
    if (columns.label.empty()) columns.label = "state";
    columns.classes = pupil->outputs;
  } else if (columns.targets.size() != pupil->outputs.size()) {
    throw WrongCall(fmt::format("give a --target for each of the network's outputs, in order: {}",
                                fmt::join(pupil->outputs, ", ")));
  }
  columns.inputs = pupil->inputs;
  columns.watches = pupil->formulas;
  columns.species = pupil->species;
  return columns;
}

void learn_from_examples(const TrainOptions& options, const Pupil* pupil, Lesson& lesson) {
  std::vector<Diagnostic> warnings;
  LoadedExamples loaded =
      load_examples(path_from(*options.examples), columns_for(options, pupil), &warnings);
  warn(warnings);
  if (pupil == nullptr) {
    lesson.inputs = loaded.inputs;
    lesson.outputs = loaded.outputs;
  }
  const auto examples = std::make_shared<Examples>(std::move(loaded.examples));
  const std::optional<Network> given = given_weights(options, lesson, pupil);
  const Network network = given ? *given : random_weights(options, lesson, pupil);
  BackpropOptions how = options.backprop;
  how.rate = options.rate.value_or(how.rate);
  how.warm_start = given.has_value();
  how.seed = options.seed;
  how.threads = options.threads;

  constexpr std::uint64_t usual_batches = 10'000;
  const std::uint64_t batches = (examples->rows + how.batch - 1) / how.batch;
  lesson.usual_rounds = std::clamp<std::uint64_t>(usual_batches / batches, 10, 1000);
  lesson.measure = examples->classes.empty() ? Lesson::Measure::error : Lesson::Measure::accuracy;
  lesson.source = "on " + counted(examples->rows, "example");
  lesson.start = [=] { return Trainer(network, std::move(*examples), how); };
  lesson.score = [=] { return score(network, *examples); };
}

void learn_by_evolution(const TrainOptions& options, const Pupil& pupil, Lesson& lesson) {
  const std::optional<Network> given = given_weights(options, lesson, &pupil);
  const Network network = given ? *given : random_weights(options, lesson, &pupil);
  const Fitness fitness = trials_of(pupil, *options.fitness, options.seconds);
  EvolutionOptions how = options.evolution;
  how.rate = options.rate.value_or(how.rate);
  how.seed = options.seed;
  how.threads = options.threads;

  lesson.usual_rounds = 100;
  lesson.source = options.score ? fmt::format("on the seeds {} to {}", how.seed,
                                              how.seed + how.held_out_trials - 1)
                                : fmt::format("of {} variants, each tried on {}",
                                              grouped(how.population), counted(how.trials, "seed"));
  lesson.start = [=] { return Trainer(network, fitness, how); };
  lesson.score = [=] { return score(network, fitness, how); };
}

}  // namespace

Lesson prepare_lesson(const TrainOptions& options) {
  if (!options.examples && !options.fitness) {
    throw WrongCall("train needs --examples to learn from, or a --fitness to evolve toward");
  }
  Lesson lesson;
  std::optional<Pupil> pupil;
  if (options.scene) {
    pupil = find_pupil(*options.scene, options.network);
    const SceneChanges changes({.params = options.params, .populations = options.populations});
    pupil->scene = changes.applied_to(std::move(pupil->scene));
    lesson.inputs = pupil->inputs;
    lesson.outputs = pupil->outputs;
  }
  lesson.out = options.out.value_or(pupil ? pupil->file : "");
  const bool replaces_own = pupil && same_file(path_from(lesson.out), path_from(pupil->file));
  if (replaces_own && pupil->tensors != ModelTensors{} && !options.score) {
    throw WrongCall(
        "the scene uses a part of the network's file, so name another with --out; to use "
        "that one, take model-inputs and model-outputs out of the scene");
  }
  if (lesson.out.empty() && !(options.score && options.from)) {
    throw WrongCall(options.score ? "name the network's file with --from"
                                  : "name the file to write with --out");
  }
  if (replaces_own) OverwriteGuard::release(path_from(lesson.out));
  if (options.examples) {
    learn_from_examples(options, pupil ? &*pupil : nullptr, lesson);
  } else {
    learn_by_evolution(options, pupil.value(), lesson);
  }
  return lesson;
}

}  // namespace veld::cli
