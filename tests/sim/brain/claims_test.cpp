#include <map>
#include <set>

#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

/// Creatures that stand still, and sit at a bench if they can.
World sitters(const std::string& sit, const std::string& sense = "", const std::string& more = "") {
  return world_of(R"(<world rate="10"/><species name="it" roles="it"><vars keen="1"/>
    <sense name="bench" role="bench" range="20" )" +
                  sense + R"(/><brain choose="first">
    <state name="sit" claim="bench" while="keen" )" +
                  sit + R"(/><state name="stand"/></brain></species>
    <species name="bench" roles="bench"><body kind="host"/><offers name="seats" places="2"/></species>)" +
                  more);
}

std::vector<AgentId> spawn_in_a_row(World& world, std::initializer_list<float> xs) {
  std::vector<AgentId> ids;
  for (const float x : xs) ids.push_back(world.spawn("it", {{x, 50}}));
  return ids;
}

/// A letter for each: "S" if it sits, and "." if it does not or is gone.
std::string seated(const World& world, const std::vector<AgentId>& ids) {
  std::string row;
  for (const AgentId id : ids) row += world.alive(id) && world.agent(id).is_in("sit") ? 'S' : '.';
  return row;
}

AgentId bench_of(const World& world, AgentId id) {
  return world.agent(id).target("bench").value_or(Target{}).agent;
}

TEST(Claims, GoToTheNearestAndComeBackHoweverTheHolderGoes) {
  World world = sitters("places='2'");
  static_cast<void>(world.spawn("bench", {{50, 50}}));
  const std::vector<AgentId> ids = spawn_in_a_row(world, {55, 52, 54, 51, 53});
  world.step();
  EXPECT_EQ(seated(world, ids), ".....");
  world.step();
  EXPECT_EQ(seated(world, ids), ".S.S.");
  world.despawn(ids[3]);
  world.step();
  EXPECT_EQ(seated(world, ids), ".S..S");
  world.set_var(ids[1], "keen", 0);
  run(world, 2);
  EXPECT_EQ(seated(world, ids), "..S.S");
  world.set_state(ids[4], "stand");
  run(world, 2);
  EXPECT_EQ(seated(world, ids), "S.S..");
}

TEST(Claims, GiveEveryoneATurnBeforeAnyoneHasASecond) {
  World world = sitters("duration='0.3'");
  static_cast<void>(world.spawn("bench", {{50, 50}}));
  const std::vector<AgentId> ids = spawn_in_a_row(world, {51, 52, 53, 60});
  std::vector<std::uint32_t> turns;
  while (turns.size() < 9 && world.steps() < 60) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::entered && event.name == "sit")
        turns.push_back(event.agent.index - ids[0].index);
    }
  }
  // The first enters the brain's first state at birth, of which there is no event.
  EXPECT_THAT(turns, ElementsAre(1, 2, 3, 0, 1, 2, 3, 0, 1));
}

TEST(Claims, StayWithOneWhoEntersAnewWhileNobodyWaits) {
  World world = sitters("duration='0.3'");
  static_cast<void>(world.spawn("bench", {{50, 50}}));
  spawn_in_a_row(world, {51});
  EXPECT_EQ(story(world, 9), "5:sit 8:sit");
}

TEST(Claims, LeadToAFreeBenchOfAnyKindAndKeepToIt) {
  for (const std::string sense : {"", "every='0.2'", "nearest='1' where='bench.x above 0'",
                                  "stick='9'", "prefer='-bench.x'"}) {
    SCOPED_TRACE(sense);
    World world = sitters("places='seats'", sense,
                          R"(<species name="stool" roles="bench"><body kind="host"/>
      <offers name="seats"/></species><species name="statue" roles="bench"><body kind="host"/></species>)");
    static_cast<void>(world.spawn("statue", {{49, 50}}));
    const AgentId bench = world.spawn("bench", {{50, 50}});
    const AgentId stool = world.spawn("stool", {{65, 50}});
    const std::vector<AgentId> ids = spawn_in_a_row(world, {48, 47, 46, 30});
    run(world, 8);
    EXPECT_EQ(seated(world, ids), "SSS.");
    EXPECT_EQ(bench_of(world, ids[0]), bench);
    world.despawn(ids[3]);
    world.despawn(ids[0]);
    run(world, 4);
    EXPECT_EQ(bench_of(world, ids[2]), stool);
  }
}

TEST(Claims, FailTheStateWhenTheTargetDiesOrLeavesTheRange) {
  World world = sitters("");
  const AgentId bench = world.spawn("bench", {{50, 50}});
  const std::vector<AgentId> ids = spawn_in_a_row(world, {51});
  run(world, 2);
  world.despawn(bench);
  const AgentId heir = world.spawn("bench", {{50, 50}});
  ASSERT_EQ(heir.index, bench.index);
  EXPECT_EQ(story(world, 3), "3:stand 5:sit");
  world.place(heir, Vec3{90, 50});
  EXPECT_EQ(story(world, 3), "6:stand");
}

TEST(Claims, LetASequenceAndAHandlerWaitOneStepForAFreePlace) {
  World world =
      creature(R"(<vars got="0" heard="0"/><sense name="bench" role="bench" range="20"/><brain>
    <state name="idle"><on signal="rest"><change var="heard" by="1"/>
      <go to="sit"><change var="got" to="signal.value"/></go><go to="sulk"/></on></state>
    <state name="sit" claim="bench"/><state name="sulk"/></brain>)",
               dummy("bench"), 2);
  static_cast<void>(world.spawn("bench", {{50, 50}}));
  for (const Agent agent : world.agents("it")) world.signal(agent.id(), "rest", {}, 7);
  EXPECT_EQ(story(world, 3), "2:sit 2:sulk");
  EXPECT_THAT(world.evaluate("it", "got"), ElementsAre(7, 0));
  EXPECT_THAT(world.evaluate("it", "heard"), Each(1));

  World other = creature(R"(<sense name="bench" role="bench" range="20"/><brain>
    <state name="visit" choose="sequence" otherwise="sulk"><state name="look" duration="0.1"/>
    <state name="sit" claim="bench"/></state><state name="sulk"/></brain>)",
                         dummy("bench"), 2);
  static_cast<void>(other.spawn("bench", {{50, 50}}));
  EXPECT_EQ(story(other, 4), "3:sit 3:sulk");
}

TEST(Claims, AreSharedByTheStatesOfOneNameInAllSpecies) {
  World world = sitters("", "", R"(<species name="kin" extends="it"/>
    <spawn species="bench" at="50 50"/><spawn species="it" at="55 50"/><spawn species="kin" at="52 50"/>)");
  run(world, 3);
  EXPECT_EQ(first(world, "kin").state(), "sit");
  EXPECT_EQ(first(world, "it").state(), "stand");
}

TEST(Claims, SurviveAReloadThatTakesBackThoseTooMany) {
  World world = sitters("places='3'");
  static_cast<void>(world.spawn("bench", {{50, 50}}));
  const std::vector<AgentId> ids = spawn_in_a_row(world, {54, 53, 52, 51});
  run(world, 3);
  world.reload(world.scene());
  EXPECT_EQ(story(world, 2), "");
  EXPECT_EQ(seated(world, ids), ".SSS");
  world.reload(sitters("places='1'").scene());
  world.step();
  EXPECT_EQ(std::ranges::count(seated(world, ids), 'S'), 1);
}

TEST(Claims, OfOneWhoIsUnloadedGoToTheNext) {
  World world = sitters("");
  static_cast<void>(world.spawn("bench", {{50, 50}}));
  const std::vector<AgentId> ids = spawn_in_a_row(world, {51, 52});
  run(world, 2);
  const std::vector<std::byte> away = world.unload_agents(std::span(ids).first(1));
  run(world, 2);
  static_cast<void>(world.load_agents(away));
  run(world, 2);
  EXPECT_EQ(seated(world, ids), ".S");
  EXPECT_EQ(std::ranges::count(world.evaluate("it", "state.sit"), 1.0F), 1);
}

World wolves(const std::string& brain, const std::string& detail = "") {
  return world_of(R"(<world rate="10"/><species name="hero" roles="hero"><body speed="0"/></species>
    <species name="it"><sense name="hero" role="hero" range="40"/>)" +
                  detail + brain + R"(</brain></species><spawn species="hero" at="50 50"/>)");
}

TEST(Claims, GoRoundWhateverLeadsBackToTheState) {
  const std::string attack = "<state name='attack' claim='hero' places='2' duration='1'";
  for (const std::string& brain :
       {"<brain choose='parallel'><state name='legs'/>" + attack + "/>",
        "<brain choose='first'>" + attack + " next='attack'/><state name='wait'/>",
        "<brain choose='fallback'>" + attack + "/><state name='wait' duration='0.5'/>",
        "<brain choose='sequence'><state name='wait' duration='0.5'/>" + attack + "/>"}) {
    World world = wolves(brain);
    spawn_in_a_row(world, {51, 52, 53, 54, 55, 56});
    std::vector<float> steps(6);
    for (int step = 0; step < 300; ++step) {
      world.step();
      const std::vector<float> attacks = world.evaluate("it", "state.attack");
      std::ranges::transform(steps, attacks, steps.begin(), std::plus());
      ASSERT_LE(std::ranges::count(attacks, 1.0F), 2) << brain;
    }
    EXPECT_THAT(steps, Each(testing::Gt(30))) << brain;
  }
}

TEST(Claims, AreNotTakenToSleep) {
  World world = wolves(
      "<brain choose='first'><state name='sit' claim='hero' duration='2'/>"
      "<state name='wait'/>",
      "<detail range='3' every='0.5' sleep='6'/>");
  const std::vector<AgentId> ids = spawn_in_a_row(world, {51, 70});
  run(world, 3);
  ASSERT_EQ(seated(world, ids), "S.");
  world.set_cameras(std::array{Vec3{70, 50}});
  run(world, 32);
  EXPECT_EQ(seated(world, ids), ".S");
}

TEST(Claims, AreExplainedWithTheirHolders) {
  World world = sitters("places='seats'");
  const AgentId bench = world.spawn("bench", {{50, 50}});
  const std::vector<AgentId> ids = spawn_in_a_row(world, {51, 52, 53});
  world.explain(ids[2]);
  run(world, 3);
  const Explanation::Claim claim = world.explanation().value_or(Explanation{}).claims.at(0);
  EXPECT_EQ(std::tuple(claim.pool, claim.target, claim.places, claim.holds),
            std::tuple("seats", bench, 2, false));
  EXPECT_THAT(claim.holders, ElementsAre(ids[0], ids[1]));
}

TEST(Claims, NameTheirMistakes) {
  const auto with = [](const std::string& attributes) {
    return complaints(
        "<species name='it' roles='it'><offers name='seats'/><sense name='pal' role='it' "
        "range='1'/>"
        "<sense name='din' hears='din' range='1'/><brain><state name='a' " +
        attributes + "/></brain></species>");
  };
  EXPECT_THAT(with("claim='pal' places='seat'"),
              HasSubstr(R"(no species offers "seat"; did you mean "seats"?)"));
  EXPECT_THAT(with("claim='pal' places='1.5'"), HasSubstr("must be whole"));
  EXPECT_THAT(with("claim='pal' places='0'"), HasSubstr("at least 1"));
  EXPECT_THAT(with("claim='pall'"), HasSubstr(R"(did you mean "pal"?)"));
  EXPECT_THAT(with("claim='din'"), HasSubstr("only an agent has places"));
  EXPECT_THAT(with("places='2'"), HasSubstr(R"(does nothing without "claim")"));
}

std::string busy_park(int seats, std::uint32_t seed) {
  return "<scene version='1'><world size='30 30' edges='wall' rate='10' seed='" +
         std::to_string(seed) + R"x('/>
    <species name="it"><sense name="bench" role="bench" range="12"/><memory name="sensed"/><brain choose="first">
      <remember memory="sensed" target="bench"/>
      <die when="chance(0.05)"/><on signal="shoo"><go to="stand"/></on>
      <state name="sit" claim="bench" places="seats" duration="random(0.2, 2)" cooldown="random(0, 1)"><arrive target="bench"/></state>
      <state name="stand"><wander/></state></brain></species>
    <species name="bench" roles="bench"><body kind="host"/><offers name="seats" places=")x" +
         std::to_string(seats) +
         R"("/></species><species name="stool" extends="bench"><offers name="seats" places="1"/></species>
    <spawn species="it" count="30"/><spawn species="bench" count="3"/><spawn species="stool" count="3"/></scene>)";
}

void disturb(World& world, Random& random, int& seats, std::uint32_t seed) {
  const auto species = random.one_of<std::string>({"it", "it", "bench", "stool"});
  std::vector<AgentId> ids;
  for (const Agent agent : world.agents(species)) ids.push_back(agent.id());
  const std::size_t what = random.below(12);
  if (what < 3 && !ids.empty()) world.despawn(ids[random.below(ids.size())]);
  if (what >= 2 && what < 6) static_cast<void>(world.spawn(species, {random.point(1, 29, 2)}));
  if (what == 6 && !ids.empty()) world.signal(ids[random.below(ids.size())], "shoo");
  if (what == 7) world.restore(world.save());
  if (what == 8) {
    seats = random.one_of({1, 2, 4});
    world.reload(parse_scene(busy_park(seats, seed)));
  }
}

TEST(Claims, AreNeverOverTheirPlacesNorHeldByTheDead) {
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    Random random(seed);
    int seats = 2;
    World world(parse_scene(busy_park(seats, seed)));
    std::size_t sittings = 0;
    for (int step = 0; step < 120; ++step) {
      disturb(world, random, seats, seed);
      std::set<std::uint64_t> living;
      for (const Agent agent : world.agents("it")) living.insert(agent.id().number());
      world.explain(first(world, "it").id());
      world.step();
      std::map<std::uint64_t, int> taken;
      for (const Agent agent : world.agents("it")) {
        // As the step found it. The sense would look again, from where the agent has got to.
        const AgentId bench = agent.target("sensed").value_or(Target{}).agent;
        if (!agent.is_in("sit") || !bench) continue;
        ++sittings;
        ASSERT_LE(++taken[bench.number()], world.agent(bench).species() == "stool" ? 1 : seats)
            << "seed " << seed << ", step " << step;
      }
      for (const Explanation::Claim& claim : world.explanation().value_or(Explanation{}).claims) {
        ASSERT_LE(claim.holders.size(), claim.places);
        for (const AgentId holder : claim.holders) ASSERT_TRUE(living.contains(holder.number()));
      }
    }
    EXPECT_GT(sittings, 300);
  }
}

}  // namespace
}  // namespace veld::worlds
