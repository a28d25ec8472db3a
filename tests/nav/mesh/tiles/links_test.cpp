#include "nav/mesh/tiles/towns.hpp"

namespace veld::test {
namespace {

/// Two floors of 8 by 10. The first ends at x = `edge`, and the second lies lower by `fall`.
Level two_floors(float gap, float fall, float edge = 10) {
  Level level;
  add_floor(level, {edge - 8, 0, 1}, {edge, 0, 11});
  add_floor(level, {edge + gap, -fall, 1}, {edge + gap + 8, 0, 11});
  return level;
}

/// Whether there is a way from the first of those to the second, and whether there is one back.
std::pair<bool, bool> ways_across(const Level& level, const MeshSettings& settings) {
  const NavMesh mesh(build_navmesh(level, settings));
  const auto [low, high] = mesh.bounds();
  const MeshSpot first = mesh.nearest({low.x, 0, 6});
  const MeshSpot second = mesh.nearest({high.x, low.y, 6});
  return {mesh.reachable(first, second), mesh.reachable(second, first)};
}

constexpr std::pair no_way_across{false, false};
constexpr std::pair only_there{true, false};
constexpr std::pair there_and_back{true, true};

TEST(GeneratedLinks, AGapIsJumpedBothWaysIfItIsNoWiderThanTheSetting) {
  EXPECT_THAT(build_navmesh(two_floors(1, 0)).links, IsEmpty());
  for (const float gap : {0.5F, 1.37F, 3.0F}) {
    EXPECT_EQ(ways_across(two_floors(gap, 0), {.jump = gap}), there_and_back) << gap;
    EXPECT_EQ(ways_across(two_floors(gap, 0), {.drop = 9, .jump = gap - 0.1F}), no_way_across)
        << gap;
  }
}

TEST(GeneratedLinks, ALedgeIsDroppedFromIfItIsNoHigherThanTheSetting) {
  for (const float fall : {0.7F, 2.5F, 8.0F}) {
    EXPECT_EQ(ways_across(two_floors(0, fall), {.drop = fall}), only_there) << fall;
    EXPECT_EQ(ways_across(two_floors(0, fall), {.drop = fall - 0.1F, .jump = 3}), no_way_across)
        << fall;
  }
  EXPECT_EQ(ways_across(two_floors(2, 2), {.drop = 3, .jump = 2}), only_there);
  EXPECT_EQ(ways_across(two_floors(2, 2), {.drop = 3}), no_way_across);
}

TEST(GeneratedLinks, CrossASeam) {
  for (const float edge : {11.0F, 12.8F, 13.0F}) {
    EXPECT_EQ(ways_across(two_floors(2, 0, edge), {.tile = 12.8F, .jump = 2}), there_and_back)
        << edge;
    EXPECT_EQ(ways_across(two_floors(0, 2, edge), {.tile = 12.8F, .drop = 2}), only_there) << edge;
  }
}

TEST(GeneratedLinks, NeedRoomForTheBodyAllTheWay) {
  const auto with_block = [](Level level, Vec3 low, Vec3 high) {
    add_block(level, low, high);
    return ways_across(level, {.drop = 3, .jump = 2});
  };
  // A thin rail, a wall in the gap, a low roof over the gap, and one that is high enough.
  EXPECT_EQ(with_block(two_floors(0, 2), {9.9F, 1, 0}, {9.92F, 1.02F, 12}), no_way_across);
  EXPECT_EQ(with_block(two_floors(2, 0), {11, -1, 0}, {11.01F, 3, 12}), no_way_across);
  EXPECT_EQ(with_block(two_floors(2, 0), {10.8F, 2, 0}, {11.2F, 2.1F, 12}), no_way_across);
  EXPECT_EQ(with_block(two_floors(2, 0), {10.8F, 2.5F, 0}, {11.2F, 2.6F, 12}), there_and_back);
}

TEST(GeneratedLinks, FindTheOneBreachInARail) {
  Level level = two_floors(0, 2);
  add_block(level, {9.9F, 0, 0}, {10, 1.1F, 3.3F});
  add_block(level, {9.9F, 0, 4.8F}, {10, 1.1F, 12});
  const MeshData mesh = build_navmesh(level, {.drop = 3});
  ASSERT_EQ(mesh.links.size(), 1);
  EXPECT_EQ(mesh.links[0].name, "drop");
  EXPECT_THAT(mesh.links[0].to, is_near(Vec3{10.7F, -2, 4.05F}, 0.7));
}

TEST(GeneratedLinks, AreAFewStridesApartAlongALedge) {
  Level level;
  add_floor(level, {1, 2, 1}, {8, 0, 101});
  add_floor(level, {8, 0, 1}, {16, 0, 101});
  std::vector<float> places{1, 101};
  for (const MeshLink& link : build_navmesh(level, {.drop = 2}).links)
    places.push_back(link.from.z);
  std::ranges::sort(places);
  EXPECT_LE(places.size(), 100 / 2);
  for (std::size_t i = 1; i < places.size(); ++i) EXPECT_LE(places[i] - places[i - 1], 4.5F);
}

}  // namespace
}  // namespace veld::test
