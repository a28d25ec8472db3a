#include <array>

#include "c/support.hpp"

namespace veld::c_tests {
namespace {

TEST(CLevel, ObstaclesComeMoveAndGoAsInCpp) {
  Pair both(scene_text(meadow + "<obstacle name='rock' at='25 25' radius='2'/>"));
  veld_vec3 centre{48, 47, 0};
  const veld_shape box{&centre, 1, 0.5F, {6, 2, 0}, 0, 30};
  veld_obstacle_id id{};
  PROBE(veld_obstacle_add, both.c, &box, &id);
  const ObstacleId twin = both.cpp.add_obstacle({{{48, 47}}, 0.5F, {6, 2}, 0, 30});
  PROBE(veld_obstacle_move, both.c, id, {50, 49, 0});
  both.cpp.move_obstacle(twin, {50, 49});
  PROBE(veld_obstacle_turn, both.c, id, 70);
  both.cpp.turn_obstacle(twin, 70);
  PROBE(veld_obstacle_find, both.c, "rock", &id);
  PROBE(veld_obstacle_remove, both.c, id);
  both.cpp.remove_obstacle(both.cpp.obstacle("rock"));
  EXPECT_EQ(veld_obstacle_remove(both.c, id), VELD_STALE_ID);
  centre.y = NAN;
  EXPECT_EQ(veld_obstacle_add(both.c, &box, &id), VELD_BAD_INPUT);
  both.expect_same_after(20);

  const veld_shape* shapes = nullptr;
  int count = 0;
  PROBE(veld_world_obstacles, both.c, &shapes, &count);
  ASSERT_EQ(count, 1);
  ASSERT_EQ(shapes->point_count, 1);
  EXPECT_EQ(shapes->points->y, 49);
  EXPECT_EQ(shapes->radius, 0.5);
  EXPECT_EQ(shapes->size.x, 6);
  EXPECT_EQ(shapes->angle, 70);
}

TEST(CLevel, TilesAreReadAndChanged) {
  Pair both = Pair::of_file("courtyard.xml");
  float cost = 0;
  PROBE(veld_world_tile, both.c, {20, 6}, &cost);
  EXPECT_EQ(cost, 3);
  PROBE(veld_world_set_tile, both.c, {9, 8}, INFINITY);
  both.cpp.set_tile({9, 8}, TileMap::wall);
  PROBE(veld_world_set_tiles, both.c, {11, 8}, {10, 9}, 2);
  both.cpp.set_tiles({11, 8}, {10, 9}, 2);
  ok(veld_world_tile(both.c, {9, 8}, &cost));
  EXPECT_EQ(cost, INFINITY);
  both.expect_same_after(30);
  refused(veld_world_tile(world_of(scene_of(meadow)), {}, &cost), VELD_BAD_INPUT, "no tiles");
}

TEST(CLevel, TellsWhetherTilesWouldCutOff) {
  const CWorld world = world_of(scene_of("<world><map>.....</map></world><species name='cart'/>"));
  bool cuts_off = false;
  PROBE(veld_world_tiles_would_cut_off, world, "cart", veld_tile{2, 0}, veld_tile{2, 0},
        veld_vec3{0.5, 0.5, 0}, veld_vec3{4.5, 0.5, 0}, &cuts_off);
  EXPECT_TRUE(cuts_off);
}

TEST(CLevel, AClosedLinkSendsACartTheOtherWay) {
  const CWorld world = world_of(scene_of(R"(<world>
    <waypoint name='farm' at='10 50' to='ford bridge'/><waypoint name='town' at='90 50'/>
    <waypoint name='ford' at='50 40' to='town'/><waypoint name='bridge' at='50 90' to='town'/></world>
    <species name='cart'><brain><state name='go'><navigate at='90 50'/></state></brain></species>
    <spawn species='cart' at='10 50'/>)"));
  PROBE(veld_world_set_link, world, "farm", "ford", INFINITY);
  run(world, 60);
  veld_agent cart{};
  ok(veld_agent_get(world, {0, 0}, &cart));
  EXPECT_GT(cart.position.y, 51);
}

TEST(CLevel, AreasOfANavmeshChangeAsInCpp) {
  Pair both = Pair::of_file("guards.xml");
  PROBE(veld_world_set_open, both.c, "door", false);
  both.cpp.set_open("door", false);
  PROBE(veld_world_set_cost, both.c, "mud", 1.5F);
  both.cpp.set_cost("mud", 1.5F);
  both.expect_same_after(30);
}

TEST(CLevel, LinksComeAndGoAsInCpp) {
  Pair both = Pair::of_file("guards.xml");
  const veld_link lift{"lift", {6, 0, 10}, {10, 3.2F, 10}, 0, 0, 2, false, false, true};
  PROBE(veld_world_add_link, both.c, &lift);
  both.cpp.add_link(
      {.name = "lift", .from = {6, 0, 10}, .to = {10, 3.2F, 10}, .capacity = 2, .driven = true});
  PROBE(veld_world_remove_link, both.c, "leap");
  both.cpp.remove_link("leap");
  both.expect_same_after(300);
  int riders = 0;
  for (const Agent guard : both.cpp.agents("guard")) {
    const AgentId id = guard.id();
    riders += guard.controlled() ? 1 : 0;
    PROBE(veld_agent_finish_crossing, both.c, veld_agent_id{id.index, id.generation});
    both.cpp.finish_crossing(id);
  }
  EXPECT_EQ(riders, 2);
  both.expect_same_after(30);
}

TEST(CLevel, TilesAndAreasComeAndGoAsInCpp) {
  Pair both = Pair::of_file("guards.xml");
  const MeshData& mesh = *both.cpp.scene().world.navmesh.data;
  const MeshTile tile = split_into_tiles(mesh).at(0);
  const std::vector<std::byte> bytes = tile_to_bytes(tile);
  PROBE(veld_world_remove_mesh_tile, both.c, tile.column, tile.row);
  both.cpp.remove_mesh_tile(tile.column, tile.row);
  bool has = true;
  PROBE(veld_world_has_mesh_tile, both.c, tile.column, tile.row, &has);
  EXPECT_FALSE(has);
  PROBE(veld_world_add_mesh_tile, both.c, bytes.data(), bytes.size(), "a.tile");
  both.cpp.add_mesh_tile(tile);
  refused(veld_world_add_mesh_tile(both.c, "VELD", 4, "b.tile"), VELD_BAD_INPUT, "b.tile");
  PROBE(veld_world_add_area, both.c, "fire", veld_vec3{2, -1, 2}, veld_vec3{9, 1, 9}, 5.0F, true);
  both.cpp.add_area("fire", {2, -1, 2}, {9, 1, 9}, 5);
  both.expect_same_after(30);
}

TEST(CLevel, AWallOverTheGoalWouldCutItOff) {
  const CWorld world = world_of(scene_of("<world/><species name='cart'/>"));
  const veld_vec3 goal{50, 50, 0};
  const veld_shape post{&goal, 1, 5, {}, 0, 0};
  bool cuts_off = false;
  PROBE(veld_world_would_cut_off, world, "cart", &post, veld_vec3{9, 9, 0}, goal, &cuts_off);
  EXPECT_TRUE(cuts_off);
}

TEST(CLevel, AGridHoldsWhatIsDeposited) {
  const CWorld world = world_of(scene_of("<world size='40 20'/><grid name='scent' cell='10'/>"));
  PROBE(veld_world_deposit, world, "scent", {25, 15, 0}, 0.5F);
  float value = 0;
  PROBE(veld_world_grid_value, world, "scent", {25, 15, 0}, &value);
  EXPECT_EQ(value, 0.5);
  const veld_grid* grids = nullptr;
  int count = 0;
  PROBE(veld_world_grids, world, &grids, &count);
  ASSERT_EQ(count, 1);
  EXPECT_STREQ(grids->name, "scent");
  ASSERT_EQ(grids->columns, 4);
  ASSERT_EQ(grids->rows, 2);
  EXPECT_EQ(grids->values[6], 0.5);
}

}  // namespace
}  // namespace veld::c_tests
