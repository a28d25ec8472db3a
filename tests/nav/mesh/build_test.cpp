#include "nav/mesh/levels.hpp"

namespace veld::test {
namespace {

template <class Change>
Level changed(Level level, Change change) {
  for (LevelTriangle& triangle : level.triangles) {
    for (Vec3& corner : triangle.corners) corner = change(corner);
  }
  return level;
}

auto building(const Level& level, const MeshSettings& settings = {}) {
  return [=] { return build_navmesh(level, settings); };
}

Level yard(float side = 12) {
  Level level;
  add_floor(level, {}, {side, 0, side});
  return level;
}

bool joins(const Level& level, const MeshSettings& settings, Vec3 from, Vec3 to) {
  const NavMesh mesh(build_navmesh(level, settings));
  return mesh.reachable(mesh.locate(from), mesh.locate(to));
}

TEST(BuildNavmesh, DoesNotDipIntoACrackThatItBridges) {
  Level level;
  add_floor(level, {}, {10.05F, 0, 20});
  add_floor(level, {10.05F, -3, 0}, {10.1F, -3, 20});
  add_floor(level, {10.1F, 0, 0}, {20, 0, 20});
  const NavMesh mesh(build_navmesh(level));
  for (int z = 1; z < 20; ++z) {
    const Vec3 start{9, 0, static_cast<float>(z)};
    EXPECT_THAT(mesh.move(mesh.locate(start), {1.075F, 0, 0}).position,
                is_near(Vec3{10.075F, 0, start.z}, 0.15F));
  }
}

TEST(BuildNavmesh, KeepsTheRadiusFromWallsAndLiesOnTheFloor) {
  const NavMesh mesh(keep_data());
  EXPECT_THAT(mesh.nearest({0, 0, 13}).position, is_near(Vec3{0.5F, 0, 13}, 0.15));
  EXPECT_NEAR(mesh.nearest({4, 0, 4}).position.y, 0, 0.01);
  EXPECT_NEAR(mesh.nearest({12, 3.2F, 11}).position.y, 3.2, 0.1);
  EXPECT_TRUE(mesh.reachable(mesh.locate({4, 0, 4}), mesh.locate({12, 3.2F, 11})));
}

TEST(BuildNavmesh, HeedsRadiusHeightClimbAndSlope) {
  const Vec3 outside{4, 0, 4};
  EXPECT_FALSE(joins(keep_level(), {.radius = 1.1F}, outside, {16, 0, 12}));
  EXPECT_FALSE(joins(keep_level(), {.height = 2.6F}, outside, {16, 0, 12}));
  EXPECT_FALSE(joins(keep_level(), {.climb = 0.15F}, outside, {16, 3.2F, 12}));
  const Level ramp = changed(yard(), [](Vec3 p) {
    return Vec3{p.x, p.x * 0.7F, p.z};
  });  // 35 degrees
  EXPECT_TRUE(joins(ramp, {}, {1, 0.7F, 6}, {11, 7.7F, 6}));
  EXPECT_THAT(building(ramp, {.slope = 30}), fails_with("too steep"));
}

TEST(BuildNavmesh, TakesCellsFineEnoughForASteepSlope) {
  const Level ramp = changed(yard(), [](Vec3 p) {
    return Vec3{p.x, p.x * 1.6F, p.z};
  });  // 58 degrees
  EXPECT_TRUE(joins(ramp, {.slope = 60}, {1, 1.6F, 6}, {11, 17.6F, 6}));
}

TEST(BuildNavmesh, FollowsTheHeightsOfWideRollingGround) {
  const auto point = [](float x, float z) {
    return Vec3{x, 1.2F * std::sin(x / 3) * std::cos(z / 3), z};
  };
  Level hills;
  for (float x = 0; x < 99; x += 3) {
    for (float z = 0; z < 99; z += 3) {
      add_quad(hills, {point(x, z), point(x, z + 3), point(x + 3, z + 3), point(x + 3, z)});
    }
  }
  std::vector<Diagnostic> warnings;
  const NavMesh mesh(build_navmesh(hills, {}, &warnings));
  EXPECT_THAT(told(warnings), IsEmpty());
  const MeshSpot start = mesh.locate(point(30, 30));
  for (float x = 3; x < 99; x += 3) {
    for (float z = 3; z < 99; z += 3) {
      ASSERT_THAT(mesh.cast(start, point(x, z)).end.position, is_near(point(x, z), 0.75));
    }
  }
}

TEST(BuildNavmesh, JoinsItsTiles) {
  Level road;
  add_floor(road, {-1000, 7, 500}, {-700, 7, 506});
  add_block(road, {-899, 7, 502}, {-896, 9, 503.5F});
  const NavMesh mesh(build_navmesh(road));
  MeshSearch search(mesh);
  Walker walker{mesh.locate({-999, 7, 503}), mesh.locate({-701, 7, 503})};
  EXPECT_TRUE(walker.walk(mesh, search));
  EXPECT_NEAR(walker.walked, 298, 0.5);
}

TEST(BuildNavmesh, MakesAreasOfNamesAndBoxes) {
  NavMesh keep(keep_data());
  EXPECT_EQ(keep.area_at(keep.locate({22, 0, 4})).name, "mud");
  keep.set_open("door", false);
  EXPECT_FALSE(keep.reachable(keep.locate({16, 0, 4}), keep.locate({16, 0, 12})));

  const AreaRule gate{.name = "gate", .open = false, .box = {{Vec3{5, 0, -1e8}, Vec3{6, 2, 1e8}}}};
  EXPECT_FALSE(joins(yard(), {.areas = {gate}}, {2, 0, 2}, {10, 0, 2}));
  Level river = yard();
  add_floor(river, {5, 0.05F, 0}, {7, 0, 12}, "Water");
  EXPECT_TRUE(joins(river, {.areas = {{"water", 3}}}, {2, 0, 2}, {10, 0, 2}));
  EXPECT_FALSE(
      joins(river, {.areas = {{.name = "water", .walkable = false}}}, {2, 0, 2}, {10, 0, 2}));
  EXPECT_THAT(building(river, {.areas = {{"watre"}}}), fails_with("did you mean \"Water\""));
}

TEST(BuildNavmesh, WorksWithZUp) {
  const Level level = load_level(VELD_SOURCE_DIR "/scenes/maps/keep.obj", {.turn_to = Up::z});
  const NavMesh mesh(build_navmesh(level));
  MeshSearch search(mesh);
  Walker walker{mesh.locate({4, -4, 0}), mesh.locate({10, -10, 3.2F})};
  EXPECT_TRUE(walker.walk(mesh, search));
  EXPECT_THAT(walker.spot.position, is_near(Vec3{10, -10, 3.2F}, 0.11));
}

TEST(BuildNavmesh, NamesTheLikelyCauseOfAFailure) {
  const auto scaled = [](float k) { return changed(keep_level(), [=](Vec3 p) { return p * k; }); };
  const auto stood_up = [](Vec3 p) { return Vec3{p.x, -p.z, p.y}; };
  EXPECT_THAT(building({}), fails_with("empty"));
  EXPECT_THAT(building(scaled(0)), fails_with("degenerate"));
  EXPECT_THAT(building(scaled(0.01F)), fails_with("too small to stand on; check the scale"));
  EXPECT_THAT(building(scaled(100)), fails_with("too large to build. Check the scale"));
  EXPECT_THAT(building(scaled(1e20F)), fails_with("beyond 1e9"));
  EXPECT_THAT(building(changed(yard(), stood_up)), fails_with("up axis is probably z"));
  EXPECT_THAT(building(changed(yard(),
                               [](Vec3 p) {
                                 return Vec3{-p.x, 0, p.z};
                               })),
              fails_with("flip the normals"));
  EXPECT_THAT(building(changed(yard(), [](Vec3 p) { return p + Vec3{1e6}; })),
              fails_with("move it to the origin"));
  EXPECT_THAT(building(yard(), {.radius = -1}), fails_with("radius must be"));
  EXPECT_THAT(building(yard(), {.cell = 0}), fails_with("cell must be"));
}

TEST(BuildNavmesh, WarnsOfALevelOnItsSideThatStillHasGround) {
  Level level = yard(20);
  add_block(level, {4, 0, 4}, {12, 5, 8});
  std::vector<Diagnostic> warnings;
  static_cast<void>(build_navmesh(level, {}, &warnings));
  EXPECT_THAT(warnings, IsEmpty());
  level.up = Up::z;
  static_cast<void>(build_navmesh(level, {}, &warnings));
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_THAT(warnings[0].message, HasSubstr("up axis is probably y"));
}

}  // namespace
}  // namespace veld::test
