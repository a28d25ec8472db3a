#include "nav/mesh/levels.hpp"
#include "nav/mesh/plan_view.hpp"
#include "veld/navmesh_review.hpp"

namespace veld::test {
namespace {

/// A hall up to x 20 and a room from x 24 to 32, both 10 wide, with nothing between them.
Level hall_and_room(float room_height = 0) {
  Level level;
  add_floor(level, {}, {20, 0, 10});
  add_floor(level, {24, room_height, 0}, {32, 0, 10});
  return level;
}

MeshReview reviewed(const Level& level, const MeshSettings& settings = {}) {
  return review_navmesh(build_navmesh(level, settings), level, settings);
}

void expect_room_cut_off(const MeshReview& review, LossCause cause, Vec3 obstacle, float slack) {
  ASSERT_EQ(review.cut_off.size(), 1);
  EXPECT_EQ(review.cut_off[0].cause, cause);
  EXPECT_NEAR(review.cut_off[0].size, 7 * 9, 6);
  EXPECT_NEAR(review.cut_off[0].place.x, 28, 3);
  EXPECT_THAT(review.cut_off[0].obstacle, is_near(obstacle, slack));
}

TEST(ReviewNavmesh, FindsNothingWhereAllIsJoinedByGroundDoorsOrLinks) {
  Level bridged = hall_and_room();
  add_floor(bridged, {20, 0, 3}, {24, 0, 6}, "door");
  add_block(bridged, {5, 0, 5}, {6, 3, 6});
  const AreaRule pit{.name = "pit", .walkable = false, .box = {{Vec3{10, 0, 0}, Vec3{15, 1, 5}}}};
  for (const MeshReview& review :
       {reviewed(bridged, {.areas = {{.name = "door", .open = false}, pit}}),
        reviewed(hall_and_room(), {.links = {{"jump", {26, 0, 5}, {18, 0, 5}, false}}})}) {
    EXPECT_THAT(review.cut_off, IsEmpty());
    EXPECT_THAT(review.left_out, IsEmpty());
  }
}

TEST(ReviewNavmesh, AnIslandIsApartWithOrWithoutTheLevel) {
  const MeshReview review = reviewed(hall_and_room());
  expect_room_cut_off(review, LossCause::apart, {}, 0);
  EXPECT_NEAR(review.joined_size, 19 * 9, 10);
  expect_room_cut_off(review_navmesh(build_navmesh(hall_and_room())), LossCause::apart, {}, 0);
}

TEST(ReviewNavmesh, FindsANarrowPassageWithEitherAxisUp) {
  Level level = hall_and_room();
  add_floor(level, {20, 0, 7}, {24, 0, 7.7F});
  expect_room_cut_off(reviewed(level), LossCause::narrow, {22, 0, 7.35F}, 0.6F);
  level.up = Up::z;
  for (LevelTriangle& triangle : level.triangles) {
    for (Vec3& corner : triangle.corners) corner = navmesh::turned(corner, Up::y, Up::z);
  }
  expect_room_cut_off(reviewed(level), LossCause::narrow, {22, -7.35F, 0}, 0.6F);
}

TEST(ReviewNavmesh, FindsALowLintel) {
  Level level = hall_and_room();
  add_floor(level, {20, 0, 6}, {24, 0, 8});
  add_block(level, {23.5F, 1.5F, 6}, {23.8F, 4, 8});
  expect_room_cut_off(reviewed(level), LossCause::low_ceiling, {23.6F, 0, 7}, 1.1F);
}

TEST(ReviewNavmesh, FindsAHighStep) {
  Level level = hall_and_room(0.7F);
  add_floor(level, {20, 0, 6}, {24, 0, 8});
  expect_room_cut_off(reviewed(level), LossCause::step, {24, 0.35F, 7}, 1.2F);
}

TEST(ReviewNavmesh, FindsAGapButTakesNoWallOrWaterForOne) {
  Level level = hall_and_room();
  add_floor(level, {20, 0, 6}, {23.4F, 0, 8});
  expect_room_cut_off(reviewed(level), LossCause::gap, {23.7F, 0, 7}, 1.2F);
  add_floor(level, {23.4F, 0, 6}, {24, 0, 8}, "water");
  expect_room_cut_off(reviewed(level, {.areas = {{.name = "water", .walkable = false}}}),
                      LossCause::apart, {}, 0);
  add_block(level, {23.6F, 0, 6}, {23.8F, 3, 8});
  expect_room_cut_off(reviewed(level), LossCause::apart, {}, 0);
}

TEST(ReviewNavmesh, FindsASteepRamp) {
  Level level = hall_and_room(5);
  add_quad(level, {Vec3{20, 0, 6}, {20, 0, 8}, {24, 5, 8}, {24, 5, 6}});
  expect_room_cut_off(reviewed(level), LossCause::steep, {22, 2.5F, 7}, 3.6F);
}

TEST(ReviewNavmesh, FindsAFlippedFloorAcrossTiles) {
  Level level;
  add_floor(level, {}, {100, 0, 6});
  add_quad(level, {Vec3{100, 0, 0}, {106, 0, 0}, {106, 0, 6}, {100, 0, 6}});
  const MeshReview review = reviewed(level);
  ASSERT_EQ(review.left_out.size(), 1);
  EXPECT_EQ(review.left_out[0].cause, LossCause::faces_down);
  EXPECT_NEAR(review.left_out[0].size, 36, 3);
  EXPECT_THAT(review.left_out[0].place, is_near(Vec3{103, 0, 3}, 0.3));
}

TEST(ReviewNavmesh, FindsGroundThatTheMeshLacks) {
  const Level level = hall_and_room();
  const MeshData hall = build_navmesh(
      level,
      {.areas = {
           {.name = "room", .walkable = false, .box = {{Vec3{22, 0, -1}, Vec3{33, 1, 11}}}}}});
  const MeshReview review = review_navmesh(hall, level);
  ASSERT_EQ(review.left_out.size(), 1);
  EXPECT_EQ(review.left_out[0].cause, LossCause::not_built);
  EXPECT_NEAR(review.left_out[0].size, 7 * 9, 6);
}

}  // namespace
}  // namespace veld::test
