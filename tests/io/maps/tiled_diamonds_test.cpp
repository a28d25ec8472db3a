// Isometric and staggered maps.
#include <sstream>

#include "io/maps/tiled_support.hpp"

namespace veld::test {
namespace {

const MapOptions walls_and_wolves{.blocks = "walls", .species = {"wolf"}};

/// Of 3 by 2 cells, each 20 by 10 pixels.
LoadedMap diamonds(const std::string& orientation, const std::string& content) {
  return map_from("<map orientation=" + orientation +
                      " width='3' height='2' tilewidth='20' tileheight='10'>" + content + "</map>",
                  walls_and_wolves);
}

LoadedMap isometric(const std::string& content) { return diamonds("'isometric'", content); }

TEST(TiledIsometric, ATileHasItsCellHoweverTallItsPictureIs) {
  const std::string tall =
      "<tileset firstgid='1' tilewidth='20' tileheight='40'><tileoffset y='5'/></tileset>";
  EXPECT_EQ(drawn(isometric(tall + tile_layer("name='walls'", "0,1,0,0,0,1")).tiles), ".#./..#");
  EXPECT_EQ(
      drawn(isometric(tile_layer("name='walls' offsetx='10' offsety='5'", "1,0,0,0,0,0")).tiles),
      ".#./...");
}

TEST(TiledIsometric, ObjectsLieOnTheGroundAndAreTurnedAndMovedOnTheScreen) {
  EXPECT_THAT(
      features_of(isometric(walls("<object x='10' width='20' height='10'/>"
                                  "<object width='20' height='20'><ellipse/></object>"
                                  "<object rotation='90'><polyline points='0,0 10,0'/></object>"))),
      ElementsAre("1 0; 3 0; 3 1; 1 1", "disc at 1 1 radius 1", "0 0; 0.75 1.25"));
  EXPECT_THAT(features_of(isometric("<objectgroup name='walls' offsety='10'>"
                                    "<object type='wolf' x='5' y='5'/></objectgroup>")),
              ElementsAre("wolf at 1.5 1.5"));
}

TEST(TiledIsometric, ATileObjectStandsOnADiamondAsWideAsItself) {
  const LoadedMap map = isometric(
      "<tileset firstgid='1' tilewidth='20' tileheight='40'><tileoffset y='5'/></tileset>" +
      walls("<object gid='1' x='20' y='20'/><object gid='1' type='wolf' x='10' y='10'/>"));
  EXPECT_THAT(features_of(map), ElementsAre("wolf at 0.5 0.5", "1 1; 2 1; 2 2; 1 2"));
  EXPECT_EQ(drawn(map.tiles), ".../.#.");
}

TEST(TiledIsometric, CollisionShapesLieOnThePictureOrOnItsGrid) {
  const auto with = [](const std::string& grid, const std::string& shape) {
    return drawn(isometric("<tileset firstgid='1' tilewidth='20' tileheight='40'>" + grid +
                           "<tile id='0'><objectgroup>" + shape +
                           "</objectgroup></tile></tileset>" +
                           tile_layer("name='walls'", "0,0,0,0,0,1"))
                     .tiles);
  };
  EXPECT_EQ(with("<grid orientation='isometric' width='20' height='10'/>",
                 "<object x='-10' width='20' height='10'/>"),
            ".../.##");
  EXPECT_EQ(with("", "<object y='25'><polygon points='0,0 10,-5 20,0 10,5'/></object>"), ".#./...");
}

TEST(TiledStaggered, CellsThatShareASideAreNeighboursAndTheRestIsWall) {
  const std::string costs = "<tileset firstgid='1'><tile id='0'>" + property("cost", "2") +
                            "</tile><tile id='1'>" + property("cost", "3") + "</tile></tileset>";
  const auto with = [&](const std::string& stagger) {
    return map_from(replaced(in_tmx(costs + tile_layer("", "1,0,0,0,0,2")), "'orthogonal'",
                             "'staggered' " + stagger),
                    {.costs = "cost"});
  };
  EXPECT_EQ(drawn(with("").tiles), "##.3/#..#/2.##");
  EXPECT_EQ(with("").origin, (Tile{0, -2}));
  EXPECT_EQ(drawn(with("staggerindex='even'").tiles), "##./#.3/2.#/.##");
  EXPECT_EQ(drawn(with("staggeraxis='x'").tiles), "#.#/2.3/#..");
  EXPECT_THAT([&] { with("staggeraxis='z'"); }, fails_with("staggeraxis"));
}

TEST(TiledStaggered, AnObjectOverACellIsOnThatCellsTile) {
  // The middle of the last cell, in pixels.
  const std::pair<const char*, const char*> staggers[] = {
      {"staggeraxis='y' staggerindex='odd'", "x='60' y='10'"},
      {"staggeraxis='y' staggerindex='even'", "x='50' y='10'"},
      {"staggeraxis='x' staggerindex='odd'", "x='30' y='15'"},
      {"staggeraxis='x' staggerindex='even'", "x='30' y='20'"}};
  for (const auto& [stagger, middle] : staggers) {
    const std::string orientation = std::string("'staggered' ") + stagger;
    const LoadedMap open =
        diamonds(orientation, walls("<object type='wolf' " + std::string(middle) + "/>"));
    TileMap expected = open.tiles;
    std::istringstream text(open.spawns.at(0).at.text);
    Vec3 at;
    text >> at.x >> at.y;
    EXPECT_EQ(at, centre_of(tile_at(at))) << stagger;
    ASSERT_FALSE(expected.blocked(tile_at(at))) << stagger;
    expected.set_cost(tile_at(at), TileMap::wall);
    EXPECT_EQ(drawn(diamonds(orientation, tile_layer("name='walls'", "0,0,0,0,0,1")).tiles),
              drawn(expected))
        << stagger;
  }
}

TEST(TiledStaggered, AnInfiniteOneStaggersItsNegativeRowsToo) {
  const LoadedMap map = map_from(R"({"type": "map", "orientation": "staggered", "infinite": true,
    "staggeraxis": "y", "staggerindex": "odd", "tilewidth": 20, "tileheight": 10, "layers": [
      {"type": "tilelayer", "name": "walls", "chunks": [
        {"x": -1, "y": -2, "width": 1, "height": 3, "data": [1, 1, 1]}]}]})",
                                 walls_and_wolves);
  EXPECT_EQ(drawn(map.tiles), "##/.#");
  EXPECT_EQ(map.origin, (Tile{-2, 0}));
}

}  // namespace
}  // namespace veld::test
