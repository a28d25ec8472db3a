#include <algorithm>
#include <cmath>

#include "nav/levels.hpp"

namespace veld::nav {
namespace {

/// Four corners of a square of side 1, linked in a ring, and one more far away.
Graph ring_and_island() {
  Graph graph;
  for (const Vec3 position : {Vec3{0, 0}, {1, 0}, {1, 1}, {0, 1}, {9, 9}}) graph.add(position);
  for (Waypoint i = 0; i < 4; ++i) graph.link(i, (i + 1) % 4);
  return graph;
}

using CostTable = std::vector<std::vector<double>>;

CostTable by_floyd_and_warshall(CostTable costs) {
  for (std::size_t via = 0; via < costs.size(); ++via) {
    costs[via][via] = 0;
    for (std::vector<double>& row : costs) {
      for (std::size_t to = 0; to < row.size(); ++to) {
        row[to] = std::min(row[to], row[via] + costs[via][to]);
      }
    }
  }
  return costs;
}

TEST(Graph, FindsWhatFloydAndWarshallDo) {
  constexpr int count = 20;
  Draw draw(12);
  Search search;
  for (int round = 0; round < 12; ++round) {
    Graph graph;
    for (int i = 0; i < count; ++i) graph.add(Vec3{draw.share(), draw.share(), draw.share()} * 50);
    CostTable links(count, std::vector<double>(count, TileMap::wall));
    for (int i = 0; i < 15 + 6 * round; ++i) {
      const Waypoint a = draw.below(count);
      const Waypoint b = (a + 1 + draw.below(count - 1)) % count;
      const float cost = draw.below(8) == 0 ? TileMap::wall : 0.25F + 3 * draw.share();
      graph.link_one_way(a, b, cost);
      links[a][b] = cost * apart(graph.position(a), graph.position(b));
    }
    const CostTable least = by_floyd_and_warshall(links);
    for (Waypoint pair = 0; pair < count * count; ++pair) {
      const Waypoint from = pair / count;
      const Waypoint to = pair % count;
      search.start(graph, from, to);
      while (search.way().status == Status::searching) search.run(graph, 2);
      const Way& way = search.way();
      ASSERT_EQ(way.status, std::isinf(least[from][to]) ? Status::no_way : Status::found);
      if (way.status == Status::no_way) continue;
      double walked = 0;
      for (std::size_t i = 1; i < way.waypoints.size(); ++i) {
        walked += links[way.waypoints[i - 1]][way.waypoints[i]];
      }
      EXPECT_NEAR(walked, least[from][to], 1e-6);
      EXPECT_NEAR(way.cost, walked, 1e-6);
      EXPECT_NEAR(way.length, length_of(way.points), 1e-6);
    }
  }
}

TEST(Graph, KnowsAnIslandAtOnceOrGoesAsNearAsItCan) {
  const Graph graph = ring_and_island();
  Search search;
  search.start(graph, 0, 4);
  EXPECT_EQ(search.way().status, Status::no_way);
  const Way way = find_way(graph, 0, 4, {.nearest = true});
  EXPECT_EQ(way.status, Status::nearest);
  EXPECT_EQ(way.waypoints.back(), 2);
}

TEST(Graph, GoesRoundALinkThatClosesDuringTheSearch) {
  Graph graph = ring_and_island();
  Search search;
  search.start(graph, 0, 1);
  search.run(graph, 1);
  graph.link(0, 1, TileMap::wall);
  graph.link(graph.add({5, 5}), 3);
  search.run(graph);
  EXPECT_THAT(search.way().waypoints, testing::ElementsAre(0, 3, 2, 1));
  EXPECT_EQ(search.way().length, 3);
}

TEST(Graph, DoesNotTakeTheFloorAboveForNear) {
  Graph graph;
  graph.add({0, 4, 0});
  const Waypoint downstairs = graph.add({2, 0, 0});
  EXPECT_EQ(graph.nearest({0, 0, 0}), downstairs);
}

TEST(Graph, RefusesWhatMakesNoSense) {
  Graph graph = ring_and_island();
  EXPECT_THROW(graph.link(0, 5), Error);
  EXPECT_THROW(graph.link(0, 4, 0), Error);
  EXPECT_THROW(graph.add({std::nanf(""), 0}), Error);
  EXPECT_THROW(static_cast<void>(find_way(graph, 5, 0)), Error);
  EXPECT_THROW(static_cast<void>(Graph().nearest({})), Error);
  EXPECT_EQ(graph.size(), 5);
  EXPECT_EQ(find_way(graph, 0, 4).status, Status::no_way);
}

}  // namespace
}  // namespace veld::nav
