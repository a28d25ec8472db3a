// Recast's last steps, from a tile's ground to its polygons. All here has y up.
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include "nav/mesh/recast/heightfield.hpp"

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
  std::vector<std::string> messages;

  [[nodiscard]] std::size_t faults() const { return messages.size(); }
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

Attempt<rcPolyMesh> make_polygons(const BuildSettings& config, Method method, int square_side,
                                  rcCompactHeightfield& ground) {
  RecastLog log;
  const int border = config.border_cells();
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
  return {std::move(mesh), log.messages()};
}

// Recast does not check the detail mesh, which gives the polygons their heights, so these do.
using Triangle = std::array<Vec3, 3>;

/// A polygon's first vertices are its corners.
Vec3 detail_vertex(const rcPolyMeshDetail& detail, int polygon, unsigned vertex) {
  const float* const v = &detail.verts[3 * (detail.meshes[4 * polygon] + vertex)];
  return {v[0], v[1], v[2]};
}

std::vector<Triangle> triangles_of(const rcPolyMeshDetail& detail, int polygon) {
  std::vector<Triangle> triangles(detail.meshes[4 * polygon + 3]);
  const unsigned char* corners = &detail.tris[4 * detail.meshes[4 * polygon + 2]];
  for (Triangle& triangle : triangles) {
    for (int i = 0; i < 3; ++i) triangle[i] = detail_vertex(detail, polygon, corners[i]);
    corners += 4;
  }
  return triangles;
}

float plan_area(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  return std::abs(cross(plan_of(b - a, Up::y), plan_of(c - a, Up::y))) / 2;
}

/// The cells all round count too, as an edge may stray by one.
bool is_on_ground(Vec3 point, const rcCompactHeightfield& ground, float slack) {
  const auto column = static_cast<int>((point.x - ground.bmin[0]) / ground.cs);
  const auto row = static_cast<int>((point.z - ground.bmin[2]) / ground.cs);
  for (int z = std::max(row - 1, 0); z < std::min(row + 2, ground.height); ++z) {
    for (int x = std::max(column - 1, 0); x < std::min(column + 2, ground.width); ++x) {
      const rcCompactCell& cell = ground.cells[z * ground.width + x];
      for (const rcCompactSpan& span : std::span(ground.spans + cell.index, cell.count)) {
        // Recast lifts the detail by a layer.
        const float height = ground.bmin[1] + static_cast<float>(span.y + 1) * ground.ch;
        if (std::abs(height - point.y) <= slack) return true;
      }
    }
  }
  return false;
}

/// Whether the triangles of each polygon add up to that polygon.
bool covers_polygons(const rcPolyMeshDetail& detail, const rcPolyMesh& mesh) {
  for (int polygon = 0; polygon < mesh.npolys; ++polygon) {
    const auto corner = [&](int i) { return detail_vertex(detail, polygon, i); };
    float wanted = 0;
    for (int i = 2; i < mesh.nvp && mesh.polys[2 * polygon * mesh.nvp + i] != RC_MESH_NULL_IDX;
         ++i) {
      wanted += plan_area({corner(0), corner(i - 1), corner(i)});
    }
    float covered = 0;
    for (const Triangle& triangle : triangles_of(detail, polygon)) covered += plan_area(triangle);
    if (covered < 0.99F * wanted - mesh.cs * mesh.cs) return false;
  }
  return true;
}

/// The area, in cells, of the triangles whose middle is more than `slack` above or below the
/// ground.
float area_off_ground(const rcPolyMeshDetail& detail, const rcCompactHeightfield& ground,
                      float slack) {
  float area = 0;
  for (int polygon = 0; polygon < detail.nmeshes; ++polygon) {
    for (const Triangle& triangle : triangles_of(detail, polygon)) {
      const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) * (1.0F / 3);
      if (!is_on_ground(middle, ground, slack)) area += plan_area(triangle);
    }
  }
  return area / (ground.cs * ground.cs);
}

Attempt<rcPolyMeshDetail> follow_heights(const BuildSettings& config, float spacing,
                                         const rcPolyMesh& mesh,
                                         const rcCompactHeightfield& ground) {
  RecastLog log;
  auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  log.require(
      rcBuildPolyMeshDetail(&log, mesh, ground, spacing * config.cell, config.layer, *detail),
      "follow the heights");
  // Mostly it has only dropped a triangle with no width.
  if (covers_polygons(*detail, mesh)) return {std::move(detail), {}};
  return {std::move(detail), log.messages()};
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

TileMesh make_mesh(const BuildSettings& config, int square_side, rcCompactHeightfield& ground) {
  auto polygons = best_attempt(
      methods, [&](Method method) { return make_polygons(config, method, square_side, ground); });
  auto detail = best_attempt(sample_spacings, [&](float spacing) {
    return follow_heights(config, spacing, *polygons.result, ground);
  });
  const float off_ground = area_off_ground(*detail.result, ground, config.height / 3);
  return {std::move(polygons), std::move(detail), off_ground};
}

std::span<unsigned char> pack(const TileInput& input, rcPolyMesh& mesh, rcPolyMeshDetail& detail) {
  const BuildSettings& config = input.config;
  for (int i = 0; i < mesh.npolys; ++i) {
    mesh.areas[i] -= ground_area;
    mesh.flags[i] = 1;
  }
  // Recast lifts the detail by a layer, which would leave agents floating.
  for (int i = 0; i < detail.nverts; ++i) detail.verts[3 * i + 1] -= config.layer;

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
  params.walkableHeight = config.height;
  params.walkableRadius = config.radius;
  params.walkableClimb = std::max(config.climb, config.layer);
  params.tileX = input.column;
  params.tileY = input.row;
  rcVcopy(params.bmin, mesh.bmin);
  rcVcopy(params.bmax, mesh.bmax);
  params.cs = config.cell;
  params.ch = config.layer;
  params.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size))
    throw Error("the level makes too many polygons for Detour; try a larger cell");
  return {data, static_cast<std::size_t>(size)};
}

}  // namespace

std::span<unsigned char> build_tile(const TileInput& input, std::vector<Flaw>& flaws) {
  RecastLog log;
  const auto ground = find_ground(log, input);
  if (ground->spanCount == 0) return {};
  const TileMesh mesh =
      best_attempt(square_sides, [&](int side) { return make_mesh(input.config, side, *ground); });
  for (const auto* messages : {&log.messages(), &mesh.polygons.messages, &mesh.detail.messages}) {
    if (messages->empty()) continue;
    const auto point = [](const float* p) { return Vec3{p[0], p[1], p[2]}; };
    const Box box{upper(point(ground->bmin), input.level.low),
                  lower(point(ground->bmax), input.level.high)};
    flaws.push_back({box, messages->front()});
    break;
  }
  if (mesh.polygons.result->npolys == 0) return {};
  return pack(input, *mesh.polygons.result, *mesh.detail.result);
}

}  // namespace veld::navmesh
