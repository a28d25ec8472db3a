#include "nav/mesh/levels.hpp"

namespace veld::test {
namespace {

Walker walker_on(const NavMesh& mesh, Vec3 from, Vec3 to) {
  return {.spot = mesh.locate(from), .goal = mesh.locate(to)};
}

TEST(MeshSearch, FindsNearlyTheShortestWay) {
  const Plan plan = Plan::with_pillars(13, 1);
  const NavMesh mesh(plan.data());
  MeshSearch search(mesh);
  Draws draws(2);
  std::vector<Vec3> points;
  float excess = 0;
  for (int i = 0; i < 150; ++i) {
    const MeshSpot from = mesh.random_spot(draws.shares());
    const MeshSpot to = mesh.random_spot(draws.shares());
    search.find(from, to);
    search.corners(points);
    ASSERT_EQ(points.front(), from.position);
    ASSERT_EQ(points.back(), to.position);
    for (std::size_t j = 1; j < points.size(); ++j)
      ASSERT_TRUE(plan.clear(points[j - 1], points[j]));
    const float ratio = length_of(points) / plan.shortest(from.position, to.position);
    EXPECT_LT(ratio, 1.01F);
    EXPECT_NEAR(search.cost() / length_of(points), 1, 1e-4);
    excess += ratio - 1;
  }
  EXPECT_LT(excess / 150, 0.002F);
}

TEST(MeshSearch, KeepsToItsBudgetAndEndsTheSameHoweverItIsSplit) {
  const NavMesh mesh(Plan::with_pillars(21, 3).data());
  const MeshSpot from = mesh.nearest({0, 0, 0});
  const MeshSpot to = mesh.nearest({21, 0, 21});
  MeshSearch search(mesh);
  const MeshRoute whole = search.find(from, to);
  search.start(from, to);
  EXPECT_THAT([&] { return search.route(); }, fails_with("not finished"));
  int calls = 0;
  for (; !search.done(); ++calls) ASSERT_LE(search.advance(3), 3);
  EXPECT_GT(calls, 5);
  EXPECT_EQ(search.route(), whole);
}

TEST(MeshSearch, GoesRoundMudOnlyWhileThatIsCheaper) {
  NavMesh mesh(Plan({"..mmm..", "..###..", "..###..", "......."}).data());
  MeshSearch search(mesh);
  const MeshSpot from = mesh.nearest({1, 0, 0.5F});
  const MeshSpot to = mesh.nearest({6, 0, 0.5F});
  search.find(from, to);
  EXPECT_NEAR(search.cost(), 3 + 2 * std::hypot(1, 2.5), 1e-3);
  mesh.set_cost("mud", 1.5F);
  search.find(from, to);
  EXPECT_NEAR(search.cost(), 2 + 3 * 1.5, 1e-3);
}

TEST(MeshSearch, FallsBackOnTheNearestReachableSpotIfADoorClosesMeanwhile) {
  NavMesh mesh(Plan({"..d..", "..#.."}).data());
  MeshSearch search(mesh);
  search.start(mesh.nearest({0, 0, 0}), mesh.nearest({4, 0, 1.5F}));
  search.advance(1);
  EXPECT_TRUE(search.reaches_goal());
  mesh.set_open("door", false);
  search.advance(100);
  EXPECT_FALSE(search.reaches_goal());
  EXPECT_THAT(search.route().end, is_near(Vec3{2, 0, 1.5F}, 1e-5));
}

TEST(MeshRoute, AThousandAgentsReachRandomGoals) {
  Draws draws(4);
  for (const MeshData* data : {&keep_data(), &balcony_data(), &two_rooms_data(), &islands_data()}) {
    const NavMesh mesh(*data);
    MeshSearch search(mesh);
    for (int i = 0; i < 1000; ++i) {
      Walker walker{.spot = mesh.random_spot(draws.shares()), .stride = draws.between(0.2F, 0.6F)};
      walker.goal = mesh.random_spot(walker.spot, draws.shares());
      ASSERT_TRUE(walker.walk(mesh, search)) << i;
      ASSERT_THAT(walker.spot.position, is_near(walker.goal.position, 0.05)) << i;
    }
  }
}

TEST(MeshRoute, StridesLongerThanItsPolygonsAreWideMissNoCorner) {
  const NavMesh mesh(Plan::with_pillars(21, 3).data());
  MeshSearch search(mesh);
  Draws draws(9);
  for (int i = 0; i < 500; ++i) {
    Walker walker{.spot = mesh.random_spot(draws.shares()), .stride = draws.between(1.5F, 6)};
    walker.goal = mesh.random_spot(walker.spot, draws.shares());
    ASSERT_TRUE(walker.walk(mesh, search, 100)) << i;
  }
}

TEST(MeshRoute, WideMarginsLeadRoundCornersThatStandInMud) {
  Draws draws(8);
  Level level;
  add_floor(level, {}, {30, 0, 30});
  for (int i = 0; i < 40; ++i) {
    const Vec3 low{draws.between(0, 27), 0, draws.between(0, 27)};
    const Vec3 size{draws.between(0.5F, 3), 3, draws.between(0.5F, 3)};
    if (i % 2 == 0) add_block(level, low, low + size);
    if (i % 2 == 1) add_floor(level, low, low + size, "mud");
  }
  const NavMesh mesh(build_navmesh(level, {.areas = {{"mud", 4}}}));
  MeshSearch search(mesh);
  for (int i = 0; i < 500; ++i) {
    Walker walker{.spot = mesh.random_spot(draws.shares()), .stride = 0.1F, .margin = 1.5F};
    walker.goal = mesh.random_spot(walker.spot, draws.shares());
    ASSERT_TRUE(walker.walk(mesh, search)) << i;
  }
}

TEST(MeshRoute, IsMendedWithoutASearchWhenTheAgentIsJostled) {
  const Plan plan = Plan::with_pillars(15, 5);
  const NavMesh mesh(plan.data());
  MeshSearch search(mesh);
  Draws draws(6);
  for (int i = 0; i < 100; ++i) {
    Walker walker{mesh.random_spot(draws.shares()), mesh.random_spot(draws.shares())};
    for (int step = 0; step < 1000 && !walker.arrived; ++step) {
      walker.spot =
          mesh.move(walker.spot, {draws.between(-0.4F, 0.4F), 0, draws.between(-0.4F, 0.4F)});
      walker.step(mesh, search);
      ASSERT_TRUE(plan.on_ground(walker.spot.position));
    }
    EXPECT_TRUE(walker.arrived);
    EXPECT_EQ(walker.searches, 1);
  }
}

TEST(MeshRoute, TooLongToHoldIsWalkedInParts) {
  const NavMesh mesh(Plan(std::vector<std::string>(300, "..")).data());
  MeshSearch search(mesh);
  Walker walker = walker_on(mesh, {1, 0, 0}, {1, 0, 300});
  EXPECT_TRUE(walker.walk(mesh, search));
  EXPECT_EQ(walker.searches, 3);
  EXPECT_NEAR(walker.walked, 300, 0.1);
}

TEST(MeshRoute, CrossesLinksTheWayTheyGo) {
  const NavMesh mesh(islands_data());
  MeshSearch search(mesh);
  Walker walker = walker_on(mesh, {2, 4, 4}, {30, 0, 2});
  EXPECT_TRUE(walker.walk(mesh, search));
  EXPECT_EQ(walker.links, 2);
  EXPECT_NEAR(walker.walked, 5 + std::hypot(6, 2) + 5, 0.05);
  EXPECT_NEAR(search.cost(), walker.walked + 6 + std::hypot(6, 4), 0.1);
  search.find(walker.spot, mesh.nearest({2, 4, 4}));
  EXPECT_FALSE(search.reaches_goal());
}

TEST(MeshRoute, TurnsStaleAtAClosedDoorAndTheAgentGoesRound) {
  NavMesh mesh(Plan({"....d..", "..###..", "......."}).data());
  MeshSearch search(mesh);
  Walker walker = walker_on(mesh, {0.5F, 0, 0.5F}, {6.5F, 0, 0.5F});
  walker.walk(mesh, search, 5);
  mesh.set_open("door", false);
  EXPECT_TRUE(walker.walk(mesh, search));
  EXPECT_EQ(walker.searches, 2);
  EXPECT_GT(walker.walked, 7.5F);
}

TEST(MeshRoute, OfRandomWordsDoesNoHarm) {
  const NavMesh mesh(keep_data());
  Draws draws(7);
  const auto word = [&] { return static_cast<std::uint32_t>(draws.share() * 0x1p24F); };
  for (int i = 0; i < 2000; ++i) {
    const MeshSpot spot = mesh.random_spot(draws.shares());
    MeshRoute route{.polygon = i % 2 == 0 ? spot.polygon : word() % 200,
                    .hops = 500,
                    .turns = {word(), word()},
                    .glance = {word() % 9000, 5}};
    EXPECT_LT(size_of(follow(mesh, route, spot, 0.4F).direction), 1.001F);
  }
}

TEST(MeshRoute, PlannedAgainEveryStepNeverTurnsBack) {
  const NavMesh mesh(keep_data());
  MeshSearch search(mesh);
  Walker steady = walker_on(mesh, {4, 0, 22}, {10, 3.2F, 10});
  Walker restless = steady;
  ASSERT_TRUE(steady.walk(mesh, search));
  Vec3 last{};
  for (int step = 0; step < 1000 && !restless.arrived; ++step) {
    const Vec3 before = restless.spot.position;
    restless.route = {};
    restless.step(mesh, search);
    const Vec3 moved = restless.spot.position - before;
    ASSERT_GE(moved.x * last.x + moved.z * last.z, 0) << step;
    last = moved;
  }
  EXPECT_NEAR(restless.walked, steady.walked, 0.5);
}

TEST(MeshRoute, GoesStraightIntoANarrowDoor) {
  const NavMesh mesh(two_rooms_data());
  MeshSearch search(mesh);
  for (const float z : {0.6F, 3.0F, 5.0F, 9.4F}) {
    Walker walker = walker_on(mesh, {2, 0, z}, {18, 0, 10 - z});
    walker.stride = 0.05F;
    for (int step = 0; step < 1000 && !walker.arrived; ++step) {
      const float before = walker.spot.position.x;
      walker.step(mesh, search);
      ASSERT_GT(walker.spot.position.x, before);
    }
    EXPECT_LT(walker.walked, std::hypot(16, 10 - 2 * z) * 1.01);
  }
}

TEST(MeshRoute, AGoalOverheadIsNotReached) {
  const NavMesh mesh(balcony_data());
  MeshSearch search(mesh);
  Walker walker = walker_on(mesh, {17, 0, 15}, {17, 3, 15});
  walker.step(mesh, search);
  EXPECT_EQ(follow(mesh, walker.route, walker.spot, 0.4F).aim, MeshAim::corner);
  EXPECT_TRUE(walker.walk(mesh, search));
  EXPECT_NEAR(walker.spot.position.y, 3, 0.11);
  EXPECT_GT(walker.walked, 30);
}

TEST(MeshRoute, PassesACornerByTheMarginUpToHalfTheCorridor) {
  std::vector<std::string> rows(4, "............");
  rows.resize(12, "########....");
  const NavMesh mesh(Plan(rows).data());
  MeshSearch search(mesh);
  for (const float margin : {0.25F, 1.0F, 1.8F, 9.0F}) {
    Walker walker = walker_on(mesh, {1, 0, 2}, {10, 0, 11});
    walker.margin = margin;
    walker.stride = 0.05F;
    float nearest = 9;
    for (int step = 0; step < 1000 && !walker.arrived; ++step) {
      walker.step(mesh, search);
      nearest = std::min(nearest, size_of(walker.spot.position - Vec3{8, 0, 4}));
    }
    EXPECT_TRUE(walker.arrived);
    EXPECT_NEAR(nearest, std::min(margin, 2.0F), 0.05) << margin;
  }
}

}  // namespace
}  // namespace veld::test
