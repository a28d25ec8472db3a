#include <algorithm>
#include <map>
#include <set>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string boid =
    species("a", "<separate target='s'/><cohere target='s' weight='pull'/>",
            "<params pull='0' sight='5'/><vars tag='0'/><sense name='s' role='a' range='sight'/>");

TEST(Ids, FollowTheirAgentsThroughRandomSpawnsDespawnsAndSteps) {
  Random random(8);
  World world = world_of(boid);
  std::map<AgentId, float> living;
  std::vector<AgentId> dead;
  for (int turn = 0; turn < 1500; ++turn) {
    const std::size_t action = random.below(10);
    if (action < 6 || living.empty()) {
      const AgentId id = world.spawn("a", {.position = random.point(0, 60)});
      world.set_var(id, "tag", living[id] = static_cast<float>(turn));
    } else if (action < 9) {
      dead.push_back(
          std::next(living.begin(), static_cast<int>(random.below(living.size())))->first);
      world.despawn(dead.back());
      living.erase(dead.back());
    } else {
      world.step();
    }
  }
  std::map<AgentId, float> listed;
  for (const Agent agent : world.agents("a"))
    listed[agent.id()] = world.agent(agent.id()).var("tag");
  EXPECT_EQ(listed, living);
  EXPECT_EQ(world.population(), living.size());
  EXPECT_TRUE(std::none_of(dead.begin(), dead.end(), [&](AgentId id) { return world.alive(id); }));
}

TEST(Ids, AStaleOneIsAnErrorAndNeverSomeoneElse) {
  World world = world_of(boid);
  const Agent old = world.agent(world.spawn("a", {}));
  world.despawn(old.id());
  world.step();
  ASSERT_EQ(world.spawn("a", {}).index, old.id().index);
  EXPECT_THAT([&] { return old.position(); }, refuses("is dead"));
  EXPECT_THAT([&] { world.despawn(old.id()); }, refuses("is dead"));
  EXPECT_THAT([&] { world.place({}, {}); }, refuses("is empty"));
}

TEST(Agents, CanBeSpawnedAndDespawnedWhileTheyAreListed) {
  World world = world_of(boid + "<spawn species='a' count='100'/>");
  int visited = 0;
  for (const Agent agent : world.agents("a")) {
    ++visited;
    world.spawn("a", {.position = agent.position()});
    world.spawn("a", {});
    world.despawn(agent.id());
  }
  EXPECT_EQ(visited, 100);
  EXPECT_EQ(world.agents("a").size(), 200);
}

TEST(Spawn, FillsItsDiscEvenly) {
  const World world =
      world_of(boid + "<spawn species='a' count='4000' at='sight, 20' radius='2 * sight'/>");
  EXPECT_EQ(world.players_within("a", {5, 20}, 10.001F).size(), 4000);
  EXPECT_NEAR(static_cast<double>(world.players_within("a", {5, 20}, 5).size()), 1000, 110);
}

TEST(World, ARefusedCallChangesNothing) {
  World world = world_of(boid + "<spawn species='a' count='50'/>");
  World untouched = world_of(boid + "<spawn species='a' count='50'/>");
  const AgentId id = first(world, "a").id();
  const float nan = std::nanf("");
  EXPECT_THAT([&] { world.spawn("b", {}); }, refuses(R"(no species "b")"));
  EXPECT_THAT([&] { world.spawn("a", {.position = {nan, 0}}); }, refuses("must be finite"));
  EXPECT_THAT([&] { world.spawn(Spawn{.species = "a", .count = max_agents}); },
              refuses("too large for memory"));
  EXPECT_THAT([&] { world.place(id, {1, 1}, {0, nan}); }, refuses("must be finite"));
  EXPECT_THAT([&] { world.set_var(id, "tga", 1); }, refuses(R"(did you mean "tag"?)"));
  EXPECT_THAT([&] { world.set_var(id, "tag", nan); }, refuses("finite"));
  EXPECT_THAT([&] { world.set_param("a", "sight", -1); },
              refuses(R"("range" is "sight", which is -1)"));
  EXPECT_THAT([&] { world.set_param("a", "sihgt", 1); }, refuses(R"(did you mean "sight"?)"));
  EXPECT_THAT([&] { world.set_weight("a", "go", "align", 1); }, refuses(R"(no behaviour "align")"));
  EXPECT_THAT(
      [&] {
        world.add({.species = {{.name = "b"}}, .spawns = {{.species = "b"}, {.species = "c"}}});
      },
      refuses(R"(no species "c")"));
  EXPECT_THAT([&] { world.add_role(id, "two words"); }, refuses("one word"));
  EXPECT_THAT([&] { world.advance(-1); }, refuses("not negative"));
  for (World* one : {&world, &untouched}) {
    one->spawn("a", {});
    run(*one, 5);
  }
  EXPECT_EQ(world.hash(), untouched.hash());
  EXPECT_EQ(to_xml(world.scene()), to_xml(untouched.scene()));
}

TEST(World, AChangedParamOrWeightShowsInTheVeryNextStep) {
  const std::string pair = "<spawn species='a' at='0 0'/><spawn species='a' at='8 0'/>";
  World world = world_of(boid + pair);
  world.set_param("a", "pull", 1);
  world.step();
  EXPECT_EQ(first(world, "a").velocity(), Vec3{});
  world.set_param("a", "sight", 9);
  world.step();
  const Vec3 drawn = first(world, "a").velocity();
  EXPECT_GT(drawn.x, 0);
  world.set_weight("a", "go", "cohere", 0);
  world.step();
  EXPECT_EQ(first(world, "a").velocity(), drawn);
}

TEST(World, AChangedRangeShowsAtOnceInASenseThatLooksSeldom) {
  World world = world_of(
      species("a", "<change var='n' to='s.count'/>",
              "<params r='1'/><vars n='0'/><sense name='s' role='a' range='r' every='9'/>") +
      "<spawn species='a' at='0 0'/><spawn species='a' at='8 0'/>");
  run(world, 3);
  world.set_param("a", "r", 9);
  for (int step = 0; step < 2; ++step) {
    world.step();
    EXPECT_EQ(first(world, "a").var("n"), 1);
  }
}

TEST(World, TakesASpeciesBuiltInCppWhileItRuns) {
  World world = world_of(species("deer", "<flee target='danger'/>",
                                 "<sense name='danger' role='hunter' range='20'/>") +
                         "<spawn species='deer' at='10 0'/>");
  run(world, 5);
  const std::string_view kept_name = first(world, "deer").species();
  Species tiger{.name = "tiger", .roles = {"hunter"}};
  tiger.body.speed = 9;
  tiger.senses.push_back({.name = "prey", .role = "deer", .range = 50});
  tiger.brain.states.push_back(
      {.name = "hunt", .behaviours = {{.kind = "seek", .target = "prey"}}});
  world.add_species(tiger);
  world.spawn("tiger", {});
  run(world, 60);
  EXPECT_GT(first(world, "tiger").velocity().x, 5);
  EXPECT_GT(first(world, "deer").velocity().x, 3);
  EXPECT_EQ(kept_name, "deer");
  EXPECT_EQ(World(parse_scene(to_xml(world.scene()))).species().size(), 2);
}

TEST(Roles, OneAgentTakesUpAndDropsThem) {
  World world = world_of(species("a", "<change var='n' to='s.count'/>",
                                 "<vars n='0'/><sense name='s' role='leader' range='999'/>") +
                         "<spawn species='a' count='40'/>");
  EXPECT_THAT(world.players("leader"), IsEmpty());
  EXPECT_FALSE(world.nearest_player("leader", {}));
  const std::vector<AgentId> all = world.players("a");
  world.add_role(all[7], "leader");
  world.remove_role(all[8], "a");
  world.step();
  EXPECT_THAT(world.players("leader"), ElementsAre(all[7]));
  EXPECT_EQ(world.nearest_player("leader", {}), all[7]);
  EXPECT_EQ(world.players("a").size(), 39);
  EXPECT_EQ(world.agent(all[0]).var("n"), 1);
  EXPECT_EQ(world.agent(all[7]).var("n"), 0);
  world.remove_role(all[7], "leader");
  EXPECT_FALSE(world.nearest_player("leader", {}));
  world.step();
  EXPECT_EQ(world.agent(all[0]).var("n"), 0);
}

TEST(Advance, RunsWholeStepsAndInterpolatesPoses) {
  World world = world_of("<world rate='10'/>" + species("a") +
                         "<spawn species='a' at='0 0' velocity='2 0'/>");
  double clock = 0;
  Random random(9);
  for (int frame = 0; frame < 200; ++frame) {
    const float seconds = random.between(0.001F, frame % 9 == 0 ? 0.4F : 0.03F);
    clock += seconds;
    world.advance(seconds);
    ASSERT_EQ(world.steps(), static_cast<std::uint64_t>(clock * 10));
    ASSERT_NEAR(first(world, "a").pose().position.x, 2 * std::max(clock - 0.1, 0.0), 1e-3);
  }
  EXPECT_EQ(world.advance(1e9, 5), 5);
  EXPECT_EQ(world.advance(0), 0);
}

TEST(Advance, KeepsTheEventsOfAllItsSteps) {
  World world = world_of(species("a", "<signal name='tick'/>") + "<spawn species='a'/>");
  EXPECT_EQ(world.advance(0.05), 3);
  EXPECT_EQ(world.events().size(), 4);
  EXPECT_EQ(world.advance(0.001), 0);
  EXPECT_THAT(world.events(), IsEmpty());
}

TEST(Host, GetsItsVelocityFromItsPlacesAtAnyFrameRate) {
  for (const float frame : {1 / 144.0F, 1 / 60.0F, 1 / 7.0F}) {
    World world = world_of("<world size='10 10' edges='wrap'/>" +
                           species("player", "<wander/>", "<body kind='host'/>"));
    const Agent player = world.agent(world.spawn("player", {.position = {9.9F, 5}}));
    for (int i = 0; i < 30; ++i) {
      world.place(player.id(), {9.9F + 3 * frame * static_cast<float>(i), 5});
      world.advance(frame);
      ASSERT_THAT(player.velocity(), is_near({i == 0 ? 0.0F : 3.0F, 0}, 1e-3));
    }
    const Vec3 left_at = player.position();
    world.advance(frame);
    EXPECT_EQ(player.velocity(), Vec3{});
    EXPECT_EQ(player.pose().position, left_at);
    EXPECT_THAT(player.pose().heading, is_near({1, 0}));
  }
}

TEST(Host, IsSensedAndSignalledLikeAnyAgent) {
  World world = world_of(
      species("player", "", "<body kind='host'/>") +
      species("wolf",
              "<intercept target='s'/><signal name='bite' target='s' when='s.distance below 1'/>",
              "<sense name='s' role='player' range='99'/>") +
      "<spawn species='wolf' at='20 20'/>");
  const AgentId player = world.spawn("player", {});
  bool bitten = false;
  while (world.time() < 8 && !bitten) {
    world.place(player, {static_cast<float>(world.time()) * 3, 0});
    world.step();
    for (const Event& event : world.events()) bitten = bitten || event.other == player;
  }
  EXPECT_TRUE(bitten);
}

TEST(Savanna, TigersGoThroughTheirStatesAndCatchSomeDeer) {
  World world(load_scene(VELD_SOURCE_DIR "/scenes/savanna.xml"));
  std::set<std::string_view> seen;
  while (world.time() < 300 && world.agents("deer").size() > 117) {
    world.step();
    for (const Event& event : world.events()) seen.insert(event.name);
  }
  EXPECT_THAT(seen, testing::IsSupersetOf({"prowl", "stalk", "charge", "eat", "flee", "bite"}));
  EXPECT_LE(world.agents("deer").size(), 117);
}

}  // namespace
}  // namespace veld::worlds
