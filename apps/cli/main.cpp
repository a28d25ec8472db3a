// The grammar of the command line. CLI11 is slow to compile, so no other file includes it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <limits>
#include <memory>
#include <new>

#include "arguments.hpp"
#include "chase/walk.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "expr/spelling.hpp"
#include "io/overwrite_guard.hpp"
#include "run/interrupt.hpp"
#include "veld/experiment.hpp"
#include "veld/simd.hpp"

namespace veld::cli {
namespace {

enum ExitStatus { success = 0, bad_input = 1, wrong_call = 2 };

constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

/// What a command may do to the files that it reads.
enum class Inputs { kept, edited };

/// One subcommand: the options that its arguments fill in, and the function that then gets them.
template <class Options>
struct Command {
  Command(CLI::App& app, const char* name, const char* help, void (*function)(const Options&),
          Inputs inputs = Inputs::kept)
      : grammar(*app.add_subcommand(name, help)) {
    grammar.callback([function, inputs, filled = options] {
      std::optional<OverwriteGuard> guard;
      if (inputs == Inputs::kept) guard.emplace();
      function(*filled);
    });
  }

  CLI::App& grammar;
  std::shared_ptr<Options> options = std::make_shared<Options>();
};

/// An option whose text `read` turns into its value.
template <class Target, class Read>
CLI::Option* add_read(CLI::App& grammar, const char* name, Target& target, const char* help,
                      const Read& read) {
  return grammar.add_option_function<std::string>(
      name, [=, &target](const std::string& text) { target = read(name, text); }, help);
}

/// CLI11's own numbers would read 010 as eight, and -1 as a huge number.
template <class Number = std::uint64_t, class Target>
CLI::Option* add_whole(CLI::App& grammar, const char* name, Target& target, std::uint64_t least,
                       std::uint64_t most, const char* help) {
  const auto read = [=](const char* option, const std::string& text) {
    return static_cast<Number>(read_whole(option, text, least, most));
  };
  return add_read(grammar, name, target, help, read)->type_name("N");
}

template <class Target>
CLI::Option* add_number(CLI::App& grammar, const char* name, Target& target, double least,
                        double most, const char* help) {
  const auto read = [=](const char* option, const std::string& text) {
    return read_number(option, text, least, most);
  };
  return add_read(grammar, name, target, help, read)->type_name("X");
}

CLI::Option* add_tile(CLI::App& grammar, const char* name, Tile& target, int most,
                      const char* help) {
  const auto read = [=](const char* option, const std::string& text) {
    return read_tile(option, text, most);
  };
  return add_read(grammar, name, target, help, read)->type_name("X,Y");
}

/// An option that takes one of some words. `meaning` turns that word's number into its value.
template <class Target, class Meaning>
CLI::Option* add_choice(CLI::App& grammar, const char* name, Target& target, const Words& choices,
                        const char* help, Meaning meaning) {
  const auto read = [=](const char* option, const std::string& text) {
    return meaning(read_choice(option, text, choices));
  };
  return add_read(grammar, name, target, help, read)
      ->type_name(fmt::format("{}", fmt::join(choices, "|")));
}

void add_simd(CLI::App& grammar, std::string& target) {
  add_read(grammar, "--simd", target, "One that --version lists (default: the fastest)", read_simd)
      ->type_name("NAME");
}

/// An option that takes one value, and may be given many times.
CLI::Option* add_repeated(CLI::App& grammar, const char* name, std::vector<std::string>& values,
                          const char* shape, const char* help) {
  return grammar.add_option(name, values, help)->type_name(shape)->allow_extra_args(false);
}

void add_setup(CLI::App& grammar, Setup& setup) {
  grammar.add_option("scene", setup.scene, "A scene file")->type_name("FILE")->required();
  add_whole(grammar, "--seed", setup.seed, 0, no_limit, "In place of the scene's seed");
  add_repeated(grammar, "--set", setup.params, "SPECIES.PARAM=V", "Change a param for this run");
  add_repeated(grammar, "--spawn", setup.populations, "SPECIES=COUNT", "Start with this many");
}

/// Returns `--trace`.
CLI::Option* add_outputs(CLI::App& grammar, OutputOptions& options) {
  add_whole<int>(grammar, "--threads", options.world.threads, 0, max_threads,
                 "How many threads (default 0: one a core)");
  add_simd(grammar, options.world.simd);
  grammar.add_flag("--json", options.json, "Print the result as one JSON object");
  CLI::Option* trace =
      grammar.add_option("--trace", options.trace, "Write every agent's motion as CSV")
          ->type_name("FILE");
  add_whole(grammar, "--every", options.every, 1, no_limit, "Trace every Nth step (default 1)")
      ->needs(trace);
  add_repeated(grammar, "--watch", options.watches, "EXPR", "Add a column to the trace")
      ->needs(trace);
  grammar.add_option("--events", options.events, "Write every event as a line of JSON")
      ->type_name("FILE");
  CLI::Option* svg = grammar.add_option("--svg", options.svg, "Draw the run")->type_name("FILE");
  add_number(grammar, "--trail", options.trail, 0, 1e9,
             "Draw every trail this long (default: the rare get long ones)")
      ->type_name("SECONDS")
      ->needs(svg);
  grammar.add_option("--plot", options.plot, "Plot the populations over time, as SVG")
      ->type_name("FILE");
  grammar.add_option("--html", options.html, "Write a page that plays the run")->type_name("FILE");
  grammar.add_option("--save", options.save, "Write a snapshot of the world at the end")
      ->type_name("FILE");
  return trace;
}

void add_run(CLI::App& app) {
  const auto [grammar, options] = Command(app, "run", "Run a scene and tell what happened", run);
  add_setup(grammar, *options);
  add_whole(grammar, "--steps", options->steps, 0, no_limit, "How many steps to run")
      ->excludes(add_number(grammar, "--seconds", options->seconds, 0, 1e9,
                            "How many of the world's seconds to run (default 60)"));
  CLI::Option* trace = add_outputs(grammar, *options);
  grammar
      .add_option("--inputs", options->inputs_of,
                  "Watch a network's inputs, so that it can learn from the trace")
      ->type_name("SPECIES.NAME")
      ->needs(trace);
  CLI::Option* resume =
      grammar.add_option("--resume", options->resume, "Go on from a snapshot")->type_name("FILE");
  grammar.add_flag("--reload", options->reload, "Apply the scene, as it is now, to the snapshot")
      ->needs(resume);
  grammar.add_option("--record", options->record, "Write a recording, for `veld replay`")
      ->type_name("FILE");
}

void add_replay(CLI::App& app) {
  const auto [grammar, options] =
      Command(app, "replay", "Play a recording again, and check its hashes", replay);
  grammar.add_option("recording", options->file, "A recording")->type_name("FILE")->required();
  add_whole(grammar, "--from", options->from, 0, no_limit, "The step to start at");
  add_whole(grammar, "--to", options->to, 0, no_limit, "The step to stop at");
  add_outputs(grammar, *options);
}

void add_studio(CLI::App& app) {
  const auto [grammar, options] = Command(app, "studio", "See, tune and debug a scene in a browser",
                                          open_studio, Inputs::edited);
  grammar.add_option("scene", options->scene, "A scene file (default: the savanna)")
      ->type_name("FILE");
  add_whole<int>(grammar, "--port", options->port, 0, 65535,
                 "To listen on (default 0: a free one)");
  grammar.add_flag("--no-browser", options->no_browser, "Only print the address");
}

void add_explain(CLI::App& app) {
  const auto [grammar, options] =
      Command(app, "explain", "Tell why an agent did what it did", explain);
  add_setup(grammar, *options);
  add_whole(grammar, "--agent", options->agent, 0, no_limit, "Its id, as traces and events give it")
      ->required();
  add_whole(grammar, "--step", options->step, 1, no_limit, "The step, of which the first is 1")
      ->required();
  grammar.add_flag("--json", options->json, "Print it as one JSON object");
}

void add_check(CLI::App& app) {
  const auto [grammar, options] = Command(app, "check", "List the mistakes in scenes", check);
  grammar.add_option("scenes", options->scenes, "Scene files")->type_name("FILE")->required();
  grammar.add_flag("--graph", options->graph, "Draw the state machines");
  grammar.add_option("--svg", options->svg, "Draw them, or else the navmesh, as a picture")
      ->type_name("FILE");
}

void add_convert(CLI::App& app) {
  const auto [grammar, options] =
      Command(app, "convert", "Write a scene as one file, or any text file as UTF-8", convert);
  grammar.add_option("in", options->from, "A scene of either dialect, or that text file")
      ->type_name("FILE")
      ->required();
  grammar.add_option("out", options->to, "The file to write (default with --encoding: the same)")
      ->type_name("FILE");
  grammar.add_option("--encoding", options->encoding, "Only change it from this encoding to UTF-8")
      ->type_name("NAME");
}

void add_bake(CLI::App& app) {
  const auto [grammar, options] =
      Command(app, "bake", "Build a scene's navmesh once, and save it", bake);
  grammar.add_option("scene", options->scene, "A scene file")->type_name("FILE")->required();
  grammar.add_option("out", options->out, "The .navmesh to write (default: the scene's own)")
      ->type_name("FILE");
  grammar.add_option("--svg", options->svg, "Draw the mesh, and the ground that it loses")
      ->type_name("FILE");
}

void add_set(CLI::App& app) {
  const auto [grammar, options] = Command(
      app, "set", "Change params in a file, and keep all else as it is", set, Inputs::edited);
  grammar.add_option("scene", options->scene, "The file to edit")->type_name("FILE")->required();
  grammar.add_option("params", options->params, "The new values")
      ->type_name("SPECIES.PARAM=V")
      ->required();
}

void add_chase(CLI::App& app) {
  const auto [grammar, options] =
      Command(app, "chase", "Compare the ways of chasing on tiles", chase_on_tiles);
  add_tile(grammar, "--from", options->from, farthest_chase_tile, "The chaser's tile")->required();
  add_tile(grammar, "--to", options->to, farthest_chase_tile, "The target's tile")->required();
  add_choice(grammar, "--method", options->methods, {method_names.begin(), method_names.end()},
             "Only this one (default: all three)",
             [](std::size_t i) { return std::vector{static_cast<chase::Method>(i)}; });
  add_choice(grammar, "--neighbours", options->diagonals, {"8", "4"},
             "With diagonal steps, or without (default 8)", [](std::size_t i) { return i == 0; });
  CLI::Option* map = grammar.add_option("--map", options->map, "An ASCII, Moving AI or Tiled map")
                         ->type_name("FILE");
  grammar
      .add_option("--blocks", options->blocks,
                  "Its layers, properties or characters that are walls")
      ->type_name("NAMES")
      ->needs(map);
  grammar.add_option("--costs", options->costs, "Its cost property, or a legend such as ~=3")
      ->type_name("TEXT")
      ->needs(map);
  CLI::Option* moves = add_tile(grammar, "--target-moves", options->target_moves, 1,
                                "The target's move after each step; each part is -1, 0 or 1")
                           ->type_name("DX,DY");
  add_whole(grammar, "--target-every", options->target_every, 1, no_limit,
            "It moves only after every Nth step (default 1)")
      ->needs(moves);
  add_whole(grammar, "--steps", options->steps, 0, most_chase_steps,
            "Give up after this many (default 200 if the target moves)")
      ->excludes(add_whole(grammar, "--evade", options->evade, 0, most_chase_steps,
                           "Take this many steps away from the target"));
  grammar.add_flag("--json", options->json, "Print a line of JSON for each method");
  grammar.add_option("--svg", options->svg, "Draw it as a picture too")->type_name("FILE");
}

void add_path(CLI::App& app) {
  const auto [grammar, options] = Command(app, "path", "Find the shortest way", find_path);
  grammar
      .add_option("map", options->level,
                  "An ASCII, Moving AI or Tiled map, or an OBJ or glTF level")
      ->type_name("FILE")
      ->required();
  CLI::Option* scenario =
      grammar.add_option("--scen", options->scenario, "Search each row of a Moving AI scenario")
          ->type_name("FILE");
  grammar.add_option("--from", options->from, "The start")
      ->type_name("X,Y[,Z]")
      ->excludes(scenario);
  grammar.add_option("--to", options->to, "The goal")->type_name("X,Y[,Z]")->excludes(scenario);
  add_choice(grammar, "--method", options->method, {"a-star", "jump-points"},
             "How to search (default: jump points where the map allows)",
             [](std::size_t i) { return static_cast<PathMethod>(i); });
  add_choice(grammar, "--neighbours", options->diagonals, {"8", "4"},
             "With diagonal steps, or without (default 8)", [](std::size_t i) { return i == 0; });
  add_number(grammar, "--radius", options->radius, 0, 1e9,
             "The body's radius (default 0, and 0.4 in 3D)");
  add_choice(grammar, "--up", options->up, {"y", "z"}, "The axis that is up in 3D (default y)",
             [](std::size_t i) { return i == 0 ? Up::y : Up::z; });
  add_number(grammar, "--scale", options->scale, 0, 1e9, "Multiplies a 3D level's lengths");
  grammar.add_flag("--smooth", options->smooth, "Also give the way at any angle");
  grammar.add_flag("--nearest", options->nearest, "With no way to the goal, go as near as can be");
  grammar
      .add_option("--blocks", options->blocks, "Layers, properties or characters that are walls")
      ->type_name("NAMES");
  grammar.add_option("--costs", options->costs, "The cost property, or a legend such as ~=3")
      ->type_name("TEXT");
  grammar.add_flag("--json", options->json, "Print a line of JSON for each way");
  grammar.add_option("--svg", options->svg, "Draw it as a picture too")
      ->type_name("FILE")
      ->excludes(scenario);
}

void add_train_examples(CLI::App& grammar, TrainOptions& options, CLI::Option* scene) {
  const auto add_share = [&](const char* name, float& target, const char* help) {
    const auto read = [](const char* option, const std::string& text) {
      return static_cast<float>(read_number(option, text, 0, 0.9));
    };
    return add_read(grammar, name, target, help, read)->type_name("SHARE");
  };
  CLI::Option* examples =
      grammar.add_option("--examples", options.examples, "Learn from this table, or trace")
          ->type_name("FILE")
          ->group("From examples");
  CLI::Option* label = grammar
                           .add_option("--label", options.label,
                                       "It names each row's class (default with a scene: state)")
                           ->type_name("COLUMN");
  Words activations;
  for (const Activation kind : hidden_activations) {
    activations.push_back(activation_names.at(static_cast<std::size_t>(kind)));
  }
  for (CLI::Option* option :
       {label,
        add_repeated(grammar, "--target", options.targets, "COLUMN", "It holds a wanted output")
            ->excludes(label),
        add_repeated(grammar, "--input", options.inputs, "COLUMN", "(default: all the others)")
            ->excludes(scene),
        add_repeated(grammar, "--where", options.filters, "COLUMN=TEXT", "Read only these rows"),
        add_share("--held-out", options.backprop.held_out, "Never learn from these (default 0.2)"),
        grammar
            .add_option("--group", options.group,
                        "Hold out the rows that share it together (default in a trace: id)")
            ->type_name("COLUMN"),
        add_whole(grammar, "--batch", options.backprop.batch, 1, max_batch,
                  "The rows behind each change (default 128)"),
        add_read(grammar, "--hidden", options.hidden, "The inner layers, or none (default 16)",
                 read_widths)
            ->type_name("N,N...")
            ->excludes(scene, "--from"),
        add_choice(grammar, "--activation", options.activation, activations,
                   "Of those layers (default tanh)",
                   [](std::size_t i) { return hidden_activations.at(i); })
            ->excludes(scene, "--from")}) {
    option->needs(examples)->group(examples->get_group());
  }
}

void add_train_evolution(CLI::App& grammar, TrainOptions& options, CLI::Option* scene) {
  CLI::Option* fitness =
      grammar
          .add_option("--fitness", options.fitness,
                      "Evolve toward this, summed over each agent's life: 1 is its seconds alive")
          ->type_name("EXPR")
          ->needs(scene)
          ->excludes("--examples")
          ->group("By evolution");
  EvolutionOptions& how = options.evolution;
  for (CLI::Option* option :
       {add_number(grammar, "--seconds", options.seconds, 0.001, 1e9, "Of a trial (default 60)"),
        add_whole(grammar, "--population", how.population, 2, max_population,
                  "The variants in a round, an even number (default 64)"),
        add_whole(grammar, "--trials", how.trials, 1, max_trials, "Of each variant (default 2)"),
        add_whole(grammar, "--held-out-trials", how.held_out_trials, 0, max_trials,
                  "Of the network itself, on the seeds from --seed up (default 16)"),
        add_read(grammar, "--spread", how.spread, "How far variants differ (default 0.1)",
                 read_step)
            ->type_name("X"),
        add_repeated(grammar, "--set", options.params, "SPECIES.PARAM=V", "Change a param"),
        add_repeated(grammar, "--spawn", options.populations, "SPECIES=COUNT",
                     "Start with this many")}) {
    option->needs(fitness)->group(fitness->get_group());
  }
}

void add_train(CLI::App& app) {
  const auto [grammar, options] =
      Command(app, "train", "Train a network, from examples or by evolution", train);
  const auto add_file = [&grammar = grammar](const char* name, std::optional<std::string>& file,
                                             const char* help) {
    return grammar.add_option(name, file, help)->type_name("FILE");
  };
  CLI::Option* scene = add_file("scene", options->scene, "The scene that has the network");
  grammar.add_option("--network", options->network, "Which, if the scene has several")
      ->type_name("SPECIES.NAME")
      ->needs(scene);
  add_file("--from", options->from, "Start from these weights (default: random ones)");
  CLI::Option* score = grammar.add_flag("--score", options->score, "Only measure the network");
  for (CLI::Option* option :
       {add_file("--out", options->out, "The ONNX file to write (default: the scene's)"),
        add_whole(grammar, "--rounds", options->rounds, 1, 1'000'000,
                  "Passes over the examples, or generations"),
        add_read(grammar, "--rate", options->rate,
                 "How far weights move at first (default 0.01, and 0.05 in evolution)", read_step)
            ->type_name("X"),
        add_file("--curve", options->curve, "Draw the learning curve as SVG"),
        add_file("--checkpoint", options->checkpoint,
                 "Keep it here, even at the end (default: OUT.checkpoint, until the end)"),
        grammar.add_flag("--resume", options->resume, "Go on from the checkpoint")}) {
    option->excludes(score);
  }
  add_whole(grammar, "--seed", options->seed, 0, no_limit, "For all that is random (default 1)");
  add_whole<int>(grammar, "--threads", options->threads, 0, max_threads,
                 "How many threads (default 0: one a core)");
  grammar.add_flag("--json", options->json, "Print the result as one JSON object");
  add_train_examples(grammar, *options, scene);
  add_train_evolution(grammar, *options, scene);
}

void add_sweep(CLI::App& app) {
  const auto [grammar, options] =
      Command(app, "sweep", "Run a scene for many params and seeds, and measure each run", sweep);
  add_setup(grammar, *options);
  add_repeated(grammar, "--vary", options->variations, "NAME=A,B,C|NAME=LOW..HIGH",
               "Try these for SPECIES.PARAM, or for how many of SPECIES there are");
  add_whole<std::size_t>(grammar, "--samples", options->samples, 1, max_sweep_rows,
                         "How many points to draw from the ranges");
  add_whole<std::size_t>(grammar, "--seeds", options->seeds, 1, max_sweep_rows,
                         "Runs of each point, with seeds from --seed or 1 up (default 1)");
  add_whole(grammar, "--steps", options->steps, 0, no_limit, "How many steps each run takes")
      ->excludes(add_number(grammar, "--seconds", options->seconds, 0, 1e9,
                            "How many of the world's seconds (default 60)"));
  add_repeated(grammar, "--measure", options->measures, "EXPR",
               "A column, such as deer.alive or deer.mean(energy)")
      ->required();
  grammar.add_option("--out", options->out, "The table, as CSV")->type_name("FILE")->required();
  grammar.add_option("--plot", options->plot, "Plot the measures, as SVG")->type_name("FILE");
  add_whole<int>(grammar, "--threads", options->threads, 0, max_threads,
                 "How many runs at once (default 0: one a core)");
}

void add_bench(CLI::App& app) {
  const auto [grammar, options] =
      Command(app, "bench", "Measure speed, memory and captures", bench);
  CLI::Option* scenes =
      grammar.add_option("scenes", options->scenes, "In place of the built-in workloads")
          ->type_name("FILE");
  add_choice(grammar, "--only", options->only,
             {"speed", "captures", "chasers", "crowds", "crossings", "networks", "embedding"},
             "Just this part (default: all)",
             [](std::size_t i) { return static_cast<BenchPart>(i); })
      ->excludes(scenes);
  grammar.add_option("--paths", options->maps, "Just time searches and flow fields on these maps")
      ->type_name("FILE")
      ->excludes(scenes, "--only");
  add_whole(grammar, "--steps", options->steps, 1, no_limit, "Steps in each run (default 100)");
  add_whole(grammar, "--runs", options->runs, 1, 1000, "Report the best of this many (default 3)");
  add_number(grammar, "--scale", options->scale, 0.001, 10,
             "Multiply the built-in populations, at the same density (default 1)")
      ->excludes(scenes);
  add_simd(grammar, options->simd);
  grammar.add_flag("--json", options->json, "Print the result as one JSON object");
}

void add_reproduce(CLI::App& app) {
  const auto [grammar, options] =
      Command(app, "reproduce", "Measure a published result of flocks or crowds", reproduce);
  add_choice(grammar, "study", options->study, {"couzin", "vicsek", "lanes", "weidmann"},
             "Which result", [](std::size_t i) { return static_cast<Study>(i); })
      ->required();
  grammar.add_flag("--quick", options->quick, "Make fewer and shorter runs");
  add_whole<int>(grammar, "--threads", options->threads, 0, max_threads,
                 "How many threads (default 0: one a core)");
  grammar.add_flag("--json", options->json, "Print the result as one JSON object");
  grammar.add_option("--svg", options->svg, "Plot it too")->type_name("FILE");
}

/// What to tell someone whose arguments did not parse. A slip of the fingers comes first.
std::string complaint(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<std::string> extras = app.remaining(true);
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  if (extras.empty()) return error.what();
  std::vector<std::string> known;
  if (chosen.empty()) {
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  } else if (extras.front().starts_with("-")) {
    for (const CLI::Option* option : chosen.front()->get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
  } else {
    return "one argument too many: " + in_quotes(extras.front());
  }
  return fmt::format("no {} {}{}", chosen.empty() ? "command" : "option", in_quotes(extras.front()),
                     did_you_mean(extras.front(), {known.begin(), known.end()}));
}

void parse_and_run(int argc, char** argv) {
  CLI::App app("Veld: creature AI for games.", "veld");
  app.set_version_flag(
      "--version", fmt::format("veld {}\nSIMD: {}", VELD_VERSION, fmt::join(simd_targets(), " ")),
      "Print the version, and the instruction sets that run here");
  app.require_subcommand(1);
  app.allow_windows_style_options(false);  // or there, /levels/a.xml would be an option
  for (const auto add :
       {add_run, add_studio, add_replay, add_explain, add_check, add_convert, add_bake, add_set,
        add_chase, add_path, add_train, add_sweep, add_bench, add_reproduce}) {
    add(app);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    if (!app.remaining(true).empty()) throw WrongCall(complaint(app, request));
    std::ostringstream answer;
    app.exit(request, answer);
    print(answer.str());
  } catch (const CLI::ParseError& error) {
    if (argc <= 1) say(app.help());
    throw WrongCall(complaint(app, error));
  }
}

}  // namespace
}  // namespace veld::cli

int main(int argc, char** argv) {
  using namespace veld::cli;
  handle_signals();
  const auto refuse_call = [](const std::exception& error) {
    std::fprintf(stderr, "veld: %s\nRun it with --help for more.\n", error.what());
    return wrong_call;
  };
  try {
    parse_and_run(argc, argv);
    return success;
  } catch (const Interrupted& interrupted) {
    std::fputs("veld: interrupted, so no file was written\n", stderr);
    interrupted.end_program();
  } catch (const WrongCall& error) {
    return refuse_call(error);
  } catch (const veld::WouldOverwrite& error) {
    return refuse_call(error);
  } catch (const std::bad_alloc&) {
    std::fputs("veld: out of memory; try fewer agents\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return bad_input;
}
