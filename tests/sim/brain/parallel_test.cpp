#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string tank(const std::string& fire = "fire") {
  return R"(<body response="0" force="1000"/><vars hits="0" armed="1"/><brain>
    <state name="active" choose="parallel"><leave><signal name="off"/></leave>
      <on signal="stop"><go to="parked"/></on>
      <state name="legs">
        <on signal="hit"><change var="hits" by="1"/></on>
        <state name="east" speed="1" duration="0.3" next="west"><seek at="99 50"/></state>
        <state name="west" speed="1" duration="0.3" next="east"><seek at="0 50"/></state>
      </state>
      <state name="turret" while="armed"><leave><signal name="stow"/></leave>
        <state name="scan"><on signal="hit"><change var="hits" by="10"/><go to=")" +
         fire + R"("/></on></state>
        <state name=")" +
         fire + R"(" duration="0.4" next="previous"><enter><signal name="bang"/></enter></state>
      </state>
    </state>
    <state name="parked" duration="0.2" next="active"/></brain>)";
}

TEST(ParallelStates, KeepTheirOwnTimersAndEachHearsASignalWhileTheFirstSteers) {
  World world = creature(tank());
  const Agent it = first(world, "it");
  run(world, 2);
  world.signal(it.id(), "hit");
  EXPECT_EQ(story(world, 4), "!bang 4:west");
  EXPECT_EQ(it.state(), "west");
  EXPECT_LT(it.velocity().x, 0);
  EXPECT_TRUE(it.is_in("fire"));
  EXPECT_EQ(value_of(world, "hits + state.turret + state.scan"), 12);
  world.explain(it.id());
  world.step();
  EXPECT_THAT(world.explanation().value_or(Explanation{}).parallel_states,
              ElementsAre(ElementsAre("turret", "scan")));
}

TEST(ParallelStates, AreLeftWithTheirHolderAndStartAgainWithIt) {
  World world = creature(tank());
  const Agent it = first(world, "it");
  world.step();
  world.signal(it.id(), "stop");
  EXPECT_EQ(story(world, 1), "2:parked !stow !off");
  EXPECT_FALSE(it.is_in("turret"));
  EXPECT_EQ(story(world, 2), "4:east");
  EXPECT_TRUE(it.is_in("scan"));
  world.set_state(it.id(), "parked");
  EXPECT_EQ(story(world, 1), "5:parked !stow !off");
  EXPECT_THAT([&] { world.set_state(it.id(), "fire"); }, refuses("runs in parallel"));
}

TEST(ParallelStates, OtherThanTheFirstStopWhileTheyAreClosed) {
  World world = creature(tank());
  const Agent it = first(world, "it");
  world.step();
  world.set_var(it.id(), "armed", 0);
  EXPECT_EQ(story(world, 2), "!stow");
  EXPECT_EQ(value_of(world, "state.turret"), 0);
  world.set_var(it.id(), "armed", 1);
  world.step();
  EXPECT_TRUE(it.is_in("scan"));
}

TEST(ParallelStates, EndWithTheFirstAndNest) {
  World world = creature(R"(<brain><state name="both" choose="parallel" next="done">
    <state name="walk" duration="0.5"/>
    <state name="arms" choose="parallel"><state name="wave"/>
      <state name="tick" duration="0.2"><leave><signal name="tock"/></leave></state></state>
    </state><state name="done"/></brain>)");
  EXPECT_EQ(story(world, 9), "!tock !tock 6:done !tock");
}

TEST(ParallelStates, SurviveASnapshotAndAReload) {
  World world = creature(tank());
  const AgentId id = first(world, "it").id();
  world.signal(id, "hit");
  run(world, 2);
  World other = creature("");
  other.restore(Snapshot::from_bytes(world.save().to_bytes()));
  other.reload(other.scene());
  EXPECT_TRUE(other.agent(id).is_in("fire"));
  EXPECT_EQ(story(other, 9), story(world, 9));
  world.signal(id, "hit");
  world.step();
  world.reload(creature(tank("shoot")).scene());
  EXPECT_TRUE(world.agent(id).is_in("scan"));
}

TEST(ParallelStates, ClaimPlanAndAreSeenByOthers) {
  World world = creature(
      R"(<vars ammo="0" shots="0"/><sense name="foe" role="foe" range="9"/><brain choose="parallel">
    <state name="walk"/><state name="gun" choose="plan" goal="shots">
      <state name="load" duration="0.1"><result var="ammo" by="1"/></state>
      <state name="shoot" if="ammo" claim="foe" duration="9"><result var="shots" by="1"/></state></state></brain>)",
      dummy("foe", "<sense name='gunners' role='it' range='9' where='gunners.state.shoot'/>") +
          "<spawn species='foe' at='51 50'/>",
      3);
  run(world, 8);
  EXPECT_THAT(world.evaluate("foe", "gunners.count"), ElementsAre(1));
}

TEST(ParallelStates, NameTheirMistakes) {
  const auto with = [](const std::string& second) {
    return complaints("<species name='it'><brain choose='parallel'><state name='legs'/>" + second +
                      "</brain></species>");
  };
  EXPECT_EQ(with("<state name='turret'/>"), "");
  EXPECT_THAT(with("<state name='turret'><wander/></state>"),
              HasSubstr(R"(only the first steers, so "turret" cannot have <wander>)"));
  EXPECT_THAT(with("<state name='turret'><go to='legs'/></state>"),
              HasSubstr("not inside the same parallel state"));
}

}  // namespace
}  // namespace veld::worlds
