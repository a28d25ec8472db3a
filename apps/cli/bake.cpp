#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "io/files.hpp"
#include "io/meshes/baked.hpp"
#include "review/findings.hpp"
#include "review/picture.hpp"

namespace veld::cli {

void bake(const BakeOptions& options) {
  if (options.svg) require_svg_name(*options.svg);
  std::vector<Diagnostic> warnings;
  const std::filesystem::path file =
      bake_navmesh(path_from(options.scene), path_from(options.out), &warnings);
  warn(warnings);
  const BakedMesh baked = read_baked(file);
  say(fmt::format("Wrote {} to {}\n", counted(baked.mesh.polygons.size(), "polygon"),
                  path_text(file)));
  const MeshReview review = review_baked(baked);
  say(review_as_text(review, options.scene));
  if (options.svg) write_review_picture(*options.svg, baked.mesh, review);
}

}  // namespace veld::cli
