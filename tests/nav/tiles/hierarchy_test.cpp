// The ways and fields of a world on a large map, as tiles and obstacles come and go.
#include <cmath>

#include "nav/flow/corridor_field.hpp"
#include "nav/levels.hpp"
#include "nav/searcher.hpp"
#include "nav/tile_search/cut_off.hpp"

namespace veld::nav {
namespace {

TileRange block_on(const TileMap& map, Draw& draw, int longest) {
  const Tile low = draw.tile(map);
  const Tile size{draw.below(longest), draw.below(draw.below(3) == 0 ? longest : 2)};
  const Tile high = low + (draw.below(2) == 0 ? size : Tile{size.y, size.x});
  return {low, {std::min(high.x, map.width() - 1), std::min(high.y, map.height() - 1)}};
}

/// Each tile has a cost of its own, so that nothing can be jumped over.
TileMap rough_land(Draw& draw, Tile size) {
  TileMap map(size.x, size.y);
  TileRange{{}, size - Tile{1, 1}}.for_each(
      [&](Tile tile) { map.set_cost(tile, 1.5F + draw.share()); });
  return map;
}

/// A game that builds walls, roads and swamps, and puts crates down and takes them away.
struct ChangingGround {
  std::shared_ptr<TileMap> map;
  std::shared_ptr<TileGround> ground;
  std::vector<Piece> crates{};

  ChangingGround(TileMap start, float radius, Edges edges = Edges::wall)
      : map(std::make_shared<TileMap>(std::move(start))),
        ground(std::make_shared<TileGround>(map, radius, edges, false)) {}

  void set(TileRange tiles, float cost) const {
    ground->make_room(tiles);
    tiles.for_each([&](Tile tile) { map->set_cost(tile, cost); });
    ground->take_tiles(tiles);
  }

  void change(Draw& draw) {
    const int what = draw.below(10);
    if (what < 7) {
      const float cost =
          std::array{TileMap::wall, TileMap::wall, TileMap::wall, 1.0F, 1.0F, 0.7F, 6.0F}[what];
      return set(block_on(*map, draw, 40), cost);
    }
    if (what == 7 && !crates.empty()) {
      crates.erase(crates.begin() + draw.below(static_cast<int>(crates.size())));
    } else {
      crates.push_back({.centre = to_point(draw.point(*map)),
                        .half = {{6 * draw.share(), 6 * draw.share(), 1}}});
    }
    ground->carve(crates);
  }

  [[nodiscard]] std::shared_ptr<TileGround> afresh() const {
    const Edges edges = ground->cells().wraps ? Edges::wrap : Edges::wall;
    auto fresh = std::make_shared<TileGround>(map, ground->grid().radius(), edges, false);
    fresh->carve(crates);
    return fresh;
  }
};

struct SpentWay {
  FoundWay way;
  std::int64_t nodes = 0;
};

SpentWay way_on(TileGround& ground, Vec3 from, Vec3 to, bool is_exact = false,
                std::int64_t budget = unlimited) {
  Searcher searcher;
  searcher.start(ground.cells(), from, to, {});
  std::int64_t nodes = 0;
  while (searcher.way.status == Status::searching)
    nodes += searcher.run(ground.cells(), budget, is_exact ? nullptr : ground.hierarchy());
  return {searcher.way, nodes};
}

std::int64_t build(CorridorField& field, Vec3 goal, std::span<const Vec3> followers) {
  field.start({&goal, 1});
  for (const Vec3 follower : followers) field.add_follower(follower);
  return field.run(unlimited);
}

void check_ways(ChangingGround& game, Tile size, Draw& draw) {
  const Cells& cells = game.ground->cells();
  const std::shared_ptr<TileGround> fresh = game.afresh();
  ASSERT_TRUE(cells.map == fresh->cells().map);
  Tile from = draw.tile(cells.map);
  while (cells.blocked(from)) from = draw.tile(cells.map);
  const std::vector<double> least = least_costs(cells.map, from, true, cells.side);
  for (int query = 0; query < 8; ++query) {
    const Tile to = draw.tile(cells.map);
    if (cells.blocked(to)) continue;
    const double best = least[to.y * size.x + to.x];
    const FoundWay way = way_on(*game.ground, cells.position(from), cells.position(to)).way;
    EXPECT_EQ(way.points, way_on(*fresh, cells.position(from), cells.position(to)).way.points);
    if (std::isinf(best) && cells.side > 1) continue;  // it may cover the goal from elsewhere
    ASSERT_EQ(way.status, std::isinf(best) ? Status::no_way : Status::found);
    if (!std::isinf(best)) {
      EXPECT_THAT(way.cost / best, testing::DoubleNear(1.0099, 0.01));
    }
  }
}

TEST(Hierarchy, AfterAnyChangesWaysAreThoseOfAFreshLevelAndWithinTwoPercentOfDijkstras) {
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    Draw draw(seed);
    const Tile size{150, 121};
    ChangingGround game(seed == 1 ? littered(draw, size, 200, 300) : rough_land(draw, size),
                        seed == 2 ? 0.8F : 0.3F);
    for (int round = 0; round < 3; ++round) {
      for (int change = 0; change < 40; ++change) game.change(draw);
      ASSERT_NO_FATAL_FAILURE(check_ways(game, size, draw));
    }
  }
}

TEST(Hierarchy, AfterAnyChangesAFieldIsWithinTwoPercentOfOneOverTheWholeMap) {
  for (const Edges edges : {Edges::wall, Edges::wrap}) {
    Draw draw(4);
    ChangingGround game(littered(draw, {250, 150}, 300, 100), 0.3F, edges);
    CorridorField field(game.ground, std::nullopt);
    int partial = 0;
    for (int round = 0; round < 5; ++round) {
      for (int change = 0; change < 30; ++change) game.change(draw);
      const Vec3 goal = draw.point(*game.map);
      const std::array followers{draw.point(*game.map), draw.point(*game.map)};
      build(field, goal, followers);
      partial += field.is_whole() ? 0 : 1;
      FlowField whole;
      whole.start(game.ground->grid(), {&goal, 1});
      whole.run(game.ground->grid());
      for (const Vec3 follower : followers) {
        const float best = whole.view().at(follower).cost;
        const float cost = field.view().at(follower).cost;
        EXPECT_FALSE(field.leaves_out(follower));
        EXPECT_TRUE(cost >= best && cost <= 1.02F * best) << cost << " against " << best;
      }
    }
    EXPECT_GT(partial, 1);
  }
}

TEST(Hierarchy, ALongWayOverRoughLandTakesFewerNodesAndIsTheSameUnderAnyBudget) {
  Draw draw(5);
  const ChangingGround game(rough_land(draw, {500, 400}), 0.3F);
  const auto way = [&](bool is_exact, std::int64_t budget) {
    return way_on(*game.ground, {5.5, 100.5}, {490.5, 300.5}, is_exact, budget);
  };
  const SpentWay at_once = way(false, unlimited);
  EXPECT_LT(at_once.nodes, way(true, unlimited).nodes);
  EXPECT_EQ(way(false, 7).way.points, at_once.way.points);
}

TEST(Hierarchy, AFieldTakesTimeAndMemoryForItsRouteAndNotForTheMap) {
  const auto cost_on = [](int side) {
    CorridorField field(ChangingGround(TileMap(side, side), 0.3F).ground, std::nullopt);
    const std::array followers{Vec3{100, 70}};
    const std::int64_t nodes = build(field, {5, 5}, followers);
    EXPECT_TRUE(field.leaves_out({5, 180}));
    return std::pair(nodes, field.view().flows.size());
  };
  const auto [nodes, flows] = cost_on(190);
  const auto [more_nodes, more_flows] = cost_on(446);  // its rows begin where those do in a page
  EXPECT_LT(nodes, 190 * 190 / 2);
  EXPECT_LT(more_nodes, nodes * 11 / 10);
  EXPECT_LT(more_flows, flows * 11 / 10);
}

TEST(CutOff, IsWhatAFloodOfTheChangedMapSays) {
  Draw draw(6);
  int parted = 0;
  for (int round = 0; round < 150; ++round) {
    const Grid grid(littered(draw, {16, 12}, 10), round % 3 == 0 ? 0.8F : 0.3F);
    const Cells& cells = grid.cells();
    const std::array ends{draw.tile(grid.map()), draw.tile(grid.map())};
    if (cells.blocked(ends[0]) || cells.blocked(ends[1])) continue;
    TileMap built = grid.map();
    std::vector<Tile> walls;
    block_on(built, draw, 14).for_each([&](Tile tile) { walls.push_back(tile); });
    for (const Tile wall : walls) built.set_cost(wall, TileMap::wall);
    const bool is_parted =
        std::isinf(least_costs(built, ends[0], true, cells.side)[ends[1].y * 16 + ends[1].x]);
    EXPECT_EQ(are_parted_by(cells, walls, cells.node(ends[0]), cells.node(ends[1])), is_parted);
    parted += is_parted ? 1 : 0;
  }
  EXPECT_GT(parted, 10);
}

}  // namespace
}  // namespace veld::nav
