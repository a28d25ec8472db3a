#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

World lookout(const std::string& level, const std::string& at, const std::string& body = "",
              const std::string& more = "") {
  return world_of(
      level + hosted_prey +
      species("a", "",
              body + "<sense name='s' role='prey' range='30' sight='true' " + more + "/>") +
      spawn_at("a", at));
}

bool sees_one_at(World& world, Vec3 place) {
  const AgentId id = world.spawn("prey", {.position = place});
  const bool seen = world.evaluate("a", "s.count")[0] == 1;
  world.despawn(id);
  return seen;
}

/// By the signs of five volumes.
bool pierces(Vec3 from, Vec3 to, const std::array<Vec3, 3>& triangle) {
  const auto is_above = [](Vec3 a, Vec3 b, Vec3 c, Vec3 point) {
    const Vec3 u = b - a;
    const Vec3 v = c - a;
    return dot({u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x}, point - a) >
           0;
  };
  const auto& [a, b, c] = triangle;
  return is_above(a, b, c, from) != is_above(a, b, c, to) &&
         is_above(from, to, a, b) == is_above(from, to, b, c) &&
         is_above(from, to, a, b) == is_above(from, to, c, a);
}

TEST(Sight, TilesBlockIt) {
  World world = lookout(two_rooms(), "5.5 1.5");
  EXPECT_TRUE(sees_one_at(world, {12.5, 1.5}));
  EXPECT_FALSE(sees_one_at(world, {8.5, 4.5}));
  world.set_tile({7, 1}, TileMap::wall);
  EXPECT_FALSE(sees_one_at(world, {12.5, 1.5}));
}

TEST(Sight, DoesNotPassBetweenTwoCorners) {
  World world = lookout(level_of({".#", "#."}), "0.5 0.5");
  EXPECT_FALSE(sees_one_at(world, {1.5, 1.5}));
}

TEST(Sight, ObstaclesBlockIt) {
  World world = lookout("<obstacle at='5 0' radius='1'/>", "0 0");
  EXPECT_FALSE(sees_one_at(world, {10, 1}));
  EXPECT_TRUE(sees_one_at(world, {10, 3}));
  world.add_obstacle({.points = {{7, 1}, {7, 4}}});
  EXPECT_FALSE(sees_one_at(world, {10, 3}));
}

TEST(Sight, TheWallsAndFloorsOfANavmeshBlockIt) {
  World world = lookout(keep_level(), "4 0 12", walker_body);
  EXPECT_TRUE(sees_one_at(world, {4, 0, 4}));
  EXPECT_FALSE(sees_one_at(world, {11, 0, 12}));
  world.place(first(world, "a").id(), {10, 0, 10});
  EXPECT_TRUE(sees_one_at(world, {11, 0, 10}));
  EXPECT_FALSE(sees_one_at(world, {11, 3.2F, 10}));
}

TEST(Sight, ACrowdOnANavmeshIsCountedAsByALineToEach) {
  World world = world_of(
      keep_level() +
      species("a", "", walker_body + "<sense name='s' role='a' range='99' sight='true'/>") +
      "<spawn species='a' count='1200'/>");
  const std::vector<float> counts = world.evaluate("a", "s.count");
  std::vector<Vec3> eyes;
  for (const Agent agent : world.agents("a"))
    eyes.push_back(agent.position() + Vec3{0, 0.9F * 1.8F, 0});
  const auto& triangles = world.scene().world.navmesh.data->shape;
  for (std::size_t i = 0; i < eyes.size(); i += 150) {
    const auto seen = std::count_if(eyes.begin(), eyes.end(), [&](Vec3 other) {
      return std::none_of(triangles.begin(), triangles.end(),
                          [&](const auto& one) { return pierces(eyes[i], other, one); });
    });
    EXPECT_EQ(counts[i], static_cast<float>(seen - 1)) << i;
  }
}

TEST(Sight, OnANavmeshItIsByEyeAndNotByFoot) {
  const auto sees = [](const Blocks& blocks, Vec3 thief, const std::string& guard = walker_body) {
    World world(on_blocks(
        blocks, species("prey", "", walker_body) +
                    species("a", "",
                            guard + "<sense name='s' role='prey' range='30' sight='true'/><sense "
                                    "name='t' role='prey' range='30'/>")));
    world.spawn("a", {.position = {4, guard == walker_body ? 0.0F : 1.0F, 5}});
    world.spawn("prey", {.position = thief});
    EXPECT_EQ(world.evaluate("a", "t.visible"), world.evaluate("a", "s.count"));
    return world.evaluate("a", "s.count")[0] == 1;
  };
  const Block yard{0, 0, 24, 10};
  EXPECT_TRUE(sees({{0, 0, 10, 10}, {14, 0, 24, 10}}, {19, 0, 5})) << "over a pit";
  EXPECT_TRUE(sees({yard, {11, 0, 12, 10, 1.5F}}, {19, 0, 5})) << "over a low wall";
  EXPECT_FALSE(sees({yard, {11, 0, 12, 10, 1.7F}}, {19, 0, 5})) << "over one above the eyes";
  EXPECT_TRUE(sees({yard, {14, 0, 24, 10, 2}}, {15, 2, 5})) << "onto a ledge";
  EXPECT_FALSE(sees({yard, {11, 0, 12, 10, 3}}, {19, 0, 5}, "<body/>")) << "a drone";
  EXPECT_TRUE(sees({yard, {11, 0, 12, 10, 3}}, {19, 0, 5}, "<body eye='9'/>")) << "a mast";
}

TEST(Sight, AMeshWithNoShapeHasWallsAtItsEdges) {
  Scene scene = on_blocks(
      {{0, 0, 24, 10}, {11, 0, 12, 6, 3}},
      hosted_prey +
          species("a", "", walker_body + "<sense name='s' role='prey' range='30' sight='true'/>"));
  MeshData bare = *scene.world.navmesh.data;
  bare.shape.clear();
  scene.world.navmesh.data = std::make_shared<const MeshData>(bare);
  World world(scene);
  const AgentId guard = world.spawn("a", {.position = {4, 0, 3}});
  EXPECT_FALSE(sees_one_at(world, {19, 0, 3}));
  EXPECT_TRUE(sees_one_at(world, {10.8F, 0, 3})) << "against the wall, and so off the mesh";
  world.place(guard, {4, 0, 8});
  EXPECT_TRUE(sees_one_at(world, {19, 0, 8}));
}

TEST(Sight, AClosedAreaBlocksIt) {
  World world = lookout(keep_level("<area name='door'/>"), "16 0 4", walker_body);
  EXPECT_TRUE(sees_one_at(world, {16, 0, 11}));
  world.set_open("door", false);
  EXPECT_FALSE(sees_one_at(world, {16, 0, 11}));
}

TEST(Sight, AHillHidesThoseWhoseEyesAreBelowItsTop) {
  const auto sees_over = [](const std::string& top) {
    World world =
        lookout("<world space='3d' size='20 20 10' heights='0 " + top + " 0; 0 " + top + " 0'/>",
                "0 0 5", "<body walks='true' height='2'/>");
    return sees_one_at(world, {20, 0, 5});
  };
  EXPECT_TRUE(sees_over("1.6"));
  EXPECT_FALSE(sees_over("2.1"));
}

TEST(Sight, TheGamesRayCastDecidesIfThereIsOne) {
  World world = lookout("<obstacle at='5 0' radius='1'/>", "0 0");
  world.set_ray_cast([](Vec3 /*from*/, Vec3 to) { return to.y < 2; });
  EXPECT_TRUE(sees_one_at(world, {10, 1}));
  EXPECT_FALSE(sees_one_at(world, {10, 3}));
  world.set_ray_cast({});
  EXPECT_TRUE(sees_one_at(world, {10, 3}));
}

TEST(Sight, TheNearestIsTheNearestThatIsSeen) {
  World world = lookout("<obstacle at='2 0' radius='1'/>", "0 0", "", "nearest='1'");
  for (const Vec3 place : {Vec3{4, 0}, Vec3{0, 7}, Vec3{0, 9}})
    world.spawn("prey", {.position = place});
  EXPECT_EQ(world.evaluate("a", "s.distance")[0], 7);
  EXPECT_EQ(world.evaluate("a", "s.count")[0], 1);
}

TEST(Sight, AWholeSenseTakesNone) {
  EXPECT_THAT([] { lookout("", "0 0", "", "whole='true'"); }, refuses("takes no \"sight\""));
}

}  // namespace
}  // namespace veld::worlds
