#include <bit>
#include <cfenv>

#include "nav/tiles/fields.hpp"

namespace veld::nav {
namespace {

std::uint64_t hash_of_ways_and_fields(const Grid& grid, const std::vector<Vec3>& points) {
  std::uint64_t hash = 0;
  const auto add = [&](float x, float y) {
    hash =
        (hash * 1'000'003 + std::bit_cast<std::uint32_t>(x)) * 31 + std::bit_cast<std::uint32_t>(y);
  };
  for (const Vec3 to : points) {
    const Way way = find_way(grid, points[0], to, {.nearest = true, .smooth = true});
    for (const Vec3 point : way.smoothed) add(point.x, point.y);
  }
  for (const FlowField& field : {field_to(grid, points), field_from(grid, points)}) {
    for (const Flow flow : field.view().flows) add(flow.x, flow.y);
  }
  return hash;
}

TEST(Navigation, GivesTheSameBitsOnEveryMachineAndInEveryRoundingMode) {
  Draw draw(18);
  const Grid grid(littered(draw, {48, 40}, 60, 20), 0.3F);
  std::vector<Vec3> points(8);
  for (Vec3& point : points) point = draw.point(grid.map());
  for (const int mode : {FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    std::fesetround(mode);
    EXPECT_EQ(hash_of_ways_and_fields(grid, points), 3943221019302895251U);
  }
}

}  // namespace
}  // namespace veld::nav
