#include <fmt/format.h>

#include "commands/commands.hpp"
#include "console.hpp"
#include "progress.hpp"
#include "review/findings.hpp"
#include "review/picture.hpp"
#include "veld/tools/files.hpp"
#include "veld/world.hpp"

namespace veld::cli {
namespace {

struct BakeOptions {
  std::string scene;
  std::string out;
  std::optional<std::string> svg;
  int threads = 0;
};

std::filesystem::path bake_with_progress(const BakeOptions& options,
                                         std::vector<Diagnostic>& warnings) {
  Progress progress;
  const auto show = [&](float done) {
    progress.show(done, [] { return "building tiles"; });
    return true;
  };
  return bake_navmesh(path_from(options.scene), path_from(options.out), &warnings,
                      {.threads = options.threads, .progress = show});
}

void bake(const BakeOptions& options) {
  if (options.svg) require_svg_name(*options.svg);
  std::vector<Diagnostic> warnings;
  const std::filesystem::path file = bake_with_progress(options, warnings);
  warn(warnings);
  const MeshData mesh = load_navmesh(file);
  say(fmt::format("Wrote {} to {}\n", counted(mesh.polygons.size(), "polygon"), path_text(file)));
  const MeshReview review = review_baked_file(file);
  say(review_as_text(review, options.scene));
  if (options.svg) write_review_picture(*options.svg, mesh, review);
}

}  // namespace

void add_bake(CommandLine& line) {
  Command command = line.add("bake", "Build a scene's navmesh once, and save it");
  auto& options = command.runs(bake);
  command.add_option("scene", options.scene, "A scene file").type_name("FILE").required();
  command.add_option("out", options.out, "The .navmesh to write (default: the scene's own)")
      .type_name("FILE");
  command.add_whole<int>("--threads", options.threads, 0, max_threads,
                         "How many threads (default 0: one a core)");
  command.add_option("--svg", options.svg, "Draw the mesh, and the ground that it loses")
      .type_name("FILE");
}

}  // namespace veld::cli
