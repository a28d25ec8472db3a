#include "nav/tiles/fields.hpp"

namespace veld::nav {
namespace {

double nearest_pass(const std::vector<Vec3>& trail, Vec3 point) {
  double least = TileMap::wall;
  for (const Vec3 at : trail) least = std::min(least, apart(at, point));
  return least;
}

/// A room from x = 0 to 10, whose one door leads to open ground.
Grid room_by_a_plain() {
  TileMap map(60, 11);
  for (int y = 0; y < 11; ++y) {
    if (y < 4 || y > 6) map.set_cost({10, y}, TileMap::wall);
  }
  return Grid(map);
}

TEST(FleeField, LeadsPastTheHunterToOpenGround) {
  const Vec3 hunter{5.5, 5.5};
  const std::vector<Vec3> trail = drift(field_from(room_by_a_plain(), {hunter}), {2.5, 5.5});
  EXPECT_GT(apart(trail.back(), hunter), 28);
  EXPECT_GT(nearest_pass(trail, hunter), 2);
}

TEST(FleeField, WithNoBoldnessEndsInTheCorner) {
  const FlowField field = field_from(room_by_a_plain(), {{5.5, 5.5}}, {.boldness = 0});
  EXPECT_EQ(tile_at(drift(field, {2.5, 4.5}).back()), (Tile{0, 0}));
}

TEST(FleeField, DoesNotRunAtAHunterWhoIsStillFarOff) {
  const FlowField field = field_from(room_by_a_plain(), {{25.5, 5.5}});
  EXPECT_LT(drift(field, {8.5, 5.5}).back().x, 1);
}

TEST(FleeField, OnOpenGroundLeadsStraightAwayUntilSafe) {
  const Vec3 hunter{30.5, 30.5};
  const FlowField field = field_from(Grid(TileMap(61, 61)), {hunter}, {.safe = 20});
  for (int i = 0; i < 61 * 61; ++i) {
    const Vec3 at = centre_of({i % 61, i / 61});
    const Vec3 way = field.view().direction(at);
    const double far = apart(at, hunter);
    if (far >= 20) {
      ASSERT_EQ(way, Vec3{});
    } else if (far > 0 && far < 18) {
      ASSERT_GT((way.x * (at.x - hunter.x) + way.y * (at.y - hunter.y)) / far, 0.7);
    }
  }
}

TEST(FleeField, SlipsOutBetweenTwoHunters) {
  const std::vector<Vec3> hunters{{15.5, 20.5}, {25.5, 20.5}};
  const FlowField field = field_from(Grid(TileMap(41, 41)), hunters, {.safe = 15});
  const std::vector<Vec3> trail = drift(field, {20.5, 20.5});
  EXPECT_GT(std::abs(trail.back().y - 20.5), 12);
  for (const Vec3 hunter : hunters) EXPECT_GT(nearest_pass(trail, hunter), 4.4);
}

}  // namespace
}  // namespace veld::nav
