// Measures a generated world of 4 by 4 km with 50,000 animals, on one thread and in processor time:
// what an animal costs at each level of detail, and the steps and the memory as a player crosses.
//
//     veld_open_world_bench [detail] [crossing]
#include <malloc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "veld/navmesh_tile.hpp"
#include "veld/veld.hpp"

namespace veld::bench {
namespace {

constexpr int tiles_across = 125;
constexpr float tile_side = 32;
constexpr int cells_across = 4;  // in a tile
constexpr float world_side = tiles_across * tile_side;
constexpr int animals = 50'000;
constexpr int herd_size = 10;

double microseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) * 1e-3;
}

Vec3 ground_at(float x, float z) {
  return {x, 20 + 6 * std::sin(x / 70) + 6 * std::cos(z / 90), z};
}

/// Rolling ground, with one or two rocks that keep off the seams.
MeshTile generated_tile(int column, int row) {
  constexpr float cell = tile_side / cells_across;
  const auto draw =
      static_cast<int>((static_cast<unsigned>(row * tiles_across + column) * 2654435761U) >> 20U);
  const auto is_rock = [draw](int x, int z) {
    return (x == 1 + draw % 2 && z == 1 + draw / 2 % 2) ||
           (x == 1 + draw / 4 % 2 && z == 1 + draw / 8 % 2);
  };
  MeshTile tile{.bake = 1, .column = column, .row = row};
  std::array<std::array<std::uint32_t, cells_across>, cells_across> numbers{};
  for (int z = 0; z < cells_across; ++z) {
    for (int x = 0; x < cells_across; ++x) {
      if (is_rock(x, z)) continue;
      const float left = static_cast<float>(column * cells_across + x) * cell;
      const float near = static_cast<float>(row * cells_across + z) * cell;
      numbers[z][x] = static_cast<std::uint32_t>(tile.polygons.size());
      MeshPolygon& polygon = tile.polygons.emplace_back();
      polygon.corners = {ground_at(left, near), ground_at(left, near + cell),
                         ground_at(left + cell, near + cell), ground_at(left + cell, near)};
      if (x > 0 && !is_rock(x - 1, z)) polygon.neighbours.push_back(numbers[z][x - 1]);
      if (z > 0 && !is_rock(x, z - 1)) polygon.neighbours.push_back(numbers[z - 1][x]);
    }
  }
  return tile;
}

MeshData bare_mesh() { return without_tiles({.tiling = MeshTiling{tile_side, 1}}); }

Scene bench_scene(const std::string& name) { return load_scene(VELD_BENCH_SCENES "/" + name); }

/// With every tile and every animal.
Scene whole_world() {
  std::vector<MeshTile> tiles;
  for (int row = 0; row < tiles_across; ++row) {
    for (int column = 0; column < tiles_across; ++column)
      tiles.push_back(generated_tile(column, row));
  }
  Scene scene = bench_scene("open-world.xml");
  scene.world.navmesh.data =
      std::make_shared<const MeshData>(join_tiles(bare_mesh(), std::move(tiles)));
  return scene;
}

/// Each herd starts on a seam, where there is no rock.
void spawn_animals(World& world) {
  std::mt19937 random(1);
  for (int herd = 0; herd < animals / herd_size; ++herd) {
    const auto x = static_cast<float>(8 + random() % static_cast<unsigned>(world_side - 16));
    const float z = static_cast<float>(1 + random() % (tiles_across - 1)) * tile_side;
    world.spawn(Spawn{.species = "deer", .count = herd_size, .at = ground_at(x, z), .radius = 6});
  }
}

/// In nanoseconds for each agent and step: the best of three runs of 60 steps.
double cost_of(World& world) {
  constexpr int steps = 60;
  double best = HUGE_VAL;
  for (int run = 0; run < 4; ++run) {
    const double before = microseconds();
    for (int step = 0; step < steps; ++step) world.step();
    if (run > 0) best = std::min(best, microseconds() - before);
  }
  return 1e3 * best / steps / static_cast<double>(world.population());
}

void measure_detail(const char* name, Scene scene, const char* every, bool spawns) {
  const auto cost_with = [&](const Detail& detail, bool has_camera) {
    for (Species& species : scene.species) species.detail = detail;
    World world(scene, {.threads = 1});
    if (spawns) spawn_animals(world);
    if (has_camera) world.set_cameras(std::array{Vec3{}});
    return cost_of(world);
  };
  const double plain = cost_with({}, false);
  const double no_camera = cost_with({.range = 0, .every = every}, false);
  const double near = cost_with({.range = 1e5F, .every = every}, true);
  const double far = cost_with({.range = 0, .every = every}, true);
  const double asleep = cost_with({.range = 0, .every = every, .sleep = 0}, true);
  std::printf("%-16s %5s %9.1f %9.1f %7.1f %7.1f %7.1f %9.3f\n", name, every, plain, no_camera,
              near, far, asleep, far / std::min(near, plain));
}

void measure_levels_of_detail() {
  std::printf("Nanoseconds for each agent and step\n%-16s %5s %9s %9s %7s %7s %7s %9s\n", "scene",
              "every", "no detail", "no camera", "near", "far", "asleep", "far/near");
  measure_detail("open-world", whole_world(), "0.5", true);
  for (const std::string name : {"flock2d", "savanna100k"})
    measure_detail(name.c_str(), bench_scene(name + ".xml"), "0.5", false);
}

/// What the process has taken from the heap.
double megabytes_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// What a game would keep on disk for one square of the world.
struct StoredSquare {
  std::vector<std::byte> tile;
  std::vector<std::byte> agents;
};

Vec3 corner_of(int column, int row) {
  return {static_cast<float>(column) * tile_side, 0, static_cast<float>(row) * tile_side};
}

std::vector<StoredSquare> store_whole_world() {
  World world(whole_world(), {.threads = 1});
  spawn_animals(world);
  std::vector<StoredSquare> store;
  for (int row = 0; row < tiles_across; ++row) {
    for (int column = 0; column < tiles_across; ++column) {
      store.push_back(
          {tile_to_bytes(generated_tile(column, row)),
           world.unload_region(corner_of(column, row), corner_of(column + 1, row + 1))});
    }
  }
  return store;
}

/// Keeps the squares within `reach` tiles of a player who goes along x, a part of a column at a
/// time.
class Streamer {
 public:
  Streamer(World& world, std::vector<StoredSquare>& store, int reach)
      : world_(world),
        store_(store),
        reach_(reach),
        rows_(2 * reach + 1),
        unloaded_(-rows_ * rows_) {}

  void follow(float x) {
    const auto wanted = static_cast<int>((x / tile_side + static_cast<float>(reach_ + 1)) *
                                         static_cast<float>(rows_));
    for (; loaded_ < wanted; ++loaded_, ++unloaded_) {
      if (unloaded_ >= 0) unload(unloaded_ / rows_, row_of(unloaded_));
      if (loaded_ / rows_ < tiles_across) load(loaded_ / rows_, row_of(loaded_));
    }
  }
  [[nodiscard]] int tiles() const {
    return std::min(loaded_, tiles_across * rows_) - std::max(unloaded_, 0);
  }
  /// By how much the store has grown, which is not the world's memory.
  [[nodiscard]] double megabytes_stored() const { return stored_ / 1e6; }

 private:
  [[nodiscard]] int row_of(int count) const { return tiles_across / 2 - reach_ + count % rows_; }

  void load(int column, int row) {
    const StoredSquare& square = store_[row * tiles_across + column];
    world_.add_mesh_tile(tile_from_bytes(square.tile));
    world_.load_agents(square.agents);
  }
  void unload(int column, int row) {
    std::vector<std::byte>& agents = store_[row * tiles_across + column].agents;
    stored_ -= static_cast<double>(agents.capacity());
    agents = world_.unload_region(corner_of(column, row), corner_of(column + 1, row + 1));
    stored_ += static_cast<double>(agents.capacity());
    world_.remove_mesh_tile(column, row);
  }

  World& world_;
  std::vector<StoredSquare>& store_;
  int reach_;
  int rows_;
  int loaded_ = 0;  // these two count squares, column by column
  int unloaded_;
  double stored_ = 0;
};

/// In microseconds, for each frame.
struct Crossing {
  std::vector<double> steps;
  std::vector<double> frames;  // with the streaming
  int most_tiles = 0;
  std::size_t most_animals = 0;
  std::array<double, 2>
      megabytes{};  // soon after all its tiles are loaded, and before they get fewer
};

/// At 30 m/s. The first second is left out, as a loading screen would hide it.
Crossing cross(std::vector<StoredSquare> store, int reach) {
  constexpr float stride = 0.5F;
  constexpr int frames = static_cast<int>(world_side / stride);
  constexpr int hidden = 60;
  Crossing crossing{std::vector<double>(frames - hidden), std::vector<double>(frames - hidden)};
  const double memory_before = megabytes_in_use();
  Scene scene = bench_scene("open-world.xml");
  scene.world.navmesh.data = std::make_shared<const MeshData>(bare_mesh());
  World world(scene, {.threads = 1});
  Streamer streamer(world, store, reach);
  const AgentId player = world.spawn("player", {.position = ground_at(0, world_side / 2)});
  const int first_full = static_cast<int>(static_cast<float>(reach + 1) * tile_side / stride);
  for (int frame = 0; frame < frames; ++frame) {
    const float x = static_cast<float>(frame) * stride;
    const double start = microseconds();
    streamer.follow(x);
    world.place(player, ground_at(x, world_side / 2));
    const double streamed = microseconds();
    world.step();
    const double end = microseconds();
    if (frame < hidden) continue;
    crossing.steps[frame - hidden] = end - streamed;
    crossing.frames[frame - hidden] = end - start;
    crossing.most_tiles = std::max(crossing.most_tiles, streamer.tiles());
    crossing.most_animals = std::max(crossing.most_animals, world.population() - 1);
    if (frame == first_full || frame == frames - first_full)
      crossing.megabytes[frame == first_full ? 0 : 1] =
          megabytes_in_use() - memory_before - streamer.megabytes_stored();
  }
  return crossing;
}

void print_spread(std::vector<double> times) {
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  std::printf(" %7.0f %7.0f %5.2f", median, times.back(), times.back() / median);
}

/// Each frame counts with its best of three runs, which takes out the machine's own hiccups.
void measure_crossings() {
  const std::vector<StoredSquare> store = store_whole_world();
  std::printf("%31s %21s %21s\n%5s %5s %7s %5s %5s %7s %7s %5s %7s %7s %5s\n", "MB in use",
              "step, microseconds", "with streaming", "reach", "tiles", "animals", "early", "late",
              "median", "slowest", "ratio", "median", "slowest", "ratio");
  for (const int reach : {20, 31}) {
    Crossing best = cross(store, reach);
    for (int run = 1; run < 3; ++run) {
      const Crossing again = cross(store, reach);
      for (std::size_t i = 0; i < best.steps.size(); ++i) {
        best.steps[i] = std::min(best.steps[i], again.steps[i]);
        best.frames[i] = std::min(best.frames[i], again.frames[i]);
      }
    }
    std::printf("%5.0f %5d %7zu %5.1f %5.1f", static_cast<double>(reach) * tile_side,
                best.most_tiles, best.most_animals, best.megabytes[0], best.megabytes[1]);
    print_spread(best.steps);
    print_spread(best.frames);
    std::printf("\n");
  }
}

}  // namespace
}  // namespace veld::bench

int main(int count, char** words) {
  const auto is_asked = [&](std::string_view part) {
    return count == 1 || std::find(words + 1, words + count, part) != words + count;
  };
  // Through pointers, or bugprone-exception-escape takes minutes to walk each copy of a scene.
  const std::array parts{std::pair{"detail", &veld::bench::measure_levels_of_detail},
                         std::pair{"crossing", &veld::bench::measure_crossings}};
  try {
    for (const auto& [name, measure] : parts) {
      if (is_asked(name)) measure();
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
