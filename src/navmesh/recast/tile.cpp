#include "navmesh/recast/tile.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <utility>
#include <cstdio>
#include <cstdlib>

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

template <class Thing>
struct Attempt {
  Owned<Thing> result;
  std::vector<std::string> complaints;
};

/// The first with no complaint, or else the first with the fewest. That is always the last one
/// made, since an attempt may leave its regions in the heightfield for the next step.
template <class Choices, class Make>
auto best_attempt(const Choices& choices, Make make) {
  std::vector<std::size_t> complaints;
  for (const auto& choice : choices) {
    auto attempt = make(choice);
    if (attempt.complaints.empty()) return attempt;
    complaints.push_back(attempt.complaints.size());
    if (getenv("V")) for (auto& c : attempt.complaints) printf("try%c %s\n", 'A'+(int)complaints.size()-1, c.c_str()); //DEBUG
  }
  return make(choices[std::ranges::min_element(complaints) - complaints.begin()]);
}

Attempt<rcPolyMesh> make_polygons(const Gauge& gauge, Method method, rcCompactHeightfield& ground) {
  RecastLog log;
  const int border = gauge.border_cells();
  log.require(method.partition == Partition::monotone
                  ? rcBuildRegionsMonotone(&log, ground, border, least_island, least_region)
                  : rcBuildRegions(&log, ground, border, least_island, least_region),
              "divide the ground");
  const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
  log.require(rcBuildContours(&log, ground, method.straying, longest_edge, *contours), "trace the walls");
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
  return {std::move(detail), log.complaints()};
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
    if (!dtCreateNavMeshData(&params, &data, &size)) throw Error("the level makes too many polygons for Detour; try a larger cell");
    return {data, static_cast<std::size_t>(size)};
  }

}  // namespace

std::span<unsigned char> build_tile(const TileOrder& order, std::vector<Flaw>& flaws) {
  RecastLog log;
  const auto ground = find_ground(log, order);
  if (ground->spanCount == 0) return {};
  log.require(rcBuildDistanceField(&log, *ground), "measure the ground");
  const auto heed = [&](const std::vector<std::string>& complaints) {
    if (complaints.empty()) return;
    const auto point = [](const float* p) { return Vec3{p[0], p[1], p[2]}; };
    flaws.push_back({{upper(point(ground->bmin), order.level.low), lower(point(ground->bmax), order.level.high)}, complaints.front()});
  };
  heed(log.complaints());

  const auto polygons = best_attempt(methods, [&](Method method) { return make_polygons(order.gauge, method, *ground); });
  heed(polygons.complaints);
  if (polygons.result->npolys == 0) return {};
  const auto detail = best_attempt(sample_spacings, [&](float spacing) {
    return follow_heights(order.gauge, spacing, *polygons.result, *ground);
  });
  heed(detail.complaints);
  return pack(order, *polygons.result, *detail.result);
}

}  // namespace veld::navmesh
