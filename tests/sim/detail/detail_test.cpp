#include <array>
#include <map>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

const std::string slow = "<detail range='20' every='0.2' role='camera'/>";
const std::string camera = species("camera", "", "<body kind='host'/>");

/// Each notes the time that it last read off a clock by a sense, and by a network that passes it
/// on.
World clock_readers(const std::string& every = "", const std::string& motion = "") {
  World world = world_of(
      "<world size='100 100' edges='wrap' rate='30'/>" + camera +
      "<species name='clock' roles='clock' public='tick'><body kind='host'/><vars tick='0'/>"
      "</species>" +
      species("a",
              "<change var='seen' to='s.tick'/><change var='thought' to='n.out'/>"
              "<change var='age' rate='30'/><on signal='hi'><change var='heard' by='1'/></on>" +
                  motion,
              "<body speed='300' force='9000'/><vars seen='0' thought='0' age='0' heard='0'/>"
              "<sense name='s' role='clock' range='99' " +
                  every + "/><network name='n' " + every +
                  "><input value='time * 30 + 1'/><output name='out'/></network>" + slow) +
      spawn_at("clock", "50 50") + "<spawn species='a' count='300'/>");
  world.set_network("a", "n",
                    {.layers = {{.inputs = 1, .outputs = 1, .weights = {1}, .biases = {0}}}});
  return world;
}

/// Takes a step, and gives the agents' positions before it with the age of what each then knew.
std::vector<std::pair<Vec3, int>> ages_after_step(World& world) {
  std::map<AgentId, Vec3> before;
  for (const Agent agent : world.agents("a")) before[agent.id()] = agent.position();
  const auto now = static_cast<float>(world.steps() + 1);
  world.set_var(first(world, "clock").id(), "tick", now);
  world.step();
  std::vector<std::pair<Vec3, int>> ages;
  for (const Agent agent : world.agents("a")) {
    EXPECT_NEAR(agent.var("thought"), agent.var("seen"), 1e-3);
    ages.emplace_back(before[agent.id()], static_cast<int>(now - agent.var("seen")));
  }
  return ages;
}

bool is_within_20(Vec3 position, Vec3 point) {
  return std::hypot(std::remainder(position.x - point.x, 100),
                    std::remainder(position.y - point.y, 100)) <= 20;
}

TEST(Detail, TheNearThinkInEveryStepAndTheFarOnceInEachPeriod) {
  World world = clock_readers();
  const std::array games = {Vec3{3, 97}};
  world.set_cameras(games);
  world.spawn("camera", {.position = {60, 40}});
  for (int step = 0; step < 6; ++step) ages_after_step(world);
  int far_agent_steps = 0;
  int far_looks = 0;
  for (int step = 0; step < 12; ++step) {
    for (const auto& [position, age] : ages_after_step(world)) {
      const bool near = is_within_20(position, games[0]) || is_within_20(position, {60, 40});
      ASSERT_LE(age, near ? 0 : 5);
      far_agent_steps += near ? 0 : 1;
      far_looks += !near && age == 0 ? 1 : 0;
    }
  }
  EXPECT_GT(far_looks, 400);
  EXPECT_EQ(far_looks * 6, far_agent_steps);
}

TEST(Detail, ASensesOwnEveryHoldsNearTheCameraAndWhereItIsLonger) {
  for (const auto& [every, near_age, far_age] : {std::tuple("0.067", 1, 5), {"0.3", 8, 8}}) {
    World world = clock_readers("every='" + std::string(every) + "'");
    world.spawn("camera", {.position = {60, 40}});
    std::array<int, 2> oldest{};
    for (int step = 0; step < 20; ++step) {
      for (const auto& [position, age] : ages_after_step(world)) {
        int& most = oldest[is_within_20(position, {60, 40}) ? 0 : 1];
        most = std::max(most, age);
      }
    }
    EXPECT_EQ(oldest[0], near_age);
    EXPECT_THAT(oldest[1], testing::AllOf(testing::Ge(far_age), testing::Le(near_age + 5)));
  }
}

TEST(Detail, ANewbornLooksAtOnceAndASignalIsHandledInTheNextStep) {
  World world = clock_readers();
  world.spawn("camera", {.position = {60, 40}});
  const Agent far = world.agent(world.spawn("a", {.position = {10, 90}}));
  for (int step = 0; step < 14; ++step) {
    const Agent newborn = world.agent(world.spawn("a", {.position = {10, 90}}));
    world.signal(newborn.id(), "hi");
    world.signal(far.id(), "hi");
    ages_after_step(world);
    EXPECT_EQ(newborn.var("seen"), step + 1);
    EXPECT_EQ(far.var("heard"), step + 1);
    EXPECT_NEAR(far.var("age"), step + 1, 1e-4);
  }
}

TEST(Detail, ARateIsExactWheneverTheAgentTakesAStep) {
  World world = clock_readers("", "<wander/>");
  world.spawn("camera", {.position = {60, 40}});
  for (int step = 0; step < 20; ++step) {
    ages_after_step(world);
    for (const Agent agent : world.agents("a"))
      ASSERT_NEAR(agent.var("age"), agent.var("seen"), 1e-3);
  }
}

/// Every way of sensing, in a world that is many bands high.
std::string many_senses(const std::string& detail, const std::string& space, int count) {
  return "<world edges='wrap' rate='30' " + space + "/>" + camera +
         species("a",
                 "<separate target='all'/><align target='few'/><potential target='all'/>"
                 "<pursue target='pick' weight='0.2'/><cohere target='herd' weight='0.1'/>"
                 "<steer ahead='n.out'/><avoid-agents target='close'/>",
                 "<body min-speed='3'/><sense name='all' role='a' range='4' fov='300'/>"
                 "<sense name='few' role='a' range='4' nearest='3' every='0.067'/>"
                 "<sense name='pick' role='a' range='4' stick='1' where='pick.distance > 1' "
                 "reaction='0.1' memory='0.3'/><sense name='herd' role='a' range='4' whole='true'/>"
                 "<sense name='close' role='a' range='2' nearest='2'/><network name='n' hidden='2'>"
                 "<input value='all.count'/><input value='close.count'/><output name='out'/>"
                 "</network>" +
                     detail) +
         "<spawn species='a' count='" + std::to_string(count) + "'/>";
}

std::map<AgentId, Vec3> positions_in(const World& world) {
  std::map<AgentId, Vec3> positions;
  for (const Agent agent : world.agents("a")) positions[agent.id()] = agent.position();
  return positions;
}

TEST(Detail, ChangesNothingWithNoCameraOrWithAllInRange) {
  const auto outcome = [](const std::string& detail, const std::string& cameras) {
    World world = world_of(many_senses(detail, "size='8 70'", 40) + cameras);
    run(world, 9);
    return positions_in(world);
  };
  const std::string one = spawn_at("camera", "5 5");
  const auto usual = outcome("", "");
  EXPECT_EQ(outcome(slow, ""), usual);
  EXPECT_EQ(outcome("<detail range='99' role='camera'/>", one), usual);
  EXPECT_NE(outcome(slow, one), usual);
}

TEST(Detail, GivesTheSameBitsOnEveryTargetAndTheSameMotionWhoeverSharesAVector) {
  // Others who play no role move the rest to other rows, and so to other lanes and blocks.
  const auto outcome = [](const std::string& space, const std::string& simd, int strangers) {
    World world =
        world_of(many_senses(slow, space, 120) + "<spawn species='camera'/>", {.simd = simd});
    const std::vector<AgentId> added = world.spawn(Spawn{.species = "a", .count = strangers});
    for (const AgentId id : added) world.remove_role(id, "a");
    run(world, 8);
    for (const AgentId id : added) world.despawn(id);
    return positions_in(world);
  };
  for (const std::string space : {"size='20 100'", "space='3d' size='8 8 100'"}) {
    const auto expected = outcome(space, "", 150);
    for (const auto& simd : simd_targets()) {
      EXPECT_EQ(outcome(space, std::string(simd), 150), expected) << simd;
    }
    // More are indexed for the strangers' sake, so neighbours are added up in another order.
    for (const auto& [id, position] : outcome(space, "", 1))
      EXPECT_THAT(position, is_near(expected.at(id)));
  }
}

TEST(Detail, OneThatCrossesBandsWaitsNoLongerAndTheTurnsAreSpread) {
  World world =
      world_of("<world size='10 96' edges='wrap' rate='30'/>" + camera +
               species("a", "<change var='thought' to='n.out'/><wander/>",
                       "<body speed='90' min-speed='90'/><vars thought='0'/><network name='n'>"
                       "<input value='time * 30'/><output name='out'/></network><detail range='0' "
                       "every='0.2' role='camera'/>") +
               spawn_at("camera", "0 0") + "<spawn species='a' count='300'/>");
  world.set_network("a", "n",
                    {.layers = {{.inputs = 1, .outputs = 1, .weights = {1}, .biases = {0}}}});
  run(world, 12);
  for (int step = 12; step < 30; ++step) {
    world.step();
    int fresh = 0;
    for (const Agent agent : world.agents("a")) {
      const long age = step - std::lround(agent.var("thought"));
      ASSERT_LE(age, 5);
      fresh += age == 0 ? 1 : 0;
    }
    EXPECT_THAT(fresh, testing::AllOf(testing::Gt(30), testing::Lt(150)));
  }
}

TEST(Detail, ASignalToOneRememberedDoesNotReachTheHeirOfItsIndex) {
  World world =
      world_of("<world rate='30'/>" + camera + species("prey") +
               species("a", "<signal name='bite' target='s'/>",
                       "<sense name='s' role='prey' range='5' every='1'/>" + slow) +
               spawn_at("camera", "90 90") + spawn_at("a", "1 1") + spawn_at("prey", "2 1"));
  ASSERT_EQ(count_events(world, 1, EventKind::signal), 1);
  world.despawn(first(world, "prey").id());
  world.spawn("prey", {.position = {50, 50}});
  EXPECT_EQ(count_events(world, 20, EventKind::signal), 0);
}

TEST(Detail, IsInheritedWrittenAndChecked) {
  const Scene scene = scene_of(species("a", "", "<detail range='20' every='1'/>") +
                               "<species name='b' extends='a'><detail every='2'/></species>");
  EXPECT_THAT(check(scene), testing::IsEmpty());
  EXPECT_THAT(to_xml(scene), testing::HasSubstr(R"(<detail range="20" every="1"/>)"));
  EXPECT_THAT([] { world_of(species("a", "", "<detail every='1'/>")); }, refuses("\"range\""));
  EXPECT_THAT([] { world_of(species("a", "", "<detail/>")); }, refuses("\"range\""));
  EXPECT_THAT([] { world_of(species("a", "", "<detail range='1' role='a b'/>")); },
              refuses("one role"));
  EXPECT_THAT([] { world_of(species("a", "", "<detail range='9' sleep='5'/>")); },
              refuses("swap them"));
  EXPECT_THAT([] { world_of(camera + species("a", "", "<detail range='1' role='camrea'/>")); },
              refuses("did you mean \"camera\"?"));
}

}  // namespace
}  // namespace veld::worlds
