// Against Detour itself.
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include "detour_crowd.hpp"
#include "nav/mesh/levels.hpp"
#include "overlap.hpp"
#include "veld/navmesh_detour.hpp"

namespace veld::test {
namespace {

/// Squares at x 0 to 4 and 8 to 12, of areas 0 and 2 and flags 1 and 2, with a one-way link.
void make_two_squares(dtNavMesh& mesh, float landing = 9) {
  constexpr unsigned short none = 0xFFFF;
  const unsigned short vertices[] = {0, 0, 0, 0, 0, 4, 4,  0, 4, 4,  0, 0,
                                     8, 0, 0, 8, 0, 4, 12, 0, 4, 12, 0, 0};
  const unsigned short polygons[] = {0, 1, 2, 3, none, none, none, none,
                                     4, 5, 6, 7, none, none, none, none};
  const unsigned short flags[] = {1, 2};
  const unsigned char areas[] = {0, 2};
  const float ends[] = {3, 0, 2, landing, 0, 2};
  const float radius = 0.5F;
  const unsigned id = 12;
  dtNavMeshCreateParams params{};
  params.verts = vertices;
  params.vertCount = 8;
  params.polys = polygons;
  params.polyFlags = params.offMeshConFlags = flags;
  params.polyAreas = params.offMeshConAreas = params.offMeshConDir = areas;
  params.polyCount = 2;
  params.nvp = 4;
  params.offMeshConVerts = ends;
  params.offMeshConRad = &radius;
  params.offMeshConUserID = &id;
  params.offMeshConCount = 1;
  params.bmax[0] = params.bmax[1] = params.bmax[2] = 12;
  params.walkableHeight = 2;
  params.walkableClimb = params.cs = params.ch = 1;
  unsigned char* data = nullptr;
  int size = 0;
  ASSERT_TRUE(dtCreateNavMeshData(&params, &data, &size));
  ASSERT_TRUE(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)));
}

TEST(FromDetour, CopiesPolygonsAreasAndLinks) {
  dtNavMesh theirs;
  EXPECT_THAT([&] { return from_detour(theirs); }, fails_with("no tiles"));
  make_two_squares(theirs);
  NavMesh mesh(from_detour(theirs, {.areas = {{"grass", 2}}, .turn_to = Up::z}));
  const MeshSpot west = mesh.locate({1, -1, 0});
  const MeshSpot east = mesh.locate({11, -1, 0});
  EXPECT_EQ(mesh.area_at(west).name, "grass");
  EXPECT_EQ(mesh.area_at(east).name, "area 2");
  EXPECT_TRUE(mesh.reachable(west, east));
  EXPECT_FALSE(mesh.reachable(east, west));
  mesh.set_open("link 12", false);
  EXPECT_FALSE(mesh.reachable(west, east));

  const MeshData part = from_detour(theirs, {.exclude = 2});
  EXPECT_EQ(part.polygons.size(), 1);
  EXPECT_THAT(part.links, IsEmpty());
}

TEST(FromDetour, WarnsOfALinkThatDetourCouldNotAttach) {
  dtNavMesh theirs;
  make_two_squares(theirs, 6);
  std::vector<Diagnostic> warnings;
  EXPECT_THAT(from_detour(theirs, {}, &warnings).links, IsEmpty());
  EXPECT_THAT(told(warnings), ElementsAre(HasSubstr(R"(link 12, from "3 0 2" to "6 0 2")")));
}

TEST(FromDetour, AFastFlockStaysOnDetoursOwnSurfaceAndOffItsEdges) {
  const DetourMesh theirs = build_detour(keep_level(), {});
  dtNavMeshQuery query;
  query.init(theirs.get(), 64);
  const dtQueryFilter filter;
  const NavMesh mesh(from_detour(*theirs));
  Draws draws(1);
  int pressing = 0;
  for (int agent = 0; agent < 50; ++agent) {
    MeshSpot spot = mesh.random_spot(draws.shares());
    Vec3 step{0.5F, 0, 0};
    for (int i = 0; i < 200; ++i) {
      std::array<MeshWall, 4> room{};
      step = step + Vec3{draws.between(-0.1F, 0.1F), 0, draws.between(-0.1F, 0.1F)};
      for (const MeshWall& wall : mesh.walls_near(spot, 1, room)) {
        step = step + wall.normal * (0.5F * (1 - wall.distance));
      }
      step = step * (0.5F / size_of(step));
      const Vec3 before = spot.position;
      spot = mesh.move(spot, step);
      pressing += plan_size(spot.position - before) < 0.25F ? 1 : 0;

      const float point[] = {spot.position.x, spot.position.y, spot.position.z};
      const float reach[] = {0.1F, 1, 0.1F};
      float nearest[3] = {};
      dtPolyRef polygon = 0;
      query.findNearestPoly(point, reach, &filter, &polygon, nearest);
      ASSERT_THAT(spot.position, is_near(Vec3{nearest[0], nearest[1], nearest[2]}, 0.01));
    }
  }
  EXPECT_LT(pressing, 200);
}

TEST(DetourCrowd, ReportsArrivalsAndOverlap) {
  const std::vector<Vec3> starts{{4, 0, 4}, {10, 3.2F, 10}, {28, 0, 22}};
  const std::vector<Vec3> goals{{12, 3.2F, 11}, {4, 0, 6}, {4, 0, 22}};
  const auto result = bench::run_detour_crowd(keep_level(), {}, starts, goals, {.steps = 1000});
  EXPECT_EQ(result.arrived, 3);
  EXPECT_GT(result.steps, 24 / 0.15);
  EXPECT_LT(result.steps, 1000);
  EXPECT_THAT(result.positions[0], is_near(goals[0], 0.9));
  EXPECT_LT(result.deepest_overlap, 0.5F);

  const std::vector<Vec3> crowd{{0, 0, 0}, {0, 3, 0.1F}, {5, 0, 0}, {0.3F, 0, 0.4F}};
  EXPECT_NEAR(bench::deepest_overlap(crowd, 1, 2), 0.75, 1e-6);
}

}  // namespace
}  // namespace veld::test
