#include <cmath>
#include <random>

#include "io/maps/tiled_support.hpp"

namespace veld::test {
namespace {

std::string walled(int width, int height, const std::string& objects) {
  return drawn(sized_tmx(width, height, walls(objects)), {.blocks = "walls"});
}

TEST(TiledThinWalls, OneBetweenTwoCentresTakesTheNearerTile) {
  EXPECT_EQ(walled(3, 2, "<object x='7' width='2' height='20'/>"), "#../#..");
  EXPECT_EQ(walled(3, 2, "<object x='11' width='2' height='20'/>"), ".#./.#.");
  EXPECT_EQ(walled(3, 2, "<object x='6' width='8' height='20'/>"), ".#./.#.");
  EXPECT_EQ(walled(3, 2, "<object y='7' width='20' height='1'/>"), "##./...");
  EXPECT_EQ(walled(3, 2, "<object y='12' width='30'/>"), ".../###");
}

TEST(TiledThinWalls, ADoorOfOneTileStaysOpen) {
  EXPECT_EQ(walled(2, 3,
                   "<object x='8' width='4' height='10'/>"
                   "<object x='8' y='20' width='4' height='10'/>"),
            ".#/../.#");
}

TEST(TiledThinWalls, ADoorBetweenTwoRowsOfCentresStaysOpenButACrackDoesNot) {
  const std::string upper = "<object x='8' width='4' height='16'/>";
  EXPECT_EQ(walled(2, 4, upper + "<object x='8' y='23' width='4' height='17'/>"), ".#/../.#/.#");
  EXPECT_EQ(walled(2, 4, upper + "<object x='8' y='18' width='4' height='22'/>"), ".#/.#/.#/.#");
  EXPECT_EQ(
      walled(3, 2,
             "<object y='8' width='8' height='4'/><object x='14' y='8' width='16' height='4'/>"),
      ".../#.#");
}

TEST(TiledThinWalls, APostTakesTheTileThatItStandsIn) {
  EXPECT_EQ(walled(3, 2, "<object x='16' y='9' width='6' height='4'/>"), ".../.#.");
}

TEST(TiledThinWalls, OneAlongAnotherWallOrTheEdgeTakesNoTile) {
  const std::string thin = "<object x='11' width='2' height='20'/>";
  const std::string thick = "<object width='10' height='20'/>";
  EXPECT_EQ(walled(3, 2, thin + thick), "#../#..");
  EXPECT_EQ(walled(3, 2, thick + thin), "#../#..");
  EXPECT_EQ(walled(3, 2, "<object width='30' height='2'/>"), ".../...");
}

TEST(TiledThinWalls, AThinCostTakesNoTile) {
  EXPECT_EQ(
      drawn(in_layer("<object x='7' width='2' height='20'>" + property("cost", "5") + "</object>"),
            {.costs = "cost"}),
      ".../...");
}

struct Plank {
  Vec3 corner;
  float length = 0;
  float width = 0;
  int degrees = 0;

  [[nodiscard]] bool holds(Vec3 point, float margin) const {
    const float radians = static_cast<float>(degrees) * 0.0174532925F;
    const Vec3 offset = point - corner;
    const float along = offset.x * std::cos(radians) + offset.y * std::sin(radians);
    const float across = offset.y * std::cos(radians) - offset.x * std::sin(radians);
    return along > -margin && along < length + margin && across > -margin &&
           across < width + margin;
  }
  [[nodiscard]] bool lies_across(Tile from, Tile move) const {
    for (int step = 0; step <= 50; ++step) {
      const Vec3 whole = centre_of(from + move) - centre_of(from);
      if (holds(centre_of(from) + whole * (static_cast<float>(step) / 50), -0.002F)) return true;
    }
    return false;
  }
};

TEST(TiledThinWalls, NoMoveCrossesOneAtAnyAngleAndNoFarTileIsTaken) {
  constexpr int side = 8;
  std::mt19937 random(5);
  const auto below = [&](unsigned end) { return static_cast<int>(random() % end); };
  for (int trial = 0; trial < 200; ++trial) {
    const int x = 25 + below(30);
    const int y = 25 + below(30);
    const int length = 1 + below(60);
    const int width = 1 + below(9);
    const Plank plank{Vec3{static_cast<float>(x), static_cast<float>(y)} * 0.1F,
                      static_cast<float>(length) / 10, static_cast<float>(width) / 10, below(360)};
    const std::string object = "<object x='" + std::to_string(x) + "' y='" + std::to_string(y) +
                               "' width='" + std::to_string(length) + "' height='" +
                               std::to_string(width) + "' rotation='" +
                               std::to_string(plank.degrees) + "'/>";
    const TileMap map = map_from(sized_tmx(side, side, walls(object)), {.blocks = "walls"}).tiles;
    for (int i = 0; i < side * side; ++i) {
      const Tile tile{i % side, i / side};
      ASSERT_TRUE(!map.blocked(tile) || plank.holds(centre_of(tile), 0.71F)) << object;
      for (const Tile move : {Tile{1, 0}, Tile{0, 1}, Tile{1, 1}, Tile{-1, 1}}) {
        ASSERT_FALSE(!map.blocked(tile) && map.can_move(tile, move) &&
                     plank.lies_across(tile, move))
            << object;
      }
    }
  }
}

TEST(TiledCapsules, OneIsASegmentWithARadius) {
  const auto capsule = [](const std::string& attributes) {
    return map_from(sized_tmx(6, 6, walls("<object " + attributes + "><capsule/></object>")),
                    {.blocks = "walls"});
  };
  const LoadedMap lying = capsule("width='60' height='40'");
  EXPECT_EQ(drawn(lying.tiles), ".####./######/######/.####./....../......");
  EXPECT_THAT(features_of(lying), ElementsAre("2 2; 4 2 radius 2"));
  for (const char* upright :
       {"width='40' height='60'", "x='40' width='60' height='40' rotation='90'"}) {
    EXPECT_EQ(drawn(capsule(upright).tiles), ".##.../####../####../####../####../.##...");
    EXPECT_THAT(features_of(capsule(upright)), ElementsAre("2 2; 2 4 radius 2"));
  }
  EXPECT_THAT(features_of(capsule("width='20' height='20'")), ElementsAre("disc at 1 1 radius 1"));
}

TEST(TiledCapsules, OnOblongTilesOneIsAPolygon) {
  const LoadedMap map = map_from(R"({"type": "map", "width": 6, "height": 4, "tilewidth": 10,
    "tileheight": 5, "layers": [{"type": "objectgroup", "name": "walls", "objects": [
      {"capsule": true, "width": 60, "height": 20}]}]})",
                                 {.blocks = "walls"});
  EXPECT_EQ(drawn(map.tiles), "######/######/######/######");
  EXPECT_THAT(features_of(map),
              ElementsAre(AllOf(StartsWith("5 0; "), HasSubstr("; 6 2; "),
                                HasSubstr("; 5 4; 1 4; "), HasSubstr("; 0 2; "))));
}

}  // namespace
}  // namespace veld::test
