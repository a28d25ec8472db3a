#include <algorithm>
#include <cmath>

#include "nav/levels.hpp"

namespace veld::nav {
namespace {

using testing::ElementsAre;

/// The way goes from start to goal by legal moves, and its figures are those of the moves.
void expect_walkable(const TileMap& map, const Way& way, Tile from, Tile to, bool diagonals) {
  ASSERT_EQ(way.points.front(), centre_of(from));
  double cost = 0;
  Tile at = from;
  for (const Vec3 point : way.points) {
    for (const Tile turn = tile_at(point); at != turn;) {
      const Tile move{std::clamp(turn.x - at.x, -1, 1), std::clamp(turn.y - at.y, -1, 1)};
      ASSERT_TRUE(map.can_move(at, move) && (diagonals || move.x * move.y == 0));
      at = at + move;
      cost += std::hypot(move.x, move.y) * map.cost(at);
    }
  }
  EXPECT_EQ(at, to);
  EXPECT_NEAR(way.cost, cost, 1e-9);
  EXPECT_NEAR(way.length, length_of(way.points), 1e-9);
}

void expect_cheapest_everywhere(const Grid& grid, Tile from, SearchRules rules, int every) {
  const TileMap& map = grid.map();
  const std::vector<double> least = least_costs(map, from, rules.diagonals);
  Search search;
  for (int i = 0; i < map.width() * map.height(); i += every) {
    const Tile to{i % map.width(), i / map.width()};
    search.start(grid, centre_of(from), centre_of(to), rules);
    search.run(grid);
    ASSERT_EQ(search.way().status, std::isinf(least[i]) ? Status::no_way : Status::found);
    if (std::isinf(least[i])) continue;
    ASSERT_NEAR(search.way().cost, least[i], 1e-5) << "to " << to.x << "," << to.y;
    expect_walkable(map, search.way(), from, to, rules.diagonals);
  }
}

TEST(AStar, FindsWhatDijkstraDoesWithCostsAndEitherNeighbours) {
  Draw draw(1);
  for (int round = 0; round < 24; ++round) {
    const Grid grid(littered(draw, {23, 19}, 2 * round, round % 3 * 6));
    expect_cheapest_everywhere(grid, draw.tile(grid.map()),
                               {.diagonals = round % 2 == 0, .jump_points = false}, 3);
  }
}

TEST(JumpPoints, FindWhatDijkstraDoes) {
  Draw draw(2);
  for (int round = 0; round < 40; ++round) {
    const Grid grid(littered(draw, {24, 20}, 3 * round / 2));
    expect_cheapest_everywhere(grid, draw.tile(grid.map()), {}, 1);
  }
}

TEST(JumpPoints, FindWhatDijkstraDoesAmongGroundOfOtherCosts) {
  Draw draw(21);
  for (int round = 0; round < 30; ++round) {
    const Grid grid(littered(draw, {30, 24}, round, 1 + round % 6));
    expect_cheapest_everywhere(grid, draw.tile(grid.map()), {}, 2);
  }
}

TEST(JumpPoints, CrossWordsAndLongDiagonals) {
  Draw draw(3);
  for (const Tile size : {Tile{200, 5}, {5, 200}, {62, 63}, {90, 70}, {1, 140}, {140, 1}, {1, 1}}) {
    const Grid grid(littered(draw, size, size.x * size.y / 150));
    expect_cheapest_everywhere(grid, {0, 0}, {}, 13);
    expect_cheapest_everywhere(grid, {size.x - 1, size.y - 1}, {}, 13);
  }
}

TEST(JumpPoints, TakeFarFewerNodesThoughOneTileIsASwamp) {
  TileMap map(100, 100);
  for (int y = 0; y < 90; ++y) map.set_cost({50, y}, TileMap::wall);
  map.set_cost({30, 50}, 3);
  const Grid grid(map);
  const auto nodes = [&](bool jump_points) {
    Search search;
    search.start(grid, {10, 10}, {90, 10}, {.jump_points = jump_points});
    return search.run(grid);
  };
  EXPECT_GT(nodes(false), 20 * nodes(true));
}

TEST(Search, GivesOnlyTheTurnsOfItsWay) {
  const Grid grid(drawn({"....", "###.", "...."}));
  for (const bool jump_points : {false, true}) {
    EXPECT_THAT(find_way(grid, {0, 0}, {0.9F, 2.9F}, {.jump_points = jump_points}).points,
                ElementsAre(Vec3{0.5, 0.5}, Vec3{3.5, 0.5}, Vec3{3.5, 2.5}, Vec3{0.5, 2.5}));
  }
  EXPECT_THAT(find_way(grid, {1, 0}, {1, 0}).points, ElementsAre(Vec3{1.5, 0.5}));
}

TEST(Search, KnowsAtOnceThatThereIsNoWay) {
  const Grid grid(drawn({".#", "#."}));
  Search search;
  for (const Vec3 goal : {Vec3{1, 1}, {1, 0}, {-5, 1e30F}}) {
    search.start(grid, {0, 0}, goal);
    EXPECT_EQ(search.way().status, Status::no_way);
    EXPECT_EQ(search.run(grid), 0);
  }
}

TEST(Search, FallsBackOnTheNearestPointInReach) {
  Draw draw(4);
  int fallen_short = 0;
  for (int round = 0; round < 150; ++round) {
    const Grid grid(littered(draw, {14, 11}, 25));
    const Tile from = draw.tile(grid.map());
    if (grid.map().blocked(from)) continue;
    const Vec3 goal = draw.point(grid.map()) * 1.5F - Vec3{3, 3};
    const std::vector<double> least = least_costs(grid.map(), from);
    double nearest = TileMap::wall;
    for (int i = 0; i < 14 * 11; ++i) {
      if (std::isinf(least[i])) continue;
      nearest = std::min(nearest, apart(centre_of({i % 14, i / 14}), goal));
    }
    const Way way = find_way(grid, centre_of(from), goal, {.nearest = true});
    const Tile end = tile_at(way.points.back());
    EXPECT_NEAR(apart(way.points.back(), goal), nearest, 1e-5);
    EXPECT_NEAR(way.cost, least[end.y * 14 + end.x], 1e-5);
    EXPECT_EQ(way.status, end == tile_at(goal) ? Status::found : Status::nearest);
    fallen_short += static_cast<int>(way.status == Status::nearest);
  }
  EXPECT_GT(fallen_short, 30);
}

TEST(Search, StepsOutOfAWallIfItMayFallBack) {
  const Grid grid(drawn({".##.."}));
  EXPECT_EQ(find_way(grid, {2.5, 0.5}, {4, 0}).status, Status::no_way);
  EXPECT_THAT(find_way(grid, {2.5, 0.5}, {4, 0}, {.nearest = true}).points,
              ElementsAre(Vec3{3.5, 0.5}, Vec3{4.5, 0.5}));
  EXPECT_EQ(find_way(Grid(drawn({"##"})), {}, {}, {.nearest = true}).status, Status::no_way);
}

TEST(Search, GivesTheSameWayUnderAnyBudget) {
  Draw draw(5);
  for (int round = 0; round < 40; ++round) {
    const Grid grid(littered(draw, {40, 30}, 70, round % 2 * 10), round % 3 == 0 ? 0.8F : 0.3F);
    const SearchRules rules{.nearest = true, .smooth = true};
    Search whole;
    const Vec3 from = draw.point(grid.map());
    whole.start(grid, from, draw.point(grid.map()), rules);
    Search bitty = whole;
    std::int64_t nodes = whole.run(grid);
    EXPECT_EQ(bitty.run(grid, 0), 0);
    while (bitty.way().status == Status::searching) {
      const std::int64_t budget = 1 + draw.below(5);
      const std::int64_t spent = bitty.run(grid, budget);
      EXPECT_LT(spent, budget + 64);
      nodes -= spent;
    }
    EXPECT_EQ(nodes, 0);
    EXPECT_EQ(bitty.way().points, whole.way().points);
    EXPECT_EQ(bitty.way().smoothed, whole.way().smoothed);
  }
}

TEST(Search, NeverEndsOnAWayThatHasClosedMeanwhile) {
  Draw draw(6);
  int found = 0;
  for (int round = 0; round < 200; ++round) {
    Grid grid(littered(draw, {16, 12}, 8), 0.3F);
    const Tile from = draw.tile(grid.map());
    const Tile to = draw.tile(grid.map());
    Search search;
    search.start(grid, centre_of(from), centre_of(to),
                 {.jump_points = round % 2 == 0, .smooth = true});
    while (search.way().status == Status::searching) {
      const Tile changed = draw.tile(grid.map());
      grid.set_cost(changed, draw.below(3) == 0 ? TileMap::wall : 1);
      search.run(grid, 2);
    }
    const Way& way = search.way();
    ASSERT_EQ(way.status == Status::found, grid.connected(centre_of(from), centre_of(to)));
    if (way.status != Status::found) continue;
    ++found;
    expect_walkable(grid.map(), way, from, to, true);
    for (std::size_t i = 1; i < way.smoothed.size(); ++i) {
      EXPECT_GT(sampled_room(grid.map(), way.smoothed[i - 1], way.smoothed[i], 0.3), 0.298);
    }
  }
  EXPECT_GT(found, 80);
}

TEST(Search, IsNotStarvedByADoorThatFlapsElsewhere) {
  Grid grid(TileMap(60, 9));
  Search search;
  search.start(grid, {0, 0}, {59, 0}, {.jump_points = false, .smooth = true});
  for (int step = 0; step < 100; ++step) {
    grid.set_cost({30, 8}, step % 2 == 0 ? TileMap::wall : 1);
    search.run(grid, 1);
  }
  EXPECT_EQ(search.way().status, Status::found);
}

TEST(Search, RefusesWhatMakesNoSense) {
  const Grid grid(TileMap(9, 9));
  Search search;
  EXPECT_THROW(search.start(grid, {std::nanf(""), 0}, {}), Error);
  EXPECT_THROW(search.start(grid, {}, {0, TileMap::wall}), Error);
  EXPECT_EQ(search.run(grid), 0);
  search.start(grid, {}, {8, 8});
  EXPECT_THROW(search.run(Grid(TileMap(3, 3))), Error);
  EXPECT_THROW(search.run(Graph()), Error);
}

}  // namespace
}  // namespace veld::nav
