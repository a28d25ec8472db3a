#include "nav/mesh/tiling/stored_mesh.hpp"

#include "base/binary_file.hpp"
#include "nav/mesh/tiling/tiles.hpp"
#include "veld/error.hpp"

namespace veld {

// These are found through their arguments' namespace, so they cannot be in an unnamed one.
static void transfer(Archive& archive, MeshArea& area) { archive(area.name, area.cost, area.open); }

static void transfer(Archive& archive, MeshPolygon& polygon) {
  archive(polygon.corners, polygon.neighbours, polygon.surface, polygon.area);
}

static void transfer(Archive& archive, MeshTiling& tiling) { archive(tiling.side, tiling.bake); }

namespace {

constexpr FileFormat tile_kind{"VELDTILE", "navmesh tile", 1};

/// What every version has of a link.
void transfer_ends(Archive& archive, MeshLink& link) {
  archive(link.name, link.from, link.to, link.both_ways, link.cost, link.open);
}

void transfer_content(Archive& archive, MeshTile& tile) {
  archive(tile.bake, tile.column, tile.row, tile.polygons, tile.links, tile.shape);
}

}  // namespace

void transfer(Archive& archive, MeshLink& link) {
  transfer_ends(archive, link);
  archive(link.duration, link.generated, link.capacity, link.driven);
}

void transfer(Archive& archive, MeshData& mesh) {
  // The first byte has the up axis in its lowest bit, and above that how much follows the links.
  constexpr std::uint8_t has_shape = 2;
  constexpr std::uint8_t has_tiling = 4;
  auto layout = static_cast<std::uint8_t>(has_tiling + (mesh.up == Up::z ? 1 : 0));
  archive.choice(layout, std::uint8_t{has_tiling + 1});
  mesh.up = layout % 2 == 1 ? Up::z : Up::y;
  archive(mesh.climb, mesh.height, mesh.polygons, mesh.areas);
  mesh.links.resize(archive.count(mesh.links.size(), 32));
  for (MeshLink& link : mesh.links) transfer_ends(archive, link);
  if (layout < has_shape) return;
  archive(mesh.radius, mesh.shape);
  for (MeshLink& link : mesh.links) archive(link.duration);
  if (layout < has_tiling) return;
  archive(mesh.tiling, mesh.partial);
  for (MeshLink& link : mesh.links) archive(link.generated, link.capacity, link.driven);
}

void transfer(Archive& archive, MeshTile& tile) {
  archive(tile.name);
  transfer_content(archive, tile);
}

std::vector<std::byte> tile_to_bytes(const MeshTile& tile) {
  Bytes content;
  Archive archive(content);
  transfer_content(archive, const_cast<MeshTile&>(tile));  // an archive that writes changes nothing
  return wrap_file(tile_kind, content);
}

MeshTile tile_from_bytes(std::span<const std::byte> bytes, std::string_view name) {
  MeshTile tile;
  try {
    Archive archive(unwrap_file(tile_kind, bytes).content, Archive::Origin::foreign);
    transfer_content(archive, tile);
    archive.require(archive.unread().empty(), "its length");
  } catch (const Error& error) {
    throw Error("cannot read " + std::string(name.empty() ? "a tile" : name) + ": " + error.what());
  }
  tile.name = name.empty() ? navmesh::tile_name({tile.column, tile.row}) : std::string(name);
  return tile;
}

}  // namespace veld
