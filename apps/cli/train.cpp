// Runs a trainer's rounds, and keeps its checkpoint. What it learns from is in train/.
#include <fmt/format.h>

#include <chrono>

#include "arguments.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "io/atomic_file.hpp"
#include "io/files.hpp"
#include "io/overwrite_guard.hpp"
#include "io/paths.hpp"
#include "run/interrupt.hpp"
#include "run/progress.hpp"
#include "train/lesson.hpp"
#include "train/result.hpp"
#include "veld/network_file.hpp"

namespace veld::cli {
namespace {

/// Writes the trainer's checkpoint, and its curve, whenever they have changed and it is time.
class Keeper {
 public:
  Keeper(const Trainer& trainer, const Lesson& lesson, const TrainOptions& options,
         std::string file)
      : trainer_(trainer),
        lesson_(lesson),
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
    write_file(path_from(*curve_file_), curve_as_svg(lesson_, trainer_.checkpoint().curve));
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
  const Lesson& lesson_;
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

void run_rounds(Trainer& trainer, const Lesson& lesson, std::uint64_t rounds, Keeper& keeper) {
  const std::vector<Scores>& curve = trainer.checkpoint().curve;
  const std::size_t first = curve.size();
  Progress progress;
  while (curve.size() < rounds) {
    throw_if_interrupted();
    trainer.run_round();
    keeper.keep_now_and_then();
    progress.show(static_cast<double>(curve.size() - first) / static_cast<double>(rounds - first),
                  [&] { return round_as_text(lesson, curve); });
  }
}

}  // namespace

void train(const TrainOptions& options) {
  Lesson lesson = prepare_lesson(options);
  if (options.score) return print(score_as_text(lesson, lesson.score(), options.json));

  const std::string checkpoint = options.checkpoint.value_or(lesson.out + ".checkpoint");
  require_outputs(options, lesson.out, checkpoint);
  Trainer trainer = lesson.start();
  take_up_checkpoint(trainer, checkpoint, options);

  const std::uint64_t rounds = options.rounds.value_or(lesson.usual_rounds);
  Keeper keeper(trainer, lesson, options, checkpoint);
  catch_interrupts();
  say(fmt::format("Training a {} network for {} {}\n", shape_of(trainer.network()),
                  counted(rounds, "round"), lesson.source));
  try {
    run_rounds(trainer, lesson, rounds, keeper);
    if (options.checkpoint) keeper.keep();
    keeper.draw_curve();
    save_network(trainer.network(), path_from(lesson.out));
  } catch (const Interrupted& interrupted) {
    say("veld: interrupted. " + keeper.salvage() + "\n");
    interrupted.end_program();
    throw;
  } catch (const std::exception& error) {
    throw std::runtime_error(std::string(error.what()) + "\n" + keeper.salvage());
  }
  std::error_code ignored;
  if (!options.checkpoint) std::filesystem::remove(path_from(checkpoint), ignored);
  print(result_as_text(lesson, trainer.checkpoint(), options));
}

}  // namespace veld::cli
