#include <set>

#include "sim/navigation/drawn_levels.hpp"
#include "veld/replay.hpp"

namespace veld::worlds {
namespace {

const MeshLink ladder{.name = "ladder", .from = {11, 0, 6}, .to = {19, 0, 6}, .duration = 2};

/// Two banks, with nothing but the links between them.
World banks(const std::vector<MeshLink>& links, int eastward, int westward = 0) {
  std::string cast;
  for (const auto& [name, from, to, count] :
       {std::tuple("a", "4", "26", eastward), {"b", "26", "4", westward}}) {
    cast += species(name,
                    std::string("<navigate within='3' at='") + to + " 0 6'/>" +
                        "<avoid-agents target='s'/>",
                    walker_body + "<sense name='s' role='" + name + "' range='4'/>") +
            "<spawn species='" + name + "' count='" + std::to_string(count) +
            "' radius='3' pattern='grid' at='" + from + " 0 6'/>";
  }
  return World(on_blocks({{0, 0, 12, 12}, {18, 0, 30, 12}}, cast, {.links = links}));
}

TEST(LinkQueue, NeverHasMoreOnItThanItsCapacityAndLetsAllAcross) {
  for (const std::uint32_t capacity : {1U, 3U}) {
    MeshLink link = ladder;
    link.capacity = capacity;
    World world = banks({link}, 10, 4);
    std::multiset<std::string_view> on_it;
    std::size_t most = 0;
    int crossed = 0;
    for (int step = 0; step < 1600 && crossed < 14; ++step) {
      world.step();
      for (const Event& event : world.events()) {
        if (event.kind == EventKind::crossing) on_it.insert(event.species);
        if (event.kind != EventKind::crossed) continue;
        on_it.erase(on_it.find(event.species));
        ++crossed;
      }
      most = std::max(most, on_it.size());
      ASSERT_FALSE(on_it.contains("a") && on_it.contains("b"));
    }
    EXPECT_EQ(most, capacity);
    EXPECT_EQ(crossed, 14);
  }
}

TEST(LinkQueue, GivesAPlaceBackWhenItsHolderGoesAndSurvivesASnapshot) {
  MeshLink link = ladder;
  link.capacity = 1;
  link.driven = true;
  World world = banks({link}, 3);
  ASSERT_EQ(count_events(world, 200, EventKind::crossing), 1);
  World copy = World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()));
  for (World* each : {&world, &copy}) {
    for (const Agent agent : each->agents("a")) {
      if (!agent.controlled()) continue;
      each->despawn(agent.id());
      break;
    }
    EXPECT_EQ(count_events(*each, 200, EventKind::crossing), 1);
  }
  EXPECT_EQ(copy.hash(), world.hash());
}

TEST(DrivenLink, LeavesTheAgentToTheGameUntilItFinishes) {
  MeshLink lift = ladder;
  lift.driven = true;
  World world = banks({lift}, 1);
  const AgentId id = first(world, "a").id();
  world.finish_crossing(id);
  ASSERT_EQ(count_events(world, 100, EventKind::crossing), 1);
  world.place(id, {15, 4, 6});
  EXPECT_EQ(count_events(world, 200, EventKind::crossed), 0);
  EXPECT_THAT(place_of(world), is_near({15, 4, 6}));

  world.finish_crossing(id);
  EXPECT_THAT(place_of(world), is_near(lift.to, 0.01));
  EXPECT_FALSE(world.agent(id).controlled());
  EXPECT_EQ(count_events(world, 1, EventKind::crossed), 1);
  EXPECT_EQ(run_for(world, 5), (Tally{.arrived = 1}));
}

TEST(DrivenLink, FillsUpThoughItsRidersStandAtItsStart) {
  MeshLink lift = ladder;
  lift.driven = true;
  lift.capacity = 6;
  World world = banks({lift}, 9);
  EXPECT_EQ(count_events(world, 300, EventKind::crossing), 6);
}

TEST(DrivenLink, IsOnlyOneThatTheSceneSaysIs) {
  const World world =
      world_of(keep_level("<link from='10 3.2 10' to='6 0 10'/>"
                          "<link from='10 3.2 11' to='6 0 11' driven='true' capacity='4'/>"));
  const std::span<const MeshLink> links = world.navmesh()->links();
  EXPECT_EQ(std::pair(links[0].driven, links[0].capacity), std::pair(false, 0U));
  EXPECT_EQ(std::pair(links[1].driven, links[1].capacity), std::pair(true, 4U));
}

TEST(AddedLink, OpensAWayUntilItIsRemovedAndIsRecorded) {
  World world = banks({}, 1);
  world.start_recording();
  EXPECT_EQ(count_events(world, 100, EventKind::no_way), 1);
  EXPECT_THAT([&] { world.add_link({.from = {11, 0, 6}, .to = {15, 9, 6}}); }, refuses("the end"));
  world.add_link(ladder);
  while (place_of(world).x < 13 && world.steps() < 300) world.step();
  EXPECT_THAT([&] { world.remove_link("lader"); }, refuses("\"ladder\""));
  world.remove_link("ladder");
  EXPECT_EQ(run_for(world, 6).arrived, 1);
  EXPECT_FALSE(world.can_reach("a", {4, 0, 6}, {26, 0, 6}));

  Replay replay(world.stop_recording());
  replay.seek(world.steps());
  EXPECT_EQ(replay.world().hash(), world.hash());
}

}  // namespace
}  // namespace veld::worlds
