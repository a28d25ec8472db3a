#include <algorithm>
#include <array>
#include <cmath>

#include "nav/levels.hpp"

namespace veld::nav {
namespace {

constexpr SearchRules smoothly{.smooth = true};

TEST(Smoothing, CrossesOpenGroundInOneLeg) {
  const Vec3 from{1.2F, 3.7F};
  const Vec3 to{38.1F, 17.4F};
  for (const bool diagonals : {true, false}) {
    const Grid grid(TileMap(40, 20), 0.4F);
    EXPECT_THAT(find_way(grid, from, to, {.diagonals = diagonals, .smooth = true}).smoothed,
                testing::ElementsAre(from, to));
  }
}

TEST(Smoothing, IsNearlyAsShortAsAStringRoundAWall) {
  TileMap map(41, 30);
  for (int y = 0; y < 20; ++y) map.set_cost({20, y}, TileMap::wall);
  const Vec3 from{2.5, 9.5};
  const Vec3 to{35.5, 14.5};
  const double string = length_of({from, {20, 20}, {21, 20}, to});
  for (const bool jump_points : {true, false}) {
    const Way way = find_way(Grid(map), from, to, {.jump_points = jump_points, .smooth = true});
    EXPECT_GE(length_of(way.smoothed), string);
    EXPECT_LT(length_of(way.smoothed), string * 1.01);
    EXPECT_GT(way.length, string * 1.07);
  }
}

TEST(Smoothing, KeepsTheBodyOffWallsAndCostsNoMore) {
  Draw draw(11);
  int smoothed = 0;
  for (int round = 0; round < 240; ++round) {
    const float radius = std::array{0.05F, 0.3F, 0.5F, 0.9F, 1.4F}[round % 5];
    const Grid grid(littered(draw, {28, 22}, 14, round % 2 * 12), radius);
    const Vec3 from = draw.point(grid.map());
    const Way rough = find_way(grid, from, draw.point(grid.map()));
    if (rough.status != Status::found) continue;
    ++smoothed;
    const Way way = find_way(grid, rough.points.front(), rough.points.back(), smoothly);
    ASSERT_EQ(way.smoothed.front(), rough.points.front());
    ASSERT_EQ(way.smoothed.back(), rough.points.back());
    for (std::size_t i = 1; i < way.smoothed.size(); ++i) {
      ASSERT_GT(sampled_room(grid.map(), way.smoothed[i - 1], way.smoothed[i], radius),
                radius - 0.002);
    }
    EXPECT_LT(sampled_cost(grid.map(), way.smoothed), sampled_cost(grid.map(), way.points) + 0.2);
  }
  EXPECT_GT(smoothed, 120);
}

TEST(Smoothing, TakesNoShortcutThroughASwamp) {
  const Grid grid(drawn({".999999.", ".999999.", ".999999.", "........"}));
  const Way way = find_way(grid, {0.5, 0.5}, {7.5, 0.5}, smoothly);
  EXPECT_LT(sampled_cost(grid.map(), way.smoothed), way.cost + 0.1);
}

TEST(Smoothing, NeverTurnsBackWhenPlannedAgainOnTheWay) {
  const Grid grid(drawn({"....#.......", "....#...#...", "....#...#...", "........#..."}), 0.3F);
  const Vec3 goal{11.5, 3.5};
  Vec3 at{0.5, 0.5};
  Vec3 before{};
  for (int step = 0; apart(at, goal) > 0.1; ++step) {
    ASSERT_LT(step, 400);
    const std::vector<Vec3> line = find_way(grid, at, goal, smoothly).smoothed;
    const Vec3 move = (line[1] - at) * static_cast<float>(std::min(0.05 / apart(at, line[1]), 1.0));
    ASSERT_GE(move.x * before.x + move.y * before.y, 0) << at.x << "," << at.y;
    at = at + move;
    before = move;
  }
}

TEST(Smoothing, EndsShortOfAGoalWithNoRoom) {
  const Way way = find_way(Grid(TileMap(9, 3), 0.5), {0.1F, 1.5}, {8.9F, 1.5}, smoothly);
  EXPECT_EQ(way.smoothed.front(), (Vec3{0.1F, 1.5}));
  EXPECT_EQ(way.smoothed.back(), (Vec3{8.5, 1.5}));
}

}  // namespace
}  // namespace veld::nav
