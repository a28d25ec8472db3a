// What takes the place of the readers of Tiled's maps, OBJ and glTF when VELD_LEVELS is off.
#include "io/maps/formats.hpp"
#include "io/meshes/formats.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

[[noreturn]] void refuse_level(const std::string& name) {
  throw Error(name + ": this build of Veld loads only baked meshes; run veld bake on the scene");
}

}  // namespace

LoadedMap maps::read_tiled(const Place& file, const Request& /*request*/, MapFiles& /*files*/,
                           Report& /*report*/) {
  throw_at({file.source}, "this build of Veld reads no Tiled maps; run veld convert on the scene");
}

Level meshes::read_obj(const std::shared_ptr<const Source>& source) { refuse_level(source->name); }

Level meshes::read_gltf(std::string_view /*bytes*/, const std::filesystem::path& file) {
  refuse_level(path_text(file));
}

}  // namespace veld
