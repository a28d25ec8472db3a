#include <algorithm>
#include <array>
#include <map>

#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(NestedStates, HaveTheirParentsRulesBehavioursAndSpeed) {
  World world = creature(R"(<body response="0" force="1000"/><vars n="0"/><brain>
    <state name="busy" speed="2" animation="walk"><seek at="1000 50"/><change var="n" by="1"/>
      <go to="rest" when="timer >= 0.5"/>
      <state name="a"><go to="b" when="timer >= 0.2"/></state>
      <state name="b" speed="3"/></state>
    <state name="rest"/></brain>)");
  EXPECT_EQ(story(world, 2), "");
  const Agent it = first(world, "it");
  EXPECT_THAT(it.velocity(), is_near({2, 0}));
  EXPECT_EQ(story(world, 2), "3:b");
  EXPECT_THAT(it.velocity(), is_near({3, 0}));
  EXPECT_EQ(it.animation(), "walk");
  EXPECT_TRUE(it.is_in("busy") && it.is_in("b") && !it.is_in("a"));
  EXPECT_EQ(value_of(world, "state.busy + 2 * state.a"), 1);
  EXPECT_EQ(story(world, 9), "6:rest") << "the parent's timer runs on as its children change";
  EXPECT_EQ(it.var("n"), 6);
}

TEST(NestedStates, AreLeftFromTheInsideAndEnteredFromTheOutside) {
  const auto state = [](const std::string& name, const std::string& rest) {
    return "<state name='" + name + "'><enter><signal name='+" + name +
           "'/></enter><leave><signal name='-" + name + "'/></leave>" + rest + "</state>";
  };
  World world = creature(
      "<brain>" +
      state("p", state("a", "<go to='b'/>") + state("b", "<go to='d'><signal name='go'/></go>")) +
      state("q", state("c", "") + state("d", "<go to='q'/>")) + "</brain>");
  EXPECT_EQ(story(world, 1), "!+p !+a 1:b !-a !+b");
  EXPECT_EQ(story(world, 1), "2:d !-b !-p !go !+q !+d");
  EXPECT_EQ(story(world, 3), "3:c !-d !-q !+q !+c");
}

TEST(NestedStates, ReturnToWhatCameBeforeTheStateThatAsks) {
  World world = creature(R"(<brain><on signal="bang"><go to="alert"/></on>
    <state name="eat"><go to="drink" when="time >= 1"/></state><state name="drink"/>
    <state name="alert" duration="0.4" next="previous">
      <state name="look"><go to="sniff"/></state><state name="sniff"/></state></brain>)");
  const AgentId it = first(world, "it").id();
  world.signal(it, "bang");
  EXPECT_EQ(story(world, 12), "1:look 2:sniff 5:eat 11:drink");
  world.signal(it, "bang");
  EXPECT_EQ(story(world, 2), "13:look 14:sniff");
  world.signal(it, "bang");
  EXPECT_EQ(story(world, 6), "15:look 16:sniff 19:drink") << "a second alarm forgets nothing";
}

TEST(Cooldowns, KeepAStateClosedFromWhenItIsLeft) {
  World world = creature(R"(<brain><state name="wait"><go to="dash"/></state>
    <state name="dash" cooldown="0.5" duration="0.2" next="wait"/></brain>)");
  EXPECT_EQ(story(world, 16), "1:dash 3:wait 8:dash 10:wait 15:dash");
}

TEST(Cooldowns, SpaceOutAnAction) {
  World world = creature(R"(<vars n="0"/><brain><do cooldown="0.3"><change var="n" by="1"/></do>
    <signal name="roar" cooldown="1"/></brain>)");
  EXPECT_EQ(story(world, 20), "!roar !roar");
  EXPECT_EQ(first(world, "it").var("n"), 7);
}

TEST(Cooldowns, DoNotCloseTheFirstStateAtBirth) {
  World world = creature(
      R"(<brain choose="fallback"><state name="a" cooldown="5" duration="0.2"/><state name="b"/></brain>)");
  EXPECT_EQ(story(world, 5), "3:b");
}

TEST(Cooldowns, AndReactionsAndMemoriesDrawTheirLengthOnce) {
  World world = creature(R"x(<vars n="0"/>
    <sense name="slow" role="foe" range="9" reaction="random(1, 3)"/><sense name="long" role="foe" range="9" memory="random(1, 3)"/>
    <brain><do cooldown="random(1, 3)"><change var="n" by="1"/></do></brain>)x",
                         dummy("foe"), 1000);
  const auto share = [&](const char* formula) {
    const std::vector<float> truths = world.evaluate("it", formula);
    return static_cast<double>(std::count(truths.begin(), truths.end(), 1)) / 1000;
  };
  const AgentId foe = world.spawn("foe", {{51, 50}});
  run(world, 20);
  EXPECT_NEAR(share("n == 1"), 0.55, 0.05);
  EXPECT_NEAR(share("slow.known"), 0.5, 0.05);
  world.despawn(foe);
  run(world, 19);
  EXPECT_NEAR(share("long.known"), 0.5, 0.05);
}

TEST(NestedStates, DoNotWaitForAPreviousOneThatHasClosed) {
  World world = creature(
      R"(<brain><state name="chase" while="time below 0.15" otherwise="roam"><go to="stunned"/></state>
    <state name="stunned" duration="0.3" next="previous"/><state name="roam"/></brain>)");
  EXPECT_EQ(story(world, 9), "1:stunned 4:roam");
}

TEST(Utility, YieldsToAGoForAsLongAsThatHolds) {
  World world = creature(R"(<brain choose="best"><go to="flee" when="time below 0.45"/>
    <state name="eat" score="0.5"/><state name="flee" score="0"/></brain>)");
  EXPECT_EQ(story(world, 9), "1:flee 6:eat");
}

TEST(Durations, AreDrawnOnceAndEvenly) {
  World world = creature(
      R"x(<brain><state name="a" duration="random(1, 3)" next="b"/><state name="b"/></brain>)x", "",
      2000);
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    run(world, share == 0 ? 11 : 5);
    double done = 0;
    for (const Agent it : world.agents("it")) done += it.state() == "b" ? 1 : 0;
    EXPECT_NEAR(done / 2000, share, 0.03);
  }
}

TEST(RandomChoice, FollowsTheOddsOfThoseThatAreOpen) {
  World world =
      creature(R"(<brain choose="random"><state name="a" score="1"/><state name="b" score="3"/>
    <state name="shut" score="9" if="false"/><state name="never" score="0"/><state name="c" score="4"/></brain>)",
               "", 4000);
  world.step();
  std::map<std::string_view, double> shares;
  for (const Agent it : world.agents("it")) shares[it.state()] += 1.0 / 4000;
  EXPECT_EQ(shares.size(), 3U);
  EXPECT_NEAR(shares["a"], 0.125, 0.02);
  EXPECT_NEAR(shares["b"], 0.375, 0.025);
}

TEST(Utility, ChangesOnlyWhenAnotherIsClearlyBetter) {
  World world = creature(R"(<vars need="0.4"/><brain choose="best" inertia="0.2">
    <state name="eat" score="need"/><state name="play" score="0.5"/></brain>)");
  const auto with_need = [&](float need) {
    world.set_var(first(world, "it").id(), "need", need);
    return story(world, 1);
  };
  EXPECT_EQ(with_need(0.4F), "1:play");
  EXPECT_EQ(with_need(0.69F), "");
  EXPECT_EQ(with_need(0.71F), "3:eat");
  EXPECT_EQ(with_need(0.31F), "");
  EXPECT_EQ(with_need(0.29F), "5:play");
}

TEST(Utility, ScoresAreFuzzy) {
  World world = creature(R"(<vars a="0.8" b="0.3"/><brain choose="best">
    <state name="p" score="a and not b"/><state name="q" score="b or 0.5"/></brain>)");
  world.explain(first(world, "it").id());
  world.step();
  const Explanation told = world.explanation().value_or(Explanation{});
  EXPECT_FLOAT_EQ(told.checks.at(0).value, 0.7F);
  EXPECT_FLOAT_EQ(told.checks.at(1).value, 0.5F);
  EXPECT_EQ(value_of(world, "a and not b"), 0) << "elsewhere they are crisp";
}

TEST(Curves, MatchTheirFormulas) {
  World world = creature("<vars v='0'/>");
  for (const float v : {-3.0F, 0.01F, 0.7F, 1.0F, 2.5F, 4.0F, 900.0F}) {
    world.set_var(first(world, "it").id(), "v", v);
    const double share = std::clamp((v - 3.0) / (1 - 3), 0.0, 1.0);
    EXPECT_NEAR(value_of(world, "ramp(v, 3, 1)"), share, 1e-6);
    EXPECT_NEAR(value_of(world, "smooth(v, 3, 1)"), share * share * (3 - 2 * share), 1e-6);
    EXPECT_NEAR(value_of(world, "logistic(v, 2, 3)"), 1 / (1 + std::exp(-3 * (v - 2.0))), 1e-6);
    EXPECT_NEAR(value_of(world, "bell(v, 2, 2)"), std::pow(0.5, (v - 2) * (v - 2) / 4), 1e-6);
    EXPECT_NEAR(value_of(world, "pow(v, 3)") / std::pow(v, 3), 1, 1e-5);
    EXPECT_NEAR(value_of(world, "pow(v, 0.4)"), v < 0 ? 0 : std::pow(v, 0.4), 1e-5);
    EXPECT_EQ(value_of(world, "if(v > 1, 5, 6)"), v > 1 ? 5 : 6);
  }
}

TEST(Curves, NeverGiveNaN) {
  const World world = creature("<vars zero='0'/>");
  const std::array<std::string, 4> edges = {"zero", "1 / zero", "-1 / zero", "zero + 2"};
  for (const char* curve : {"ramp", "smooth", "logistic", "bell", "pow", "random"}) {
    for (std::size_t i = 0; i < 64; ++i) {
      const bool of_two = curve[0] == 'p' || curve[2] == 'n';
      const std::string call = curve + ("(" + edges[i % 4] + "," + edges[i / 4 % 4]) +
                               (of_two ? "" : "," + edges[i / 16]) + ")";
      EXPECT_FALSE(std::isnan(value_of(world, call))) << call;
    }
  }
}

constexpr const char* burglar = R"(<vars key="0" open="0"/><brain>
  <state name="job" choose="sequence" next="rich" otherwise="home">
    <state name="walk" duration="0.2"/>
    <state name="get-in" choose="fallback">
      <state name="unlock" if="key" duration="0.1"/>
      <state name="force" until="open" timeout="0.3"/>
      <state name="climb" while="key == 0" duration="0.4"/></state>
    <state name="oil" if="key" otherwise="success" duration="0.1"/>
    <state name="loot"><on signal="done"><go to="success"/></on></state></state>
  <state name="rich"/><state name="home"/></brain>)";

TEST(Trees, TakeTheFirstWayThatWorksAndGoOn) {
  World world = creature(burglar);
  const AgentId it = first(world, "it").id();
  EXPECT_EQ(story(world, 12), "3:force 6:climb 10:loot") << "closed states are passed in one step";
  world.signal(it, "done");
  EXPECT_EQ(story(world, 1), "13:rich");

  World keyed = creature(burglar);
  keyed.set_var(it, "key", 1);
  EXPECT_EQ(story(keyed, 9), "3:unlock 4:oil 5:loot");
}

TEST(Trees, FailOutwardWhenNothingIsLeft) {
  World world = creature(burglar);
  EXPECT_EQ(story(world, 7), "3:force 6:climb");
  world.set_var(first(world, "it").id(), "key", 1);
  EXPECT_EQ(story(world, 3), "8:home");
}

TEST(Trees, RepeatAndAreInterruptedByAnEarlierChoice) {
  World world = creature(R"(<brain choose="first">
    <state name="flee" while="time >= 0.55 and time <= 0.75"/>
    <state name="patrol" choose="sequence" repeat="true"><enter><signal name="start"/></enter>
      <state name="a" duration="0.2"/><state name="b" duration="0.2"/></state></brain>)");
  EXPECT_EQ(story(world, 10), "1:a !start 3:b 5:a 7:flee 9:a !start");
}

TEST(NestedStates, AreReplacedAndReweightedAtAnyDepth) {
  World world = creature(
      R"(<body response="0" force="1000"/><brain><state name="p">
      <state name="a"><seek at="1000 50"/></state></state></brain>)",
      R"(<species name="heir" extends="it"><brain><state name="a" speed="1"><seek at="50 1000"/></state></brain></species>
         <spawn species="heir" at="50 50"/>)");
  world.set_weight("it", "a", "seek", 0);
  world.step();
  EXPECT_THAT(first(world, "it").velocity(), is_near({0, 0}));
  EXPECT_THAT(first(world, "heir").velocity(), is_near({0, 1}));
  EXPECT_TRUE(first(world, "heir").is_in("p"));
  EXPECT_THAT(world.species()[1].states, ElementsAre("a"));
}

TEST(NestedStates, KeepEachWeightThatAnHeirIsGiven) {
  World world =
      creature(R"(<body response="0" force="1000"/><brain><state name="p"><seek at="50 1000"/>
      <state name="a"><seek at="1000 50"/></state></state></brain>)",
               R"(<species name="heir" extends="it"/><spawn species="heir" at="50 50"/>)");
  world.set_weight("heir", "a", "seek", 0);
  world.set_weight("heir", "p", "seek", 0);
  world.set_weight("heir", "a", "seek", 1);
  world.step();
  EXPECT_THAT(first(world, "heir").velocity(), is_near({5, 0}));
}

TEST(Brains, TellTheirMistakes) {
  const auto of = [](const std::string& brain) {
    return complaints("<species name='it'><brain>" + brain + "</brain></species>");
  };
  EXPECT_THAT(of("<state name='a'><state name='a'/></state>"), HasSubstr("already a state"));
  EXPECT_THAT(of("<state name='rest' next='rets'/>"), HasSubstr(R"(did you mean "rest")"));
  EXPECT_THAT(of("<go to='success'/>"), HasSubstr("only a state can end"));
  EXPECT_THAT(of("<die when='signal.value'/>"), HasSubstr("only in an <on>"));
  EXPECT_THAT(of("<signal name='a' target='sender'/>"), HasSubstr("only an <on> has a sender"));
  EXPECT_THAT(of("<state name='rest'><die when='state.rets'/></state>"),
              HasSubstr(R"("state.rest"?)"));
  EXPECT_THAT(of("<state name='a' score='2'/>"), HasSubstr("warning: this does nothing"));
  EXPECT_THAT(of("<state name='a'><state name='b'/><state name='c'/></state>"),
              HasSubstr(R"(nothing reaches the state "c")"));
  EXPECT_THAT(of("<state name='a' timeout='1' next='a'/>"), HasSubstr("never succeeds"));
  EXPECT_THAT(of("<state name='a' duration='1' otherwise='a'/>"), HasSubstr("never fails"));
  EXPECT_THAT(of("<state name='a-b'><die when='state.a-b'/></state>"), HasSubstr("state.a_b"));
  EXPECT_EQ(complaints(std::string("<species name='it'>") + burglar + "</species>"), "");
}

}  // namespace
}  // namespace veld::worlds
