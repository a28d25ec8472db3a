#include <array>

#include "sim/navigation/living_levels.hpp"
#include "sim/support.hpp"
#include "veld/replay.hpp"

namespace veld::worlds {
namespace {

std::string villagers(const std::string& vars = "food='9' bells='0' hits='0'",
                      const std::string& detail = "") {
  return "<world size='100 100' rate='20'/><species name='a' roles='a'><body speed='2' "
         "smoothing='0.3'/>"
         "<vars " +
         vars + "/><memory name='friend' for='4'/>" + detail + R"(
    <brain><change var='food' rate='-0.5'/>
      <do cooldown='0.7'><change var='bells' by='1'/></do>
      <on signal='hit'><change var='hits' by='signal.value'/></on>
      <state name='day' duration='1.5' next='night'>
        <state name='walk' duration='0.6' next='rest'><seek target='friend'/></state>
        <state name='rest' speed='0'/></state>
      <state name='night' duration='1' next='day'><seek at='50 50'/></state></brain></species>)";
}

/// All that a game can read of one, but for ids.
std::string portrait_of(const Agent agent) {
  std::ostringstream text;
  text << Value(agent.position()).text << ' ' << Value(agent.velocity()).text << ' '
       << Value(agent.pose().heading).text << ' ' << agent.state() << ' ' << agent.var("food")
       << ' ' << agent.var("bells") << ' ' << agent.var("hits") << ' ' << agent.user_data() << ' '
       << agent.plays("chief") << ' ' << agent.orders().size() << ' '
       << Value(agent.target("friend").value_or(Target{}).position).text;
  return text.str();
}

/// Three in the middle of everything, of whom the first follows the second.
std::vector<AgentId> found_village(World& world) {
  std::vector<AgentId> ids;
  for (std::uint64_t i = 1; i <= 3; ++i)
    ids.push_back(
        world.spawn("a", {.position = {10.0F * static_cast<float>(i), 10}, .user_data = i}));
  world.set_target(ids[0], "friend", Target{ids[1]});
  world.set_target(ids[1], "friend", Target{.position = {20, 30}});
  world.add_role(ids[1], "chief");
  world.order(ids[2], {.to = Vec3{32, 10}});
  world.order(ids[2], {.target = ids[1], .queue = true});
  run(world, 9);
  world.push(ids[0], {0, 3});
  world.signal(ids[1], "hit", ids[0], 7);
  return ids;
}

TEST(Unloading, AgentsGoOnAsIfNoTimeHadPassedInAnEarlierOrALaterWorld) {
  for (const int steps_away : {-9, 0, 133}) {
    World stayed = world_of(villagers());
    const std::vector<AgentId> ids = found_village(stayed);
    World world = through_bytes(stayed);
    const Bytes bytes = world.unload_agents(ids);
    EXPECT_EQ(world.population(), 0);
    if (steps_away < 0) world = world_of(villagers());
    world.spawn("a", {.position = {90, 90}});
    run(world, steps_away);
    const std::vector<AgentId> back = world.load_agents(bytes);
    ASSERT_EQ(back.size(), 3);
    EXPECT_EQ(world.agent(back[0]).target("friend").value().agent, back[1]);
    for (int step = 0; step < 90; ++step) {
      for (std::size_t i = 0; i < 3; ++i)
        ASSERT_EQ(portrait_of(world.agent(back[i])), portrait_of(stayed.agent(ids[i]))) << step;
      world.step();
      stayed.step();
    }
  }
}

TEST(Unloading, TellsOfEachAgentAndTaskAndEndsEachOrderOnce) {
  World world =
      world_of("<species name='a'><brain><state name='dig' task='dig'/></brain></species>" +
               spawn_at("a", "1 1"));
  const Ticket march = world.order(first(world, "a").id(), {.to = Vec3{3, 1}});
  world.step();
  const auto kinds_told = [&] {
    world.step();
    std::vector<std::pair<EventKind, std::string_view>> told;
    for (const Event& event : world.events()) told.emplace_back(event.kind, event.name);
    return told;
  };
  using testing::Pair;
  const Bytes bytes = world.unload_region({0, 0}, {9, 9});
  EXPECT_THAT(kinds_told(), testing::ElementsAre(Pair(EventKind::task_cancelled, "dig"),
                                                 Pair(EventKind::died, "unloaded")));
  const AgentId id = world.load_agents(bytes).at(0);
  EXPECT_THAT(kinds_told(),
              testing::ElementsAre(Pair(EventKind::spawned, "dig"), Pair(EventKind::task, "dig")));
  EXPECT_EQ(world.agent(id).orders().at(0).ticket, march);
  EXPECT_EQ(count_events(world, 300, EventKind::order_done), 1);
}

TEST(Unloading, ARegionTakesItsLowEdgesAndLeavesWhomTheGameMoves) {
  World world = world_of(species("a") + hosted_prey + spawn_at("a", "0 0") + spawn_at("a", "8 4") +
                         spawn_at("a", "4 4") + spawn_at("prey", "4 4"));
  world.take_control({2, 0});
  const Bytes bytes = world.unload_region({0, 0}, {8, 8});
  EXPECT_FALSE(world.alive({0, 0}));
  EXPECT_EQ(world.population(), 3);
  EXPECT_THAT(world.load_agents(world.unload_region({20, 20}, {30, 30})), testing::IsEmpty());
  EXPECT_THAT([&] { return world.unload_region({8, 8}, {0, 0}); }, refuses("swap them"));
  EXPECT_THAT(([&] {
                return world.unload_agents(std::array{AgentId{1, 0}, AgentId{1, 0}});
              }),
              refuses("twice"));
  EXPECT_EQ(world.population(), 3);
}

TEST(Unloading, OneWhoStayedIsRememberedButNotAStrangerWithItsId) {
  World world = world_of(villagers());
  world.step();
  const std::vector<AgentId> ids = found_village(world);
  const Bytes bytes = world.unload_agents(std::array{ids[0]});
  EXPECT_EQ(world.agent(world.load_agents(bytes).at(0)).target("friend").value().agent, ids[1]);

  World other = world_of(villagers() + "<spawn species='a' count='3'/>");
  ASSERT_TRUE(other.alive(ids[1]));
  EXPECT_FALSE(other.agent(other.load_agents(bytes).at(0)).target("friend"));
}

TEST(Unloading, ComesBackByNameIntoChangedRules) {
  World world = world_of(villagers() + species("dodo") + spawn_at("dodo", "1 1"));
  found_village(world);
  const Bytes bytes = world.unload_region({0, 0}, {99, 99});
  std::vector<std::string> warnings;
  World changed = world_of(
      R"(<world rate='20'/><species name='a'><vars gold='4' food='0'/><brain><state name='night'/>
         <state name='walk' duration='1' next='night'/></brain></species>)",
      {.log = [&](const Diagnostic& told) { warnings.push_back(told.message); }});
  const std::vector<AgentId> back = changed.load_agents(bytes);
  EXPECT_THAT(warnings, testing::Contains(testing::HasSubstr("no species \"dodo\"")));
  EXPECT_FALSE(back.at(3));
  const Agent agent = changed.agent(back[0]);
  EXPECT_EQ(agent.var("gold"), 4);
  EXPECT_NEAR(agent.var("food"), 9 - 0.5 * 9 / 20, 1e-5);
  run(changed, 10);
  EXPECT_EQ(agent.state(), "walk");
  run(changed, 3);
  EXPECT_EQ(agent.state(), "night");
  EXPECT_THAT([&] { world_of("<world rate='30'/>").load_agents(bytes); }, refuses("\"rate\""));
}

TEST(Unloading, ASleepersRatesCountItsSleepButNotItsAbsence) {
  World world = world_of(villagers("food='9' bells='0' hits='0'", "<detail range='5' sleep='9'/>") +
                         spawn_at("a", "90 90"));
  world.set_cameras(std::array{Vec3{}});
  run(world, 40);
  const Bytes bytes = world.unload_region({0, 0}, {99, 99});
  run(world, 100);
  world.set_cameras({});
  const Agent agent = world.agent(world.load_agents(bytes).at(0));
  run(world, 20);
  EXPECT_NEAR(agent.var("food"), 9 - 0.5 * 3, 1e-4);
}

TEST(Unloading, NobodyComesBackInAWallOrOnATakenTileAndAllFindTheirWayAgain) {
  World world = world_of(two_rooms() + species("a", "<navigate at='14.5 4.5'/>", runner_body) +
                         species("b", "", "<body kind='tile' solid='true'/>") +
                         spawn_at("a", "1.5 4.5") + spawn_at("b", "3.5 0.5"));
  run(world, 5);
  const Vec3 left = place_of(world);
  const Bytes bytes = world.unload_region({0, 0}, {7, 9});
  world.set_tile({static_cast<int>(left.x), static_cast<int>(left.y)}, TileMap::wall);
  world.spawn("b", {.position = {3.5F, 0.5F}});
  const std::vector<AgentId> back = world.load_agents(bytes);
  EXPECT_THAT(distance(world.agent(back[0]).position(), left),
              testing::AllOf(testing::Gt(0), testing::Lt(2)));
  EXPECT_THAT(distance(world.agent(back[1]).position(), {3.5F, 0.5F}),
              testing::AllOf(testing::Ge(1), testing::Lt(2)));
  EXPECT_EQ(count_events(world, 700, EventKind::arrived), 1);
}

TEST(Unloading, AWalkerWaitsForItsTileWhichKeepsItsPlaceAfterAShift) {
  Scene scene = scene_of("<world space='3d' rate='30'/>" +
                         species("a", "", walker_body + "<detail range='1' sleep='3'/>"));
  scene.world.navmesh.data = std::make_shared<const MeshData>(streamed_mesh());
  World world(scene);
  world.add_mesh_tiles(plain_tiles(2, 1));
  world.set_cameras(std::array{Vec3{0, 0, 50}});
  world.order(world.spawn("a", {.position = {12, 0, 4}}), {.to = Vec3{2, 0, 4}});
  const Bytes bytes = world.unload_region({8, 0, 0}, {16, 0, 8});
  world.remove_mesh_tile(1, 0);
  world.shift_origin({100, 0, 0});
  world.step();

  const Agent agent = world.agent(world.load_agents(bytes).at(0));
  world.cancel_orders(std::array{agent.id()});
  EXPECT_EQ(count_events(world, 20, EventKind::ground_lost), 1);
  EXPECT_EQ(agent.position(), (Vec3{-88, 0, 4}));
  world.add_mesh_tile(tile_of(1, 0));
  EXPECT_EQ(count_events(world, 1, EventKind::ground_found), 1);
  world.order(agent.id(), {.to = Vec3{-98, 0, 4}});
  EXPECT_EQ(count_events(world, 200, EventKind::order_done), 1);
  EXPECT_THAT(agent.position(), is_near({-98, 0, 4}, 0.5));
}

TEST(Unloading, SurvivesSnapshotsAndIsReplayed) {
  World world = world_of(menagerie);
  world.start_recording(1000);
  for (int round = 0; round < 3; ++round) {
    run(world, 6);
    world.shift_origin({1, 0});
    const Bytes bytes = world.unload_region({-9, 0}, {22, 40});
    run(world, 3);
    World copy = through_bytes(world);
    EXPECT_EQ(copy.load_agents(bytes), world.load_agents(bytes));
    copy = through_bytes(copy);
    ASSERT_EQ(history(copy, 5), history(world, 5));
  }
  Replay replay(Recording::from_bytes(world.stop_recording().to_bytes()));
  while (replay.next()) continue;
  EXPECT_EQ(replay.world().hash(), world.hash());
  EXPECT_EQ(replay.world().origin(), world.origin());
}

TEST(Unloading, DamagedBytesAreRefusedAndChangeNothingAndForgedOnesDoNoHarm) {
  World world = world_of(menagerie);
  run(world, 8);
  world.order(first(world, "wolf").id(), {.to = Vec3{9, 9}});
  const Bytes bytes = world.unload_region({0, 0}, {41, 41});
  const std::uint64_t hash = world.hash();
  const Snapshot empty = world.save();
  Bytes damaged = bytes;
  damaged[bytes.size() / 2] ^= std::byte{1};
  EXPECT_THAT([&] { world.load_agents(damaged); }, refuses("damaged"));
  EXPECT_THAT([&] { world.load_agents(std::span(bytes).first(99)); }, refuses("cut off"));
  EXPECT_THAT([&] { world.load_agents(empty.to_bytes()); },
              refuses("not a set of unloaded agents"));
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    try {
      world.load_agents(forged(bytes, {"VELDAGNT", "", saved_format_version}, random));
    } catch (const Error&) {
      ASSERT_EQ(world.hash(), hash);
      ++refused;
      continue;
    }
    run(world, 2);
    world.restore(empty);
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace veld::worlds
