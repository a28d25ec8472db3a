#include <algorithm>
#include <cmath>
#include <thread>

#include "nav/tiles/fields.hpp"

namespace veld::nav {
namespace {

std::vector<Flow> flows_of(const FlowField& field) {
  return {field.view().flows.begin(), field.view().flows.end()};
}

TEST(FlowField, OnOpenGroundPointsAtTheGoalAndMeasuresTheDistance) {
  const Vec3 goal{30.5, 30.5};
  const FlowField field = field_to(Grid(TileMap(61, 61)), {goal});
  for (int i = 0; i < 61 * 61; ++i) {
    const Vec3 at = centre_of({i % 61, i / 61});
    const Flow flow = field.view().at(at);
    const double far = apart(at, goal);
    ASSERT_EQ(flow.straight_to, 0);
    ASSERT_NEAR(apart(at + field.view().direction(at) * static_cast<float>(far), goal), 0, 1e-4);
    ASSERT_GE(flow.cost, far - 1e-4);
    ASSERT_LT(flow.cost, far + 1.2);
    if (far < 10) continue;
    // Within 6 degrees, where eight directions would be off by 22.
    ASSERT_GT((flow.x * (goal.x - at.x) + flow.y * (goal.y - at.y)) / far, 0.9945);
  }
}

TEST(FlowField, LeadsFromEverywhereToAGoalAndIntoNoWall) {
  Draw draw(13);
  for (int round = 0; round < 16; ++round) {
    const Grid grid(littered(draw, {26, 20}, 4 * round, round % 2 * 10));
    const TileMap& map = grid.map();
    const FlowField field = field_to(grid, {draw.point(map), draw.point(map)});
    const std::vector<double> first = least_costs(map, tile_at(field.view().goals[0]), false);
    const std::vector<double> second = least_costs(map, tile_at(field.view().goals[1]), false);
    for (int i = 0; i < 26 * 20; ++i) {
      const Vec3 at = centre_of({i % 26, i / 26}) + Vec3{draw.share() - 0.5F, draw.share() - 0.5F};
      const double least = std::min(first[i], second[i]);
      const float cost = field.view().at(at).cost;
      ASSERT_EQ(std::isinf(cost), std::isinf(least));
      if (std::isinf(least)) continue;
      // Any angle is never worse than four, and at most better by the root of 2.
      ASSERT_LE(cost, least + 1e-3);
      ASSERT_GE(cost, least / std::sqrt(2.0) - 1e-3);
      if (i % 5 != 0) continue;
      const std::vector<Vec3> trail = drift(field, at);
      for (const Vec3 point : trail) ASSERT_FALSE(map.blocked(tile_at(point)));
      ASSERT_EQ(field.view().at(trail.back()).cost, 0);
    }
  }
}

TEST(FlowField, CallsAWayStraightOnlyIfItIsAndMissesFew) {
  Draw draw(14);
  int seen = 0;
  int missed = 0;
  for (int round = 0; round < 30; ++round) {
    const Grid grid(littered(draw, {30, 24}, round));
    const FlowField field = field_to(grid, {draw.point(grid.map())});
    const Vec3 goal = field.view().goals[0];
    for (int i = 0; i < 30 * 24; ++i) {
      const Vec3 at = centre_of({i % 30, i / 30});
      const auto sees_with = [&](float half) {
        // Short of the goal, which may be nearer to a wall than a line may.
        const auto sees = [&](Vec3 from) { return grid.clear(from, goal + (from - goal) * 0.01F); };
        return sees(at) && sees(at + Vec3{half, half}) && sees(at - Vec3{half, half}) &&
               sees(at + Vec3{half, -half}) && sees(at - Vec3{half, -half});
      };
      if (field.view().at(at).straight_to == 0) {
        ASSERT_TRUE(sees_with(0.4F)) << round << " " << i;
        ++seen;
      } else {
        missed += static_cast<int>(sees_with(0.498F));
      }
    }
  }
  EXPECT_GT(seen, 5000);
  EXPECT_LT(missed, seen / 50);
}

TEST(FlowField, DoesNotCallAWayStraightThroughMudOrBesideARoad) {
  const Vec3 goal{0.5, 0.5};
  const FlowField mud = field_to(Grid(drawn({"..9..", "....."})), {goal});
  EXPECT_EQ(mud.view().at({1, 0}).straight_to, 0);
  EXPECT_EQ(mud.view().at({4, 0}).straight_to, -1);
  const FlowField road = field_to(Grid(drawn({"44444444", "........"})), {goal});
  EXPECT_EQ(road.view().at({7, 0}).straight_to, -1);
  EXPECT_GT(road.view().at({7, 0}).y, 0.7);
}

TEST(FlowField, TellsWhichGoalIsInSightAndStopsAtItsRange) {
  const FlowField field = field_to(Grid(TileMap(30, 1)), {{0.5, 0.5}, {29.5, 0.5}}, 10);
  EXPECT_EQ(field.view().at({10, 0}), (Flow{-1, 0, 10, 0}));
  EXPECT_EQ(field.view().at({11, 0}), Flow{});
  EXPECT_EQ(field.view().at({25, 0}), (Flow{1, 0, 4, 1}));
}

TEST(FlowField, SendsALargeBodyToTheWideDoor) {
  const TileMap map = drawn({".....#.....",  //
                             "...........",  //
                             ".....#.....",  //
                             ".....#.....",  //
                             "...........",  //
                             "..........."});
  const Vec3 goal{9, 1.5};
  EXPECT_GT(field_to(Grid(map, 0.4F), {goal}).view().direction({4, 1.5}).x, 0.99);
  EXPECT_GT(field_to(Grid(map, 0.9F), {goal}).view().at({4, 1.5}).y, 0.99);
}

TEST(FlowField, LeadsStraightIntoANarrowDoor) {
  const TileMap map = drawn({".......", ".......", "###.###", "###.###", "......."});
  const FlowField field = field_to(Grid(map, 0.45F), {{0.5, 4.5}});
  for (const Vec3 from : {Vec3{3, 0.5}, {3.99F, 0.5}, {0.5, 0.5}, {6.5, 0.5}}) {
    Vec3 at = from;
    for (int step = 0; step < 1000 && at.y < 2; ++step)
      at = at + field.view().direction(at) * 0.02F;
    EXPECT_GE(at.y, 2);
    EXPECT_NEAR(at.x, 3.5, 0.1);
  }
}

TEST(FlowField, HasADirectionWhereverALargeDiscCanStand) {
  Draw draw(15);
  for (const float radius : {0.55F, 1.0F, 1.05F, 2.4F, 4.0F, 9.0F}) {
    TileMap map(50, 50);
    for (int i = 0; i < 16; ++i) map.set_cost({23 + i % 4, 23 + i / 4}, TileMap::wall);
    const Grid grid(map, radius);
    const FlowField field = field_to(grid, {{10, 10}});
    for (int i = 0; i < 3000; ++i) {
      const Vec3 at = draw.point(map);
      if (!grid.clear(at, at)) continue;
      ASSERT_NEAR(apart(field.view().direction(at), {}), 1, 1e-5) << radius;
    }
  }
}

TEST(FlowField, LeadsAsNearAsTheBodyFitsToAGoalInATunnel) {
  const FlowField field =
      field_to(Grid(drawn({"......###", ".........", "......###"}), 1.5), {{8, 1}});
  EXPECT_EQ(field.view().goals[0], (Vec3{4.5, 1.5}));
  EXPECT_EQ(field.view().direction({1.5, 1.5}), (Vec3{1, 0}));
}

TEST(FlowField, ShowsTheLastWholeFieldWhileItBuildsUnderABudget) {
  Draw draw(16);
  const Grid grid(littered(draw, {30, 20}, 30, 6), 0.7F);
  FlowField field;
  EXPECT_FALSE(field.ready());
  for (int round = 0; round < 6; ++round) {
    const std::vector<Vec3> points{draw.point(grid.map()), draw.point(grid.map())};
    const std::vector<Flow> before = flows_of(field);
    const bool flees = round % 3 == 1;
    field.start(grid, std::vector{draw.point(grid.map())});
    field.run(grid, 45);  // and dropped
    flees ? field.start_fleeing(grid, points) : field.start(grid, points);
    while (field.building()) {
      ASSERT_EQ(flows_of(field), before);
      ASSERT_LT(field.run(grid, 7), 7 + 8);
    }
    EXPECT_EQ(flows_of(field), flows_of(flees ? field_from(grid, points) : field_to(grid, points)));
  }
}

TEST(FlowField, CanBeReadOnOneThreadWhileAnotherBuilds) {
  const Grid grid(TileMap(40, 40));
  FlowField field = field_to(grid, {{0.5, 0.5}});
  const FlowView view = field.view();
  field.start(grid, std::vector<Vec3>{{39, 0}});
  std::thread builder([&] { field.run(grid); });
  for (int i = 0; i < 2000; ++i) EXPECT_EQ(view.direction({20, 0.5}), (Vec3{-1, 0}));
  builder.join();
  EXPECT_GT(field.view().direction({20, 0.5}).x, 0.99);
}

TEST(FlowField, FinishesWhileTilesChangeAndHeedsThemNextTime) {
  Draw draw(17);
  Grid grid(TileMap(20, 20), 0.8F);
  const std::vector<Vec3> goals{{10, 10}};
  FlowField field;
  for (const bool flees : {false, true, false}) {
    flees ? field.start_fleeing(grid, goals) : field.start(grid, goals);
    while (field.building()) {
      const Tile changed = draw.tile(grid.map());
      grid.set_cost(changed, draw.below(4) == 0 ? TileMap::wall : 2);
      field.run(grid, 10);
    }
    for (const Flow flow : field.view().flows)
      ASSERT_FALSE(std::isnan(flow.x + flow.y + flow.cost));
  }
  field.start(grid, goals);
  field.run(grid);
  EXPECT_EQ(flows_of(field), flows_of(field_to(Grid(grid.map(), 0.8F), goals)));
}

TEST(FlowField, LeadsOnWhereCostsDifferPastAFloatsPrecision) {
  TileMap map(12, 3);
  for (int y = 0; y < 3; ++y) map.set_cost({2, y}, 1e30F);
  map.set_cost({8, 1}, 1e-30F);
  EXPECT_EQ(tile_at(drift(field_to(Grid(map), {{0, 1}}), {11.5, 0.5}).back()), (Tile{0, 1}));
}

TEST(FlowField, SaysNothingOffTheMapOrWithNoGoal) {
  const Grid grid(TileMap(5, 5));
  const FlowField field = field_to(grid, {{2, 2}});
  for (const Vec3 point : {Vec3{-0.1F, 2}, {2, 5}, {1e30F, -1e30F}, {std::nanf(""), 2}}) {
    EXPECT_EQ(field.view().at(point), Flow{});
    EXPECT_EQ(FlowField().view().direction(point), Vec3{});
  }
  EXPECT_EQ(field_to(grid, {}).view().at({2, 2}), Flow{});
  EXPECT_EQ(field_to(Grid(drawn({"#"})), {{0, 0}}).view().at({0, 0}), Flow{});
}

TEST(FlowField, RefusesWhatMakesNoSense) {
  const Grid grid(TileMap(5, 5));
  FlowField field;
  EXPECT_THROW(field.start(grid, std::vector<Vec3>{{std::nanf(""), 0}}), Error);
  EXPECT_THROW(field.start(grid, {}, 0), Error);
  EXPECT_THROW(field.start_fleeing(grid, {}, {.safe = TileMap::wall}), Error);
  EXPECT_THROW(field.start_fleeing(grid, {}, {.berth = -1}), Error);
  field.start(grid, {});
  EXPECT_THROW(field.run(Grid(TileMap(6, 5))), Error);
}

}  // namespace
}  // namespace veld::nav
