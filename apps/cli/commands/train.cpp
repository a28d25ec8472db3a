// Runs a trainer's rounds, and keeps its checkpoint. What it learns from is in train/.
#include <fmt/format.h>

#include <chrono>

#include "arguments.hpp"
#include "commands/commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "progress.hpp"
#include "train/result.hpp"
#include "train/task.hpp"
#include "veld/network_file.hpp"
#include "veld/tools/files.hpp"
#include "veld/world.hpp"

namespace veld::cli {
namespace {

/// Writes the trainer's checkpoint, and its curve, whenever they have changed and it is time.
class CheckpointWriter {
 public:
  CheckpointWriter(const Trainer& trainer, const TrainingTask& task, const TrainOptions& options,
                   std::string file)
      : trainer_(trainer),
        task_(task),
        curve_file_(options.curve),
        file_(std::move(file)),
        kept_rounds_(trainer.checkpoint().curve.size()) {}

  void keep_now_and_then() {
    if (Clock::now() >= due_) keep();
  }

  void keep() {
    const Checkpoint& checkpoint = trainer_.checkpoint();
    if (checkpoint.curve.size() == kept_rounds_) return;
    save_checkpoint(checkpoint, path_from(file_));
    kept_rounds_ = checkpoint.curve.size();
    due_ = Clock::now() + std::chrono::seconds(2);
    draw_curve();
  }

  void draw_curve() const {
    if (!curve_file_) return;
    write_file(path_from(*curve_file_), curve_as_svg(task_, trainer_.checkpoint().curve));
  }

  /// Keeps what it can after a failure, and tells what that is.
  std::string salvage() {
    try {
      keep();
    } catch (const Error& error) {
      say(std::string(error.what()) + "\n");
    }
    if (kept_rounds_ == 0) return "No round was kept, so no file was written.";
    return fmt::format(
        "The checkpoint of round {} is in {}. Go on with --resume, or with other options and "
        "--from.",
        kept_rounds_, file_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  const Trainer& trainer_;
  const TrainingTask& task_;
  std::optional<std::string> curve_file_;
  std::string file_;
  std::size_t kept_rounds_;
  Clock::time_point due_ = Clock::now();
};

/// So that a file which cannot be written is found before the training, and not after it.
void require_outputs(const TrainOptions& options, const std::string& out,
                     const std::string& checkpoint) {
  std::vector outputs{out, checkpoint};
  if (options.curve) outputs.push_back(*options.curve);
  require_distinct(outputs);
  // Later weights may take the place of those that the training starts from.
  const std::filesystem::path from = path_from(options.from.value_or(""));
  if (same_file(from, path_from(out)) || same_file(from, path_from(checkpoint))) {
    OverwriteGuard::release(from);
  }
  for (const std::string& output : outputs) AtomicFile{path_from(output)};
}

void take_up_checkpoint(Trainer& trainer, const std::string& file, const TrainOptions& options) {
  if (options.resume) {
    Checkpoint checkpoint = load_checkpoint(path_from(file));
    OverwriteGuard::release(path_from(file));
    try {
      trainer.resume(std::move(checkpoint));
    } catch (const Error& error) {
      throw Error(
          fmt::format("cannot resume \"{}\": {}; to start anew from its weights, use --from", file,
                      error.what()));
    }
    return;
  }
  std::error_code error;
  const bool is_the_start =
      options.from && std::filesystem::equivalent(path_from(*options.from), path_from(file), error);
  if (!is_the_start && std::filesystem::is_regular_file(path_from(file), error)) {
    throw Error(fmt::format(
        "\"{}\" is left from an earlier training; go on with --resume, or delete it", file));
  }
}

void run_rounds(Trainer& trainer, const TrainingTask& task, std::uint64_t rounds,
                CheckpointWriter& writer) {
  const std::vector<Scores>& curve = trainer.checkpoint().curve;
  const std::size_t first = curve.size();
  Progress progress;
  while (curve.size() < rounds) {
    throw_if_interrupted();
    trainer.run_round();
    writer.keep_now_and_then();
    progress.show(static_cast<double>(curve.size() - first) / static_cast<double>(rounds - first),
                  [&] { return round_as_text(task, curve); });
  }
}

void train(const TrainOptions& options) {
  TrainingTask task = prepare_task(options);
  if (options.score) return print(score_as_text(task, task.score(), options.json));

  const std::string checkpoint = options.checkpoint.value_or(task.out + ".checkpoint");
  require_outputs(options, task.out, checkpoint);
  Trainer trainer = task.start();
  take_up_checkpoint(trainer, checkpoint, options);

  const std::uint64_t rounds = options.rounds.value_or(task.usual_rounds);
  CheckpointWriter writer(trainer, task, options, checkpoint);
  catch_interrupts();
  say(fmt::format("Training a {} network for {} {}\n", shape_of(trainer.network()),
                  counted(rounds, "round"), task.source));
  try {
    run_rounds(trainer, task, rounds, writer);
    if (options.checkpoint) writer.keep();
    writer.draw_curve();
    save_network(trainer.network(), path_from(task.out));
  } catch (const Interrupted& interrupted) {
    say("veld: interrupted. " + writer.salvage() + "\n");
    interrupted.end_program();
    throw;
  } catch (const std::exception& error) {
    throw std::runtime_error(std::string(error.what()) + "\n" + writer.salvage());
  }
  std::error_code ignored;
  if (!options.checkpoint) std::filesystem::remove(path_from(checkpoint), ignored);
  print(result_as_text(task, trainer.checkpoint(), options));
}

void add_train_examples(Command command, TrainOptions& options, Option scene) {
  constexpr const char* heading = "From examples";
  const auto add_share = [&](const char* name, float& target, const char* help) {
    const auto read = [](const char* option, const std::string& text) {
      return static_cast<float>(read_number(option, text, 0, 0.9));
    };
    return command.add_read(name, target, help, read).type_name("SHARE");
  };
  const Option examples =
      command.add_option("--examples", options.examples, "Learn from this table, or trace")
          .type_name("FILE")
          .group(heading);
  const Option label = command
                           .add_option("--label", options.label,
                                       "It names each row's class (default with a scene: state)")
                           .type_name("COLUMN");
  Words activations;
  for (const Activation kind : hidden_activations) {
    activations.push_back(activation_names.at(static_cast<std::size_t>(kind)));
  }
  for (Option option :
       {label,
        command.add_repeated("--target", options.targets, "COLUMN", "It holds a wanted output")
            .excludes(label),
        command.add_repeated("--input", options.inputs, "COLUMN", "(default: all the others)")
            .excludes(scene),
        command.add_repeated("--where", options.filters, "COLUMN=TEXT", "Read only these rows"),
        add_share("--held-out", options.backprop.held_out, "Never learn from these (default 0.2)"),
        command
            .add_option("--group", options.group,
                        "Hold out the rows that share it together (default in a trace: id)")
            .type_name("COLUMN"),
        command.add_whole("--batch", options.backprop.batch, 1, max_batch,
                          "The rows behind each change (default 128)"),
        command
            .add_read("--hidden", options.hidden, "The inner layers, or none (default 16)",
                      read_widths)
            .type_name("N,N...")
            .excludes(scene)
            .excludes(command.option("--from")),
        command
            .add_choice("--activation", options.activation, activations,
                        "Of those layers (default tanh)",
                        [](std::size_t i) { return hidden_activations.at(i); })
            .excludes(scene)
            .excludes(command.option("--from"))}) {
    option.needs(examples).group(heading);
  }
}

void add_train_evolution(Command command, TrainOptions& options, Option scene) {
  constexpr const char* heading = "By evolution";
  const Option fitness =
      command
          .add_option("--fitness", options.fitness,
                      "Evolve toward this, summed over each agent's life: 1 is its seconds alive")
          .type_name("EXPR")
          .needs(scene)
          .excludes(command.option("--examples"))
          .group(heading);
  EvolutionOptions& how = options.evolution;
  for (Option option :
       {command.add_number("--seconds", options.seconds, 0.001, 1e9, "Of a trial (default 60)"),
        command.add_whole("--population", how.population, 2, max_population,
                          "The variants in a round, an even number (default 64)"),
        command.add_whole("--trials", how.trials, 1, max_trials, "Of each variant (default 2)"),
        command.add_whole("--held-out-trials", how.held_out_trials, 0, max_trials,
                          "Of the network itself, on the seeds from --seed up (default 16)"),
        command.add_read("--spread", how.spread, "How far variants differ (default 0.1)", read_step)
            .type_name("X"),
        command.add_repeated("--set", options.params, "SPECIES.PARAM=V", "Change a param"),
        command.add_repeated("--spawn", options.populations, "SPECIES=COUNT",
                             "Start with this many")}) {
    option.needs(fitness).group(heading);
  }
}

}  // namespace

void add_train(CommandLine& line) {
  Command command = line.add("train", "Train a network, from examples or by evolution");
  auto& options = command.runs(train);
  const auto add_file = [&](const char* name, std::optional<std::string>& file, const char* help) {
    return command.add_option(name, file, help).type_name("FILE");
  };
  const Option scene = add_file("scene", options.scene, "The scene that has the network");
  command.add_option("--network", options.network, "Which, if the scene has several")
      .type_name("SPECIES.NAME")
      .needs(scene);
  add_file("--from", options.from, "Start from these weights (default: random ones)");
  const Option score = command.add_flag("--score", options.score, "Only measure the network");
  for (Option option :
       {add_file("--out", options.out, "The ONNX file to write (default: the scene's)"),
        command.add_whole("--rounds", options.rounds, 1, 1'000'000,
                          "Passes over the examples, or generations"),
        command
            .add_read("--rate", options.rate,
                      "How far weights move at first (default 0.01, and 0.05 in evolution)",
                      read_step)
            .type_name("X"),
        add_file("--curve", options.curve, "Draw the learning curve as SVG"),
        add_file("--checkpoint", options.checkpoint,
                 "Keep it here, even at the end (default: OUT.checkpoint, until the end)"),
        command.add_flag("--resume", options.resume, "Go on from the checkpoint")}) {
    option.excludes(score);
  }
  command.add_whole("--seed", options.seed, 0, no_limit, "For all that is random (default 1)");
  command.add_whole<int>("--threads", options.threads, 0, max_threads,
                         "How many threads (default 0: one a core)");
  command.add_flag("--json", options.json, "Print the result as one JSON object");
  add_train_examples(command, options, scene);
  add_train_evolution(command, options, scene);
}

}  // namespace veld::cli
