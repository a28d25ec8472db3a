#include "io/meshes/formats.hpp"
#include "io/text/encoding.hpp"
#include "nav/mesh/plan_view.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace meshes {
namespace {

Level read_any(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, {}, {max_level_bytes, "a level"});
  if (is_glb(bytes)) return read_gltf(bytes, file);
  if (bytes.starts_with(baked_magic)) {
    throw Error(path_text(file) + R"(: this is a baked mesh, so its name must end in ".navmesh")");
  }
  const std::string ending = lower_case(path_text(file.extension()));
  for (const std::string_view other : {".fbx", ".blend", ".stl", ".ply", ".dae", ".3ds", ".usdz"}) {
    if (ending == other) {
      throw Error(path_text(file) + ": Veld does not read this format; export it as OBJ or glTF");
    }
  }
  refuse_lfs_pointer(bytes, file);
  Report ignored;  // only XML gets a warning
  const auto source = decode(bytes, path_text(file), ignored, Comments::obj).source;
  return trimmed(source->text).starts_with('{') ? read_gltf(source->text, file) : read_obj(source);
}

}  // namespace

void refuse_lfs_pointer(std::string_view bytes, const std::filesystem::path& file) {
  if (!bytes.starts_with("version https://git-lfs")) return;
  throw Error(path_text(file) + ": this is a pointer of Git LFS; fetch the file with git lfs pull");
}

}  // namespace meshes

Level load_level(const std::filesystem::path& file, const LevelOptions& options) {
  if (!std::isfinite(options.scale) || options.scale <= 0) {
    throw Error("a level's scale must be above 0, not " + number_text(options.scale));
  }
  Level level = meshes::read_any(file);
  level.name = path_text(file);
  level.up = options.turn_to.value_or(options.up);
  for (LevelTriangle& triangle : level.triangles) {
    for (Vec3& corner : triangle.corners) {
      corner = navmesh::turned(corner * options.scale, options.up, level.up);
    }
  }
  return level;
}

}  // namespace veld
