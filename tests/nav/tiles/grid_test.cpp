#include <cmath>

#include "nav/levels.hpp"

namespace veld::nav {
namespace {

/// The centre of a square body whose top left is on this tile.
Vec3 middle_of(Tile corner, int side) {
  const float half = static_cast<float>(side) / 2;
  return {static_cast<float>(corner.x) + half, static_cast<float>(corner.y) + half};
}

TEST(Clearance, ABodyPassesADoorThatIsAsWideAsItIs) {
  for (int door = 1; door <= 5; ++door) {
    TileMap map(21, 15);
    for (int y = 0; y < 15; ++y) {
      if (y < 5 || y >= 5 + door) map.set_cost({10, y}, TileMap::wall);
    }
    const float radius = static_cast<float>(door) / 2;
    EXPECT_EQ(find_way(Grid(map, radius), {4, 4}, {16, 4}).status, Status::found);
    EXPECT_EQ(find_way(Grid(map, radius + 0.01F), {4, 4}, {16, 4}).status, Status::no_way);
  }
}

TEST(Clearance, LargeBodiesTakeTheCheapestWayThatTheyFit) {
  Draw draw(7);
  int found = 0;
  for (int round = 0; round < 60; ++round) {
    const int side = 2 + round % 3;
    const Grid grid(littered(draw, {26, 22}, 9, round % 2 * 8), static_cast<float>(side) / 2);
    const Tile from = draw.tile(grid.map());
    const std::vector<double> least = least_costs(grid.map(), from, true, side);
    for (int i = 0; i < 26 * 22; i += 11) {
      if (std::isinf(least[i])) continue;
      const Way way = find_way(grid, middle_of(from, side), middle_of({i % 26, i / 26}, side));
      ASSERT_NEAR(way.cost, least[i], 1e-5);
      ++found;
    }
  }
  EXPECT_GT(found, 500);
}

TEST(Clearance, ALargeBodyReachesAGoalThatStandsByAWall) {
  const Grid grid(drawn({".......###", "..........", ".......###"}), 1.5);
  EXPECT_EQ(find_way(grid, {1.5, 1.5}, {6.9F, 0.1F}).points.back(), (Vec3{5.5, 1.5}));
  EXPECT_TRUE(grid.fits({6.9F, 0.1F}));
  EXPECT_FALSE(grid.fits({7.1F, 1.5}));
  EXPECT_EQ(find_way(grid, {1.5, 1.5}, {9, 1}, {.nearest = true}).status, Status::nearest);
  EXPECT_FALSE(Grid(TileMap(3, 3), max_radius).fits({1, 1}));
}

TEST(Grid, KeepsItsRegionsAsTilesChange) {
  Draw draw(8);
  Grid grid(littered(draw, {9, 8}, 8));
  for (int change = 0; change < 1500; ++change) {
    const Tile changed = draw.tile(grid.map());
    grid.set_cost(changed, draw.below(5) < 2 ? TileMap::wall : 1);
    const Tile from = draw.tile(grid.map());
    const std::vector<double> least = least_costs(grid.map(), from);
    for (int i = 0; i < 9 * 8; ++i) {
      ASSERT_EQ(grid.connected(centre_of(from), centre_of({i % 9, i / 9})), !std::isinf(least[i]));
    }
  }
}

TEST(Grid, SearchesAfterChangesAsANewOneDoes) {
  Draw draw(9);
  for (const float radius : {0.0F, 1.0F, 1.5F}) {
    Grid grid(TileMap(30, 24), radius);
    for (int change = 0; change < 300; ++change) {
      const Tile tile = draw.tile(grid.map());
      const float ground = change > 200 ? 0.25F + 2 * draw.share() : 1;
      grid.set_cost(tile, draw.below(4) == 0 ? TileMap::wall : ground);
      const Vec3 from = draw.point(grid.map());
      const Vec3 to = draw.point(grid.map());
      ASSERT_EQ(find_way(grid, from, to, {.nearest = true}).points,
                find_way(Grid(grid.map(), radius), from, to, {.nearest = true}).points);
    }
  }
}

TEST(Grid, IsUniformAgainWhenTheMudDries) {
  Grid grid(TileMap(4, 4));
  grid.set_cost({1, 1}, 3);
  grid.set_cost({1, 1}, 3);
  EXPECT_FALSE(grid.uniform());
  grid.set_cost({1, 1}, TileMap::wall);
  EXPECT_TRUE(grid.uniform());
  EXPECT_EQ(grid.version(), 2);
}

TEST(Grid, RefusesWhatMakesNoSense) {
  for (const float radius : {-1.0F, max_radius + 1, std::nanf("")}) {
    EXPECT_THROW(Grid(TileMap(1, 1), radius), Error);
  }
  Grid grid(TileMap(2, 2));
  EXPECT_THROW(grid.set_cost({2, 0}, 1), Error);
  EXPECT_THROW(grid.set_cost({0, 0}, 0), Error);
  EXPECT_EQ(grid.version(), 0);
  for (const Vec3 point : {Vec3{std::nanf(""), 0}, {1e30F, 0}, {0, -TileMap::wall}}) {
    EXPECT_FALSE(grid.fits(point) || grid.connected({}, point) || grid.clear({1, 1}, point));
  }
}

TEST(Line, IsClearWhereTheDiscTouchesNoWall) {
  Draw draw(10);
  int clear = 0;
  for (int round = 0; round < 600; ++round) {
    const float radius = 0.1F + draw.share() * draw.share();
    const Grid grid(littered(draw, {12, 10}, 3, 3), radius);
    const Vec3 from = draw.point(grid.map());
    Vec3 to = draw.point(grid.map());
    if (round % 5 == 0) to.x = from.x;
    if (round % 7 == 0) to.y = from.y;
    const double room = sampled_room(grid.map(), from, to, radius + 0.1);
    if (std::abs(room - radius) < 0.01) continue;
    ASSERT_EQ(grid.clear(from, to), room > radius) << round;
    if (room < radius) continue;
    ++clear;
    EXPECT_NEAR(grid.straight_cost(from, to), sampled_cost(grid.map(), {from, to}), 0.1);
  }
  EXPECT_GT(clear, 150);
}

TEST(Line, MayRestOnAWallButNotSlipBetweenCorners) {
  EXPECT_TRUE(Grid(TileMap(9, 1), 0.5).clear({0.5, 0.5}, {8.5, 0.5}));
  const Grid crack(drawn({".#", "#."}));
  EXPECT_FALSE(crack.clear({0.5, 0.5}, {1.5, 1.5}));
  EXPECT_EQ(crack.straight_cost({0.5, 0.5}, {1.5, 1.5}), TileMap::wall);
}

}  // namespace
}  // namespace veld::nav
