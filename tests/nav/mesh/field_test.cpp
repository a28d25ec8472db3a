#include <bit>
#include <thread>

#include "nav/mesh/levels.hpp"

namespace veld::test {
namespace {

MeshField field_to(const NavMesh& mesh, const std::vector<MeshSpot>& goals) {
  MeshField field(mesh);
  field.seek(goals);
  finish(field);
  return field;
}

/// Of the ends of some walks across the mesh, by route and by field.
std::uint32_t hash_of_walks(const NavMesh& mesh, const MeshField& field) {
  MeshSearch search(mesh);
  Draws draws(1);
  std::uint32_t hash = 0;
  for (int i = 0; i < 100; ++i) {
    Walker walker{mesh.random_spot(draws.shares()), mesh.random_spot(draws.shares())};
    walker.walk(mesh, search, 20);
    walker.walk(mesh, field, 20);
    for (const float number : {walker.spot.position.x, walker.spot.position.z, search.cost()}) {
      hash = hash * 31 + std::bit_cast<std::uint32_t>(number);
    }
  }
  return hash;
}

TEST(MeshField, LeadsToTheNearestOfSeveralGoalsByNearlyTheShortestWay) {
  const Plan plan = Plan::with_pillars(13, 2);
  const NavMesh mesh(plan.data());
  const std::vector goals{mesh.nearest({0.5F, 0, 0.5F}), mesh.nearest({12.5F, 0, 8.5F})};
  const MeshField field = field_to(mesh, goals);
  Draws draws(3);
  float walked = 0;
  float shortest = 0;
  for (int i = 0; i < 80; ++i) {
    Walker walker{.spot = mesh.random_spot(draws.shares()), .stride = 0.1F, .margin = 0};
    const Vec3 start = walker.spot.position;
    ASSERT_TRUE(walker.walk(mesh, field));
    walked += walker.walked;
    shortest +=
        std::min(plan.shortest(start, goals[0].position), plan.shortest(start, goals[1].position));
  }
  EXPECT_NEAR(walked / shortest, 1.02, 0.02);
}

TEST(MeshField, LeadsAThousandAgentsUpTheStairs) {
  const NavMesh mesh(keep_data());
  const MeshSpot goal = mesh.locate({10, 3.2F, 10});
  const MeshField field = field_to(mesh, {goal});
  Draws draws(4);
  for (int i = 0; i < 1000; ++i) {
    Walker walker{.spot = mesh.random_spot(goal, draws.shares()), .stride = 0.4F};
    ASSERT_TRUE(walker.walk(mesh, field)) << i;
    ASSERT_THAT(walker.spot.position, is_near(goal.position, 0.01));
  }
}

TEST(MeshField, ChasersOnALedgeTakeTheStairsToATargetSetAnewEveryStep) {
  const NavMesh mesh(balcony_data());
  MeshField field(mesh);
  Walker chaser{.spot = mesh.locate({15, 3, 15})};
  for (int step = 0; step < 400 && !chaser.arrived; ++step) {
    const MeshSpot target = mesh.locate({13.5F, 0, 15 + std::sin(static_cast<float>(step) / 20)});
    field.seek({&target, 1});
    ASSERT_LE(field.advance(2), 2);
    chaser.step(mesh, field);
  }
  EXPECT_TRUE(chaser.arrived);
  EXPECT_NEAR(chaser.spot.position.y, 0, 0.11);
}

TEST(MeshField, IsFollowedAsItWasUntilTheNextIsFinished) {
  const NavMesh mesh(Plan(std::vector<std::string>(20, ".")).data());
  const MeshSpot spot = mesh.nearest({0.5F, 0, 5.5F});
  MeshCursor cursor;
  EXPECT_EQ(MeshField(mesh).follow(cursor, spot, 0).aim, MeshAim::none);
  MeshField field = field_to(mesh, {mesh.nearest({0.5F, 0, 0})});
  const MeshSpot other = mesh.nearest({0.5F, 0, 20});
  for (field.seek({&other, 1}); !field.done(); field.advance(1)) {
    ASSERT_EQ(field.follow(cursor, spot, 0).direction.z, -1);
  }
  EXPECT_EQ(field.follow(cursor, spot, 0).direction.z, 1);
  EXPECT_NEAR(field.cost(spot), 14.5, 1e-5);
  field.seek({&other, 1});
  EXPECT_TRUE(field.done());
  field.seek({});
  finish(field);
  EXPECT_EQ(field.follow(cursor, spot, 0).aim, MeshAim::none);
}

TEST(MeshField, FollowsDoorsAndOneWayLinks) {
  NavMesh mesh(islands_data());
  MeshField field = field_to(mesh, {mesh.nearest({16, 4, 4})});
  Walker west{.spot = mesh.nearest({2, 4, 2})};
  EXPECT_TRUE(std::isinf(field.cost(mesh.nearest({30, 0, 4}))));
  mesh.set_open("bridge", false);
  EXPECT_FALSE(field.done());
  EXPECT_TRUE(field.follow(west.cursor, west.spot, 0).stale);
  finish(field);
  EXPECT_EQ(field.follow(west.cursor, west.spot, 0).aim, MeshAim::none);
  mesh.set_open("bridge", true);
  finish(field);
  EXPECT_TRUE(west.walk(mesh, field));
  EXPECT_EQ(west.links, 1);
}

TEST(MeshField, FlightLeadsPastTheHunterOutOfAShortDeadEnd) {
  const NavMesh mesh(Plan(std::vector<std::string>(60, "...")).data());
  const auto refuge = [&](float hunter_at, float prey_at) {
    const MeshSpot hunter = mesh.nearest({1.5F, 0, hunter_at});
    MeshField field(mesh);
    field.flee({&hunter, 1}, 20);
    finish(field);
    Walker prey{.spot = mesh.nearest({1, 0, prey_at})};
    EXPECT_TRUE(prey.walk(mesh, field));
    return prey.spot.position.z;
  };
  EXPECT_NEAR(refuge(4, 2), 24, 1);
  EXPECT_NEAR(refuge(25, 23), 5, 1);
  EXPECT_NEAR(refuge(25, 27), 45, 1);
  EXPECT_NEAR(refuge(4, 40), 40, 1);
  EXPECT_THAT([&] { MeshField(mesh).flee({}, 0); }, fails_with("safe distance"));
}

TEST(MeshField, FlightEndsAtASafeDistanceFromEveryHunterUnlessCornered) {
  const NavMesh mesh(keep_data());
  const std::vector hunters{mesh.locate({16, 0, 5}), mesh.locate({14, 0, 14})};
  const MeshField danger = field_to(mesh, hunters);
  MeshField field(mesh);
  field.flee(hunters, 12);
  finish(field);
  Draws draws(5);
  int safe = 0;
  for (int i = 0; i < 200; ++i) {
    Walker prey{.spot = mesh.random_spot(hunters[0], draws.shares())};
    ASSERT_TRUE(prey.walk(mesh, field));
    ASSERT_GT(danger.cost(prey.spot), 6);
    safe += danger.cost(prey.spot) > 11 ? 1 : 0;
  }
  EXPECT_GT(safe, 170);
}

TEST(MeshField, ThreadsShareItAndGetTheSameBitsAsEveryOtherBuild) {
  const NavMesh mesh(Plan::with_pillars(15, 6).data());
  const MeshField field = field_to(mesh, {mesh.nearest({7, 0, 0})});
  std::uint32_t theirs = 0;
  std::thread other([&] { theirs = hash_of_walks(mesh, field); });
  const std::uint32_t ours = hash_of_walks(mesh, field);
  other.join();
  EXPECT_EQ(ours, theirs);
  EXPECT_EQ(ours, 2907345714U);
}

}  // namespace
}  // namespace veld::test
