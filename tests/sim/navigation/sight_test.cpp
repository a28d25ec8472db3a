#include "sim/navigation/levels.hpp"
#include "veld/navmesh.hpp"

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
  const NavMesh& mesh = *world.navmesh();
  const std::vector<float> counts = world.evaluate("a", "s.count");
  std::vector<MeshSpot> spots;
  for (const Agent agent : world.agents("a")) spots.push_back(mesh.nearest(agent.position()));
  for (std::size_t i = 0; i < spots.size(); i += 40) {
    const auto seen = std::count_if(spots.begin(), spots.end(), [&](const MeshSpot& other) {
      return mesh.visible(spots[i], other);
    });
    EXPECT_EQ(counts[i], static_cast<float>(seen - 1)) << i;
  }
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
