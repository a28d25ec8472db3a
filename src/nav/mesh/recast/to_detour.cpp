// Copies built tiles into a Detour mesh. All here has y up.
#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <bit>
#include <map>
#include <new>

#include "nav/mesh/recast/tiling.hpp"
#include "veld/navmesh_detour.hpp"

namespace veld {
namespace navmesh {
namespace {

[[noreturn]] void refuse_polygons() {
  throw Error("the level makes too many polygons for Detour; try a larger cell");
}

/// A tile's polygons in the tables that Detour takes.
class DetourTables {
 public:
  DetourTables(const MeshTile& tile, const BuildSettings& config, Up up)
      : config_(config), up_(up), square_(turned(Square{tile.column, tile.row}, up)) {
    for (const MeshPolygon& polygon : tile.polygons) {
      for (const Vec3 corner : polygon.corners) box_.add(turned(corner, up, Up::y));
      for (const Corners& triangle : polygon.surface) {
        for (const Vec3 corner : triangle) box_.add(turned(corner, up, Up::y));
      }
    }
    const Squares squares{Up::y, config.side()};
    box_ = {raised(squares.low(square_), box_.low.y, Up::y),
            raised(squares.high(square_), box_.high.y, Up::y)};
    for (const MeshPolygon& polygon : tile.polygons) add_corners(polygon);
    for (std::size_t i = 0; i < tile.polygons.size(); ++i) {
      add_neighbours(i, tile.polygons[i].corners.size());
      add_surface(tile.polygons[i]);
    }
  }

  void add_to(dtNavMesh& mesh, Square first) const {
    const std::vector<unsigned short> flags(areas_.size(), 1);
    dtNavMeshCreateParams params{};
    params.verts = vertices_.data();
    params.vertCount = static_cast<int>(numbers_.size());
    params.polys = polygons_.data();
    params.polyAreas = areas_.data();
    params.polyFlags = flags.data();
    params.polyCount = static_cast<int>(areas_.size());
    params.nvp = slots;
    params.detailMeshes = details_.data();
    params.detailVerts = detail_vertices_.data();
    params.detailVertsCount = static_cast<int>(detail_vertices_.size() / 3);
    params.detailTris = detail_triangles_.data();
    params.detailTriCount = static_cast<int>(detail_triangles_.size() / 4);
    params.walkableHeight = config_.height;
    params.walkableRadius = config_.radius;
    params.walkableClimb = std::max(config_.climb, config_.layer);
    params.tileX = square_.column - first.column;
    params.tileY = square_.row - first.row;
    std::ranges::copy(std::array{box_.low.x, box_.low.y, box_.low.z}, params.bmin);
    std::ranges::copy(std::array{box_.high.x, box_.high.y, box_.high.z}, params.bmax);
    params.cs = config_.cell;
    params.ch = height_step();
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) refuse_polygons();
    if (dtStatusFailed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
      dtFree(data);
      refuse_polygons();
    }
  }

 private:
  using Vertex = std::array<unsigned short, 3>;
  static constexpr int slots = DT_VERTS_PER_POLYGON;
  static constexpr unsigned short none = 0xFFFF;
  static constexpr unsigned short on_a_seam = 0x8000;

  [[nodiscard]] float height_step() const { return config_.layer / 8; }

  void add_corners(const MeshPolygon& polygon) {
    const auto number = static_cast<unsigned short>(areas_.size());
    const std::size_t first = polygons_.size();
    areas_.push_back(static_cast<unsigned char>(polygon.area));
    for (const Vec3 corner : polygon.corners) {
      const Vec3 offset = turned(corner, up_, Up::y) - box_.low;
      const auto steps = [](float length, float step) {
        return static_cast<unsigned short>(std::lround(length / step));
      };
      const Vertex vertex{steps(offset.x, config_.cell), steps(offset.y, height_step()),
                          steps(offset.z, config_.cell)};
      const auto [entry, is_new] =
          numbers_.try_emplace(vertex, static_cast<unsigned short>(numbers_.size()));
      if (is_new) vertices_.insert(vertices_.end(), vertex.begin(), vertex.end());
      polygons_.push_back(entry->second);
    }
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
      owners_[{polygons_[first + i], polygons_[first + (i + 1) % polygon.corners.size()]}] = number;
    }
    polygons_.resize(first + 2 * slots, none);
  }

  void add_neighbours(std::size_t polygon, std::size_t corners) {
    unsigned short* const entry = &polygons_[2 * slots * polygon];
    for (std::size_t i = 0; i < corners; ++i) {
      const unsigned short from = entry[i];
      const unsigned short to = entry[(i + 1) % corners];
      const auto runs_along = [&](int axis, int cell) {
        return vertices_[3 * from + axis] == cell && vertices_[3 * to + axis] == cell;
      };
      const std::array seams{runs_along(0, 0), runs_along(2, config_.tile_cells),
                             runs_along(0, config_.tile_cells), runs_along(2, 0)};
      if (const auto owner = owners_.find({to, from}); owner != owners_.end()) {
        entry[slots + i] = owner->second;
      }
      for (unsigned short seam = 0; seam < 4; ++seam) {
        if (seams[seam]) entry[slots + i] = on_a_seam | seam;
      }
    }
  }

  void add_surface(const MeshPolygon& polygon) {
    std::vector<Corners> surface = polygon.surface;
    for (std::size_t i = 2; i < polygon.corners.size() && polygon.surface.empty(); ++i) {
      surface.push_back({polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]});
    }
    std::vector<Vec3> points = polygon.corners;
    const std::size_t first_triangle = detail_triangles_.size() / 4;
    for (const Corners& triangle : surface) {
      for (const Vec3 corner : triangle) {
        const auto place = std::ranges::find(points, corner) - points.begin();
        if (place == std::ssize(points)) points.push_back(corner);
        detail_triangles_.push_back(static_cast<unsigned char>(place));
      }
      // Any edge may be taken for the polygon's own, as the nearest to a point outside is one.
      detail_triangles_.push_back(0b010101);
    }
    if (points.size() > 255) refuse_polygons();
    for (const std::size_t number :
         {detail_vertices_.size() / 3, points.size(), first_triangle, surface.size()}) {
      details_.push_back(static_cast<unsigned>(number));
    }
    for (const Vec3 point : points) {
      const auto [x, y, z] = turned(point, up_, Up::y);
      detail_vertices_.insert(detail_vertices_.end(), {x, y, z});
    }
  }

  const BuildSettings& config_;
  Up up_;
  Square square_;
  Box box_;
  std::map<Vertex, unsigned short> numbers_;
  std::map<std::pair<unsigned short, unsigned short>, unsigned short> owners_;  // of each edge
  std::vector<unsigned short> vertices_;
  std::vector<unsigned short> polygons_;  // each has its corners, then its neighbours
  std::vector<unsigned char> areas_;
  std::vector<unsigned> details_;
  std::vector<float> detail_vertices_;
  std::vector<unsigned char> detail_triangles_;
};

}  // namespace
}  // namespace navmesh

DetourMesh build_detour(const Level& level, const MeshSettings& settings,
                        std::vector<Diagnostic>* warnings) {
  using namespace navmesh;
  const BuildSettings config(settings);
  std::vector<MeshTile> tiles = split_into_tiles(build_navmesh(level, settings, warnings));
  std::erase_if(tiles, [](const MeshTile& tile) { return tile.polygons.empty(); });
  // A reference has 22 bits for the tile and the polygon.
  const std::size_t most_polygons =
      std::min<std::size_t>(1 << 15, (1 << 22) / std::bit_ceil(tiles.size()));
  Square first{max_tile_index, max_tile_index};
  for (const MeshTile& tile : tiles) {
    if (tile.polygons.size() > most_polygons) refuse_polygons();
    const Square square = turned(Square{tile.column, tile.row}, level.up);
    first = {std::min(first.column, square.column), std::min(first.row, square.row)};
  }
  const Point2 origin = Squares{Up::y, config.side()}.low(first);
  const dtNavMeshParams params{{origin.x, 0, origin.y},
                               config.side(),
                               config.side(),
                               static_cast<int>(tiles.size()),
                               static_cast<int>(most_polygons)};
  DetourMesh mesh(dtAllocNavMesh(), dtFreeNavMesh);
  if (!mesh || dtStatusFailed(mesh->init(&params))) throw std::bad_alloc();
  for (const MeshTile& tile : tiles) DetourTables(tile, config, level.up).add_to(*mesh, first);
  return mesh;
}

}  // namespace veld
