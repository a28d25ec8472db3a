// Recast's last steps, from a tile's ground to its polygons. All here is in cells.
#include "nav/mesh/recast/polygon_reader.hpp"
#include "nav/mesh/tiling/tiles.hpp"

namespace veld::navmesh {
namespace {

constexpr int least_island = 16;   // cells; a table top is smaller
constexpr int least_region = 400;  // cells; a smaller one is merged if it can be
constexpr int longest_edge = 48;   // cells
constexpr int most_corners = 6;    // as in Detour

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
/// takes the mesh off rolling ground, or would take long, polygons are kept within squares of so
/// many cells.
constexpr int whole_tile = 0;
constexpr std::array square_sides{whole_tile, 128, 64, 32};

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
  if (side == whole_tile) return;
  const auto square = [&](int cell, int cells) {
    return std::clamp(cell - border, 0, cells - 2 * border - 1) / side;
  };
  for (int i = 0; i < ground.width * ground.height; ++i) {
    if ((square(i % ground.width, ground.width) + square(i / ground.width, ground.height)) % 2 == 0)
      continue;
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
    log.require(rcBuildPolyMesh(&log, *contours, most_corners, *mesh), "make polygons");
  }
  return {std::move(mesh), log.messages()};
}

// Recast does not check the detail mesh, which gives the polygons their heights, so these do.
float plan_area(const Corners& triangle) { return std::abs(turn_of(triangle, Up::y)) / 2; }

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
    for (const Corners& triangle : triangles_of(detail, polygon)) covered += plan_area(triangle);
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
    for (const Corners& triangle : triangles_of(detail, polygon)) {
      const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) * (1.0F / 3);
      if (!is_on_ground(middle, ground, slack)) area += plan_area(triangle);
    }
  }
  return area / (ground.cs * ground.cs);
}

Attempt<rcPolyMeshDetail> follow_heights(float spacing, const rcPolyMesh& mesh,
                                         const rcCompactHeightfield& ground) {
  RecastLog log;
  auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  log.require(rcBuildPolyMeshDetail(&log, mesh, ground, spacing, ground.ch, *detail),
              "follow the heights");
  // Mostly it has only dropped a triangle with no width.
  if (covers_polygons(*detail, mesh)) return {std::move(detail), {}};
  return {std::move(detail), log.messages()};
}

struct TileMesh {
  std::vector<MeshPolygon> polygons{};
  std::vector<std::string> messages{};
  std::size_t other_faults = 0;

  [[nodiscard]] std::size_t faults() const { return messages.size() + other_faults; }
};

/// Leaves in Recast's mesh only the polygons that have no surface yet.
void keep_those_without_surface(std::span<const MeshPolygon> polygons, rcPolyMesh& mesh) {
  const std::size_t width = 2 * static_cast<std::size_t>(mesh.nvp);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    if (!polygons[i].surface.empty()) continue;
    for (std::size_t j = 0; j < width; ++j)
      mesh.polys[kept * width + j] = mesh.polys[i * width + j];
    mesh.regs[kept++] = mesh.regs[i];
  }
  mesh.npolys = static_cast<int>(kept);
}

TileMesh make_mesh(const BuildSettings& config, const PolygonReader& reader, int square_side,
                   rcCompactHeightfield& ground) {
  const auto flat = best_attempt(
      methods, [&](Method method) { return make_polygons(config, method, square_side, ground); });
  TileMesh mesh{reader.read(*flat.result), flat.messages};
  const auto would_take_long = [&](const MeshPolygon& polygon) {
    return polygon.surface.empty() && reader.size_of(polygon) > 80 * 80 &&
           !is_level(polygon, Up::y);
  };
  if (square_side != square_sides.back() && std::ranges::any_of(mesh.polygons, would_take_long)) {
    return {.other_faults = std::numeric_limits<std::size_t>::max()};
  }
  keep_those_without_surface(mesh.polygons, *flat.result);
  const auto detail = best_attempt(sample_spacings, [&](float spacing) {
    return follow_heights(spacing, *flat.result, ground);
  });
  reader.add_surfaces(*detail.result, mesh.polygons);
  mesh.messages.insert(mesh.messages.end(), detail.messages.begin(), detail.messages.end());
  const float off_ground = area_off_ground(*detail.result, ground, config.height / config.cell / 3);
  mesh.other_faults = static_cast<std::size_t>(off_ground / least_island);
  return mesh;
}

}  // namespace

std::vector<MeshPolygon> build_polygons(const TileInput& input, std::optional<Flaw>& flaw) {
  if (std::vector<MeshPolygon> open = open_ground(input); !open.empty()) return open;
  const TileGrid grid(input);
  if (grid.empty()) return {};
  RecastLog log;
  const auto ground = grid.find_ground(log);
  if (ground->spanCount == 0) return {};
  const PolygonReader reader(input, grid);
  TileMesh mesh = best_attempt(
      square_sides, [&](int side) { return make_mesh(input.config, reader, side, *ground); });
  mesh.messages.insert(mesh.messages.begin(), log.messages().begin(), log.messages().end());
  if (!mesh.messages.empty()) flaw = {grid.box, mesh.messages.front()};
  drop_slivers(mesh.polygons);
  return std::move(mesh.polygons);
}

}  // namespace veld::navmesh
