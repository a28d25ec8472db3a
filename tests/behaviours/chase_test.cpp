#include <algorithm>
#include <numbers>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

const std::string sees_prey = "<sense name='s' role='prey' range='1000'/>";
const std::string sees_hunter = "<sense name='s' role='hunter' range='1000'/>";

/// Seconds until a hunter is within `reach` of the prey, or `limit`.
double capture_time(World& world, float reach, double limit) {
  while (world.time() < limit &&
         world.players_within("hunter", first(world, "prey").position(), reach).empty()) {
    world.step();
  }
  return world.time();
}

double crossing_capture(const std::string& behaviour) {
  World world = world_of(
      species("hunter", behaviour, "<body speed='5' force='1e6' response='0'/>" + sees_prey) +
      species("prey") +
      "<spawn species='hunter' at='0 0'/><spawn species='prey' at='100 0' velocity='0 3'/>");
  return capture_time(world, 0.15F, 60);
}

TEST(Capture, TakesTheTimesOfThePursuitCurveAndTheExactIntercept) {
  const double curve = 100.0 * 5 / (25 - 9);
  const double shortest = 100 / std::sqrt(25.0 - 9);
  EXPECT_NEAR(crossing_capture("<seek target='s'/>"), curve, curve * 0.005);
  EXPECT_NEAR(crossing_capture("<chase target='s'/>"), curve, curve * 0.005);
  EXPECT_NEAR(crossing_capture("<intercept target='s'/>"), shortest, shortest * 0.005);
  for (const std::string between : {"<intercept target='s' method='closing'/>",
                                    "<home-in target='s'/>", "<pursue target='s'/>"}) {
    EXPECT_THAT(crossing_capture(between),
                testing::AllOf(testing::Gt(shortest - 0.1), testing::Lt(curve - 0.5)))
        << between;
  }
  EXPECT_LT(crossing_capture("<chase target='s' method='basic'/>"), 45);
}

TEST(HomeIn, CatchesATargetThatItStartsHeadingAwayFrom) {
  for (const std::string body :
       {"force='8'", "kind='thruster'", "min-speed='8' force='20' turn='90'"}) {
    World world = world_of(
        species("hunter", "<home-in target='s'/>", "<body speed='8' " + body + "/>" + sees_prey) +
        species("prey") +
        "<spawn species='hunter' at='0 0' velocity='0 8'/><spawn species='prey' at='30 0' "
        "velocity='0 -5'/>");
    EXPECT_LT(capture_time(world, 1, 30), 15) << body;
  }
}

TEST(BasicChase, ComesToRestOnItsGoalWithoutJitter) {
  for (const std::string response : {"0", "0.25"}) {
    World world = world_of(
        species("a", "<chase at='20 7' method='basic'/>", "<body response='" + response + "'/>") +
        "<spawn species='a' at='0 0'/>");
    const Agent agent = first(world, "a");
    run(world, 60);
    EXPECT_NEAR(agent.position().x, agent.position().y, 1e-3);
    for (int step = 0; step < 600; ++step) {
      world.step();
      ASSERT_TRUE(agent.velocity().x > -1e-3 && agent.velocity().y > -1e-3) << step;
    }
    EXPECT_THAT(agent.position(), is_near({20, 7}, 0.01));
  }
}

TEST(TurnLimit, NoBodyOrbitsATargetInsideItsTurningCircle) {
  Random random(14);
  for (const std::string body :
       {"turn='60'", "turn='60' min-speed='5'", "min-speed='5'",
        "min-speed='3' turn='120' response='0'", "kind='thruster' turn='60'",
        "kind='thruster' drag='0'", "kind='thruster' turn='30'",
        "kind='thruster' speed='20' force='40'",
        "kind='thruster' speed='20' force='40' side-thrust='1'",
        "kind='thruster' fishtails='true'"}) {
    for (int trial = 0; trial < 8; ++trial) {
      World world =
          world_of(species("hunter", "<seek target='s'/>", "<body " + body + "/>" + sees_prey) +
                   species("prey") + "<spawn species='hunter' at='0 0' velocity='5 0'/>");
      const Vec3 target = random.point(-5, 5, 2);
      world.spawn("prey", {.position = target});
      EXPECT_LT(capture_time(world, 0.5F, 25), 25) << body << " to " << Value(target).text;
    }
  }
}

TEST(TurnLimit, DoesNotSlowABodyBelowItsTargetsSpeed) {
  World world = world_of(
      species("hunter", "<seek target='s'/>", "<body kind='thruster' speed='8'/>" + sees_prey) +
      species("prey", "", "<body kind='host'/>"));
  world.spawn("hunter", {.position = {-25, 0}});
  const AgentId prey = world.spawn("prey", {.position = {10, 0}});
  while (world.time() < 30 &&
         world.players_within("hunter", world.agent(prey).position(), 1).empty()) {
    const auto angle = static_cast<float>(world.time() / 2);
    world.place(prey, {10 * std::cos(angle), 10 * std::sin(angle)});
    world.step();
  }
  EXPECT_LT(world.time(), 30);
}

TEST(Thruster, AtRestTurnsToATargetDeadAsternIn2DAnd3D) {
  for (const std::string space : {"2d", "3d"}) {
    for (const std::string fishtails : {"false", "true"}) {
      World world =
          world_of("<world space='" + space + "'/>" + species("prey") +
                   species("hunter", "<seek target='s'/>",
                           "<body kind='thruster' fishtails='" + fishtails + "'/>" + sees_prey));
      const Agent ship = world.agent(world.spawn("hunter", {}));
      world.spawn("prey", {.position = ship.pose().heading * -40});
      run(world, 15);
      EXPECT_EQ(ship.velocity(), Vec3{});
      EXPECT_LT(capture_time(world, 1.5F, 20), 20) << space << fishtails;
    }
  }
}

TEST(Thruster, InAWorldFliesAsThePureFunctionsDo) {
  World world = world_of(
      species("a", "<seek at='-20 30'/>",
              "<body kind='thruster' mass='2' thrust='16' drag='3' inertia='2' side-thrust='9'/>") +
      "<spawn species='a' at='0 0' velocity='2 0'/>");
  const chase::ShipDesign design{
      .mass = 2, .inertia = 2, .thrust = 16, .side_thrust = 9, .drag = 3, .top_speed = 5};
  chase::Ship ship{.velocity = {2, 0}};
  for (int step = 0; step < 200; ++step) {
    world.step();
    ship = chase::fly(
        ship,
        chase::fire_thrusters(ship, steer::seek(ship.position, {-20, 30}, 5), design, 1 / 60.0F),
        design, 1 / 60.0F);
  }
  EXPECT_THAT(first(world, "a").position(), is_near(ship.position, 0.01));
}

TEST(Thruster, ArrivesAndComesToRestWhateverItsDrag) {
  for (const std::string drag : {"2", "0.1", "0"}) {
    World world = world_of(
        species("a", "<arrive at='30 10'/>", "<body kind='thruster' drag='" + drag + "'/>") +
        "<spawn species='a' at='0 0'/>");
    run(world, 2400);
    EXPECT_THAT(first(world, "a").position(), is_near({30, 10}, 0.1)) << drag;
    EXPECT_LT(norm(first(world, "a").velocity()), 0.05) << drag;
  }
}

TEST(Aim, AShellUnderGravityHitsAMovingTarget) {
  World world =
      world_of(species("prey") + R"(<world rate='240'/><species name='hunter' roles='hunter'>
      <body speed='100' force='1e6' response='0' gravity='0 -10'/>)" +
               sees_prey + R"(
      <brain><state name='launch' speed='30'><aim target='s'/><go to='fly' when='timer > 0'/></state><state name='fly'/></brain></species>
      <spawn species='hunter' at='0 0'/><spawn species='prey' at='50 5' velocity='4 1'/>)");
  const float expected = chase::intercept({}, {{50, 5}, {4, 1}}, 30, {0, -10}).value().time;
  EXPECT_NEAR(capture_time(world, 0.2F, 9), expected, 0.02);
}

TEST(Potential, APairSettlesAtTheRestDistanceEvenFromOneSpot) {
  for (const std::string apart : {"9", "0"}) {
    World world = world_of(
        species("a", "<potential target='s' attraction='2' repulsion='18' repulsion-power='3'/>",
                "<sense name='s' role='a' range='50'/>") +
        "<spawn species='a' at='0 0'/><spawn species='a' at='" + apart + " 0'/>");
    run(world, 900);
    EXPECT_THAT(world.evaluate("a", "s.distance"),
                testing::Each(testing::FloatNear(3, 1e-3F)));  // the root of 18 / 2
  }
}

TEST(Potential, ASwarmComesToRestAtAnyRateAndResponse) {
  for (const std::string body : {"", "response='0' force='1000'"}) {
    for (const int rate : {10, 60}) {
      World world = world_of("<world rate='" + std::to_string(rate) + "'/>" +
                             species("a", "<potential target='s'/>",
                                     "<body " + body + "/><sense name='s' role='a' range='10'/>") +
                             "<spawn species='a' count='20' at='0 0' radius='3'/>");
      run(world, 30 * rate);
      EXPECT_THAT(world.evaluate("a", "speed"), testing::Each(testing::Lt(0.05))) << body << rate;
    }
  }
}

TEST(Surround, SettlesOnTiles) {
  World world =
      world_of(species("a", "<surround at='50 50' pack='s'/>",
                       "<body kind='tile' solid='true'/><sense name='s' role='a' range='15'/>") +
               "<spawn species='a' count='4' at='40 47'/>");
  run(world, 1200);
  EXPECT_THAT(world.evaluate("a", "speed"), testing::Each(0));
  EXPECT_THAT(world.evaluate("a", "s.distance"), testing::Each(testing::Gt(4)));
}

TEST(Evade, CorneredPreyRestsWhileTheThreatStandsStill) {
  for (const std::string kind : {"point", "tile"}) {
    World world = world_of(
        "<world size='30 30' edges='wall'/>" + species("hunter") +
        species("prey", "<evade target='s'/>", "<body kind='" + kind + "'/>" + sees_hunter) +
        "<spawn species='hunter' at='12 12'/><spawn species='prey' at='5 5'/>");
    run(world, 600);
    const Vec3 corner = first(world, "prey").position();
    for (int step = 0; step < 120; ++step) {
      world.step();
      ASSERT_THAT(first(world, "prey").position(), is_near(corner, 0.05)) << kind;
    }
  }
}

TEST(ShunObstacles, GoesRoundOneThatIsExactlyInTheWay) {
  for (const std::string obstacle : {"at='15 0' radius='4'", "points='12 -4; 18 -4; 18 4; 12 4'"}) {
    World world = world_of("<obstacle " + obstacle + "/>" +
                           species("a", "<arrive at='35 0'/><shun-obstacles/>") +
                           "<spawn species='a' at='0 0'/>");
    for (int step = 0; step < 1200; ++step) {
      world.step();
      ASSERT_EQ(chase::obstacle_force(first(world, "a").position(), world.obstacles(), 0.5F),
                Vec3{})
          << obstacle;
    }
    EXPECT_THAT(first(world, "a").position(), is_near({35, 0}, 0.05)) << obstacle;
  }
}

TEST(Surround, APackFromOneSideSpreadsEvenlyRoundMovingPrey) {
  for (const int pack : {2, 3, 8}) {
    World world = world_of(species("prey") +
                           species("hunter", "<surround target='s' pack='mates' radius='6'/>",
                                   sees_prey + "<sense name='mates' role='hunter' range='20'/>") +
                           "<spawn species='prey' at='0 0' velocity='1 0'/>");
    for (int i = 0; i < pack; ++i)
      world.spawn("hunter", {.position = {-20.0F - 2 * static_cast<float>(i), 0}});
    run(world, 2400);
    const Vec3 prey = first(world, "prey").position();
    for (const Agent hunter : world.agents("hunter")) {
      EXPECT_NEAR(distance(hunter.position(), prey), 6, 0.1);
      EXPECT_THAT(hunter.velocity(), is_near({1, 0}, 0.1));
    }
    const auto side = static_cast<float>(12 * std::sin(std::numbers::pi / pack));
    EXPECT_THAT(world.evaluate("hunter", "mates.distance"),
                testing::Each(testing::FloatNear(side, side / 10)))
        << pack;
  }
}

TEST(Evade, PreyBetweenTwoHuntersLeavesSideways) {
  World world = world_of(species("hunter", "<seek target='s'/>", "<body speed='4'/>" + sees_prey) +
                         species("prey", "<evade target='s'/>", sees_hunter) +
                         "<spawn species='hunter' at='-15 0'/><spawn species='hunter' at='15 "
                         "0'/><spawn species='prey' at='0 0' velocity='0.01 0'/>");
  EXPECT_GE(capture_time(world, 5, 10), 10);
  EXPECT_GT(std::abs(first(world, "prey").position().y), 40);
  EXPECT_LT(std::abs(first(world, "prey").position().x), 8);
}

TEST(Evade, PreySlidesAlongAWallAtSpeedRatherThanPressingIntoIt) {
  for (const std::string behaviour : {"evade", "flee", "escape"}) {
    World world = world_of(
        "<world size='60 200' edges='wall'/>" + species("hunter") +
        species("prey", "<" + behaviour + " target='s'/>", sees_hunter) +
        "<spawn species='hunter' at='40 100'/><spawn species='prey' at='50 100' velocity='5 0'/>");
    const Agent prey = first(world, "prey");
    for (int step = 0; step < 480; ++step) {
      world.step();
      ASSERT_LT(prey.position().x, 59.9) << behaviour;
      ASSERT_GT(norm(prey.velocity()), 3) << behaviour;
    }
    EXPECT_GT(std::abs(prey.position().y - 100), 25) << behaviour;
  }
}

TEST(Dodge, OutlastsAFasterHunterThatTurnsWorse) {
  const auto survival = [](const std::string& dodge) {
    double total = 0;
    for (int seed = 0; seed < 6; ++seed) {
      World world = world_of(
          "<world seed='" + std::to_string(seed) + "'/>" +
          species("hunter", "<pursue target='s'/>",
                  "<body speed='8' min-speed='8' force='30' turn='70'/>" + sees_prey) +
          species("prey", "<evade target='s'/>" + dodge,
                  "<body speed='5' force='30' response='0.1'/>" + sees_hunter) +
          "<spawn species='hunter' at='0 0'/><spawn species='prey' at='20 0' radius='5'/>");
      total += capture_time(world, 0.7F, 60) / 6;
    }
    return total;
  };
  EXPECT_GT(survival("<dodge target='s' distance='5' weight='20'/>"), 3 * survival(""));
}

}  // namespace
}  // namespace veld::worlds
