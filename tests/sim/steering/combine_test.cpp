#include "worlds.hpp"

namespace veld::worlds {
namespace {

Vec3 first_change(const std::string& rules) {
  World world = world_of("<world rate='10'/>" + species("a", rules, "<body response='0'/>") +
                         "<spawn species='a' at='0 0'/>");
  world.step();
  return first(world, "a").velocity();
}

// The force allows a change of 1 in a step.
TEST(Priority, ALowerGroupHasWhatIsLeftOfTheForce) {
  const std::string lower = "<match-velocity velocity='0 5'/>";
  EXPECT_THAT(first_change(lower + "<match-velocity velocity='5 0' priority='1'/>"),
              is_near({1, 0}));
  EXPECT_THAT(first_change(lower + "<match-velocity velocity='0.3 0' priority='1'/>"),
              is_near({0.3F, 0.7F}));
  EXPECT_THAT(first_change(lower + "<match-velocity velocity='5 0' priority='1' weight='0'/>"),
              is_near({0, 1}));

  const std::array<steer::Wish, 2> wishes = {{{{0, 5}}, {{0.3F, 0}, 1, 1}}};
  EXPECT_THAT(steer::combine({.dt = 0.1F}, wishes), is_near({0.3F, 0.7F}));
}

TEST(Priority, ALowerGroupNeverPullsAgainstAHigher) {
  EXPECT_THAT(
      first_change(
          "<match-velocity velocity='-5 0'/><match-velocity velocity='0.3 0' priority='1'/>"),
      is_near({0.3F, 0}));
}

TEST(Context, GoesRoundADangerWhereASumStalls) {
  for (const int dimensions : {2, 3}) {
    const std::string z = dimensions == 3 ? " 0" : "";
    for (const std::string combine : {"sum", "context"}) {
      World world = world_of(
          "<world space='" + std::to_string(dimensions) + "d'/>" + species("cat") +
          "<species name='a'><sense name='s' role='cat' range='7'/><brain><state name='go' "
          "combine='" +
          combine + "'><arrive at='30 0" + z + "'/><flee target='s'/></state></brain></species>");
      world.spawn("cat", {{15, 0}});
      const AgentId id = world.spawn("a", {});
      for (int step = 0; step < 700; ++step) {
        world.step();
        ASSERT_GT(distance(world.agent(id).position(), {15, 0}), 3);
      }
      EXPECT_EQ(distance(world.agent(id).position(), {30, 0}) < 0.01, combine == "context");
    }
  }
}

TEST(Context, ChoosesOneOfTwoOppositeInterestsAndHeedsDanger) {
  const std::array<steer::Wish, 2> goals = {{{{3, 1}}, {{-3, -1}, 0.9F}}};
  const steer::Mover self{.heading = {0, 1}};
  EXPECT_THAT(steer::choose_by_context(self, goals, {}), is_near({3, 1}));
  const steer::Wish danger{{-3, -1}};
  EXPECT_THAT(steer::choose_by_context(self, goals, {&danger, 1}), is_near({-3, -1}));
}

TEST(Amending, IsSwitchedOffByAWeightOfZeroWhileTheWorldRuns) {
  World world = world_of("<region name='r' at='0 0' radius='5'/>" +
                         species("a", "<arrive at='20 0'/><contain region='r'/>") +
                         "<spawn species='a' at='0 0'/>");
  run(world, 500);
  EXPECT_THAT(first(world, "a").position(), is_near({4.5F, 0}, 0.02));
  world.set_weight("a", "go", "contain", 0);
  run(world, 400);
  EXPECT_THAT(first(world, "a").position(), is_near({20, 0}, 0.01));
}

World custom_world(const CustomBehaviour& custom, const std::string& content) {
  return World(parse_scene("<scene version='1'>" + content + "</scene>", {&custom, 1}));
}

CustomBehaviour drift() {
  return {
      .name = "drift", .settings = {{"east", 1}, {"north", -2}}, .rule = [](const Situation& at) {
        return Vec3{at.settings[0], at.settings[1]};
      }};
}

TEST(CustomBehaviour, IsNamedInASceneWithItsSettingsAndWeight) {
  World world = custom_world(
      drift(),
      species("a", "<Drift east='wind'/><drift north='2' weight='3'/>", "<params wind='5'/>") +
          "<spawn species='a'/>");
  run(world, 200);
  EXPECT_THAT(first(world, "a").velocity(), is_near({2, 1}, 1e-3));
  world.set_param("a", "wind", -3);
  run(world, 200);
  EXPECT_THAT(first(world, "a").velocity(), is_near({0, 1}, 1e-3));
  EXPECT_THAT(to_xml(world.scene()), testing::HasSubstr("<drift east=\"wind\"/>"));
}

TEST(CustomBehaviour, GetsItsNeighboursNearestFirstAndMayHaveNoSay) {
  std::vector<Vec3> seen;
  const CustomBehaviour watch{.name = "watch",
                              .reads = CustomBehaviour::Reads::neighbours,
                              .rule = [&](const Situation& at) -> std::optional<Vec3> {
                                for (const Motion& other : at.targets)
                                  seen.push_back(other.position);
                                return Vec3{NAN, 0};
                              }};
  World world = custom_world(
      watch, "<world edges='wrap'/>" + species("b") +
                 species("a", "<watch target='s'/>", "<sense name='s' role='b' range='9'/>"));
  for (const float x : {5.0F, 99.0F, 50.0F}) world.spawn("b", {{x, 0}});
  const AgentId id = world.spawn("a", {{1, 0}, Vec3{0, 1}});
  world.step();
  EXPECT_THAT(seen, testing::ElementsAre(Vec3{-1, 0}, Vec3{5, 0}));
  EXPECT_EQ(world.agent(id).velocity(), (Vec3{0, 1}));
}

TEST(CustomBehaviour, MistakesAreToldAsForVeldsOwn) {
  const auto load = [](const std::string& rule, const CustomBehaviour& custom = drift()) {
    return [=] { custom_world(custom, species("a", rule)); };
  };
  EXPECT_THAT(load("<drfit/>"), refuses("did you mean \"drift\""));
  EXPECT_THAT(load("<drift eats='1'/>"), refuses("did you mean \"east\""));
  EXPECT_THAT(load("<drift at='1 1'/>"), refuses("<drift> takes no \"at\""));
  EXPECT_THAT(load("", {.name = "seek", .rule = drift().rule}), refuses("a name that Veld uses"));
  EXPECT_THAT(load("", {.name = "idle"}), refuses("has no rule"));
}

}  // namespace
}  // namespace veld::worlds
