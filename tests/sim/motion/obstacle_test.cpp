#include <algorithm>
#include <numbers>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

/// From a level box's surface, by the closed form.
double distance_to_box(Vec3 point, const Shape& box) {
  const double angle = box.angle * std::numbers::pi / 180;
  const Vec3 offset = point - box.points[0];
  const double x = std::abs(offset.x * std::cos(angle) + offset.y * std::sin(angle));
  const double y = std::abs(offset.y * std::cos(angle) - offset.x * std::sin(angle));
  return std::hypot(std::max(x - box.size.x / 2, 0.0), std::max(y - box.size.y / 2, 0.0),
                    std::max(std::abs(offset.z) - box.size.z / 2.0, 0.0)) -
         box.radius;
}

TEST(Obstacles, NothingLeavesAThinPenAtAnySpeed) {
  const std::vector<std::string> pens = {
      "<obstacle points='0 0; 10 0'/><obstacle points='10 0; 10 10'/>"
      "<obstacle points='10 10; 0 10'/><obstacle points='0 10; 0 0'/>",
      "<obstacle points='0 0; 10 5'/><obstacle points='10 5; 0 6'/><obstacle points='0 6; 0 0'/>"};
  for (const std::string& pen : pens) {
    for (const std::string body : {"speed='1e5' min-speed='1e5'", "speed='900' radius='0'",
                                   "speed='40' kind='thruster'", "speed='3' radius='1'"}) {
      World world = world_of(
          pen +
          species("a", "<wander turn='900'/><flee at='2 4'/>", "<body force='1e7' " + body + "/>") +
          "<spawn species='a' count='40' at='2.5 4' radius='0.4'/>");
      for (int step = 0; step < 120; ++step) {
        world.step();
        for (const Agent agent : world.agents("a")) {
          const auto [x, y, z] = agent.position();
          const bool in_the_wedge = y > x / 2 && y < 6 - x / 10;
          ASSERT_TRUE(x > 0 && x < 10 && y > 0 && y < 10 && (&pen == pens.data() || in_the_wedge))
              << body << ": " << x << " " << y;
        }
      }
    }
  }
}

TEST(Obstacles, NobodyEntersRandomBoxesAndBalls) {
  Random random(2);
  for (const int dimensions : {2, 3}) {
    World world = world_of(std::string("<world edges='wall' up='z' ") +
                           (dimensions == 2 ? "size='40 40'/>" : "space='3d' size='40 40 40'/>") +
                           species("a", "<wander turn='300'/>", "<body speed='60' force='600'/>"));
    for (int i = 0; i < 40; ++i) {
      world.add_obstacle({.points = {random.point(0, 40, dimensions)},
                          .radius = random.between(0, 2),
                          .size = i % 2 == 0 ? random.point(0, 6, dimensions) : Vec3{},
                          .angle = random.between(0, 360)});
    }
    world.spawn({.species = "a", .count = 50});
    double least = 1;
    for (int step = 0; step < 100; ++step) {
      for (const Agent agent : world.agents("a")) {
        for (const Shape& box : world.obstacles()) {
          least = std::min(least, distance_to_box(agent.position(), box));
        }
      }
      world.step();
    }
    EXPECT_NEAR(least, 0.5, 2e-3) << dimensions;
  }
}

TEST(Obstacles, AreMetAcrossAWrappedEdge) {
  World world = world_of("<world size='20 20' edges='wrap'/><obstacle at='0 10' radius='3'/>" +
                         species("a") + "<spawn species='a' at='10 10' velocity='5 0'/>");
  run(world, 200);
  EXPECT_THAT(first(world, "a").position(), is_near({16.5F, 10}, 0.01));
}

TEST(Obstacles, LetGhostsThroughAndStopTileBodies) {
  World world = world_of("<obstacle points='5 -20; 5 20'/>" +
                         species("ghost", "<arrive at='9 0'/>", "<body ghost='true'/>") +
                         species("pawn", "<chase at='9 0'/>", "<body kind='tile'/>") +
                         "<spawn species='ghost' at='0 0'/><spawn species='pawn' at='0 0'/>");
  run(world, 300);
  EXPECT_THAT(first(world, "ghost").position(), is_near({9, 0}, 0.01));
  EXPECT_EQ(first(world, "pawn").position().x, 4.5);
}

TEST(Obstacles, OneBornOrPlacedInsideStandsJustOutside) {
  for (const std::string obstacle : {"at='5 5' size='10 10'", "points='0 0; 10 0; 10 10; 0 10'",
                                     "points='0 10; 10 10; 10 0; 0 0'"}) {
    World world = world_of("<obstacle " + obstacle + "/>" + species("a"));
    const AgentId id = world.spawn("a", {{8, 4}});
    EXPECT_THAT(world.agent(id).position(), is_near({10.5F, 4}, 0.01)) << obstacle;
    world.place(id, {5, 1});
    EXPECT_THAT(world.agent(id).position(), is_near({5, -0.5F}, 0.01)) << obstacle;
  }
  World heap =
      world_of("<obstacle at='-2 0' radius='4'/><obstacle at='2 0' radius='4'/>" + species("a"));
  const Vec3 place = heap.agent(heap.spawn("a", {})).position();
  EXPECT_GT(std::min(distance(place, {2, 0}), distance(place, {-2, 0})), 4.49);
}

TEST(Obstacles, AMovingOnePushesAtAnySpeed) {
  for (const float stride : {0.05F, 30.0F}) {
    for (const std::string points : {"0 -5; 0 5", "0 -5; 0 5; -1 5; -1 -5"}) {
      World world = world_of("<obstacle name='blade' points='" + points + "'/>" +
                             species("a", "<arrive at='2 0'/>") + "<spawn species='a' at='2 0'/>");
      for (float x = stride; x < stride * 80; x += stride) {
        world.move_obstacle(world.obstacle("blade"), {x, -5});
        world.step();
        ASSERT_NEAR(world.obstacles()[0].points[0].x, x, 1e-3);
        ASSERT_GT(first(world, "a").position().x, x + 0.49) << points;
      }
    }
  }
}

TEST(Obstacles, TheGameAddsTurnsAndRemovesThem) {
  World world = world_of(species("a", "<arrive at='20 0'/>") + "<spawn species='a' at='0 0'/>");
  world.add_obstacle({.points = {{-1, -3}, {3, -3}, {3, 3}, {-1, 3}}});
  const ObstacleId door = world.add_obstacle({.points = {{10, -4}, {10, 4}}});
  world.step();
  EXPECT_THAT(first(world, "a").position(), is_near({-1.5F, 0}, 0.01));
  world.place(first(world, "a").id(), {5, 0});
  run(world, 200);
  EXPECT_THAT(first(world, "a").position(), is_near({9.5F, 0}, 0.01));
  world.turn_obstacle(door, 90);
  run(world, 400);
  EXPECT_THAT(first(world, "a").position(), is_near({20, 0}, 0.01));

  world.remove_obstacle(door);
  EXPECT_EQ(world.obstacles().size(), 1);
  EXPECT_THAT([&] { world.move_obstacle(door, {}); }, refuses("has been removed"));
  EXPECT_THAT([&] { world.add_obstacle({.points = {{NAN, 0}}}); }, refuses("finite"));
  EXPECT_THAT([&] { static_cast<void>(world.obstacle("gate")); }, refuses("no obstacle \"gate\""));
}

TEST(Obstacles, TheirIndexLeavesNoTraceInTheResult) {
  const auto run_with = [](bool churn) {
    Random random(3);
    World world = world_of(species("a", "<wander/><avoid-obstacles/>"));
    std::vector<ObstacleId> ids(300);
    for (ObstacleId& id : ids) {
      id = world.add_obstacle({.points = {random.point(0, 100, 2)}, .radius = 1});
    }
    world.spawn({.species = "a", .count = 8});
    for (std::size_t step = 0; step < 200; ++step) {
      if (churn) world.turn_obstacle(ids[step], 0);
      world.step();
    }
    return motion_of(world);
  };
  EXPECT_EQ(run_with(true), run_with(false));
}

TEST(Obstacles, AnUnsoundOneIsRefusedWithItsCause) {
  EXPECT_THAT([] { world_of("<obstacle points='0 0; 4 4; 4 0; 0 5'/>"); },
              refuses("edges that cross"));
  EXPECT_THAT([] { world_of("<obstacle points='0 0; 1 1; 2 2'/>"); }, refuses("on one line"));
  EXPECT_THAT([] { world_of("<obstacle at='0 0'/>"); }, refuses("\"radius\" or \"size\""));
  EXPECT_THAT([] { world_of(species("a", "<contain region='pen'/>")); }, refuses("add a <region>"));
}

TEST(AvoidObstacles, ReachesAGoalExactlyBehindOneWithoutTouchingIt) {
  for (const std::string obstacle :
       {"at='15 0' radius='4'", "at='15 0' size='4 9'", "points='15 -6; 15 6'",
        "points='12 -4; 18 -4; 18 4; 12 4'", "points='12 4; 18 4; 18 -4; 12 -4'",
        "points='12 -5; 18 -5; 18 5; 12 5; 12 4; 16 4; 16 -4; 12 -4'"}) {
    World world = world_of("<obstacle " + obstacle + "/>" +
                           species("a", "<arrive at='30 0'/><avoid-obstacles margin='0.6'/>") +
                           "<spawn species='a' at='0 0'/>");
    for (int step = 0; step < 700; ++step) {
      world.step();
      ASSERT_EQ(chase::obstacle_force(first(world, "a").position(), world.obstacles(), 0.55F),
                Vec3{})
          << obstacle;
    }
    EXPECT_THAT(first(world, "a").position(), is_near({30, 0}, 0.01)) << obstacle;
  }
}

TEST(AvoidObstacles, FliesOverALowWallAndWalksRoundIt) {
  for (const bool walks : {false, true}) {
    World world =
        world_of("<world space='3d'/><obstacle points='15 -9 -12; 15 -9 12' height='11'/>" +
                 species("a", "<arrive at='30 0 0'/><avoid-obstacles/>",
                         "<body walks='" + Value(walks).text + "'/>") +
                 "<spawn species='a' at='0 0 0'/>");
    Vec3 crossing;
    for (int step = 0; step < 800; ++step) {
      world.step();
      if (first(world, "a").position().x < 15) crossing = first(world, "a").position();
    }
    EXPECT_THAT((Vec3{15, crossing.y, std::abs(crossing.z)}),
                is_near(walks ? Vec3{15, 0, 12.6F} : Vec3{15, 2.6F, 0}, 0.5));
    EXPECT_THAT(first(world, "a").position(), is_near({30, 0, 0}, 0.01));
  }
}

TEST(AvoidObstacles, FindsTheDoorInAWallOfTilesOrOfObstacles) {
  const std::string tiles =
      "<world><map>\n.....#.....\n.....#.....\n.....#.....\n...........\n"
      ".....#.....\n.....#.....\n</map></world>";
  for (const std::string& wall :
       {tiles, std::string("<world size='11 6' edges='wall'/>"
                           "<obstacle points='5.5 0; 5.5 3'/><obstacle points='5.5 4; 5.5 6'/>")}) {
    World world = world_of(
        wall +
        species("a", "<arrive at='9.5 1'/><avoid-obstacles/>", "<body speed='3' radius='0.3'/>") +
        "<spawn species='a' at='1.5 1'/>");
    run(world, 600);
    EXPECT_THAT(first(world, "a").position(), is_near({9.5F, 1}, 0.01)) << wall;
  }
}

TEST(AvoidObstacles, HoldsToTheLongWayOnceTheShortOneIsADeadEnd) {
  World world = world_of("<world size='60 40' edges='wall'/><obstacle points='30 0; 30 25'/>" +
                         species("a", "<arrive at='50 8'/><avoid-obstacles/>") +
                         "<spawn species='a' at='5 8'/>");
  run(world, 1300);
  EXPECT_THAT(first(world, "a").position(), is_near({50, 8}, 0.01));
}

TEST(AvoidObstacles, DoesNotTryToFlyUnderAHouse) {
  World world =
      world_of("<world space='3d' heights='0 0; 0 0'/><obstacle at='20 4 50' size='6 8 20'/>" +
               species("a", "<arrive at='40 1 50'/><avoid-obstacles/>") +
               "<spawn species='a' at='2 1 50'/>");
  run(world, 1000);
  EXPECT_THAT(first(world, "a").position(), is_near({40, 1, 50}, 0.01));
}

TEST(Obstacles, ASlopeLiftsNobodyThroughARoof) {
  World world =
      world_of("<world space='3d' heights='0 50; 0 50'/><obstacle at='50 10 50' size='99 0 99'/>" +
               species("a", "<seek at='90 0 50'/>") + "<spawn species='a' at='5 3 50'/>");
  run(world, 600);
  EXPECT_THAT(first(world, "a").position(), is_near({19.25F, 9.6F, 50}, 0.5));
}

TEST(Contain, ARegionReachesAcrossAWrappedEdge) {
  World world =
      world_of("<world size='60 40' edges='wrap'/><region name='r' at='0 20' radius='8'/>" +
               species("a", "<match-velocity velocity='3 0'/><contain region='r' lookahead='0'/>") +
               "<spawn species='a' at='57 20'/>");
  run(world, 240);
  EXPECT_THAT(first(world, "a").position(), is_near({7.5F, 20}, 1));
}

TEST(Contain, KeepsWanderersInsideAndMovingAndFetchesStrays) {
  for (const std::string region : {"at='10 10' radius='10'", "at='10 10' size='20 20'",
                                   "points='0 0; 20 0; 20 20; 12 20; 12 5; 11 5; 11 20; 0 20'"}) {
    World world = world_of("<region name='r' " + region + "/>" +
                           species("a", "<wander/><contain region='r'/>") +
                           species("bolt", "<flee at='4 9'/><contain region='r' lookahead='0'/>",
                                   "<body speed='3000' force='1e6'/>") +
                           "<spawn species='a' count='20' at='-9 10' radius='3'/>"
                           "<spawn species='bolt' count='20' at='5 10' radius='2'/>");
    const std::span<const Shape> shape(&world.regions()[0].shape, 1);
    run(world, 300);
    double speeds = 0;
    for (int look = 0; look < 50; ++look) {
      run(world, 20);
      for (const std::string name : {"a", "bolt"}) {
        for (const Agent agent : world.agents(name)) {
          // Inside a shape, its push is at its greatest.
          ASSERT_GT(norm(chase::obstacle_force(agent.position(), shape, 0.02F)), 2.9) << region;
          if (name == "a") speeds += norm(agent.velocity());
        }
      }
    }
    EXPECT_GT(speeds / (50 * 20), 3.5) << region;
  }
}

TEST(Hide, PutsTheNearestObstacleBetweenItAndTheThreatOrElseFlees) {
  const std::string hare = species("a", "<hide at='0 0' gap='1' range='15'/><avoid-obstacles/>");
  World world =
      world_of("<obstacle at='12 16' radius='2'/><obstacle at='-40 0' radius='2'/>" + hare);
  const AgentId hider = world.spawn("a", {{5, 10}});
  const AgentId runner = world.spawn("a", {{0, -10}});
  run(world, 600);
  EXPECT_THAT(world.agent(hider).position(), is_near(Vec3{0.6F, 0.8F} * 23.5F, 0.01));
  EXPECT_THAT(world.agent(runner).velocity(), is_near({0, -5}, 0.01));
}

TEST(PureObstacleRules, GiveTheClosedForms) {
  const std::vector<Shape> disc = {{.points = {{10, 0}}, .radius = 4.4F}};
  const steer::Mover self{.velocity = {5, 0}};
  const Vec3 round = steer::avoid_obstacles(self, {5, 0}, disc);
  EXPECT_NEAR(std::abs(round.y) / 5, 5.0 / 10, 0.02);  // the sine of a tangent's angle
  EXPECT_NEAR(norm(round), 5, 1e-4);
  EXPECT_THAT(steer::avoid_obstacles(self, {5, 0}, disc, Vec3{4, 0}), is_near({5, 0}));

  const std::vector<Shape> wall = {{.points = {{2, -900}, {2, 900}}}};
  const Motion slid = steer::move_among({.velocity = {6000, 60}}, wall);
  EXPECT_THAT(slid.position, is_near({1.5F, 1}, 1e-2));
  EXPECT_THAT(slid.velocity, is_near({0, 60}, 1e-2));

  EXPECT_EQ(steer::contain(self, {5, 0}, {.points = {{}}, .radius = 9}), (Vec3{5, 0}));
  EXPECT_LT(steer::contain(self, {5, 0}, {.points = {{}}, .radius = 3}).x, 2.6);
  EXPECT_GT(steer::hide(self, {10, -10}, disc).value_or(Vec3{}).y, 2);
  EXPECT_FALSE(steer::hide(self, {}, {}));
}

}  // namespace
}  // namespace veld::worlds
