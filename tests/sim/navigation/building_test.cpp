// Obstacles, areas and tiles that come and go while the world runs.

#include "sim/navigation/living_levels.hpp"

namespace veld::worlds {
namespace {

class Building : public testing::TestWithParam<Site> {
 protected:
  static void play(World& world, std::uint32_t seed, int steps) {
    for (int step = 0; step < steps; ++step) {
      change_site(world, GetParam(), seed);
      world.step();
    }
  }

  /// With one walker at 2 0 12, whose goal is 22 0 12.
  static World errand(const std::string& way = "own") {
    Scene scene = busy_site(GetParam()).scene();
    scene.species = parse_scene("<scene version='1'><world space='3d'/>" +
                                errand_to("22 0 12", way) + "</scene>")
                        .species;
    World world(scene);
    world.spawn("a", {.position = {2, 0, 12}});
    return world;
  }
};

INSTANTIATE_TEST_SUITE_P(OnEachSite, Building,
                         testing::Values(Site::open, Site::one_polygon, Site::in_tiles));

/// A world that is made whole from what another has come to.
World built_afresh(const World& world, const std::map<std::pair<int, int>, MeshTile>& tiles) {
  Scene scene = world.scene();
  if (world.navmesh() != nullptr && scene.world.navmesh.data->tiling) {
    std::vector<MeshTile> loaded;
    for (const auto& [square, tile] : tiles) {
      if (world.has_mesh_tile(square.first, square.second)) loaded.push_back(tile);
    }
    scene.world.navmesh.data = std::make_shared<MeshData>(join_tiles(streamed_mesh(), loaded));
  }
  World fresh(scene);
  for (const Shape& shape : world.obstacles()) fresh.add_obstacle(shape);
  return fresh;
}

TEST_P(Building, AfterAnyChangesWaysAreThoseOfALevelBuiltAfresh) {
  int reached = 0;
  int cut_off = 0;
  for (std::uint32_t seed = 1; seed <= 3; ++seed) {
    World world = busy_site(GetParam());
    std::map<std::pair<int, int>, MeshTile> tiles;
    for (const MeshTile& tile : plain_tiles(3, 3)) tiles[{tile.column, tile.row}] = tile;
    std::vector<std::function<void(World&)>> areas;
    Random random(seed);
    for (int step = 0; step < 60; ++step) {
      if (const auto tile = change_site(world, GetParam(), seed, &areas))
        tiles[{tile->column, tile->row}] = *tile;
      world.step();
    }
    World fresh = built_afresh(world, tiles);
    for (const auto& add : areas) add(fresh);
    fresh.step();
    for (int i = 0; i < 40; ++i) {
      const Vec3 from{random.between(0, 24), 0, random.between(0, 24)};
      const Vec3 to{random.between(0, 24), 0, random.between(0, 24)};
      const char* const name = i % 2 == 0 ? "a" : "ogre";
      const WayInfo way = world.find_way(name, from, to);
      const WayInfo expected = fresh.find_way(name, from, to);
      ASSERT_EQ(way.reaches, expected.reaches) << seed << ' ' << i;
      EXPECT_EQ(world.can_reach(name, from, to), way.reaches);
      ++(way.reaches ? reached : cut_off);
      if (!way.reaches) continue;
      EXPECT_NEAR(way.length, expected.length, 0.02 * expected.length) << seed << ' ' << i;
    }
  }
  EXPECT_GT(reached, 20);
  EXPECT_GT(cut_off, 0);
}

TEST_P(Building, ARestoredWorldGoesOnWithTheSameBits) {
  for (std::uint32_t seed = 1; seed <= 2; ++seed) {
    World world = busy_site(GetParam());
    std::vector<Snapshot> saves;
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < 6; ++i) {
      saves.push_back(world.save());
      play(world, seed, 12);
      hashes.push_back(world.hash());
    }
    for (const std::size_t i : {3U, 0U, 5U, 1U, 4U, 0U, 2U}) {
      world.restore(saves[i]);
      play(world, seed, 12);
      EXPECT_EQ(world.hash(), hashes[i]) << seed << " rolled back to " << i;
    }
    for (const std::size_t i : {2U, 5U}) {
      World other = World::from_snapshot(Snapshot::from_bytes(saves[i].to_bytes()), {.threads = 3});
      play(other, seed, 12);
      EXPECT_EQ(other.hash(), hashes[i]) << seed << " loaded at " << i;
    }
  }
}

TEST_P(Building, ARecordingPlaysItAgain) {
  World world = busy_site(GetParam());
  world.start_recording(10);
  play(world, 3, 35);
  Replay replay(Recording::from_bytes(world.stop_recording().to_bytes()));
  replay.seek(25);
  while (replay.next()) {
  }
  EXPECT_EQ(replay.world().hash(), world.hash());
}

TEST_P(Building, AReloadKeepsIt) {
  World world = busy_site(GetParam());
  play(world, 4, 40);
  World twin = World::from_snapshot(world.save());
  world.reload(world.scene());
  play(world, 4, 10);
  play(twin, 4, 10);
  EXPECT_EQ(motion_of(world), motion_of(twin));
}

TEST_P(Building, AWalkerGoesRoundANewWall) {
  for (const char* way : {"own", "shared"}) {
    World world = errand(way);
    run(world, 10);
    world.add_obstacle(box_at({12, 0, 10}, 1, 20));
    EXPECT_EQ(count_events(world, 130, EventKind::arrived), 1) << way;
  }
}

TEST_P(Building, AWalkerTakesAShortCutThatOpensBesideItsWay) {
  World world = errand();
  world.add_obstacle(box_at({18, 0, 4}, 1, 12));
  const ObstacleId gate = world.add_obstacle(box_at({18, 0, 12}, 1, 4));
  world.add_obstacle(box_at({18, 0, 18}, 1, 8));
  run(world, 5);
  world.remove_obstacle(gate);
  float farthest = 0;
  for (int step = 0; step < 80; ++step, world.step())
    farthest = std::max(farthest, place_of(world).z);
  EXPECT_LT(farthest, 14);
  EXPECT_THAT(place_of(world), is_near({22, 0, 12}, 1));
}

TEST_P(Building, OneWithNoWaySetsOutWhenThereIsOne) {
  World world = errand();
  const ObstacleId wall = world.add_obstacle(box_at({12, 0, 12}, 1, 30));
  EXPECT_EQ(count_events(world, 50, EventKind::no_way), 1);
  world.remove_obstacle(wall);
  EXPECT_EQ(count_events(world, 60, EventKind::arrived), 1);
}

TEST_P(Building, AChangeElsewhereLeavesAWalkerAsItWas) {
  World world = errand();
  world.add_obstacle(box_at({9, 0, 12.2F}, 0.5F, 0.5F));
  for (const float z : {1.0F, 3.0F, 5.0F, 7.0F}) {
    for (const float x : {1.0F, 3.0F, 5.0F}) world.add_obstacle(box_at({x, 0, z}, 0.3F, 0.3F));
  }
  run(world, 5);
  World twin = World::from_snapshot(world.save());
  world.add_obstacle(box_at({2, 0, 1}, 0.3F, 0.3F));
  run(world, 60);
  run(twin, 60);
  EXPECT_EQ(motion_of(world), motion_of(twin));
  EXPECT_GT(place_of(world).x, 18);
}

TEST_P(Building, TheGameCanAskWhetherAWallWouldCutOffTheGoal) {
  World world = errand();
  world.add_obstacle(box_at({12, 0, 8}, 1, 20));
  world.step();
  const std::uint64_t hash = world.hash();
  const Shape plug = box_at({12, 0, 21}, 1, 7);
  EXPECT_TRUE(world.would_cut_off("a", plug, {2, 0, 12}, {22, 0, 12}));
  EXPECT_FALSE(world.would_cut_off("a", plug, {2, 0, 12}, {8, 0, 22}));
  EXPECT_FALSE(world.would_cut_off("a", box_at({12, 0, 19}, 1, 3), {2, 0, 12}, {22, 0, 12}));
  EXPECT_TRUE(world.can_reach("a", {2, 0, 12}, {22, 0, 12}));
  EXPECT_EQ(world.hash(), hash);
  EXPECT_THAT([&] { (void)world.would_cut_off("a", {}, {}, {}); }, refuses("the obstacle"));
  world.add_obstacle(plug);
  EXPECT_FALSE(world.can_reach("a", {2, 0, 12}, {22, 0, 12}));
}

TEST(LongSearch, ThatOutlastsTheTimeBetweenChangesStillEnds) {
  World world(scene_on(join_tiles(streamed_mesh(), plain_tiles(6, 3)), errand_to("46 0 4"), 1));
  world.add_obstacle(box_at({8, 0, 8}, 1, 20));
  world.spawn("a", {.position = {4, 0, 4}});
  for (int step = 0; step < 60; ++step) {
    const ObstacleId id =
        world.add_obstacle(box_at({20.0F + static_cast<float>(step % 2), 0, 22}, 1, 1));
    world.step();
    world.remove_obstacle(id);
  }
  EXPECT_GT(place_of(world).z, 10);
}

}  // namespace
}  // namespace veld::worlds
