// Copies a Detour mesh into plain data.
#include <DetourNavMesh.h>

#include "nav/mesh/graph.hpp"
#include "veld/navmesh_detour.hpp"

namespace veld {
namespace navmesh {
namespace {

class DetourReader {
 public:
  DetourReader(const dtNavMesh& mesh, const DetourOptions& options)
      : mesh_(mesh), options_(options), data_{.up = options.turn_to, .areas = options.areas} {}

  MeshData read() {
    indices_.resize(mesh_.getMaxTiles());
    for_each_polygon([&](int number, const dtMeshTile& tile, const dtPoly& polygon) {
      indices_[number].push_back(add_polygon(tile, polygon));
    });
    if (data_.polygons.empty()) {
      throw Error("the Detour mesh has no tiles, or no polygon with the flags asked for");
    }
    for_each_polygon([&](int number, const dtMeshTile& tile, const dtPoly& polygon) {
      const Index index = indices_[number][&polygon - tile.polys];
      if (index != no_index) data_.polygons[index].neighbours = neighbours(tile, polygon, true);
      if (is_link(polygon) && is_wanted(polygon)) add_link(tile, polygon);
    });
    return std::move(data_);
  }

  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  template <class Visit>
  void for_each_polygon(Visit visit) const {
    for (int number = 0; number < mesh_.getMaxTiles(); ++number) {
      const dtMeshTile& tile = *mesh_.getTile(number);
      const int count = tile.header == nullptr ? 0 : tile.header->polyCount;
      for (int i = 0; i < count; ++i) visit(number, tile, tile.polys[i]);
    }
  }

  static bool is_link(const dtPoly& polygon) {
    return polygon.getType() == DT_POLYTYPE_OFFMESH_CONNECTION;
  }

  [[nodiscard]] bool is_wanted(const dtPoly& polygon) const {
    return (polygon.flags & options_.include) != 0 && (polygon.flags & options_.exclude) == 0;
  }

  [[nodiscard]] Vec3 vertex(const float* vertices, std::size_t index) const {
    const float* const v = vertices + 3 * index;
    return turned({v[0], v[1], v[2]}, Up::y, options_.turn_to);
  }

  Index area_of(const dtPoly& polygon) {
    while (data_.areas.size() <= polygon.getArea()) {
      data_.areas.push_back({"area " + std::to_string(data_.areas.size())});
    }
    return polygon.getArea();
  }

  Index add_polygon(const dtMeshTile& tile, const dtPoly& polygon) {
    if (is_link(polygon) || !is_wanted(polygon)) return no_index;
    MeshPolygon copy{.area = area_of(polygon)};
    for (int i = 0; i < polygon.vertCount; ++i) {
      copy.corners.push_back(vertex(tile.verts, polygon.verts[i]));
    }
    if (!is_convex(copy.corners, data_.up)) {
      // Recast leaves the odd polygon with no width, which is no loss.
      const float radius = tile.header->walkableRadius;
      if (std::abs(winding_of(copy.corners, data_.up)) > std::max(radius * radius, 1e-4F)) {
        warn("the polygon at " + point_text(copy.corners[0]) + " is not convex, so it is left out");
      }
      return no_index;
    }

    const dtPolyDetail& detail = tile.detailMeshes[&polygon - tile.polys];
    for (std::size_t i = 0; i < detail.triCount; ++i) {
      std::array<Vec3, 3>& triangle = copy.surface.emplace_back();
      for (std::size_t j = 0; j < 3; ++j) {
        const std::size_t corner = tile.detailTris[4 * (detail.triBase + i) + j];
        triangle[j] = corner < polygon.vertCount
                          ? copy.corners[corner]
                          : vertex(tile.detailVerts, detail.vertBase + corner - polygon.vertCount);
      }
    }
    data_.climb = tile.header->walkableClimb;
    data_.height = tile.header->walkableHeight;
    data_.radius = tile.header->walkableRadius;
    data_.polygons.push_back(std::move(copy));
    return static_cast<Index>(data_.polygons.size() - 1);
  }

  /// With `bridge`, those beyond a polygon with no width count too.
  [[nodiscard]] std::vector<Index> neighbours(const dtMeshTile& tile, const dtPoly& polygon,
                                              bool bridge) const {
    std::vector<Index> found;
    for (unsigned i = polygon.firstLink; i != DT_NULL_LINK; i = tile.links[i].next) {
      const dtPolyRef reference = tile.links[i].ref;
      const Index index =
          indices_[mesh_.decodePolyIdTile(reference)][mesh_.decodePolyIdPoly(reference)];
      if (index != no_index) {
        found.push_back(index);
        continue;
      }
      const dtMeshTile* next_tile = nullptr;
      const dtPoly* next = nullptr;
      mesh_.getTileAndPolyByRefUnsafe(reference, &next_tile, &next);
      if (!bridge || is_link(*next) || !is_wanted(*next)) continue;
      for (const Index beyond : neighbours(*next_tile, *next, false)) found.push_back(beyond);
    }
    return found;
  }

  void add_link(const dtMeshTile& tile, const dtPoly& polygon) {
    const dtOffMeshConnection& link =
        tile.offMeshCons[&polygon - tile.polys - tile.header->offMeshBase];
    if (neighbours(tile, polygon, false).size() < 2) {
      return warn("link " + std::to_string(link.userId) + ", from " +
                  point_text(vertex(link.pos, 0)) + " to " + point_text(vertex(link.pos, 1)) +
                  ", has an end on no ground, so it is left out");
    }
    const Index area = area_of(polygon);
    data_.links.push_back({.name = "link " + std::to_string(link.userId),
                           .from = vertex(tile.verts, polygon.verts[0]),
                           .to = vertex(tile.verts, polygon.verts[1]),
                           .both_ways = (link.flags & DT_OFFMESH_CON_BIDIR) != 0,
                           .cost = data_.areas[area].cost,
                           .open = data_.areas[area].open});
  }

  void warn(std::string message) {
    warnings_.push_back({.severity = Severity::warning, .message = std::move(message)});
  }

  const dtNavMesh& mesh_;
  const DetourOptions& options_;
  MeshData data_;
  std::vector<Diagnostic> warnings_;
  std::vector<std::vector<Index>> indices_;  // of each tile's polygons in the copy
};

}  // namespace
}  // namespace navmesh

MeshData from_detour(const dtNavMesh& mesh, const DetourOptions& options,
                     std::vector<Diagnostic>* warnings) {
  navmesh::DetourReader reader(mesh, options);
  MeshData data = reader.read();
  if (warnings != nullptr)
    warnings->insert(warnings->end(), reader.warnings().begin(), reader.warnings().end());
  return data;
}

}  // namespace veld
