#include <array>
#include <map>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

const std::string far_steps = "<detail range='10' every='0.2'/>";
const std::string sleepy = "<detail range='10' every='0.2' sleep='40'/>";

void look_from(World& world, Vec3 eye) { world.set_cameras(std::array{eye}); }

TEST(LongSteps, CoverTheSameGroundAndAreDrawnSmoothlyAcrossBandsAndRanges) {
  const auto walkers = [](const std::string& detail) {
    World world = world_of("<world rate='30' edges='open'/>" +
                           species("a", "", "<body speed='9'/>" + detail) +
                           "<spawn species='a' count='40' at='0 -30' radius='12' velocity='1 8'/>");
    look_from(world, {0, 0});
    return world;
  };
  World world = walkers(far_steps);
  World exact = walkers("");
  double farthest_ahead = 0;
  for (int frame = 0; frame < 500; ++frame) {
    world.advance(1.0 / 70);
    exact.advance(1.0 / 70);
    for (const Agent twin : exact.agents("a")) {
      const Agent agent = world.agent(twin.id());
      ASSERT_LT(distance(agent.pose().position, twin.pose().position), 2e-3F) << frame;
      farthest_ahead = std::max(farthest_ahead, distance(agent.position(), twin.position()));
    }
  }
  EXPECT_NEAR(farthest_ahead, std::hypot(1, 8) * 5 / 30, 0.01);
}

TEST(LongSteps, TurnAsFastAsShortOnesAndTheHeadingIsDrawnSmoothly) {
  World world =
      world_of("<world rate='30' edges='open'/>" +
               species("a", "<seek at='-900 1'/>",
                       "<body speed='2' min-speed='2' force='99' turn='60'/>" + far_steps) +
               "<spawn species='a' at='0 0' velocity='2 0'/>");
  look_from(world, {500, 500});
  for (int step = 1; step <= 45; ++step) {
    world.step();
    const Vec3 heading = first(world, "a").pose().heading;
    ASSERT_NEAR(std::atan2(heading.y, heading.x) * 180 / 3.14159265, 2 * step, 0.2) << step;
  }
}

TEST(LongSteps, TakeNobodyThroughAThinWall) {
  const std::string obstacle =
      "<world size='16 9' edges='wall' rate='30'/><obstacle at='7.1 4' size='0.2 20'/>";
  const std::string row = ".......#........";
  for (const std::string& level : {obstacle, level_of({row, row, row, row, row, row, row, row})}) {
    World world = world_of(level +
                           species("a", "<seek at='15 4'/><wander/>",
                                   "<body speed='20' force='200' radius='0.2'/>"
                                   "<detail range='0' every='0.5'/>") +
                           "<spawn species='a' count='60' at='3 4' radius='2.5'/>");
    look_from(world, {15, 7});
    float farthest = 0;
    for (int step = 0; step < 90; ++step) {
      world.step();
      for (const Agent agent : world.agents("a"))
        farthest = std::max({farthest, agent.position().x, agent.pose().position.x});
    }
    EXPECT_NEAR(farthest, 6.8, 0.02);
  }
}

TEST(LongSteps, FindTheirWayOnEveryLevelAndWithEveryBody) {
  const std::string detail = "<detail range='0' every='0.25'/>";
  const auto arrives = [&](const std::string& level, const std::string& body, Vec3 from, Vec3 to) {
    World world =
        world_of(level + species("a", "<navigate at='" + Value(to).text + "'/>", body + detail));
    world.spawn("a", {.position = from});
    look_from(world, {0, 0});
    EXPECT_EQ(count_events(world, 900, EventKind::arrived), 1) << body;
    EXPECT_LT(distance(place_of(world), to), 0.6) << body;
  };
  arrives(two_rooms(), runner_body, {1.5F, 4.5F}, {14.5F, 4.5F});
  arrives(two_rooms(), "<body kind='tile' speed='9'/>", {1.5F, 4.5F}, {14.5F, 4.5F});
  arrives(keep_level(), walker_body, {2, 0, 2}, {28, 0, 22});
}

TEST(LongSteps, SenseAllWhoAreInRangeWhateverTheirTurnAndEvenAsleep) {
  for (const std::string edges : {"wrap", "open"}) {
    World world = world_of(
        "<world size='90 150' rate='30' edges='" + edges + "'/>" +
        species("a",
                "<change var='seen' to='s.count'/><change var='when' to='time * 30'/><wander/>",
                "<body speed='4'/><vars seen='0' when='-1'/><sense name='s' role='a' range='4'/>"
                "<detail range='8' every='0.4' sleep='60'/>") +
        "<spawn species='a' count='700'/>");
    int looks = 0;
    for (int step = 0; step < 40; ++step) {
      look_from(world, {5, static_cast<float>(step)});
      std::map<AgentId, Vec3> before;
      for (const Agent agent : world.agents("a")) before[agent.id()] = agent.position();
      world.step();
      for (const Agent agent : world.agents("a")) {
        if (step == 0 || std::lround(agent.var("when")) != step) continue;
        const Vec3 own = before[agent.id()];
        const auto is_in_range = [&](const auto& other) {
          const Vec3 to = other.second - own;
          return edges == "open"
                     ? std::hypot(to.x, to.y) <= 4
                     : std::hypot(std::remainder(to.x, 90), std::remainder(to.y, 150)) <= 4;
        };
        ASSERT_EQ(agent.var("seen"), std::ranges::count_if(before, is_in_range) - 1);
        ++looks;
      }
    }
    EXPECT_THAT(looks, testing::AllOf(testing::Gt(500), testing::Lt(700 * 40 / 8)));
  }
}

TEST(LongSteps, KeepTheOddsOfAChanceAndTheLengthOfAMemory) {
  World world = world_of(
      "<world size='200 200' rate='30'/><species name='a'><vars hits='0' kept='0'/>"
      "<memory name='m' for='1'/>" +
      far_steps +
      "<brain><state name='s'><enter><remember memory='m' at='1 1'/></enter>"
      "<change var='hits' by='1' when='chance(1)'/><change var='kept' to='time' when='m.known'/>"
      "</state></brain></species><spawn species='a' count='600'/>");
  look_from(world, {0, 0});
  run(world, 60);
  float hits = 0;
  for (const Agent agent : world.agents("a")) {
    hits += agent.var("hits");
    ASSERT_NEAR(agent.var("kept"), 0.9, 0.11);
  }
  EXPECT_NEAR(hits / 600, 1.9, 0.2);
}

World sleepers() {
  World world = world_of(
      "<world size='200 200' rate='30'/><species name='a'><body speed='6' force='60'/>"
      "<vars age='0' heard='0'/>" +
      sleepy +
      "<brain><change var='age' rate='1'/><on signal='hi'><change var='heard' by='1'/></on>"
      "<state name='young' duration='2' next='old'><wander/></state><state name='old'/>"
      "</brain></species><spawn species='a' at='150 150'/>");
  look_from(world, {0, 0});
  return world;
}

TEST(Sleep, HoldsAnAgentStillAndItsTimersAndRatesCatchUpWhenItWakes) {
  World world = sleepers();
  const Agent agent = first(world, "a");
  run(world, 100);
  EXPECT_EQ(agent.pose().position, (Vec3{150, 150}));
  EXPECT_EQ(agent.state(), "young");
  look_from(world, {150, 150});
  run(world, 6);
  EXPECT_EQ(agent.state(), "old");
  EXPECT_NEAR(agent.var("age"), world.time(), 1e-4);
}

TEST(Sleep, LosesNoSignalNoiseStateOrOrder) {
  World world = sleepers();
  const Agent agent = first(world, "a");
  for (int turn = 0; turn < 7; ++turn) {
    run(world, 3);
    world.signal(agent.id(), "hi");
    world.step();
    world.make_noise({.name = "hi", .position = {140, 150}, .range = 10.1F});
    world.make_noise({.name = "hi", .position = {140, 150}, .range = 9.9F});
    world.step();
    ASSERT_EQ(agent.var("heard"), 2 * turn + 2);
  }
  world.set_state(agent.id(), "old");
  EXPECT_EQ(count_events(world, 1, EventKind::entered), 1);
  world.order(agent.id(), {.to = Vec3{160, 150}});
  world.order(agent.id(), {.to = Vec3{160, 160}, .queue = true});
  EXPECT_EQ(count_events(world, 240, EventKind::order_done), 2);
  EXPECT_LT(distance(agent.position(), {160, 160}), 0.6F);
}

/// The menagerie, with most of it far or asleep.
World far_menagerie() {
  Scene scene = scene_of(menagerie);
  for (Species& one : scene.species)
    one.detail = {.range = 6, .every = 0.3F, .role = "hunter", .sleep = 16};
  return World(scene);
}

TEST(LongSteps, GoOnWithTheSameBitsAfterASnapshotOrAReload) {
  World world = far_menagerie();
  for (int round = 0; round < 4; ++round) {
    run(world, 7);
    World copy = through_bytes(world);
    if (round % 2 == 1) copy.reload(copy.scene());
    ASSERT_EQ(history(copy, 10), history(world, 10)) << round;
  }
}

TEST(LongSteps, GiveTheSameBitsOnAnyThreads) {
  const auto outcome = [](int threads) {
    World world =
        world_of("<world size='300 200' edges='wrap' rate='30'/>" +
                     species("a", "<separate target='s'/><wander/><die when='chance(0.2)'/>",
                             "<sense name='s' role='a' range='3'/><detail range='70' every='0.1' "
                             "sleep='140'/>") +
                     "<spawn species='a' count='2500'/>",
                 {.threads = threads});
    look_from(world, {50, 50});
    return history(world, 8);
  };
  EXPECT_EQ(outcome(1), outcome(3));
}

}  // namespace
}  // namespace veld::worlds
