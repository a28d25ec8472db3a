#include <fmt/format.h>

#include <algorithm>

#include "arguments.hpp"
#include "brain/graph_picture.hpp"
#include "commands/commands.hpp"
#include "console.hpp"
#include "review/findings.hpp"
#include "review/picture.hpp"
#include "veld/io.hpp"
#include "veld/navmesh_review.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

struct CheckOptions {
  std::vector<std::string> scenes;
  bool graph = false;
  std::optional<std::string> svg;
};

void draw_graphs(const CheckOptions& options) {
  std::vector<StateMachine> machines;
  for (const std::string& file : options.scenes) {
    const std::vector<StateMachine> more = machines_of(load_scene(path_from(file)));
    machines.insert(machines.end(), more.begin(), more.end());
  }
  if (!options.svg) return print(machines_as_text(machines));
  write_file(path_from(*options.svg), machines_as_svg(machines));
  say(fmt::format("The picture is in {}\n", *options.svg));
}

/// Nothing if it has errors. Its errors and warnings go to `diagnostics`.
std::optional<Scene> try_to_load(const std::string& file, std::vector<Diagnostic>& diagnostics) {
  try {
    return load_scene(path_from(file), &diagnostics);
  } catch (const Error& error) {
    // The error lacks the warnings, but a pipe cannot be read again for them.
    std::error_code ignored;
    diagnostics = is_regular_file(path_from(file), ignored) ? check_file(path_from(file))
                                                            : error.diagnostics();
    if (std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) == 0) throw;
    return std::nullopt;
  }
}

void review_mesh(const Settings& world, const std::string& file,
                 const std::optional<std::string>& svg) {
  const std::optional<MeshReview> review =
      world.navmesh.data ? review_scene_mesh(world) : std::nullopt;
  if (review) say(review_as_text(*review, file));
  if (world.navmesh.data && !world.navmesh.data->tiling && world.navmesh.data->shape.empty()) {
    say(file +
        ": note: its navmesh was baked without the level's shape, so the mesh's edges stand in for "
        "walls. Run veld bake on this scene, and agents will see across pits and over low walls, "
        "and a goal beside a wall will keep to its side\n");
  }
  if (!svg) return;
  if (!world.navmesh.data)
    throw UsageError(file + " has no navmesh to draw; --graph draws its state machines");
  if (world.navmesh.streamed.text == "true")
    throw UsageError(file + " starts with no tiles; veld bake --svg draws them all");
  if (!review) throw Error("this Veld was built without Recast, so it cannot review a navmesh");
  write_review_picture(*svg, *world.navmesh.data, *review);
}

void check(const CheckOptions& options) {
  const std::optional<std::string> mesh_picture = options.graph ? std::nullopt : options.svg;
  if (mesh_picture && options.scenes.size() > 1)
    throw UsageError("--svg draws the navmesh of one scene");
  if (mesh_picture) require_svg_name(*mesh_picture);
  std::size_t errors = 0;
  for (const std::string& file : options.scenes) {
    std::vector<Diagnostic> diagnostics;
    const std::optional<Scene> scene = try_to_load(file, diagnostics);
    for (const Diagnostic& diagnostic : diagnostics) {
      say(to_string(diagnostic) + "\n");
      if (diagnostic.severity == Severity::error) ++errors;
    }
    if (!scene) continue;
    review_mesh(scene->world, file, mesh_picture);
    print(
        fmt::format("{}: ok{}\n", file,
                    diagnostics.empty() ? "" : ", with " + counted(diagnostics.size(), "warning")));
  }
  if (errors > 0) throw Error(counted(errors, "error"));
  if (options.graph) draw_graphs(options);
}

}  // namespace

void add_check(CommandLine& line) {
  Command command = line.add("check", "List the mistakes in scenes");
  auto& options = command.runs(check);
  command.add_option("scenes", options.scenes, "Scene files").type_name("FILE").required();
  command.add_flag("--graph", options.graph, "Draw the state machines");
  command.add_option("--svg", options.svg, "Draw them, or else the navmesh, as a picture")
      .type_name("FILE");
}

}  // namespace veld::cli
