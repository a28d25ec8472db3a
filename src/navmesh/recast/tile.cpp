#include "navmesh/recast/tile.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <utility>

#include "navmesh/recast/detail_check.hpp"
#include "navmesh/recast/heightfield.hpp"

namespace veld::navmesh {
namespace {

constexpr int least_island = 16;   // cells; a table top is smaller
constexpr int least_region = 400;  // cells; a smaller one is merged if it can be
constexpr int longest_edge = 48;   // cells

enum class Partition { watershed, monotone };

struct Method {
  Partition partition;
  float straying;  // cells by which an edge may leave its wall
};

/// Each is tried until Recast has no complaint. Watershed gives the best polygons, but on a spiral
/// its regions wind over themselves. Recast's third partition, by layers, is of no use here: its
/// older releases merge a door or any other area with the ground around it.
constexpr auto methods = std::to_array<Method>({{Partition::watershed, 1.1F},
                                                {Partition::monotone, 1.1F},
                                                {Partition::watershed, 0.75F},
                                                {Partition::monotone, 0.75F}});
/// Cells between the samples of height, which are tried in the same way.
constexpr std::array sample_spacings{5.0F, 4.3F, 6.7F};

/// Recast gives a polygon at most 127 heights, and a thin one none but along its edges. Where that
/// takes the mesh off rolling ground, polygons are kept within squares of so many cells.
constexpr std::array square_sides{tile_cells, 128, 64, 32};

template <class Thing>
struct Attempt {
  Owned<Thing> result;
  std::vector<std::string> complaints;

  [[nodiscard]] std::size_t faults() const { return complaints.size(); }
};

/// The first with no faults, or else the first with the fewest. That is always the last one
/// made, since an attempt may leave its regions in the heightfield for the next step.
template <class Choices, class Make>
auto best_attempt(const Choices& choices, Make make) {
  std::vector<std::size_t> faults;
  for (const auto& choice : choices) {
    auto attempt = make(choice);
    if (attempt.faults() == 0) return attempt;
    faults.push_back(attempt.faults());
  }
  return make(choices[std::ranges::min_element(faults) - faults.begin()]);
}

/// No region crosses from one area to another, so this changes the area of every other square. A
/// second call changes it back.
void toggle_squares(int side, int border, rcCompactHeightfield& ground) {
  if (side == tile_cells) return;
  const auto square = [&](int cell) { return std::clamp(cell - border, 0, tile_cells - 1) / side; };
  for (int i = 0; i < ground.width * ground.height; ++i) {
    if ((square(i % ground.width) + square(i / ground.width)) % 2 == 0) continue;
    for (unsigned char& area :
         std::span(ground.areas + ground.cells[i].index, ground.cells[i].count)) {
      if (area != steep_area) area ^= RC_WALKABLE_AREA + 1U;
    }
  }
}

Attempt<rcPolyMesh> make_polygons(const Gauge& gauge, Method method, int square_side,
                                  rcCompactHeightfield& ground) {
  RecastLog log;
  const int border = gauge.border_cells();
  toggle_squares(square_side, border, ground);
  log.require(method.partition == Partition::monotone
                  ? rcBuildRegionsMonotone(&log, ground, border, least_island, least_region)
                  : rcBuildDistanceField(&log, ground) &&
                        rcBuildRegions(&log, ground, border, least_island, least_region),
              "divide the ground");
  toggle_squares(square_side, border, ground);
  const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
  log.require(rcBuildContours(&log, ground, method.straying, longest_edge, *contours),
              "trace the walls");
  auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
  if (contours->nconts > 0) {
    log.require(rcBuildPolyMesh(&log, *contours, DT_VERTS_PER_POLYGON, *mesh), "make polygons");
  }
  return {std::move(mesh), log.complaints()};
}

Attempt<rcPolyMeshDetail> follow_heights(const Gauge& gauge, float spacing, const rcPolyMesh& mesh,
                                         const rcCompactHeightfield& ground) {
  RecastLog log;
  auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  log.require(rcBuildPolyMeshDetail(&log, mesh, ground, spacing * gauge.cell, gauge.layer, *detail),
              "follow the heights");
  // Mostly it has only dropped a triangle with no width.
  if (covers_polygons(*detail, mesh)) return {std::move(detail), {}};
  return {std::move(detail), log.complaints()};
}

struct TileMesh {
  Attempt<rcPolyMesh> polygons;
  Attempt<rcPolyMeshDetail> detail;
  float cells_off_ground = 0;

  [[nodiscard]] std::size_t faults() const {
    return polygons.faults() + detail.faults() +
           static_cast<std::size_t>(cells_off_ground / least_island);
  }
};

TileMesh make_mesh(const Gauge& gauge, int square_side, rcCompactHeightfield& ground) {
  auto polygons = best_attempt(
      methods, [&](Method method) { return make_polygons(gauge, method, square_side, ground); });
  auto detail = best_attempt(sample_spacings, [&](float spacing) {
    return follow_heights(gauge, spacing, *polygons.result, ground);
  });
  const float off_ground = area_off_ground(*detail.result, ground, gauge.height / 3);
  return {std::move(polygons), std::move(detail), off_ground};
}

std::span<unsigned char> pack(const TileOrder& order, rcPolyMesh& mesh, rcPolyMeshDetail& detail) {
  const Gauge& gauge = order.gauge;
  for (int i = 0; i < mesh.npolys; ++i) {
    mesh.areas[i] -= ground_area;
    mesh.flags[i] = 1;
  }
  // Recast lifts the detail by a layer, which would leave agents floating.
  for (int i = 0; i < detail.nverts; ++i) detail.verts[3 * i + 1] -= gauge.layer;

  dtNavMeshCreateParams params{};
  params.verts = mesh.verts;
  params.vertCount = mesh.nverts;
  params.polys = mesh.polys;
  params.polyAreas = mesh.areas;
  params.polyFlags = mesh.flags;
  params.polyCount = mesh.npolys;
  params.nvp = mesh.nvp;
  params.detailMeshes = detail.meshes;
  params.detailVerts = detail.verts;
  params.detailVertsCount = detail.nverts;
  params.detailTris = detail.tris;
  params.detailTriCount = detail.ntris;
  params.walkableHeight = gauge.height;
  params.walkableRadius = gauge.radius;
  params.walkableClimb = std::max(gauge.climb, gauge.layer);
  params.tileX = order.column;
  params.tileY = order.row;
  rcVcopy(params.bmin, mesh.bmin);
  rcVcopy(params.bmax, mesh.bmax);
  params.cs = gauge.cell;
  params.ch = gauge.layer;
  params.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size))
    throw Error("the level makes too many polygons for Detour; try a larger cell");
  return {data, static_cast<std::size_t>(size)};
}

}  // namespace

std::span<unsigned char> build_tile(const TileOrder& order, std::vector<Flaw>& flaws) {
  RecastLog log;
  const auto ground = find_ground(log, order);
  if (ground->spanCount == 0) return {};
  const TileMesh mesh =
      best_attempt(square_sides, [&](int side) { return make_mesh(order.gauge, side, *ground); });
  for (const auto* complaints :
       {&log.complaints(), &mesh.polygons.complaints, &mesh.detail.complaints}) {
    if (complaints->empty()) continue;
    const auto point = [](const float* p) { return Vec3{p[0], p[1], p[2]}; };
    const Box box{upper(point(ground->bmin), order.level.low),
                  lower(point(ground->bmax), order.level.high)};
    flaws.push_back({box, complaints->front()});
    break;
  }
  if (mesh.polygons.result->npolys == 0) return {};
  return pack(order, *mesh.polygons.result, *mesh.detail.result);
}

}  // namespace veld::navmesh
