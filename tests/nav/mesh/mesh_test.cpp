#include <limits>

#include "nav/mesh/levels.hpp"

namespace veld::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(NavMesh, NearestIsThePointItselfOrTheNearestEdge) {
  const NavMesh mesh(Plan({"....", ".##.", "...."}).data());
  EXPECT_EQ(mesh.nearest({0.5F, 1, 1.5F}).position, (Vec3{0.5F, 0, 1.5F}));
  EXPECT_THAT(mesh.nearest({2, 0, 1.25F}).position, is_near(Vec3{2, 0, 1}, 1e-6));
  EXPECT_EQ(mesh.nearest({1e6, 0, 1e6}).position, (Vec3{4, 0, 3}));
  EXPECT_THAT([&] { return mesh.nearest({not_a_number}); }, fails_with("must be a number"));
}

TEST(NavMesh, NearestIsOnTheFloorUnderfootEvenFromEyeLevel) {
  const NavMesh mesh(balcony_data());
  EXPECT_THAT(mesh.nearest({17, 1.7F, 10}).position, is_near(Vec3{17, 0, 10}, 0.11));
  EXPECT_THAT(mesh.nearest({17, 2.9F, 10}).position, is_near(Vec3{17, 3, 10}, 0.11));
  EXPECT_THAT(mesh.nearest({17, 4.7F, 10}).position, is_near(Vec3{17, 3, 10}, 0.11));
}

TEST(NavMesh, APointOffTheMeshIsToldItsLikelyCause) {
  const NavMesh mesh(balcony_data());
  const auto goal = [&](Vec3 point) {
    return [&, point] { return mesh.locate(point, "the goal"); };
  };
  EXPECT_THAT(goal({5, 12, 0}), fails_with("the goal, \"5 12 0\", is off the navmesh"));
  EXPECT_THAT(goal({5, 12, 0}), fails_with("the mesh has y up"));
  EXPECT_THAT(goal({500, 0, 1200}), fails_with("check the scale"));
  EXPECT_THAT(goal({5, 30, 10}), fails_with("in the air"));
  EXPECT_NO_THROW(goal({5, 1, 10})());
}

TEST(NavMesh, RandomSpotsAreEvenOverTheOpenGround) {
  const Plan plan({".....#..", ".d####.."});
  NavMesh mesh(plan.data());
  mesh.set_open("door", false);
  Draws draws(1);
  std::array<int, 16> counts{};
  for (int i = 0; i < 20000; ++i) {
    const Vec3 point = mesh.random_spot(draws.shares()).position;
    ++counts.at(static_cast<int>(point.z) * 8 + static_cast<int>(point.x));
  }
  for (const int square : {0, 1, 2, 3, 4, 6, 7, 8, 14, 15}) EXPECT_NEAR(counts[square], 2000, 170);
  for (int i = 0; i < 100; ++i) {
    EXPECT_GE(mesh.random_spot(mesh.nearest({7, 0, 1}), draws.shares()).position.x, 6);
  }
  for (const float odd : {0.0F, 1.0F, -3.0F, 7.0F, not_a_number}) {
    EXPECT_TRUE(plan.on_ground(mesh.random_spot({odd, odd, odd}).position));
  }
}

TEST(NavMesh, AFreeStepIsExactAndNoStepOfAnySizeLeavesTheMesh) {
  const Plan plan = Plan::with_pillars(15, 2);
  const NavMesh mesh(plan.data());
  Draws draws(3);
  MeshSpot spot = mesh.nearest({});
  for (int i = 0; i < 20000; ++i) {
    const float size = std::array{0.01F, 0.3F, 2.0F, 40.0F}[i % 4];
    Vec3 step{draws.between(-size, size), 0, draws.between(-size, size)};
    if (i % 7 == 0)
      step = Vec3{std::round(spot.position.x + step.x), 0, std::round(spot.position.z)} -
             spot.position;
    const MeshSpot next = mesh.move(spot, step);
    ASSERT_TRUE(plan.on_ground(next.position)) << i;
    if (plan.clear(spot.position, spot.position + step, 1e-3F)) {
      ASSERT_THAT(next.position, is_near(spot.position + step, 1e-4)) << i;
    }
    spot = next;
  }
  EXPECT_EQ(mesh.move(spot, {not_a_number, 0, 1}), spot);
  EXPECT_EQ(mesh.move(spot, {3e38F, 0, 1}), spot);
}

TEST(NavMesh, AStepSlidesAlongAWallAndNeverPassesThrough) {
  const NavMesh mesh(Plan({"..#.", "..#.", "..#.", "..#.", "...."}).data());
  const MeshSpot spot = mesh.nearest({1.5F, 0, 0.5F});
  EXPECT_THAT(mesh.move(spot, {2, 0, 2}).position, is_near(Vec3{2, 0, 2.5F}, 1e-5));
  EXPECT_THAT(mesh.move(spot, {9, 0, -9}).position, is_near(Vec3{2, 0, 0}, 1e-5));
}

TEST(NavMesh, HeightFollowsTheSurface) {
  // A square with a peak of 2 in the middle.
  MeshPolygon tent{.corners = {{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}}};
  for (int i = 0; i < 4; ++i) {
    tent.surface.push_back({tent.corners[i], tent.corners[(i + 1) % 4], Vec3{2, 2, 2}});
  }
  const NavMesh mesh(MeshData{.polygons = {tent}});
  Draws draws(4);
  MeshSpot spot = mesh.nearest({});
  for (int i = 0; i < 500; ++i) {
    spot = mesh.move(spot, {draws.between(-1, 1), 9, draws.between(-1, 1)});
    const auto [x, y, z] = spot.position;
    ASSERT_NEAR(y, 2 - std::max(std::abs(x - 2), std::abs(z - 2)), 1e-5);
  }
}

TEST(NavMesh, SightAgreesWithBruteForce) {
  const Plan plan = Plan::with_pillars(15, 5);
  const NavMesh mesh(plan.data());
  Draws draws(6);
  for (int i = 0; i < 2000; ++i) {
    const MeshSpot a = mesh.random_spot(draws.shares());
    const MeshSpot b = mesh.random_spot(draws.shares());
    const bool clear = plan.clear(a.position, b.position);
    if (clear != plan.clear(a.position, b.position, 1e-3F)) continue;  // it grazes
    ASSERT_EQ(mesh.visible(a, b), clear);
    const MeshRay ray = mesh.cast(a, b.position);
    ASSERT_EQ(ray.blocked, !clear);
    ASSERT_TRUE(plan.clear(a.position, ray.end.position));
    ASSERT_LT(
        clear ? size_of(ray.end.position - b.position) : plan.distance_to_wall(ray.end.position),
        1e-4);
  }
}

TEST(NavMesh, ARayTellsTheWallItMetAndTheDearestGround) {
  const NavMesh mesh(Plan({".m.#"}).data());
  const MeshRay ray = mesh.cast(mesh.nearest({0.5F, 0, 0.5F}), {9, 0, 0.5F});
  EXPECT_EQ(ray.normal, (Vec3{-1, 0, 0}));
  EXPECT_EQ(ray.dearest, 5);
  EXPECT_TRUE(mesh.visible(mesh.nearest({0, 0, 0}), mesh.nearest({3, 0, 0})));  // along a wall
}

TEST(NavMesh, AnotherFloorIsNotInSight) {
  const NavMesh mesh(balcony_data());
  EXPECT_TRUE(mesh.visible(mesh.nearest({5, 0, 10}), mesh.nearest({17, 0, 10})));
  EXPECT_FALSE(mesh.visible(mesh.nearest({5, 0, 10}), mesh.nearest({17, 3, 10})));
}

TEST(NavMesh, TheFirstWallIsTheNearestAndFacesTheAgent) {
  const Plan plan = Plan::with_pillars(11, 7);
  const NavMesh mesh(plan.data());
  Draws draws(8);
  std::array<MeshWall, 3> room{};
  for (int i = 0; i < 500; ++i) {
    const MeshSpot spot = mesh.random_spot(draws.shares());
    const auto walls = mesh.walls_near(spot, 1.5F, room);
    const float nearest = plan.distance_to_wall(spot.position);
    ASSERT_EQ(walls.empty(), nearest > 1.5F);
    if (walls.empty()) continue;
    ASSERT_NEAR(walls[0].distance, nearest, 1e-4);
    ASSERT_TRUE(std::ranges::is_sorted(walls, {}, &MeshWall::distance));
    const Vec3 middle = (walls[0].from + walls[0].to) * 0.5F;
    ASSERT_TRUE(plan.on_ground(middle + walls[0].normal * 0.1F));
    ASSERT_FALSE(plan.on_ground(middle - walls[0].normal * 0.1F));
  }
  EXPECT_THAT(mesh.walls_near(mesh.nearest({}), 5, {}), IsEmpty());
}

TEST(NavMesh, AClosedDoorIsAWallButLetsOutWhoeverIsInIt) {
  NavMesh mesh(Plan({"..d..", "..d.."}).data());
  const MeshSpot west = mesh.nearest({1.5F, 0, 0.5F});
  const MeshSpot east = mesh.nearest({4, 0, 0.5F});
  const MeshSpot inside = mesh.nearest({2.5F, 0, 1.5F});
  mesh.set_open("door", false);
  mesh.set_open("door", false);
  EXPECT_EQ(mesh.revision(), 1);
  EXPECT_FALSE(mesh.reachable(west, east));
  EXPECT_FALSE(mesh.reachable(west, inside));
  EXPECT_TRUE(mesh.reachable(inside, east));
  EXPECT_FALSE(mesh.visible(west, east));
  EXPECT_EQ(mesh.move(west, {3, 0, 0}).position.x, 2);
  EXPECT_EQ(mesh.move(inside, {1, 0, -1}).position.x, 3.5F);
  EXPECT_EQ(mesh.nearest_reachable(west, east.position).position, (Vec3{2, 0, 0.5F}));
  mesh.set_open("door", true);
  EXPECT_TRUE(mesh.reachable(west, east));
  EXPECT_THAT([&] { mesh.set_open("dor", true); }, fails_with("did you mean \"door\""));
  EXPECT_THAT([&] { mesh.set_cost("mud", 0); }, fails_with("the cost of \"mud\""));
}

TEST(NavMesh, ReachHeedsTheDirectionOfLinks) {
  NavMesh mesh(islands_data());
  const MeshSpot first = mesh.nearest({2, 4, 2});
  const MeshSpot second = mesh.nearest({16, 4, 2});
  const MeshSpot third = mesh.nearest({30, 0, 2});
  EXPECT_TRUE(mesh.reachable(second, first));
  EXPECT_TRUE(mesh.reachable(first, third));
  EXPECT_FALSE(mesh.reachable(third, second));
  mesh.set_open("bridge", false);
  EXPECT_FALSE(mesh.reachable(first, third));
  EXPECT_TRUE(mesh.reachable(second, third));
}

TEST(NavMesh, RefusesBadData) {
  const auto with = [](auto change) {
    return [change] {
      MeshData data = Plan({".."}).data();
      change(data);
      return NavMesh(data);
    };
  };
  EXPECT_THAT(with([](MeshData& d) { d.polygons.clear(); }), fails_with("no polygons"));
  EXPECT_THAT(with([](MeshData& d) { d.up = Up::z; }), fails_with("up axis"));
  EXPECT_THAT(with([](MeshData& d) {
                d.polygons[0].corners[2] = {0.3F, 0, 0.3F};
              }),
              fails_with("not convex"));
  EXPECT_THAT(with([](MeshData& d) { d.polygons[0].corners.clear(); }), fails_with("no size"));
  EXPECT_THAT(with([](MeshData& d) { d.polygons[0].corners[0].y = not_a_number; }),
              fails_with("not a number"));
  EXPECT_THAT(with([](MeshData& d) { d.polygons[0].neighbours = {1}; }), fails_with("neighbour"));
  EXPECT_THAT(with([](MeshData& d) { d.polygons[0].area = 9; }), fails_with("area"));
  EXPECT_THAT(with([](MeshData& d) {
                d.links = {{"jump", {}, {50, 0, 0}}};
              }),
              fails_with("the end of link \"jump\""));
  EXPECT_THAT([] { return NavMesh(Plan({"."}).data()).move({}, {}); }, fails_with("not on this"));
}

}  // namespace
}  // namespace veld::test
