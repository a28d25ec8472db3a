// Ground that winds over itself.
#include <numbers>

#include "nav/mesh/levels.hpp"
#include "veld/navmesh_review.hpp"

namespace veld::test {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// From bottom to top there is one way, through the part "door".
struct Tower {
  Level level{.parts = {{"door"}}};
  Vec3 bottom{};
  Vec3 top{};
  float shortest = 0;  // in plan, for an agent with no width
  float longest = 0;   // down the middle
};

Tower spiral(Draws& draws, bool has_steps) {
  const float inner = draws.between(1.5F, 4);
  const float outer = inner + draws.between(2, 4);
  const float rise = draws.between(2.5F, 3.5F);
  const float start = draws.share();
  const int in_turn = has_steps ? 18 : 36;
  const int count = static_cast<int>(draws.between(2, 3.5F) * static_cast<float>(in_turn));
  const auto turns = [&](float step) { return step / static_cast<float>(in_turn); };
  const auto point = [&](float radius, float step, float height_step) {
    const float angle = full_turn * (start + turns(step));
    return Vec3{radius * std::cos(angle), rise * turns(height_step), radius * std::sin(angle)};
  };
  Tower tower;
  for (int step = 0; step < count; ++step) {
    const auto i = static_cast<float>(step);
    const float far = has_steps ? i : i + 1;
    add_quad(tower.level,
             {point(inner, i, i), point(inner, i + 1, far), point(outer, i + 1, far),
              point(outer, i, i)},
             step / 3 == in_turn / 3 ? 0 : no_index);
  }
  const float middle = (inner + outer) / 2;
  const float last = static_cast<float>(count) - 2.5F;
  tower.bottom = point(middle, 2.5F, 2.5F);
  tower.top = point(middle, last, last);
  tower.shortest = inner * full_turn * turns(last - 2.5F);
  tower.longest = tower.shortest * middle / inner;
  return tower;
}

/// Two flights and two landings to a storey.
Tower stairwell(Draws& draws) {
  const float width = draws.between(2.2F, 3);
  const float run = draws.between(3, 6);
  const float depth = 2 * width + draws.between(0, 1);
  Tower tower;
  const auto slab = [&](Vec3 from, Vec3 to, std::uint32_t part = no_index) {
    add_quad(tower.level, {from, {from.x, from.y, to.z}, to, {to.x, to.y, from.z}}, part);
  };
  for (const float y : {0.0F, 3.0F, 6.0F}) {
    slab({-width, y, 0}, {0, y, depth});
    slab({0, y, 0}, {run, y + 1.5F, width}, y == 3 ? 0 : no_index);
    slab({run, y + 1.5F, 0}, {run + width, y + 1.5F, depth});
    slab({0, y + 3, depth - width}, {run, y + 1.5F, depth});
  }
  slab({-width, 9, 0}, {0, 9, depth});
  tower.bottom = {-width / 2, 0, depth / 2};
  tower.top = tower.bottom + Vec3{0, 9, 0};
  tower.shortest = 6 * run;
  tower.longest = 6 * (run + depth);
  return tower;
}

void expect_climbed(const Tower& tower) {
  std::vector<Diagnostic> warnings;
  const MeshData plain = build_navmesh(tower.level, {}, &warnings);
  const MeshReview review = review_navmesh(plain, tower.level);
  EXPECT_THAT(review.cut_off, IsEmpty());
  EXPECT_THAT(review.left_out, IsEmpty());
  const NavMesh mesh(plain);
  MeshSearch search(mesh);
  Walker walker{mesh.locate(tower.bottom), mesh.locate(tower.top)};
  walker.margin = 0;
  EXPECT_TRUE(walker.walk(mesh, search));
  EXPECT_THAT(walker.spot.position, is_near(tower.top, 0.3));
  EXPECT_THAT(walker.walked, AllOf(testing::Gt(tower.shortest), testing::Lt(tower.longest)));

  NavMesh gated(build_navmesh(tower.level, {.areas = {{"door"}}}, &warnings));
  EXPECT_TRUE(gated.reachable(gated.locate(tower.bottom), gated.locate(tower.top)));
  gated.set_open("door", false);
  EXPECT_FALSE(gated.reachable(gated.locate(tower.bottom), gated.locate(tower.top)));
  EXPECT_THAT(told(warnings), IsEmpty());
}

TEST(Stairs, SpiralsAndStairwellsAreClimbedAndKeepTheirDoors) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Draws draws(seed);
    expect_climbed(seed % 3 == 2 ? stairwell(draws) : spiral(draws, seed % 3 == 1));
  }
}

TEST(Stairs, WhatRecastCannotBuildGetsAWarningThatSaysWhere) {
  Level tower;  // Recast joins the cells of at most 63 floors
  for (int floor = 0; floor < 70; ++floor) {
    const float y = 2.5F * static_cast<float>(floor);
    add_floor(tower, {10, y, 10}, {14, y, 14});
  }
  std::vector<Diagnostic> warnings;
  static_cast<void>(build_navmesh(tower, {}, &warnings));
  EXPECT_THAT(told(warnings), ElementsAre(AllOf(HasSubstr(R"(between "10 0 10" and "14 172.5 14")"),
                                                HasSubstr("too many layers"))));
}

}  // namespace
}  // namespace veld::test
