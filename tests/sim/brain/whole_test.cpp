#include <algorithm>
#include <array>

#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string scene_file(const std::string& name) { return VELD_SOURCE_DIR "/scenes/" + name; }

constexpr const char* thinker = R"(<body response="0" force="1000"/><vars mood="0.25"/>
  <sense name="foe" role="foe" range="20"/>
  <network name="mind" hidden="5 4"><input value="mood"/><input sense="foe"/><output name="go"/><output name="turn"/></network>
  <brain><state name="a" speed="2"><steer ahead="mind.go" left="mind.turn"/></state></brain>)";

TEST(Networks, ReadSensesAndSteer) {
  World world = creature(thinker, dummy("foe"));
  const Agent it = first(world, "it");
  world.place(it.id(), {50, 50}, {0, 1});
  static_cast<void>(world.spawn("foe", {{47, 54}}));
  const std::vector<float> outputs =
      evaluate(*world.network("it", "mind").weights, std::array{0.25F, 0.2F, 0.15F, 0.75F});
  world.step();
  EXPECT_EQ(value_of(world, "mind.turn"), outputs[1]);
  const float shrink = 2 / std::max(std::hypot(outputs[0], outputs[1]), 1.0F);
  EXPECT_THAT(it.velocity(), is_near(Vec3{-outputs[1], outputs[0]} * shrink));
}

TEST(Networks, RefuseWeightsThatDoNotFit) {
  World world = creature(thinker, dummy("foe"));
  Network weights{{{4, 2, Activation::linear, std::vector<float>(8), {0.5F, 0}}}};
  world.set_network("it", "mind", weights);
  weights.layers[0].weights[3] = std::nanf("");
  EXPECT_THAT([&] { world.set_network("it", "mind", weights); }, refuses("unfit"));
  EXPECT_THAT(
      [&] {
        world.set_network("it", "mind", random_network(std::array{3U, 2U}, Activation::tanh, 0));
      },
      refuses("the shape 3-2"));
  world.step();
  EXPECT_EQ(value_of(world, "mind.go"), 0.5F);
  EXPECT_THAT(complaints("<species name='it'><network name='n' file='none.onnx'><input "
                         "value='x'/><output name='o'/></network></species>"),
              HasSubstr("`veld train` makes one"));
}

TEST(Explanations, GiveConditionsValuesAndSharesThatAddUpToTheForce) {
  World world = creature(
      R"(<body response="1" force="1000"/><params close="4"/><sense name="foe" role="foe" range="20"/>
    <brain><state name="a"><go to="c" when="foe.distance below close"/><go to="b" when="foe.count"/></state>
    <state name="b"><seek target="foe" weight="3"/><flee at="50 60"/><seek at="0 0" weight="0"/></state><state name="c"/></brain>)",
      dummy("foe"));
  const AgentId foe = world.spawn("foe", {{56, 50}});
  world.explain(first(world, "it").id());
  world.step();
  const Explanation told = world.explanation().value_or(Explanation{});
  EXPECT_EQ(told.senses.at(0).agent, foe);
  EXPECT_EQ(told.checks.at(0).purpose, "go to c");
  EXPECT_EQ(told.checks[0].value, 0);
  EXPECT_EQ(told.checks[0].terms.at(0).value, 6);
  EXPECT_EQ(told.checks[0].terms.at(1).name, "close");
  EXPECT_THAT(told.actions, ElementsAre("go to b"));
  EXPECT_NEAR(told.pulls.at(0).share, 0.75, 1e-5);
  EXPECT_EQ(told.pulls.at(2).share, 0);
  EXPECT_THAT(told.pulls[0].change + told.pulls[1].change, is_near(told.acceleration));
}

TEST(Explanations, GiveNoShareToAGroupThatIsLeftNoForce) {
  World world = creature(
      R"(<body force="1"/><brain><state name="a"><seek at="90 50" priority="1"/><seek at="50 90"/></state></brain>)");
  world.explain(first(world, "it").id());
  world.step();
  EXPECT_NEAR(world.explanation().value_or(Explanation{}).pulls.at(0).share, 1, 1e-5);
}

/// Every part of a brain at once, with enough agents for threads to start.
constexpr const char* everything = R"x(<world size="150 150" edges="wrap" rate="10"/>
  <grid name="food" cell="0.5" start="1" spread="0.3" fade="9" regrow="0.1"/>
  <species name="it" roles="it" public="health"><trait name="bold" value="random(0, 1)" mutation="0.1"/>
    <vars team="1" health="random(1, 9)"/>
    <sense name="foe" role="it" team="other" range="4" fov="200" where="foe.health below 8" prefer="-foe.health + random(0, 1)" stick="1" reaction="bold / 4" memory="1" every="0.2"/>
    <sense name="ear" hears="cry" range="5" memory="1"/>
    <network name="mind" every="0.2"><input sense="foe"/><input value="food.ahead"/><output name="a"/><output name="b"/></network>
    <brain choose="best">
      <on signal="hit"><change var="health" by="-signal.value"/><signal name="cry" range="4" team="own" cooldown="1"/>
        <do when="health below 0"><signal name="hit" target="sender" value="-1"/><die/></do></on>
      <state name="fight" score="foe.known and logistic(mind.a, 0, 1) or foe.state.live"><pursue target="foe"/><signal name="hit" target="foe" value="random(0, 3)"/></state>
      <state name="help" score="ear.near" cooldown="1" timeout="0.3" otherwise="previous"><seek target="ear"/></state>
      <state name="live" score="pow(bold, 2)" choose="random" repeat="true"><deposit grid="food" rate="0.1"/>
        <state name="eat" duration="random(0, 1)"><climb grid="food"/><harvest grid="food" var="health" rate="1"/></state>
        <state name="mate" duration="0.2"><enter><breed when="chance(1)"><vars health="health / 2"/></breed></enter><leave><change var="bold" by="0.01"/></leave><steer ahead="mind.a" left="mind.b"/></state>
      </state></brain></species>
  <spawn species="it" count="1100"/><spawn species="it" count="1100"><vars team="2"/></spawn>)x";

std::uint64_t hash_after(World world, int steps) {
  run(world, steps);
  return world.hash();
}

TEST(Brains, GiveOneHashOnAllThreadsAndTargets) {
  const std::uint64_t expected = hash_after(world_of(everything, {1, "scalar"}), 8);
  for (const std::string_view simd : simd_targets()) {
    EXPECT_EQ(hash_after(world_of(everything, {3, std::string(simd)}), 8), expected) << simd;
  }
}

TEST(Brains, AreUnchangedBySavingWatchingAndExplaining) {
  World watched(parse_scene(to_xml(world_of(everything).scene())));
  watched.explain(first(watched, "it").id());
  for (int step = 0; step < 5; ++step) {
    static_cast<void>(watched.evaluate("it", "foe.health + ear.age"));
    watched.step();
  }
  EXPECT_EQ(watched.hash(), hash_after(world_of(everything), 5));
}

TEST(Ecosystem, TigersPeakAfterTheDeerAndBothLive) {
  World world(load_scene(scene_file("ecosystem.xml")));
  std::vector<std::size_t> deer;
  std::vector<std::size_t> tigers;
  for (int second = 0; second < 300; ++second) {
    run(world, 10);
    deer.push_back(world.agents("deer").size());
    tigers.push_back(world.agents("tiger").size());
  }
  const auto peak = [](const auto& counts) {
    return std::max_element(counts.begin(), counts.end()) - counts.begin();
  };
  EXPECT_GT(peak(tigers), peak(deer) + 60);
  EXPECT_THAT(deer.back(), testing::AllOf(testing::Gt(20U), testing::Lt(deer[peak(deer)] / 2)));
  EXPECT_THAT(tigers.back(), testing::AllOf(testing::Gt(20U), testing::Lt(tigers[peak(tigers)])));
}

TEST(Stealth, TheGuardGoesThroughItsWholeRound) {
  World world(load_scene(scene_file("stealth.xml")));
  std::vector<std::string_view> states;
  for (int step = 0; step < 40 * 60; ++step) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::entered && event.species == "guard")
        states.push_back(event.name);
    }
  }
  EXPECT_THAT(states,
              ElementsAre("investigate", "chase", "last-seen", "search", "return", "patrol"));
}

}  // namespace
}  // namespace veld::worlds
