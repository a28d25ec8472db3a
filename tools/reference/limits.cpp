// The one table of limits.
#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "expr/program.hpp"
#include "io/aiobjects/creature.hpp"
#include "reference.hpp"
#include "scene/compiled/scene.hpp"
#include "scene/schema/schema.hpp"
#include "veld/experiment.hpp"
#include "veld/io.hpp"
#include "veld/learn.hpp"
#include "veld/map_file.hpp"
#include "veld/nav.hpp"
#include "veld/navmesh_build.hpp"
#include "veld/network_file.hpp"

namespace veld {
namespace {

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string mebibytes(std::size_t bytes) { return fmt::format("{} MiB", bytes >> 20U); }

}  // namespace

std::string limits_section() {
  std::string text = R"(
## Limits

[Files and mods](files.md#files-that-you-do-not-trust) says what happens past one.

| what | most |
|---|---|
)";
  const auto add = [&](std::string_view what, const std::string& most) {
    text += fmt::format("| {} | {} |\n", what, most);
  };
  add("A scene, with all that it includes", mebibytes(max_scene_bytes));
  add("Files in a scene", grouped(max_scene_files));
  add("Elements and attributes in a file; so save a large Tiled layer as CSV or base64",
      grouped(max_file_items));
  add("Depth of elements, and of includes", grouped(max_nesting));
  add("Species, regions, grids or different heard signals in a scene", grouped(max_names));
  add("Params, vars, traits, looks, senses, networks or states in a species, inherited ones too",
      grouped(max_names));
  add("Candidates of a spot", grouped(max_spot_candidates));
  add("Targets that a spot measures against", grouped(max_spot_targets));
  add("Ancestors of a species", grouped(max_ancestors));
  add("All that the species of a scene inherit", mebibytes(max_inherited_bytes));
  add("Roles among one species' agents", grouped(max_roles));
  add("Disroles of an aiobjects object", grouped(aiobjects::max_disroles));
  add("Characters in an expression", grouped(max_expression_bytes));
  add("Brackets inside each other; values that wait for an operator",
      fmt::format("{}; {}", 4 * max_stack_depth - 1, max_stack_depth - 1));
  add("Params that each wait for a later one", "64");
  add("A length, speed, time or position", grouped(static_cast<std::uint64_t>(largest_number)));
  add("A sense's `nearest`", grouped(max_nearest));
  add("States that one plan chooses among; situations that one search for it tries",
      fmt::format("{}; {}", max_plan_steps, grouped(max_plan_nodes)));
  add("Routines in a scene; routines inside each other",
      fmt::format("{}; {}", grouped(max_names), max_ancestors));
  add("Cells in all grids", grouped(max_grid_cells));
  add("Agents in a world", grouped(max_agents));
  add("Births in a step", grouped(max_births));
  add("Signals in a step, with each `breed` and each var that it gives",
      fmt::format("{}, and {} for each agent", grouped(max_signals), max_signals_each));
  add("Steps in one state before `timer` starts again", "2³¹, over a year at 60 a second");
  add("A map, with its tilesets and templates", mebibytes(max_map_bytes));
  add("Tiles in a map, and in all the unpacked layers of a Tiled map", grouped(max_map_tiles));
  add("Tiles along a side of a map", grouped(max_map_side));
  add("Corners of a Tiled map's objects; tiles that its shapes cover, with 16 for each thin wall",
      grouped(max_file_items) + "; " + grouped(2 * max_map_tiles));
  add("A level's file; its triangles",
      mebibytes(max_level_bytes) + "; " + grouped(max_level_triangles));
  add("Cells under a level's triangles, which is about 9,000 square with the defaults",
      grouped(max_mesh_cells));
  add("Layers in the height of a navmesh's tile, which is 800 with the defaults", "8,000");
  add("Areas of a navmesh; its links", grouped(max_mesh_areas) + "; " + grouped(max_mesh_links));
  add("Layers of a network; inputs or outputs of one",
      grouped(max_layers) + "; " + grouped(max_layer_width));
  add("A weight either way. Inputs and sums are clamped to it, so no output is NaN",
      grouped(static_cast<std::uint64_t>(max_network_number)));
  add("Variants in a round; trials of each; rows in a batch",
      grouped(max_population) + "; " + grouped(max_trials) + "; " + grouped(max_batch));
  add("An ONNX file; a table of examples",
      mebibytes(max_network_bytes) + "; " + mebibytes(max_examples_bytes));
  add("The radius that a search on tiles keeps clear",
      grouped(static_cast<std::uint64_t>(nav::max_radius)));
  add("Runs in a sweep", grouped(max_sweep_rows));
  add("A file of a snapshot or a recording", "16 GiB");
  return text;
}

}  // namespace veld
