// Senses where many are in range, bodies of mixed sizes, and many roles.
#include <algorithm>
#include <atomic>

#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

/// How many lines of sight one step of a guard takes, among 500 of whom all are in view.
int lines_for(const std::string& attributes, const std::string& read) {
  World world = creature("<vars v='0'/><sense name='s' role='p' range='30' sight='true' " +
                             attributes + "/><brain><change var='v' to='" + read + "'/></brain>",
                         dummy("p", "<vars health='random(0, 100)'/>", "public='health'") +
                             "<spawn species='p' count='500' at='50 50' radius='20'/>");
  std::atomic<int> lines = 0;
  world.set_ray_cast([&](Vec3 /*from*/, Vec3 /*to*/) { return ++lines > 0; });
  world.step();
  return lines;
}

TEST(Sight, CastsOnlyTheLinesThatCanChangeWhatIsRead) {
  EXPECT_EQ(lines_for("", "s.count"), 500);
  EXPECT_LT(lines_for("", "s.distance"), 5);
  EXPECT_LT(lines_for("nearest='32'", "s.distance"), 5);
  EXPECT_LT(lines_for("prefer='s.health'", "s.distance"), 20);
  EXPECT_LT(lines_for("where='s.health below 4'", "s.count"), 40);
}

TEST(Sight, ThoseOnOneSpotShareALine) {
  World world = creature("<sense name='s' role='p' range='30' sight='true'/>",
                         dummy("p") + "<spawn species='p' count='2000' at='60 50'/>");
  int lines = 0;
  world.set_ray_cast([&](Vec3 /*from*/, Vec3 /*to*/) { return ++lines > 0; });
  EXPECT_EQ(value_of(world, "s.count"), 2000);
  EXPECT_EQ(lines, 1);
}

TEST(Where, DrawsOnceForEachCandidateWhateverIsRead) {
  const World world =
      creature("<sense name='s' role='p' range='30' where='random(0, 1) below 0.2'/>",
               dummy("p") + "<spawn species='p' count='3' at='50 50' radius='9'/>", 400);
  const std::vector<float> counts = world.evaluate("it", "s.count");
  double mean = 0;
  for (const float count : counts) mean += count / 400.0;
  EXPECT_NEAR(mean, 0.6, 0.12);
  EXPECT_THAT(world.evaluate("it", "(s.count above 0) == s.known"), testing::Each(1));
}

TEST(Where, ThatLetsAllThroughChangesNoBehaviour) {
  for (const std::string rule :
       {"separate", "align", "evade", "school", "potential", "avoid-collisions"}) {
    const auto stepped = [&](const std::string& where) {
      World world =
          world_of(species("a", "<" + rule + " target='s'/>",
                           "<body min-speed='1'/><sense name='s' role='a' range='9' fov='300' " +
                               where + "/>") +
                   "<spawn species='a' count='200' at='0 0' radius='12'/>");
      world.step();
      return world;
    };
    const World plain = stepped("");
    const World tested = stepped("where='s.distance below 99'");
    for (const Agent agent : plain.agents("a")) {
      ASSERT_THAT(tested.agent(agent.id()).velocity(), is_near(agent.velocity(), 1e-3)) << rule;
    }
  }
}

TEST(Steering, HeedsTheOneWhoPassesItsTestsInAThinnedCrowd) {
  for (const std::string test :
       {"team='other'", "where='s.team == 2'", "where='s.team above team'"}) {
    World world = world_of(
        "<species name='a' roles='p'><body speed='30' force='1e6' response='0'/><vars team='1'/>"
        "<sense name='s' role='p' range='30' " +
        test + "/><brain><state name='go'><cohere target='s'/></state></brain></species>" +
        dummy("p", "<vars team='2'/>") +
        "<spawn species='a' count='1100' at='50 50' radius='5'/><spawn species='p' at='51 51'/>");
    const AgentId id = first(world, "a").id();
    const Vec3 way = Vec3{51, 51} - world.agent(id).position();
    world.step();
    EXPECT_THAT(world.agent(id).velocity(), is_near(way, 1e-3)) << test;
  }
}

TEST(Where, ThatBoundsTheDistanceOrAsksOnlyOfTheWatcherFindsTheSame) {
  for (const std::string test :
       {"s.distance below reach", "reach above s.distance", "s.distance <= reach and reach above 3",
        "s.distance above reach"}) {
    const auto distances = [&](const std::string& where) {
      return creature("<vars reach='random(-1, 9)'/><sense name='s' role='p' range='30' where='" +
                          where + "'/>",
                      dummy("p") + "<spawn species='p' count='300' at='50 66' radius='14'/>", 50)
          .evaluate("it", "s.distance");
    };
    EXPECT_EQ(distances(test), distances("not not (" + test + ")")) << test;
  }
}

TEST(Explanations, CountAllThoughTheSenseStopsAtItsFirstFindAndChangeNothing) {
  for (const std::string attributes : {"", "where='s.distance below 99'", "stick='1'"}) {
    const auto made = [&] {
      return creature("<sense name='s' role='p' range='30' " + attributes +
                          "/><brain><state name='go'><seek target='s'/></state></brain>",
                      dummy("p") + "<spawn species='p' count='1500' at='60 50' radius='3'/>");
    };
    World world = made();
    World unwatched = made();
    world.explain(first(world, "it").id());
    run(world, 2);
    run(unwatched, 2);
    EXPECT_EQ(world.explanation().value().senses[0].count, 1500) << attributes;
    EXPECT_EQ(world.hash(), unwatched.hash());
  }
}

std::string walkers(const std::string& name, float radius, const std::string& sense) {
  return "<species name='" + name + "' roles='p'><body speed='2' radius='" + Value(radius).text +
         "'/><sense name='s' role='p' " + sense +
         "/><brain><state name='go'><arrive at='50 50'/><avoid-agents "
         "target='s'/></state></brain></species>";
}

TEST(Avoidance, KeepsACrowdOutOfAFarLargerBody) {
  // With the second, the large one's centre never comes within the range.
  for (const std::string sense :
       {"range='10'", "range='2'", "range='10' where='s.distance below 99'"}) {
    World world =
        world_of("<world rate='20'/>" + walkers("a", 0.3F, sense) + dummy("p") +
                 "<species name='boss' roles='p'><body speed='0' radius='3'/></species>"
                 "<spawn species='boss' at='50 50'/>"
                 "<spawn species='a' count='150' at='50 50' radius='16' pattern='ring'/>");
    run(world, 260);
    double nearest = 99;
    for (const Agent agent : world.agents("a"))
      nearest = std::min(nearest, distance(agent.position(), {50, 50}));
    EXPECT_NEAR(nearest, 3.3, 0.05) << sense;
  }
}

TEST(Avoidance, OfMixedSizesAndStackedCrowdsHasOneHashOnEveryTargetAndThreadCount) {
  // Whether a vector of agents is offered too many, and turns to the tree, depends on its width.
  const std::string scene = walkers("a", 0.3F, "range='6'") +
                            walkers("b", 0.5F, "range='6' nearest='4'") +
                            walkers("c", 2, "range='6' fov='200'") +
                            "<spawn species='a' count='900' at='50 50'/>"
                            "<spawn species='a' count='900' at='50 50' radius='9' pattern='grid'/>"
                            "<spawn species='b' count='300' at='55 50' radius='30'/>"
                            "<spawn species='c' count='40' at='50 50' radius='40'/>";
  std::vector<std::uint64_t> hashes;
  for (const std::string_view simd : simd_targets()) {
    World world = world_of(
        scene, {.threads = 1 + static_cast<int>(hashes.size()), .simd = std::string(simd)});
    run(world, 4);
    hashes.push_back(world.hash());
  }
  EXPECT_THAT(hashes, testing::Each(hashes[0]));
}

TEST(Roles, HundredsAmongOneSpeciesAreSensedSavedAndReloaded) {
  World world = creature("<sense name='s' role='squad299' range='30'/>",
                         dummy("p") + "<spawn species='p' count='300' at='50 50' radius='9'/>");
  const std::vector<AgentId> ids = world.players("p");
  for (std::size_t i = 0; i < ids.size(); ++i) world.add_role(ids[i], "squad" + std::to_string(i));
  world.add_role(ids[0], "squad299");
  world.add_role(ids[1], "squad299");
  world.remove_role(ids[1], "squad299");
  static_cast<void>(world.spawn(Spawn{.species = "p", .count = 500}));
  world.step();
  World copy = World::from_snapshot(world.save());
  copy.reload(copy.scene());
  for (const World* one : {&world, &copy}) {
    EXPECT_EQ(value_of(*one, "s.count"), 2);
    EXPECT_THAT(one->players("squad299"), testing::ElementsAre(ids[0], ids[299]));
    EXPECT_THAT(one->players("squad40"), testing::ElementsAre(ids[40]));
    EXPECT_EQ(one->players("p").size(), 800);
  }
}

TEST(Roles, OnePastTheLimitIsRefused) {
  World world = creature("");
  const AgentId id = first(world, "it").id();
  for (int i = 1; i < 4096; ++i) world.add_role(id, "r" + std::to_string(i));
  EXPECT_THAT([&] { world.add_role(id, "more"); }, refuses("at most 4096 roles"));
  EXPECT_TRUE(world.agent(id).plays("r4095"));
}

}  // namespace
}  // namespace veld::worlds
