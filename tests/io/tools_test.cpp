// The calls of veld/tools that are more than a name for what other tests cover.
#include <cmath>

#include "io/support.hpp"
#include "veld/tools/map_text.hpp"
#include "veld/tools/math.hpp"
#include "veld/tools/scene_query.hpp"
#include "veld/tools/xml.hpp"

namespace veld {
namespace {

TEST(Tools, AttributesAreWorkedOutFromInheritedParamsAndDefaults) {
  const Scene scene = parse_scene(R"(<scene>
    <species name="animal" roles="animal">
      <params pace="3"/><body speed="2 * pace"/><sense name="kin" role="animal" range="pace + 1"/>
    </species>
    <species name="deer" extends="animal"><params pace="5"/></species></scene>)");
  const Species deer = resolved_species(scene).at(1);
  EXPECT_EQ(body_number(deer, &Body::speed), 10);
  EXPECT_THAT(sense_numbers(deer, &Sense::range), testing::ElementsAre(6));
  EXPECT_THAT(sense_numbers(deer, &Sense::fov), testing::ElementsAre(360));
}

TEST(Tools, AStateComesBeforeThoseInsideIt) {
  const Brain brain{.states = {{.name = "a", .states = {{.name = "b"}}}, {.name = "c"}}};
  std::string names;
  for (const State* state : flattened_states(brain)) names += state->name.text;
  EXPECT_EQ(names, "abc");
}

TEST(Tools, AShapeHasCornersAndADistanceThatIsNegativeInside) {
  const Shape box{.points = {{10, 10}}, .size = {4, 2}};
  EXPECT_THAT(math::corners_of(box, {}),
              testing::UnorderedElementsAre(Vec3{8, 9}, Vec3{12, 9}, Vec3{8, 11}, Vec3{12, 11}));
  EXPECT_FLOAT_EQ(math::least_distance(box, {}, std::vector<Vec3>{{20, 10}, {10, 14}}), 3);
  EXPECT_FLOAT_EQ(math::least_distance(box, {}, std::vector<Vec3>{{10, 10.5F}}), -0.5F);
  EXPECT_TRUE(std::isinf(math::least_distance(box, {}, {})));
}

TEST(Tools, ABlockedTileIsExplained) {
  TileMap map(2, 1);
  map.set_cost({0, 0}, TileMap::wall);
  EXPECT_EQ(why_blocked(map, {0, 0}), "is in a wall, the tile 0,0; the tile 1,0 is open");
  EXPECT_EQ(why_blocked(map, {1, 0}), "");
  EXPECT_THAT(why_blocked(map, {2, 0}), testing::StartsWith("is off the map"));
}

TEST(Tools, AnElementIsWrittenOnOneLineWithItsValuesEscaped) {
  EXPECT_EQ(element_xml(Path{.name = "a&b", .points = "0 0; 1 1"}),
            R"(<path name="a&amp;b" points="0 0; 1 1"/>)");
}

}  // namespace
}  // namespace veld
