#include <algorithm>
#include <numbers>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vec3 rotated(Vec3 v, Quaternion q) {
  const Vec3 axis{q.x, q.y, q.z};
  return v + cross(axis, cross(axis, v) + v * q.w) * 2;
}

TEST(Pose, ItsQuaternionTurnsAModelToItsHeadingAndKeepsItUpright) {
  Random random(8);
  for (int trial = 0; trial < 200; ++trial) {
    const Up up = trial % 2 == 0 ? Up::y : Up::z;
    const Vec3 sky = up == Up::y ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
    const Vec3 way = trial < 2 ? sky : trial < 4 ? Vec3{-1, 0, 0} : random.point(-1, 1);
    const Vec3 heading = way * static_cast<float>(1 / norm(way));
    const Quaternion rotation = steer::rotation_of({heading}, up);
    EXPECT_THAT(rotated({1, 0, 0}, rotation), is_near(heading));
    EXPECT_NEAR(dot(rotated(sky, rotation), sky), norm(cross(heading, sky)), 1e-4);
  }
}

TEST(Pose, BanksByTheAngleThatBalancesItsTurnUpToItsLimit) {
  for (const float most : {80.0F, 10.0F}) {
    World world =
        world_of("<world space='3d'/>" +
                 species("a", "<orbit at='0 0 0' radius='20'/>",
                         "<body speed='10' force='30' bank='" + Value(most).text + "'/>") +
                 "<spawn species='a' at='20 0 0'/>");
    run(world, 900);
    const Agent bird = first(world, "a");
    const Vec3 top = rotated({0, 1, 0}, bird.pose().rotation);
    const double balanced = std::atan(dot(bird.velocity(), bird.velocity()) / 20 / 9.81);
    EXPECT_NEAR(std::acos(top.y), std::min(balanced, most * std::numbers::pi / 180), 0.01);
    EXPECT_LT(dot(top, bird.position()), 0);  // toward the middle
  }
}

TEST(Pose, ASmoothedHeadingTrailsAndThenCatchesUp) {
  World world = world_of(species("a", "", "<body kind='host' smoothing='0.5'/>"));
  const AgentId id = world.spawn("a", {{}, Vec3{1, 0}});
  world.step();
  world.place(id, {}, {-1, 0});
  Vec3 last{1, 0};
  for (int step = 0; step < 400; ++step) {
    world.step();
    const Vec3 heading = world.agent(id).pose().heading;
    ASSERT_LT(distance(heading, last), 0.04);
    last = heading;
  }
  EXPECT_THAT(last, is_near({-1, 0}, 1e-3));
}

TEST(Flight, ClimbsNoSteeperThanItsLimitEvenToAGoalStraightAbove) {
  World world =
      world_of("<world space='3d'/>" +
               species("a", "<seek at='0 60 0'/>", "<body min-speed='4' climb='30' turn='120'/>") +
               "<spawn species='a' at='0 0 0' velocity='4 0 0'/>");
  for (int step = 0; step < 900; ++step) {
    world.step();
    const Vec3 velocity = first(world, "a").velocity();
    ASSERT_LT(velocity.y / norm(velocity), 0.5001);
  }
  EXPECT_GT(first(world, "a").position().y, 20);
  EXPECT_THAT(steer::limit_climb({}, {0, 0, 2}, 30), is_near({std::sqrt(3.0F), 0, 1}));
}

/// A roof: 0 at x = 0 and 100, and 20 at x = 50.
const std::string ridge = "<world space='3d' heights='0 20 0; 0 20 0'/>";
float ridge_height(Vec3 point) { return std::max(20 - std::abs(point.x - 50) * 0.4F, 0.0F); }

TEST(Flight, BirdsKeepTheirBandOverDeerThatKeepToTheGround) {
  World world = world_of(ridge + species("deer", "<wander/><contain/>", "<body walks='true'/>") +
                         species("bird", "<wander/><contain/>",
                                 "<body min-speed='3' min-altitude='8' max-altitude='14'/>") +
                         "<spawn species='deer' count='20'/><spawn species='bird' count='20'/>");
  run(world, 90);  // one may be born flying level at a slope
  for (int look = 0; look < 100; ++look) {
    for (const Agent deer : world.agents("deer")) {
      ASSERT_NEAR(deer.position().y, ridge_height(deer.position()), 1e-3);
      ASSERT_EQ(deer.pose().heading.y, 0);
    }
    for (const Agent bird : world.agents("bird")) {
      ASSERT_NEAR(bird.position().y - ridge_height(bird.position()), 11,
                  3.4);  // it cuts the ridge a little
    }
    run(world, 15);
  }
  EXPECT_LT(steer::keep_altitude({.position = {0, 0, 9}}, {5, 0, 1}, 0, 8).z, 0);
}

TEST(Ground, TheGamesOwnHeightsCarryWalkersAndStopFallers) {
  World world =
      world_of("<world space='3d' up='z'/>" +
               species("deer", "<arrive at='30 5 99'/>", "<body walks='true' turn='180'/>") +
               species("stone", "", "<body speed='50' gravity='0 0 -10'/>"));
  world.set_ground([](Vec3 point) { return point.x < -5 ? NAN : point.x / 2; });
  const AgentId deer = world.spawn("deer", {{0, 5, 9}, Vec3{-1, 0, 0}});
  const AgentId stone = world.spawn("stone", {{8, 0, 30}});
  const AgentId beyond = world.spawn("stone", {{-8, 0, 30}});
  run(world, 700);
  EXPECT_THAT(world.agent(deer).position(), is_near({30, 5, 15}, 0.02));
  EXPECT_THAT(world.agent(stone).position(), is_near({8, 0, 4}));
  EXPECT_LT(world.agent(beyond).position().z, -100);
}

TEST(Ground, UnevenRowsAreRefused) {
  EXPECT_THAT([] { world_of("<world space='3d' heights='0 1; 2'/>"); }, refuses("this row has 1"));
  EXPECT_THAT([] { world_of("<world heights='0 1; 2 3'/>"); }, refuses("space=\"3d\""));
}

}  // namespace
}  // namespace veld::worlds
