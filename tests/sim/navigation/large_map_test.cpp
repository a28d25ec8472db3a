// Maps that are large enough for a hierarchy, and building on maps.
#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

const std::string sprinter = "<body speed='15' force='200' radius='0.3'/>";

Scene on_plain(Tile size, const std::string& cast, int budget = 16384) {
  Scene scene =
      parse_scene("<scene version='1'>" +
                  level_of({"."}, "budget='" + std::to_string(budget) + "'") + "</scene>");
  const Scene large = parse_scene("<scene version='1'><world size='999 999'/>" + cast + "</scene>");
  scene.species = large.species;
  scene.spawns = large.spawns;
  scene.world.tiles = std::make_shared<const TileMap>(size.x, size.y);
  return scene;
}

TEST(LargeMap, AFieldGrowsForOneWhoIsBornFarFromIt) {
  for (const std::string way : {"shared", "auto"}) {
    World world(
        on_plain({200, 120}, species("a", "<navigate at='10 10' way='" + way + "'/>", sprinter) +
                                 "<spawn species='a' at='30 10' count='32'/>"));
    world.set_tiles({100, 0}, {100, 90}, TileMap::wall);
    EXPECT_EQ(count_events(world, 60, EventKind::arrived), 32);
    const auto cost_at = [&](Vec3 point) { return world.flow_fields().at(0).cost(point); };
    EXPECT_EQ(cost_at({110, 80}), TileMap::wall);
    world.spawn("a", {.position = {110, 80}});
    EXPECT_EQ(count_events(world, 20, EventKind::no_way), 0);
    EXPECT_THAT(cost_at({110, 80}), testing::FloatNear(138, 3));
    EXPECT_EQ(count_events(world, 290, EventKind::arrived), 1) << way;
  }
}

/// Fields are routed and marched over many steps, while walls come and go on their ground.
TEST(LargeMap, AWorldGoesOnWithTheSameBitsFromItsBytesAndFromMemory) {
  Scene scene = on_plain(
      {160, 110},
      species("prey", "<wander/>", sprinter) + spawn_at("prey", "60 20") +
          species("a", "<navigate target='prey' way='shared'/>", sprinter + prey_sense) +
          spawn_at("a", "20 20") + species("b", "<navigate at='130 90' way='own'/>", sprinter) +
          spawn_at("b", "5 5"),
      700);
  TileMap map = *scene.world.tiles;
  for (int i = 0; i < 160 * 110; i += 3) map.set_cost({i % 160, i / 160}, 2);
  scene.world.tiles = std::make_shared<const TileMap>(map);
  World world(scene);
  World copy(scene);
  const auto play = [](World& one) {
    const int step = static_cast<int>(one.steps());
    if (step % 5 == 0)
      one.set_tiles({30 + step % 7, 10}, {31 + step % 7, 30}, step % 3 == 0 ? 1 : TileMap::wall);
    one.step();
  };
  for (int step = 0; step < 50; ++step) {
    copy.restore(step % 3 == 0 ? world.save() : Snapshot::from_bytes(world.save().to_bytes()));
    play(world);
    play(copy);
    ASSERT_EQ(copy.hash(), world.hash()) << step;
    ASSERT_EQ(copy.flow_fields().size(), world.flow_fields().size());
    for (float x = 10; x < 70 && !world.flow_fields().empty(); ++x)
      ASSERT_EQ(copy.flow_fields()[0].cost({x, 20}), world.flow_fields()[0].cost({x, 20})) << step;
  }
  EXPECT_GT(distance(place_of(world, "a"), {20, 20}), 3);
  EXPECT_GT(distance(place_of(world, "b"), {5, 5}), 3);
}

TEST(SavedField, TakesNoRoomInAFileEvenWhenItIsOutOfDate) {
  const auto bytes = [](const std::string& way) {
    World world(on_plain(
        {100, 100},
        species("a", "<navigate at='90 90' way='" + way + "'/>", sprinter) + spawn_at("a", "5 5")));
    run(world, 3);
    world.set_tile({50, 50}, 3);
    return world.save().to_bytes().size();
  };
  EXPECT_LT(bytes("shared"), bytes("own") + 200);
}

TEST(SavedField, OnANavmeshItIsInMemoryButNotInAFile) {
  const auto sizes = [](const std::string& way) {
    World world = world_of(keep_level() +
                           species("a", "<navigate at='3 0 3' way='" + way + "'/>", walker_body) +
                           "<spawn species='a'/>");
    run(world, 3);
    const Snapshot saved = world.save();
    return std::pair(saved.to_bytes().size(), saved.memory());
  };
  EXPECT_LT(sizes("shared").first, sizes("own").first + 200);
  EXPECT_GT(sizes("shared").second, sizes("own").second + 2000);
}

TEST(NearlyOneSize, SpeciesShareAField) {
  const auto kind = [](const std::string& name, const std::string& radius) {
    return species(name, "<navigate at='0 20' way='shared'/>",
                   "<body speed='9' radius='" + radius + "'/>") +
           spawn_at(name, "4 20");
  };
  const auto memory = [&](const std::string& radius) {
    World world(on_plain({60, 60}, kind("a", "0.29") + kind("b", radius)));
    run(world, 90);
    EXPECT_LT(place_of(world, "b").x, 1) << radius;
    return world.save().memory();
  };
  EXPECT_LT(memory("0.21"), memory("0.35") * 2 / 3);
}

TEST(SetTiles, ThoseInABuildingStepOutByTheShortestWay) {
  World world(on_plain({40, 40}, species("a", "", runner_body)));
  world.set_tiles({9, 10}, {9, 19}, TileMap::wall);
  const std::vector<std::pair<Vec3, Vec3>> moves{
      {{13.4F, 10.6F}, {13.4F, 9.7F}},
      {{19.8F, 19.4F}, {20.3F, 19.4F}},
      {{19.4F, 19.8F}, {19.4F, 20.3F}},
      {{10.5F, 16.5F}, {10.5F, 20.3F}},  // and not through the wall that was there
      {{25, 15}, {25, 15}}};
  std::vector<AgentId> ids;
  ids.reserve(moves.size());
  for (const auto& move : moves) ids.push_back(world.spawn("a", {.position = move.first}));
  world.set_tiles({19, 10}, {10, 19}, TileMap::wall);
  for (std::size_t i = 0; i < ids.size(); ++i)
    EXPECT_THAT(world.agent(ids[i]).position(), is_near(moves[i].second, 0.01));
}

TEST(SetTiles, SolidBodiesEachGetATileAndOneWhoIsWalledInGetsOut) {
  World world =
      world_of(level_of({"......", ".###..", ".#.#..", ".###..", "......"}) +
               species("a", "", "<body kind='tile' solid='true'/>") + spawn_at("a", "2.5 2.5") +
               spawn_at("a", "4.5 2.5") + spawn_at("a", "5.5 2.5"));
  world.set_tiles({1, 1}, {4, 3}, TileMap::wall);
  EXPECT_EQ(through_bytes(world).hash(), world.hash());  // which refuses a wall or a shared tile
  for (const Agent agent : world.agents("a"))
    EXPECT_FALSE(world.map()->blocked(tile_at(agent.position())));
}

TEST(SetTiles, LeavesTheMapAndItsSnapshotAsTheTilesOneByOneWould) {
  World whole = world_of(two_rooms());
  World single = world_of(two_rooms());
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const auto draw = [&](std::uint32_t count) { return static_cast<int>(random.below(count)); };
    const Tile low{draw(12), draw(6)};
    const Tile high = low + Tile{draw(5), draw(4)};
    const float cost = random.one_of({1.0F, 1.0F, 2.0F, TileMap::wall});
    whole.set_tiles(high, low, cost);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) single.set_tile({x, y}, cost);
    }
    ASSERT_TRUE(whole.save().to_bytes() == single.save().to_bytes());
    ASSERT_TRUE(*through_bytes(whole).map() == *single.map());
  }
}

TEST(SetTiles, WhatIsRefusedChangesNothing) {
  World world = world_of(level_of({"..#"}) + species("a") + spawn_at("a", "0.5 0.5"));
  const std::uint64_t before = world.hash();
  EXPECT_THAT([&] { world.set_tiles({0, 0}, {2, 0}, TileMap::wall); }, refuses("nowhere to stand"));
  EXPECT_THROW(world.set_tiles({0, 0}, {3, 0}, 2), Error);
  EXPECT_THROW(world.set_tiles({INT32_MIN, 0}, {INT32_MAX, 0}, TileMap::wall), Error);
  EXPECT_THROW(world.set_tiles({0, 0}, {1, 0}, 0), Error);
  EXPECT_EQ(world.hash(), before);
  EXPECT_EQ(world.map()->cost({0, 0}), 1);
}

TEST(WouldCutOff, OnTilesIsWhatBuildingThereDoes) {
  const std::string cast = species("a", "", runner_body) +
                           species("ogre", "", "<body radius='0.9'/>") +
                           species("ghost", "", "<body ghost='true' radius='0.3'/>");
  World world = world_of(level_of({"....#.......", "............", "............", "....#...#...",
                                   "....#...#...", "....#...#..."}) +
                         cast);
  const Vec3 from{1, 5};
  const Vec3 to{11, 5};
  Random random(2);
  std::array<int, 2> cut{};
  for (int round = 0; round < 40; ++round) {
    const auto draw = [&](std::uint32_t count) { return static_cast<int>(random.below(count)); };
    const Tile low{2 + draw(7), draw(3)};
    const Tile high = low + Tile{draw(2), draw(4)};
    const Shape crate{.points = {centre_of(low)}, .radius = 0.4F * static_cast<float>(1 + draw(4))};
    World walled = World::from_snapshot(world.save());
    walled.set_tiles(low, high, TileMap::wall);
    World blocked = World::from_snapshot(world.save());
    blocked.add_obstacle(crate);
    for (const char* const name : {"a", "ogre", "ghost"}) {
      SCOPED_TRACE(std::string(name) + ", round " + std::to_string(round));
      const bool by_tiles = world.tiles_would_cut_off(name, high, low, from, to);
      const bool by_crate = world.would_cut_off(name, crate, from, to);
      EXPECT_EQ(by_tiles, !walled.can_reach(name, from, to));
      EXPECT_EQ(by_crate, !blocked.can_reach(name, from, to));
      cut[0] += by_tiles ? 1 : 0;
      cut[1] += by_crate ? 1 : 0;
    }
  }
  EXPECT_THAT(cut, testing::Each(testing::AllOf(testing::Gt(5), testing::Lt(100))));
  EXPECT_THAT(
      [&] {
        (void)world.tiles_would_cut_off("a", {}, {12, 0}, from, to);
      },
      refuses("off the map"));
}

TEST(WouldCutOff, AmongWaypointsItTakesTheLastOpenRoad) {
  World world = world_of(
      "<world><waypoint name='farm' at='10 10' to='ford bridge'/><waypoint name='ford' at='40 10' "
      "to='town'/>"
      "<waypoint name='bridge' at='40 50' to='town'/><waypoint name='town' at='70 10'/></world>" +
      species("a", "", runner_body));
  const auto cuts = [&](Vec3 place) {
    return world.would_cut_off("a", {.points = {place}, .radius = 2}, {9, 9}, {71, 9});
  };
  EXPECT_FALSE(cuts({25, 10}));
  world.set_link("bridge", "town", TileMap::wall);
  EXPECT_TRUE(cuts({25, 10}));
  EXPECT_FALSE(cuts({25, 30}));
}

/// With a budget this small a search lasts some steps, and a snapshot then holds it.
TEST(Building, FarFromAWayLeavesItsAgentAloneAndOnItOrAcrossAShortcutDoesNot) {
  const auto searches_after = [](const auto& change) {
    World world(on_plain(
        {80, 80}, species("a", "<navigate at='30 5'/>", runner_body) + spawn_at("a", "5 5"), 10));
    world.set_tiles({15, 0}, {15, 20}, TileMap::wall);
    world.set_tiles({70, 70}, {72, 72}, TileMap::wall);
    run(world, 30);
    change(world);
    std::vector<std::size_t> sizes;
    for (int step = 0; step < 30; ++step) {
      world.step();
      sizes.push_back(world.save().to_bytes().size());
    }
    return *std::ranges::max_element(sizes) > sizes.back() + 50;
  };
  const auto crate_at = [](Vec3 place) {
    return [place](World& world) { world.add_obstacle({.points = {place}, .radius = 2}); };
  };
  const auto tiles = [](Tile low, Tile high, float cost) {
    return [=](World& world) { world.set_tiles(low, high, cost); };
  };
  EXPECT_FALSE(searches_after(crate_at({8, 40})));
  EXPECT_FALSE(searches_after(tiles({20, 2}, {22, 4}, TileMap::wall)));
  EXPECT_FALSE(searches_after(tiles({70, 70}, {72, 72}, 1)));
  EXPECT_TRUE(searches_after(crate_at({15, 22})));
  EXPECT_TRUE(searches_after(tiles({15, 5}, {15, 6}, 1)));
}

}  // namespace
}  // namespace veld::worlds
