// Tiles of a navmesh that the game adds and removes, and areas that it adds.

#include "sim/navigation/living_levels.hpp"

namespace veld::worlds {
namespace {

/// Three tiles in a row, and a walker in the first.
World street(const std::string& cast = errand_to("22 0 4")) {
  World world(scene_on(streamed_mesh(), cast));
  world.add_mesh_tiles(plain_tiles(3, 1));
  world.spawn("a", {.position = {2, 0, 4}});
  return world;
}

TEST(Streaming, AWalkerCrossesSeamsInAStraightLine) {
  World world = street();
  EXPECT_EQ(world.navmesh()->polygon_count(), 27);
  EXPECT_NEAR(world.find_way("a", {1, 0, 1}, {23, 0, 7}).length, std::hypot(22, 6), 1e-3);
  EXPECT_EQ(count_events(world, 90, EventKind::arrived), 1);
}

TEST(Streaming, OneWhoseGroundGoesIsToldOfAndWaitsThereUntilItIsBack) {
  World world = street();
  run(world, 35);
  const Vec3 place = place_of(world);
  ASSERT_THAT(place.x, testing::AllOf(testing::Gt(8), testing::Lt(16)));
  world.remove_mesh_tile(1, 0);
  EXPECT_FALSE(world.has_mesh_tile(1, 0));
  EXPECT_EQ(count_events(world, 80, EventKind::ground_lost), 1);
  world = World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()));
  world.reload(world.scene());
  run(world, 2);
  EXPECT_EQ(place_of(world), place);
  world.add_mesh_tile(tile_of(1, 0));
  EXPECT_EQ(count_events(world, 1, EventKind::ground_found), 1);
  EXPECT_EQ(count_events(world, 60, EventKind::arrived), 1);
}

TEST(Streaming, TheGameCanPlaceOneThatWaits) {
  World world = street();
  world.remove_mesh_tile(0, 0);
  EXPECT_EQ(count_events(world, 3, EventKind::ground_lost), 1);
  world.place(first(world, "a").id(), {12, 0, 4});
  EXPECT_EQ(count_events(world, 60, EventKind::arrived), 1);
}

TEST(Streaming, AWorldStartsWithNoTilesAndItsAgentsWaitForThem) {
  for (const char* way : {"own", "shared"}) {
    Scene scene = scene_on(streamed_mesh(), errand_to("22 0 4", way));
    scene.spawns.push_back({.species = "a", .at = "2 0 4"});
    World world(scene);
    run(world, 5);
    EXPECT_EQ(place_of(world), (Vec3{2, 0, 4}));
    EXPECT_FALSE(world.can_reach("a", {2, 0, 4}, {3, 0, 4}));
    world.add_mesh_tile(tile_of(0, 0));
    EXPECT_EQ(count_events(world, 40, EventKind::no_way), 1) << way;
    world.add_mesh_tiles(plain_tiles(3, 1));
    EXPECT_EQ(count_events(world, 80, EventKind::arrived), 1) << way;
  }
}

TEST(Streaming, ARebuiltTileLeavesAWalkerOnItWhereItIs) {
  World world = street();
  run(world, 35);
  const Vec3 place = place_of(world);
  MeshTile rebuilt = tile_of(1, 0);
  rebuilt.polygons = {{{{8, 0, 0}, {16, 0, 0}, {16, 0, 8}, {8, 0, 8}}}};
  world.add_mesh_tile(rebuilt);
  EXPECT_EQ(place_of(world), place);
  EXPECT_EQ(count_events(world, 1, EventKind::ground_lost), 0);
  EXPECT_EQ(count_events(world, 50, EventKind::arrived), 1);
}

TEST(Streaming, PolygonsElsewhereKeepTheirIndicesAndRowsAreUsedAgain) {
  World world = street();
  const MeshSpot spot = world.navmesh()->nearest({2, 0, 4});
  for (int column = 3; column < 40; ++column) {
    world.remove_mesh_tile(column - 2, 0);
    world.add_mesh_tile(tile_of(column, 0));
    EXPECT_LT(world.navmesh()->nearest({static_cast<float>(column) * tile_side + 4, 0, 4}).polygon,
              27);
  }
  EXPECT_EQ(world.navmesh()->nearest({2, 0, 4}), spot);
}

TEST(Streaming, ATileThatDoesNotFitIsRefusedByNameAndTheWorldGoesOn) {
  World world = street();
  const std::uint64_t hash = world.hash();
  std::vector<MeshTile> tiles{tile_of(3, 0), tile_of(1, 0)};
  tiles[1].bake = 8;
  EXPECT_THAT([&] { world.add_mesh_tiles(tiles); }, refuses("town.tile is of another bake"));
  tiles[1] = tile_of(1, 0);
  tiles[1].polygons[0].corners[0].x = 1;
  EXPECT_THAT([&] { world.add_mesh_tiles(tiles); }, refuses("town.tile is damaged"));
  tiles[1] = tiles[0];
  EXPECT_THAT([&] { world.add_mesh_tiles(tiles); }, refuses("tile 3,0 is there twice"));
  EXPECT_EQ(world.hash(), hash);
  EXPECT_THAT([] { busy_site(Site::one_polygon).remove_mesh_tile(0, 0); }, refuses("not in tiles"));
  EXPECT_THAT([] { busy_site(Site::open).add_mesh_tile({}); }, refuses("no navmesh"));
}

TEST(Streaming, SightFollowsTheTrianglesOfTheTilesThatAreLoaded) {
  World world = street();
  MeshTile walled = tile_of(1, 0);
  walled.shape = {{{{12, -9, -3}, {12, 9, 4}, {12, -9, 11}}}};
  EXPECT_TRUE(world.sees("a", {2, 0, 4}, {22, 0, 4}));
  world.add_mesh_tile(walled);
  EXPECT_FALSE(world.sees("a", {2, 0, 4}, {22, 0, 4}));
  world.add_mesh_tile(tile_of(1, 0));
  EXPECT_TRUE(world.sees("a", {2, 0, 4}, {22, 0, 4}));
}

TEST(Streaming, ATilesLinksComeAndGoWithItAndStayClosedIfTheGameClosedThem) {
  World world = street();
  world.remove_mesh_tile(1, 0);
  MeshTile ledge = tile_of(0, 0);
  ledge.links = {
      {.name = "drop", .from = {7, 0, 4}, .to = {17, 0, 4}, .both_ways = false, .generated = true}};
  world.add_mesh_tile(ledge);
  EXPECT_TRUE(world.can_reach("a", {2, 0, 4}, {22, 0, 4}));
  EXPECT_FALSE(world.can_reach("a", {22, 0, 4}, {2, 0, 4}));
  world.set_open("drop", false);
  world.remove_mesh_tile(0, 0);
  world.add_mesh_tile(ledge);
  EXPECT_FALSE(world.can_reach("a", {2, 0, 4}, {22, 0, 4}));
  world.set_open("drop", true);
  EXPECT_EQ(count_events(world, 100, EventKind::crossed), 1);
  EXPECT_THAT(place_of(world), is_near({22, 0, 4}, 1));
}

TEST(Streaming, ASnapshotInMemorySharesTheTiles) {
  World world = street();
  const std::size_t before = world.save().memory();
  MeshTile heavy = tile_of(2, 0);
  heavy.shape.assign(5000, {{{17, -1, 1}, {18, -1, 1}, {17, -1, 2}}});
  world.add_mesh_tile(heavy);
  EXPECT_LT(world.save().memory(), before + 20'000);
  EXPECT_GT(world.save().to_bytes().size(), 5000 * 36);
}

TEST(AddedArea, CoversJustItsBoxAndIsGoneRound) {
  World world = street();
  world.add_area("fire", {11, -1, 1}, {13, 1, 7}, 50);
  const NavMesh& mesh = *world.navmesh();
  const auto area_at = [&](Vec3 point) { return mesh.area_at(mesh.nearest(point)).name; };
  EXPECT_EQ(area_at({11.05F, 0, 1.05F}), "fire");
  EXPECT_EQ(area_at({10.95F, 0, 1.05F}), "ground");
  EXPECT_EQ(area_at({12, 0, 7.05F}), "ground");
  EXPECT_NEAR(world.find_way("a", {2, 0, 4}, {22, 0, 4}).length, 2 + 2 * std::hypot(9, 3), 0.2);
  world.remove_mesh_tile(1, 0);
  world.add_mesh_tile(tile_of(1, 0));
  EXPECT_EQ(area_at({12, 0, 4}), "fire");
  world.add_area("roof", {0, 5, 0}, {24, 6, 8});
  EXPECT_EQ(area_at({2, 0, 4}), "ground");
}

TEST(AddedArea, IsADoorLikeAnyOther) {
  World world = street();
  world.add_area("door", {11, -1, -1}, {13, 1, 9}, 1, false);
  EXPECT_FALSE(world.sees("a", {2, 0, 4}, {22, 0, 4}));
  EXPECT_EQ(count_events(world, 60, EventKind::no_way), 1);
  EXPECT_LE(place_of(world).x, 11);
  world.set_open("door", true);
  EXPECT_EQ(count_events(world, 60, EventKind::arrived), 1);
}

TEST(AddedArea, ThatMakesNoSenseIsRefused) {
  World world = street();
  const std::uint64_t hash = world.hash();
  EXPECT_THAT([&] { world.add_area("", {}, {1, 1, 1}); }, refuses("needs a name"));
  EXPECT_THAT([&] { world.add_area("mud", {1, 1, 1}, {}); }, refuses("lowest corner"));
  EXPECT_THAT([&] { world.add_area("mud", {}, {1, 1, 1}, 0); }, refuses("cost"));
  EXPECT_EQ(world.hash(), hash);
}

}  // namespace
}  // namespace veld::worlds
