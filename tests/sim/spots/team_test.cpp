// What a team knows, and how it searches.
#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

std::string lookout(const std::string& sharing) {
  return species("a", "",
                 "<body speed='0'/><vars team='1' unit='0'/>"
                 "<sense name='enemy' role='b' range='3' memory='1' " +
                     sharing + "/>") +
         species("b", "", "<body kind='host'/>");
}

TEST(Team, KnowsWhatOneHasSeenIfItIsOfTheSquadAndInRange) {
  World world = world_of(lookout("share='10' squad='unit'") + spawn_at("b", "8 10"));
  const auto posted = [&](float x, const std::string& var = "unit", float value = 0) {
    const AgentId id = world.spawn("a", {{x, 10}});
    world.set_var(id, var, value);
    return id;
  };
  posted(10);
  const AgentId mate = posted(19);
  const std::array others{posted(21), posted(15, "team", 2), posted(16, "unit", 2)};
  run(world, 5);
  const std::optional<Target> told = world.agent(mate).target("enemy");
  ASSERT_TRUE(told);
  EXPECT_EQ(told->position, (Vec3{8, 10}));
  EXPECT_FALSE(told->agent);
  for (const AgentId other : others) EXPECT_FALSE(world.agent(other).target("enemy"));
}

TEST(Team, ForgetsWhenTheOneWhoSawDoes) {
  World world = world_of("<world rate='10'/>" + lookout("share='10'") + spawn_at("a", "10 10") +
                         spawn_at("a", "18 10") + spawn_at("b", "8 10"));
  run(world, 3);
  world.despawn(first(world, "b").id());
  for (int step = 1; step < 14; ++step) {
    world.step();
    EXPECT_THAT(world.evaluate("a", "enemy.known"), testing::Each(step < 10 ? 1 : 0)) << step;
  }
}

TEST(Team, EachHearsOfTheTargetOfTheNearestWhoHasOne) {
  Random random(5);
  World world = world_of(lookout("share='15'") + "<spawn species='b' count='30'/>");
  for (int i = 0; i < 200; ++i)
    world.set_var(world.spawn("a", {random.point(0, 100, 2)}), "team", static_cast<float>(i % 3));
  run(world, 2);
  int told = 0;
  for (const Agent agent : world.agents("a")) {
    std::optional<Vec3> expected;
    double least = 15;
    for (const Agent other : world.agents("a")) {
      const std::optional<Target> seen = other.target("enemy");
      const double gap = distance(agent.position(), other.position());
      if (!seen || !seen->agent || other.var("team") != agent.var("team") || gap > least) continue;
      least = gap;
      expected = seen->position;
    }
    const std::optional<Target> known = agent.target("enemy");
    ASSERT_EQ(known.has_value(), expected.has_value());
    if (!known) continue;
    EXPECT_THAT(known->position, is_near(*expected));
    told += known->agent ? 0 : 1;
  }
  EXPECT_GT(told, 30);
}

TEST(Team, ASearchSpreadsOverWhereItsTargetMayHaveGone) {
  // The thief was last seen at the crossing, and hides round a corner of one of its three arms.
  const std::string level =
      level_of({"#######....", "#######.##.", "#######.###", "#######.###", "...........",
                "#######.##.", "#######.##.", "####.##.###", "####....###"});
  const std::string guard = species(
      "a", "<navigate target='search'/>",
      runner_body +
          "<sense name='thief' role='b' range='20' sight='true' memory='30' share='20'/>"
          "<spot name='search' around='thief' apart='4' stick='2' prefer='-search.walk' where='"
          "distance(thief, search) below 3 * thief.age and not sees(thief, search)'/>");
  for (const Vec3 den : {Vec3{10.5F, 0.5F}, Vec3{10.5F, 6.5F}, Vec3{4.5F, 8.5F}}) {
    World world =
        world_of(level + guard + species("b", "", "<body kind='host'/>") +
                 spawn_at("a", "0.5 4.5") + spawn_at("a", "1.5 4.5") + spawn_at("a", "2.5 4.5"));
    const AgentId thief = world.spawn("b", {{7.5F, 4.5F}});
    run(world, 2);
    world.place(thief, den);
    int steps = 0;
    for (; steps < 300 && std::ranges::max(world.evaluate("a", "thief.visible")) == 0; steps += 10)
      run(world, 10);
    EXPECT_GT(steps, 30);
    EXPECT_LT(steps, 300) << Value(den).text;
  }
}

TEST(Team, OneWhoSleepsFarFromEveryCameraTellsNothing) {
  World world =
      world_of("<world rate='10'/>" + lookout("share='50'") +
               "<species name='sleeper' extends='a'><detail range='5' sleep='10'/></species>" +
               spawn_at("sleeper", "10 10") + spawn_at("a", "40 10") + spawn_at("b", "8 10"));
  world.set_cameras(std::array{Vec3{10, 10}});
  run(world, 3);
  EXPECT_EQ(world.evaluate("a", "enemy.known")[0], 1);
  world.set_cameras(std::array{Vec3{90, 90}});
  run(world, 40);
  EXPECT_EQ(world.evaluate("a", "enemy.known")[0], 0);
}

TEST(Team, SharingNeedsAMemory) {
  EXPECT_THAT([] { world_of(species("a", "", "<sense name='e' role='a' range='1' share='5'/>")); },
              refuses(R"(add memory="5")"));
  EXPECT_THAT([] { world_of(lookout("squad='unit'")); }, refuses(R"(add share="50")"));
}

}  // namespace
}  // namespace veld::worlds
