#include "worlds.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// One agent of a species "a" with the var `n`.
World with_brain(const std::string& brain) {
  return world_of("<species name='a'><vars n='0'/><brain>" + brain +
                  "</brain></species><spawn species='a' at='0 0'/>");
}

std::vector<std::string> event_lines(const World& world) {
  const std::vector<std::string> verbs = {" spawned ", " entered ", " signal ", " died "};
  std::vector<std::string> lines;
  for (const Event& event : world.events()) {
    lines.push_back(std::to_string(event.step) + " " + std::string(event.species) +
                    verbs[static_cast<int>(event.kind)] + std::string(event.name) +
                    (event.other ? " #" + std::to_string(event.other.number()) : ""));
  }
  return lines;
}

std::string state_after(const std::string& brain, int steps) {
  World world = with_brain(brain);
  run(world, steps);
  return std::string(first(world, "a").state());
}

TEST(Transition, TheFirstTrueOneInTheFileWinsAndOnlyOneAStep) {
  const std::string rest = "<state name='b'><go to='c'/></state><state name='c'/>";
  EXPECT_EQ(state_after(
                "<state name='a'><go to='c' when='0'/><go to='b'/><go to='c'/></state>" + rest, 1),
            "b");
  EXPECT_EQ(state_after("<state name='a'><go to='b'/></state>" + rest, 2), "c");
  EXPECT_EQ(state_after("<go to='c'/><state name='a'><go to='b'/></state>" + rest, 1), "c");
  EXPECT_EQ(state_after("<state name='a'><go to='b'/></state>" + rest + "<go to='c'/>", 1), "b");
}

TEST(Transition, TheTimerCountsFromEnteringTheState) {
  const std::string brain =
      "<state name='a'><go to='b' when='timer >= 1'/></state><state name='b'><go to='c' "
      "when='timer >= 0.5'/></state><state name='c'/>";
  EXPECT_EQ(state_after(brain, 60), "a");
  EXPECT_EQ(state_after(brain, 61), "b");
  EXPECT_EQ(state_after(brain, 90), "b");
  EXPECT_EQ(state_after(brain, 91), "c");
}

TEST(Transition, ABrainWideOneDoesNotEnterTheSameStateAgain) {
  World world =
      with_brain("<go to='b'><change var='n' by='1'/></go><state name='a'/><state name='b'/>");
  run(world, 30);
  EXPECT_EQ(first(world, "a").var("n"), 1);
  EXPECT_THAT(world.evaluate("a", "timer"), ElementsAre(0.5));
}

TEST(Transition, TheNewStateSteersInTheSameStep) {
  World world = with_brain(
      "<state name='a'><go to='b'/></state><state name='b' animation='run'><seek at='9 "
      "0'/></state>");
  EXPECT_EQ(first(world, "a").animation(), "a");
  world.step();
  EXPECT_GT(first(world, "a").velocity().x, 0);
  EXPECT_EQ(first(world, "a").animation(), "run");
}

TEST(Change, GoesByRateAmountOrValueWithinItsBounds) {
  const auto after_a_second = [](const std::string& change) {
    World world = with_brain("<state name='a'><change var='n' " + change + "/></state>");
    run(world, 60);
    return first(world, "a").var("n");
  };
  EXPECT_NEAR(after_a_second("rate='3'"), 3, 1e-4);
  EXPECT_EQ(after_a_second("by='2'"), 120);
  EXPECT_EQ(after_a_second("to='n * 0 + 7'"), 7);
  EXPECT_EQ(after_a_second("by='-1' min='-5'"), -5);
  EXPECT_EQ(after_a_second("by='1' max='9'"), 9);
  EXPECT_EQ(after_a_second("by='1' when='n < 4'"), 4);
}

TEST(Change, RunsBeforeTransitionsWhereverItIsWritten) {
  EXPECT_EQ(state_after("<state name='a'><go to='b' when='n == 1'/><change var='n' "
                        "to='1'/></state><state name='b'/>",
                        1),
            "b");
}

const std::string biting_wolf = species("wolf", "<signal name='bite' target='food'/>",
                                        "<sense name='food' role='sheep' range='3'/>");

TEST(Signal, ArrivesInTheNextStepAndTheDeathNamesItsCause) {
  World world = world_of(biting_wolf + species("sheep", "<on signal='bite'><die/></on>") +
                         "<spawn species='wolf' at='0 0'/><spawn species='sheep' at='1 0'/><spawn "
                         "species='sheep' at='9 0'/>");
  world.step();
  EXPECT_THAT(event_lines(world), ElementsAre("0 wolf spawned go", "0 sheep spawned go",
                                              "0 sheep spawned go", "1 wolf signal bite #1"));
  world.step();
  EXPECT_THAT(event_lines(world), ElementsAre("2 wolf signal bite #1", "2 sheep died bite #0"));
  EXPECT_EQ(world.events().back().position, (Vec3{1, 0}));
  world.step();
  EXPECT_THAT(event_lines(world), IsEmpty());
  EXPECT_EQ(world.agents("sheep").size(), 1);
}

TEST(Signal, EachOneRunsTheHandlerOnce) {
  World world = world_of(biting_wolf +
                         species("sheep",
                                 "<on signal='bite'><change var='hurt' by='10'/></on><on "
                                 "signal='heal'><change var='hurt' to='0'/></on>",
                                 "<vars hurt='0'/>") +
                         "<spawn species='wolf' count='300' at='0 0' radius='1'/><spawn "
                         "species='sheep' at='1 0'/><spawn species='sheep' at='9 0'/>");
  run(world, 2);
  EXPECT_THAT(world.evaluate("sheep", "hurt"), ElementsAre(3000, 0));
}

TEST(Signal, FromTheGameIsHandledInOrderAndOnlyInTheHandlersState) {
  World world = with_brain(R"(<on signal='double'><change var='n' to='n * 2'/></on>
      <state name='a'><on signal='add'><change var='n' by='1'/></on><on signal='leave'><go to='b'/></on></state><state name='b'/>)");
  const Agent agent = first(world, "a");
  for (const char* name : {"add", "double", "unheard", "add", "leave"})
    world.signal(agent.id(), name);
  world.step();
  EXPECT_EQ(agent.var("n"), 3);
  EXPECT_EQ(agent.state(), "b");
  for (const char* name : {"add", "double"}) world.signal(agent.id(), name);
  world.step();
  EXPECT_EQ(agent.var("n"), 6);
}

TEST(Death, ComesOnceAndEndsTheAgentsStep) {
  World world = with_brain(
      "<die when='time > 0'/><die when='time > 0'/><state name='a'><signal name='cry'/><go "
      "to='a'/></state>");
  run(world, 2);
  EXPECT_THAT(event_lines(world), ElementsAre("2 a died "));
  EXPECT_EQ(world.population(), 0);
}

TEST(Every, RemembersWhereItSawTheTargetUntilTheNextLook) {
  World world = world_of(
      species("a", "<change var='gap' to='s.distance'/>",
              "<vars gap='0'/><sense name='s' role='b' range='50' every='1'/>") +
      species("b") +
      "<spawn species='a' at='0 0' velocity='1 0'/><spawn species='b' at='10 0' velocity='4 0'/>");
  run(world, 31);
  EXPECT_NEAR(first(world, "a").var("gap"), 9.5, 1e-3);
  EXPECT_THAT(world.evaluate("a", "s.distance"), ElementsAre(testing::FloatNear(11.55F, 1e-3F)));
  const Agent newborn = world.agent(world.spawn("a", {}));
  world.step();
  EXPECT_TRUE(std::isinf(newborn.var("gap")));
  run(world, 29);
  EXPECT_NEAR(newborn.var("gap"), 14, 1e-3);
}

TEST(Every, ASignalForTheRememberedDeadNeverReachesANewborn) {
  World world = world_of(species("a", "<signal name='bite' target='s' when='time > 0'/>",
                                 "<sense name='s' role='b' range='5' every='1'/>") +
                         species("b", "<on signal='bite'><die/></on>") +
                         "<spawn species='a' at='0 0'/><spawn species='b' at='1 0'/>");
  world.step();
  const AgentId seen = first(world, "b").id();
  world.despawn(seen);
  const AgentId newborn = world.spawn("b", {.position = {99, 0}});
  ASSERT_EQ(newborn.index, seen.index);
  run(world, 10);
  EXPECT_TRUE(world.alive(newborn));
}

}  // namespace
}  // namespace veld::worlds
