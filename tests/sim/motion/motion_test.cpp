#include <algorithm>
#include <numbers>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

struct Journey {
  double overshoot = 0;
  int force_flips = 0;
};

Journey travel(World& world, Vec3 goal, int steps) {
  const Agent agent = first(world, "a");
  const Vec3 way = steer::seek(agent.position(), goal, 1);
  Journey journey;
  Vec3 last_change{};
  for (int step = 0; step < steps; ++step) {
    const Vec3 before = agent.velocity();
    world.step();
    const Vec3 change = (agent.velocity() - before) * world.rate();
    journey.overshoot = std::max(journey.overshoot, dot(agent.position() - goal, way));
    if (norm(change) < 0.2) continue;
    journey.force_flips += dot(change, last_change) < 0 ? 1 : 0;
    last_change = change;
  }
  return journey;
}

TEST(Arrive, StopsOnTheGoalAtAnyRateResponseAndWeight) {
  Random random(6);
  for (int trial = 0; trial < 60; ++trial) {
    const int rate = random.one_of({10, 60, 240});
    const Vec3 goal = random.point(-600, 600, 2);
    const Vec3 way = steer::seek({}, random.point(-1, 1, 2), 1);
    const std::string scene = "<world rate='" + std::to_string(rate) + "'/>" +
                              species("a",
                                      "<arrive at='" + Value(goal).text + "' weight='" +
                                          random.one_of({"0.5", "1", "50"}) + "'/>",
                                      std::string("<body speed='5' force='10' response='") +
                                          random.one_of({"0", "0.1", "0.25"}) + "'/>");
    SCOPED_TRACE(scene);
    World world = world_of(scene);
    const Agent agent =
        world.agent(world.spawn("a", {goal - way * 12, way * random.between(0, 5)}));
    const Journey journey = travel(world, goal, 12 * rate);
    EXPECT_LT(journey.overshoot, 0.002);
    EXPECT_LE(journey.force_flips, 1);
    EXPECT_THAT(agent.position(), is_near(goal, 0.02));
    EXPECT_LT(norm(agent.velocity()), 1e-4);
    EXPECT_GT(dot(agent.pose().heading, way), 0.95);
  }
}

TEST(Body, NeverExceedsItsSpeedForceOrTurn) {
  World world =
      world_of("<world space='3d'/>" +
               species("a", "<seek at='50 50 50' weight='100'/><wander weight='50' turn='900'/>",
                       "<body speed='6' min-speed='2' force='9' turn='90'/>") +
               "<spawn species='a' count='20'/>");
  for (const AgentId id : world.players("a")) {
    const Agent agent = world.agent(id);
    for (int step = 0; step < 100; ++step) {
      const Vec3 velocity = agent.velocity();
      const Vec3 heading = agent.pose().heading;
      world.step();
      ASSERT_NEAR(norm(agent.velocity()), 4, 2.0001);
      ASSERT_LE(distance(agent.velocity(), velocity) * 60, 9.01);
      ASSERT_LE(distance(agent.pose().heading, heading) * 60, std::numbers::pi / 2 + 1e-3);
    }
  }
}

TEST(Body, ClosesTheGapExponentiallyOverItsResponse) {
  World world =
      world_of("<world rate='1000'/>" +
               species("a", "<seek at='1e6 0'/>", "<body speed='1' force='99' response='0.5'/>") +
               "<spawn species='a' at='0 0'/>");
  run(world, 500);
  EXPECT_NEAR(first(world, "a").velocity().x, 1 - std::exp(-1), 1e-3);
}

TEST(Body, WithNoResponseTakesTheWeightedMeanOfWhatIsAsked) {
  World world = world_of(
      species("a", "<seek at='9 0' weight='3'/><seek at='0 9'/><seek target='s' weight='9'/>",
              "<body speed='4' force='1e6' response='0'/><sense name='s' role='a' range='1'/>") +
      "<spawn species='a' at='0 0'/>");
  world.step();
  EXPECT_THAT(first(world, "a").velocity(), is_near({3, 1}));
}

TEST(Body, TurnsToAGoalDeadAsternThoughItCannotStop) {
  for (const std::string limits : {"min-speed='4'", "turn='90'", "min-speed='4' turn='90'"}) {
    World world =
        world_of(species("a", "<seek at='-1000 0'/>", "<body speed='4' " + limits + "/>") +
                 "<spawn species='a' at='0 0' velocity='4 0'/>");
    run(world, 360);
    EXPECT_THAT(first(world, "a").velocity(), is_near({-4, 0}, 0.1)) << limits;
  }
}

TEST(Body, ThatCannotSlowDownTurnsBackWithinItsCircle) {
  World world = world_of(
      species("a", "<seek at='-50 0.5'/>", "<body speed='20' min-speed='20' force='10'/>") +
      "<spawn species='a' at='0 0' velocity='20 0'/>");
  for (int step = 0; step < 900; ++step) {
    world.step();
    ASSERT_LT(first(world, "a").position().x, 150);  // its radius is 40, and it makes room first
  }
}

TEST(Wander, KeepsOffTheWalls) {
  for (const std::string kind : {"point", "tile"}) {
    World world = world_of("<world size='30 30' edges='wall'/>" +
                           species("a", "<wander/>", "<body kind='" + kind + "'/>") +
                           "<spawn species='a' count='200'/>");
    run(world, 900);
    const std::vector<float> at_wall = world.evaluate("a", "min(x, y, 30 - x, 30 - y) < 0.6");
    EXPECT_LT(std::count(at_wall.begin(), at_wall.end(), 1), 50) << kind;
  }
}

TEST(Coasting, KeepsTheVelocityUnlessTheStateIsSlower) {
  World world = world_of(
      species("a") +
      "<species name='b'><brain><state name='eat' speed='0'/></brain></species>"
      "<spawn species='a' at='1 2' velocity='3 0'/><spawn species='b' at='0 0' velocity='0 3'/>");
  run(world, 300);
  EXPECT_EQ(first(world, "a").velocity(), (Vec3{3, 0}));
  EXPECT_THAT(first(world, "b").velocity(), is_near({}));
  EXPECT_THAT(first(world, "b").pose().heading, is_near({0, 1}));
}

TEST(Edges, WrapStopOrBounce) {
  const std::string agents =
      species("a") + species("b", "", "<body min-speed='5'/>") +
      "<spawn species='a' at='9 5' velocity='4 3'/><spawn species='b' at='9 5' velocity='4 3'/>";
  World wrapped = world_of("<world size='10 10' edges='wrap'/>" + agents);
  World walled = world_of("<world size='10 10' edges='wall'/>" + agents);
  run(wrapped, 60);
  run(walled, 60);
  EXPECT_THAT(first(wrapped, "a").position(), is_near({3, 8}, 1e-3));
  EXPECT_THAT(first(walled, "a").position(), is_near({10, 8}, 1e-3));
  EXPECT_THAT(first(walled, "b").position(), is_near({7, 8}, 0.1));
}

TEST(Edges, AGoalIsSoughtAcrossTheSeam) {
  World world = world_of("<world size='100 100' edges='wrap'/>" +
                         species("a", "<arrive at='398 50'/>") + "<spawn species='a' at='3 50'/>");
  run(world, 240);
  EXPECT_THAT(first(world, "a").position(), is_near({98, 50}, 0.01));
}

TEST(Behaviours, AskWhatThePureFunctionsDo) {
  const Motion self{{1, 2, 3}, {1, 0, -1}};
  const std::vector<Motion> others = {{{2, 3, 2}, {0, 2, 1}}, {{-1, 0, 4}, {1, 1, 0}}};
  const std::vector<std::pair<std::string, Vec3>> cases = {
      {"seek", steer::seek(self.position, others[0].position, 4)},
      {"flee", steer::flee(self.position, others[0].position, 4)},
      {"arrive", steer::arrive(self.position, others[0].position, 4, 1e6F, 1 / 60.0F)},
      {"pursue", steer::pursue(self.position, others[0], 4)},
      {"evade", chase::evade(self, others, 4)},
      {"escape method='basic'", chase::basic_away(self.position, others[0].position, 4)},
      {"intercept method='closing'", chase::intercept_by_closing_time(self, others[0], 4)},
      {"home-in", chase::home_in(self, others[0], 4, 1 / 60.0F)},
      {"potential attraction='1' repulsion='0'",
       chase::potential_force(self.position, others, {1, 0}) * 4},
      {"intercept", steer::intercept(self.position, others[0], 4)},
      {"separate", steer::separate(self, others, 4, 5, 0)},
      {"align", steer::align(self, others, 4)},
      {"cohere", steer::cohere(self, others, 4, 10)},
  };
  for (const auto& [name, asked] : cases) {
    World world = world_of(
        "<world space='3d'/>" + species("b") +
        species("a", "<" + name + " target='s'/>",
                "<body speed='4' force='1e6' response='0'/><sense name='s' role='b' range='10'/>"));
    world.spawn("a", {self.position, self.velocity});
    for (const Motion& other : others) world.spawn("b", {other.position, other.velocity});
    world.step();
    EXPECT_THAT(first(world, "a").velocity(), is_near(asked)) << name;
  }
}

TEST(Separate, EachStateKeepsItsOwnDistance) {
  World world = world_of(R"(<species name='a' roles='a'><sense name='s' role='a' range='9'/><brain>
      <state name='near'><separate target='s' distance='1'/><go to='far' when='time > 1'/></state>
      <state name='far'><separate target='s' distance='5'/></state></brain></species>
      <spawn species='a' at='0 0'/><spawn species='a' at='3 0'/>)");
  run(world, 60);
  EXPECT_EQ(first(world, "a").velocity(), Vec3{});
  run(world, 10);
  EXPECT_LT(first(world, "a").velocity().x, -0.5);
}

TEST(Separate, PartsAgentsOnOneSpotEvenBesideAThird) {
  World world = world_of(
      species("a", "<separate target='s' distance='2'/>", "<sense name='s' role='a' range='6'/>") +
      "<spawn species='a' count='2' at='5 5' velocity='1 0'/><spawn species='a' at='5 6' "
      "velocity='1 0'/>");
  run(world, 60);
  EXPECT_THAT(world.evaluate("a", "s.distance"), testing::Each(testing::Gt(0.5)));
}

TEST(Flock, DoesNotShiverAtTheEdgeOfItsView) {
  World world = world_of(
      "<world size='60 60' edges='wrap'/>" +
      species(
          "a",
          "<separate target='s' distance='3' weight='1.5'/><align target='s'/><cohere target='s'/>",
          "<body speed='9' min-speed='5' force='14'/><sense name='s' role='a' range='10' "
          "fov='300'/>") +
      "<spawn species='a' count='60'/>");
  run(world, 600);
  int reversals = 0;
  for (const AgentId id : world.players("a")) {
    double last_turn = 0;
    for (int step = 0; step < 50; ++step) {
      const Vec3 before = world.agent(id).pose().heading;
      world.step();
      const double turn = to_local(world.agent(id).pose().heading, {.heading = before}).y;
      if (turn * last_turn < 0 && std::min(std::abs(turn), std::abs(last_turn)) > 0.004)
        ++reversals;
      last_turn = turn;
    }
  }
  EXPECT_LT(reversals, 10);  // of 3,000 steps
}

TEST(Wander, TurnsAsMuchAtAnyRateAndResponse) {
  const auto turning = [](int rate, const std::string& response) {
    World world = world_of(
        "<world rate='" + std::to_string(rate) + "'/>" +
        species("a", "<wander/>", "<body speed='1' force='99' response='" + response + "'/>") +
        "<spawn species='a' at='0 0' velocity='1 0'/>");
    double turned = 0;
    for (int step = 0; step < 60 * rate; ++step) {
      const Vec3 before = first(world, "a").pose().heading;
      world.step();
      turned += distance(first(world, "a").pose().heading, before);
    }
    return turned;
  };
  const double usual = turning(60, "0.25");
  EXPECT_GT(usual, 10);
  EXPECT_NEAR(turning(10, "0.25"), usual, usual / 10);
  EXPECT_NEAR(turning(120, "0"), usual, usual / 10);
}

TEST(Motion, StaysFiniteWhateverTheNumbers) {
  Random random(7);
  const auto number = [&] {
    return std::string(random.one_of({"0", "1e-30", "1e-6", "1", "1e9"}));
  };
  const auto formula = [&] {
    return std::string(
        random.one_of({"1", "1e-20", "1/v", "v/v", "-1/v", "s.distance", "1e38*s.count"}));
  };
  for (int trial = 0; trial < 400; ++trial) {
    std::string rules = "<wander turn='" + number() + "' weight='" + formula() +
                        "'/><separate target='s' distance='" + number() + "'/>";
    for (const std::string name : {"seek",
                                   "flee",
                                   "arrive",
                                   "pursue",
                                   "evade",
                                   "intercept",
                                   "align",
                                   "cohere",
                                   "chase method='basic'",
                                   "escape",
                                   "intercept method='closing'",
                                   "home-in",
                                   "aim",
                                   "dodge",
                                   "surround pack='s'",
                                   "school",
                                   "hide",
                                   "orbit",
                                   "formation shape='circle'",
                                   "follow-leader",
                                   "interpose ward='s'",
                                   "match-velocity",
                                   "face",
                                   "queue",
                                   "avoid-collisions",
                                   "avoid-agents",
                                   "potential repulsion='1e9' repulsion-power='14'"}) {
      if (random.below(2) == 0) rules += "<" + name + " target='s' weight='" + formula() + "'/>";
    }
    for (const std::string name :
         {"shun-obstacles", "avoid-obstacles", "contain", "jitter", "follow path='p' crowd='s'"}) {
      if (random.below(2) == 0) rules += "<" + name + " weight='" + formula() + "'/>";
    }
    const std::string speed = number();
    const std::string kind = trial % 4 == 1
                                 ? "kind='thruster' mass='1e-6' inertia='1e-6' side-thrust='" +
                                       number() + "' spin-drag='" + number() + "' drag='" + number()
                                 : "gravity='0 0 " + number();
    const std::string scene =
        std::string("<world space='3d' rate='") + random.one_of({"0.01", "60", "1e5"}) +
        "' edges='" + random.one_of({"open", "wrap", "wall"}) + "' size='" +
        random.one_of({"0.001 1 1", "1e9 1e9 1e9"}) +
        "'/><obstacle at='0 0 0' radius='1'/><path name='p' points='0 0 0; 1 1e9 " + number() +
        "' width='" + number() + "'/><species name='a' roles='a'><vars v='0'/><body bank='89' " +
        (trial % 5 == 0 ? "walks='true' " : "climb='20' max-altitude='3' ") + kind + "' speed='" +
        speed + "' min-speed='" + (trial % 2 == 0 ? speed : "0") + "' force='" + number() +
        "' response='" + number() + (trial % 3 == 0 ? "' turn='" + number() : "") +
        "'/><sense name='s' role='a' range='" + number() + "'/><brain><state name='go' combine='" +
        random.one_of({"sum", "context"}) + "' speed='" + formula() + "'>" + rules +
        "</state></brain></species><spawn species='a' count='12'/><spawn species='a' count='12' "
        "at='0 0 0' radius='" +
        number() + "' velocity='" + number() + " 0 " + number() + "'/>";
    World world = world_of(scene);
    run(world, 8);
    for (const Agent agent : world.agents("a")) {
      ASSERT_TRUE(std::isfinite(norm(agent.position()) + norm(agent.velocity()))) << scene;
      ASSERT_NEAR(norm(agent.pose().heading), 1, 1e-3) << scene;
    }
  }
}

}  // namespace
}  // namespace veld::worlds
