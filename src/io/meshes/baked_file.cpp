// The bytes of a baked file.
#include <fmt/format.h>

#include "base/binary_file.hpp"
#include "io/meshes/baked.hpp"
#include "io/meshes/formats.hpp"
#include "nav/mesh/tiling/stored_mesh.hpp"
#include "nav/mesh/tiling/tiles.hpp"

namespace veld {

constexpr std::uint32_t first_tiled_version = 4;

static void transfer(Archive& archive, AreaRule& rule) {
  archive(rule.name, rule.cost, rule.open, rule.walkable, rule.box);
}

/// The links, and the axis that the level was turned to, are in the mesh.
static void transfer(Archive& archive, BakeInputs& inputs) {
  std::string level = portable_text(inputs.level);
  archive(level);
  inputs.level = path_from(level);
  archive.choice(inputs.options.up, Up::z);
  MeshSettings& settings = inputs.settings;
  archive(inputs.options.scale, settings.radius, settings.height, settings.climb, settings.slope,
          settings.cell, settings.areas);
  if (archive.version() >= first_tiled_version)
    archive(settings.tile, settings.drop, settings.jump);
}

static void transfer(Archive& archive, BakedMesh& baked) {
  archive(baked.mesh, baked.inputs, baked.level_digest);
}

namespace {

namespace fs = std::filesystem;

constexpr FileFormat baked_kind{meshes::baked_magic, "baked navmesh", baked_version};
constexpr FileFormat table_kind{"VELDTABL", "table of tiles", baked_version};
constexpr SizeLimit baked_limit{max_level_bytes, "a baked navmesh"};

bool comes_before(std::array<std::int32_t, 2> a, std::array<std::int32_t, 2> b) {
  return navmesh::Square{a[0], a[1]} < navmesh::Square{b[0], b[1]};
}

[[noreturn]] void refuse_baked(const fs::path& file, const Error& error) {
  throw Error(fmt::format("cannot read \"{}\": {}", path_text(file), error.what()));
}

}  // namespace

BakedFile::BakedFile(const fs::path& file) : name(file), parts_(file, baked_limit) { read_table(); }

BakedFile::BakedFile(std::span<const std::byte> bytes, fs::path file)
    : name(std::move(file)), parts_(bytes) {
  read_table();
}

void BakedFile::read_table() {
  const Bytes start = parts_.read(0, 2 * file_header_bytes);
  meshes::refuse_lfs_pointer({reinterpret_cast<const char*>(start.data()), start.size()}, name);
  const FileHeader outer = peek_header(baked_kind, start);
  const FileHeader inner =
      peek_header(table_kind, std::span(start).subspan(std::min(file_header_bytes, start.size())));
  // Whatever is amiss with any other file shows when it is read whole.
  const bool in_parts = outer.version == inner.version && outer.file_bytes == parts_.size() &&
                        inner.version >= first_tiled_version;
  try {
    const Bytes bytes =
        in_parts ? parts_.read(file_header_bytes,
                               std::min<std::uint64_t>(inner.file_bytes, baked_limit.bytes))
                 : parts_.read(0, outer.file_bytes == 0 ? start.size() : baked_limit.bytes);
    const FileContent stored = unwrap_file(in_parts ? table_kind : baked_kind, bytes);
    table.version = stored.version;
    Archive archive(stored.content, Archive::Origin::foreign);
    archive.set_version(stored.version);
    archive.require(in_parts || stored.version < first_tiled_version, "its table of tiles");
    std::vector<std::uint64_t> sizes;
    archive(table);
    if (in_parts) archive(squares, sizes);
    archive.require(archive.unread().empty() && sizes.size() == squares.size(), "its length");
    archive.require(std::is_sorted(squares.begin(), squares.end(), comes_before) &&
                        (table.mesh.tiling ? table.mesh.polygons.empty() : squares.empty()),
                    "its table of tiles");
    starts_.push_back(file_header_bytes + bytes.size());
    for (const std::uint64_t size : sizes) {
      archive.require(size <= parts_.size() - starts_.back(), "the length of a tile");
      starts_.push_back(starts_.back() + size);
    }
  } catch (const Error& error) {
    refuse_baked(name, error);
  }
  if (!table.inputs) return;
  table.inputs->level = name.parent_path() / table.inputs->level;
  table.inputs->options.turn_to = table.mesh.up;
  table.inputs->settings.links = table.mesh.links;
  table.mesh.radius = table.inputs->settings.radius;
}

std::optional<std::size_t> BakedFile::find(std::int32_t column, std::int32_t row) const {
  const std::array square{column, row};
  const auto found = std::lower_bound(squares.begin(), squares.end(), square, comes_before);
  if (found == squares.end() || *found != square) return std::nullopt;
  return static_cast<std::size_t>(found - squares.begin());
}

MeshTile BakedFile::read_tile(std::int32_t column, std::int32_t row) const {
  const std::string tile_name =
      fmt::format("{} of \"{}\"", navmesh::tile_name({column, row}), path_text(name));
  const std::optional<std::size_t> place = find(column, row);
  if (!place) return {tile_name, table.mesh.tiling->bake, column, row};
  MeshTile tile = tile_from_bytes(
      parts_.read(starts_[*place], starts_[*place + 1] - starts_[*place]), tile_name);
  if (tile.column != column || tile.row != row) throw Error(tile_name + " is of another square");
  navmesh::check_tile(table.mesh, tile);
  return tile;
}

BakedMesh read_baked(const fs::path& file) {
  const std::string text = read_file(file, {}, baked_limit);
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
  BakedFile open(bytes, file);
  if (open.table.version < first_tiled_version) return std::move(open.table);
  std::vector<MeshTile> tiles;
  tiles.reserve(open.squares.size());
  for (const auto& [column, row] : open.squares) tiles.push_back(open.read_tile(column, row));
  try {
    static_cast<void>(unwrap_file(baked_kind, bytes));
    if (open.table.mesh.tiling)
      open.table.mesh = join_tiles(std::move(open.table.mesh), std::move(tiles));
    open.table.mesh.partial = false;
  } catch (const Error& error) {
    refuse_baked(file, error);
  }
  return std::move(open.table);
}

void write_baked(BakedMesh baked, const fs::path& file) {
  if (!is_baked_name(file)) {
    throw Error(fmt::format(R"(cannot write "{}": a baked mesh's name must end in ".navmesh")",
                            path_text(file)));
  }
  if (baked.inputs) baked.inputs->level = path_from_file(file, baked.inputs->level);
  std::vector<std::array<std::int32_t, 2>> squares;
  std::vector<std::uint64_t> sizes;
  Bytes tiles;
  if (baked.mesh.tiling) {
    for (const MeshTile& tile : split_into_tiles(baked.mesh)) {
      navmesh::check_tile(baked.mesh, tile);
      const Bytes bytes = tile_to_bytes(tile);
      squares.push_back({tile.column, tile.row});
      sizes.push_back(bytes.size());
      tiles.insert(tiles.end(), bytes.begin(), bytes.end());
    }
    baked.mesh = without_tiles(baked.mesh);
  }
  Bytes table;
  Archive archive(table);
  archive(baked, squares, sizes);
  table = wrap_file(table_kind, table);
  tiles.insert(tiles.begin(), table.begin(), table.end());
  const Bytes bytes = wrap_file(baked_kind, tiles);
  write_file(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace veld
