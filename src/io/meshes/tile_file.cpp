#include "io/meshes/baked.hpp"
#include "veld/navmesh_streaming.hpp"

namespace veld {

struct TileFile::State {
  BakedFile file;

  template <class... Source>
  explicit State(const Source&... source) : file(source...) {
    if (file.table.mesh.tiling) return;
    throw Error('"' + path_text(file.name) + "\" is not in tiles; run veld bake on its scene");
  }
};

TileFile::TileFile(const std::filesystem::path& file) : state_(std::make_unique<State>(file)) {}
TileFile::TileFile(std::span<const std::byte> bytes, const std::string& name)
    : state_(std::make_unique<State>(bytes, path_from(name))) {}
TileFile::TileFile(TileFile&& other) noexcept = default;
TileFile& TileFile::operator=(TileFile&& other) noexcept = default;
TileFile::~TileFile() = default;

const MeshData& TileFile::mesh() const { return state_->file.table.mesh; }

MeshSettings TileFile::settings() const {
  const BakedFile& file = state_->file;
  if (file.table.inputs) return file.table.inputs->settings;
  throw Error('"' + path_text(file.name) + "\" was saved from C++, and knows of no settings");
}

std::span<const std::array<std::int32_t, 2>> TileFile::tiles() const {
  return state_->file.squares;
}

bool TileFile::has(std::int32_t column, std::int32_t row) const {
  return state_->file.find(column, row).has_value();
}

MeshTile TileFile::read(std::int32_t column, std::int32_t row) const {
  return state_->file.read_tile(column, row);
}

}  // namespace veld
