#include "train/task.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "arguments.hpp"
#include "console.hpp"
#include "setup.hpp"
#include "train/trainable_network.hpp"
#include "train/trial.hpp"
#include "veld/network_file.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

/// The weights that `--from` names, or that `--score` is to measure. Otherwise training starts
/// anew.
std::optional<Network> given_weights(const TrainOptions& options, const TrainingTask& task,
                                     const TrainableNetwork* trainable) {
  if (!options.from && !options.score) return std::nullopt;
  const std::string& file = options.from ? *options.from : task.out;
  std::error_code missing;
  const bool is_its_own =
      trainable != nullptr &&
      std::filesystem::equivalent(path_from(file), path_from(trainable->file), missing);
  Network network =
      load_network(path_from(file), {}, is_its_own ? trainable->tensors : ModelTensors{});
  if (network.inputs() == task.inputs.size() && network.outputs() == task.outputs.size()) {
    return network;
  }
  throw Error(fmt::format("\"{}\" is a {} network, but there are {} ({}) and {} ({})", file,
                          shape_of(network), counted(task.inputs.size(), "input"),
                          fmt::join(task.inputs, ", "), counted(task.outputs.size(), "output"),
                          fmt::join(task.outputs, ", ")));
}

Network random_weights(const TrainOptions& options, const TrainingTask& task,
                       const TrainableNetwork* trainable) {
  std::vector<std::uint32_t> sizes{static_cast<std::uint32_t>(task.inputs.size())};
  Activation activation = options.activation;
  if (trainable == nullptr) {
    sizes.insert(sizes.end(), options.hidden.begin(), options.hidden.end());
  } else {
    for (const Layer& layer : trainable->blank.layers) sizes.push_back(layer.outputs);
    sizes.pop_back();
    activation = trainable->blank.layers.front().activation;
  }
  sizes.push_back(static_cast<std::uint32_t>(task.outputs.size()));
  return random_network(sizes, activation, options.seed);
}

ExampleColumns columns_for(const TrainOptions& options, const TrainableNetwork* trainable) {
  ExampleColumns columns{.inputs = options.inputs,
                         .targets = options.targets,
                         .label = options.label,
                         .group = options.group};
  for (const std::string& filter : options.filters) {
    const std::size_t equals = filter.rfind('=');
    if (equals == std::string::npos || equals == 0) {
      throw UsageError(in_quotes(filter) + " is not COLUMN=TEXT, as in species=deer");
    }
    columns.filters.push_back({filter.substr(0, equals), filter.substr(equals + 1)});
  }
  if (trainable == nullptr) {
    if (columns.targets.empty() && columns.label.empty()) {
      throw UsageError("name what is to be learned: a --label column, or --target columns");
    }
    return columns;
  }
  if (columns.targets.empty()) {
    if (columns.label.empty()) columns.label = "state";
    columns.classes = trainable->outputs;
  } else if (columns.targets.size() != trainable->outputs.size()) {
    throw UsageError(fmt::format("give a --target for each of the network's outputs, in order: {}",
                                 fmt::join(trainable->outputs, ", ")));
  }
  columns.inputs = trainable->inputs;
  columns.watches = trainable->formulas;
  columns.species = trainable->species;
  return columns;
}

void learn_from_examples(const TrainOptions& options, const TrainableNetwork* trainable,
                         TrainingTask& task) {
  std::vector<Diagnostic> warnings;
  LoadedExamples loaded =
      load_examples(path_from(*options.examples), columns_for(options, trainable), &warnings);
  warn(warnings);
  if (trainable == nullptr) {
    task.inputs = loaded.inputs;
    task.outputs = loaded.outputs;
  }
  const auto examples = std::make_shared<Examples>(std::move(loaded.examples));
  const std::optional<Network> given = given_weights(options, task, trainable);
  const Network network = given ? *given : random_weights(options, task, trainable);
  BackpropOptions how = options.backprop;
  how.rate = options.rate.value_or(how.rate);
  how.warm_start = given.has_value();
  how.seed = options.seed;
  how.threads = options.threads;

  constexpr std::uint64_t usual_batches = 10'000;
  const std::uint64_t batches = (examples->rows + how.batch - 1) / how.batch;
  task.usual_rounds = std::clamp<std::uint64_t>(usual_batches / batches, 10, 1000);
  task.measure =
      examples->classes.empty() ? TrainingTask::Measure::error : TrainingTask::Measure::accuracy;
  task.source = "on " + counted(examples->rows, "example");
  task.start = [=] { return Trainer(network, std::move(*examples), how); };
  task.score = [=] { return score(network, *examples); };
}

void learn_by_evolution(const TrainOptions& options, const TrainableNetwork& trainable,
                        TrainingTask& task) {
  const std::optional<Network> given = given_weights(options, task, &trainable);
  const Network network = given ? *given : random_weights(options, task, &trainable);
  const Fitness fitness = trials_of(trainable, *options.fitness, options.seconds);
  EvolutionOptions how = options.evolution;
  how.rate = options.rate.value_or(how.rate);
  how.seed = options.seed;
  how.threads = options.threads;

  task.usual_rounds = 100;
  task.source = options.score ? fmt::format("on the seeds {} to {}", how.seed,
                                            how.seed + how.held_out_trials - 1)
                              : fmt::format("of {} variants, each tried on {}",
                                            grouped(how.population), counted(how.trials, "seed"));
  task.start = [=] { return Trainer(network, fitness, how); };
  task.score = [=] { return score(network, fitness, how); };
}

}  // namespace

TrainingTask prepare_task(const TrainOptions& options) {
  if (!options.examples && !options.fitness) {
    throw UsageError("train needs --examples to learn from, or a --fitness to evolve toward");
  }
  TrainingTask task;
  std::optional<TrainableNetwork> trainable;
  if (options.scene) {
    trainable = find_trainable_network(*options.scene, options.network);
    const SceneChanges changes({.params = options.params, .populations = options.populations});
    trainable->scene = changes.applied_to(std::move(trainable->scene));
    task.inputs = trainable->inputs;
    task.outputs = trainable->outputs;
  }
  task.out = options.out.value_or(trainable ? trainable->file : "");
  const bool replaces_own = trainable && same_file(path_from(task.out), path_from(trainable->file));
  if (replaces_own && trainable->tensors != ModelTensors{} && !options.score) {
    throw UsageError(
        "the scene uses a part of the network's file, so name another with --out; to use "
        "that one, take model-inputs and model-outputs out of the scene");
  }
  if (task.out.empty() && !(options.score && options.from)) {
    throw UsageError(options.score ? "name the network's file with --from"
                                   : "name the file to write with --out");
  }
  if (replaces_own) OverwriteGuard::release(path_from(task.out));
  if (options.examples) {
    learn_from_examples(options, trainable ? &*trainable : nullptr, task);
  } else {
    learn_by_evolution(options, trainable.value(), task);
  }
  return task;
}

}  // namespace veld::cli
