// The subcommands. Each is a function in the file of its name, and main.cpp holds their grammar.
// They throw `Error` for bad input and `WrongCall` for arguments that make no sense.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "chase/walk.hpp"
#include "veld/learn.hpp"
#include "veld/tile_chase.hpp"
#include "veld/world.hpp"

namespace veld::cli {

class WrongCall : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] inline void refuse_without_studio() {
  throw Error("this veld was built without the studio; build it with -DVELD_STUDIO=ON");
}

/// A scene, and what is changed in it for one run.
struct Setup {
  std::string scene{};
  std::optional<std::uint64_t> seed{};
  std::vector<std::string> params{};
  std::vector<std::string> populations{};
};

/// How a world is run, and what is written about it.
struct OutputOptions {
  WorldOptions world;
  bool json = false;
  std::optional<std::string> trace;
  std::uint64_t every = 1;
  std::vector<std::string> watches;
  std::optional<std::string> events;
  std::optional<std::string> svg;
  std::optional<double> trail;
  std::optional<std::string> plot;
  std::optional<std::string> html;
  std::optional<std::string> save;
};

struct RunOptions : Setup, OutputOptions {
  std::optional<std::uint64_t> steps;
  double seconds = 60;
  std::optional<std::string> inputs_of;
  std::optional<std::string> resume;
  bool reload = false;
  std::optional<std::string> record;
};

struct ReplayOptions : OutputOptions {
  std::string file;
  std::optional<std::uint64_t> from;
  std::optional<std::uint64_t> to;
};

struct StudioCall {
  std::optional<std::string> scene;
  int port = 0;
  bool no_browser = false;
};

struct ExplainOptions : Setup {
  std::uint64_t agent = 0;
  std::uint64_t step = 1;
  bool json = false;
};

struct CheckOptions {
  std::vector<std::string> scenes;
  bool graph = false;
  std::optional<std::string> svg;
};

struct ConvertOptions {
  std::string from;
  std::optional<std::string> to;
  std::optional<std::string> encoding;
};

struct BakeOptions {
  std::string scene;
  std::string out;
  std::optional<std::string> svg;
};

struct SetOptions {
  std::string scene;
  std::vector<std::string> params;
};

struct ChaseOptions : WalkRules {
  std::optional<std::string> map;
  std::string blocks;
  std::string costs;
  std::vector<chase::Method> methods{chase::Method::basic, chase::Method::bresenham,
                                     chase::Method::divmod};
  bool json = false;
  std::optional<std::string> svg;
};

enum class PathMethod { a_star, jump_points };

struct PathOptions {
  std::string level;
  /// As typed: what they mean depends on the kind of level.
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> scenario;
  std::string blocks;
  std::string costs;
  std::optional<PathMethod> method;
  bool diagonals = true;
  std::optional<double> radius;
  std::optional<Up> up;
  std::optional<double> scale;
  bool smooth = false;
  bool nearest = false;
  bool json = false;
  std::optional<std::string> svg;
};

/// Memory is weighed along with speed.
enum class BenchPart { speed, captures, chasers, crowds, crossings, networks, embedding };

struct BenchOptions {
  std::optional<BenchPart> only;
  std::vector<std::string> scenes;
  std::vector<std::string> maps;
  std::uint64_t steps = 100;
  std::uint64_t runs = 3;
  double scale = 1;
  std::string simd;
  bool json = false;
};

enum class Study { couzin, vicsek, lanes, weidmann };

struct ReproduceOptions {
  Study study = Study::couzin;
  bool quick = false;
  int threads = 0;
  bool json = false;
  std::optional<std::string> svg;
};

struct TrainOptions {
  std::optional<std::string> scene;
  std::string network;
  std::optional<std::string> out;
  std::optional<std::string> from;
  std::optional<std::string> checkpoint;
  std::optional<std::string> curve;
  std::optional<std::uint64_t> rounds;
  std::optional<float> rate;
  std::uint64_t seed = 1;
  int threads = 0;
  bool resume = false;
  bool score = false;
  bool json = false;

  std::optional<std::string> examples;
  std::vector<std::string> inputs;
  std::vector<std::string> targets;
  std::string label;
  std::string group;
  std::vector<std::string> filters;
  std::vector<std::uint32_t> hidden{16};
  Activation activation = Activation::tanh;
  BackpropOptions backprop;

  std::optional<std::string> fitness;
  double seconds = 60;
  std::vector<std::string> params;
  std::vector<std::string> populations;
  EvolutionOptions evolution;
};

struct SweepOptions : Setup {
  std::vector<std::string> variations;
  std::size_t samples = 0;
  std::size_t seeds = 1;
  std::optional<std::uint64_t> steps;
  double seconds = 60;
  std::vector<std::string> measures;
  std::string out;
  std::optional<std::string> plot;
  int threads = 0;
};

void run(const RunOptions& options);
void open_studio(const StudioCall& options);
void replay(const ReplayOptions& options);
void explain(const ExplainOptions& options);
void check(const CheckOptions& options);
void convert(const ConvertOptions& options);
void bake(const BakeOptions& options);
void set(const SetOptions& options);
void chase_on_tiles(const ChaseOptions& options);
void find_path(const PathOptions& options);
void train(const TrainOptions& options);
void sweep(const SweepOptions& options);
void bench(const BenchOptions& options);
void reproduce(const ReproduceOptions& options);

}  // namespace veld::cli
