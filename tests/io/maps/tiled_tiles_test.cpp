// The pictures and collision shapes of tiles, on layers and as objects.
#include "io/maps/tiled_support.hpp"

namespace veld::test {
namespace {

const MapOptions by_layer{.blocks = "walls"};
const MapOptions by_shapes{.blocks = "collision shapes"};

std::string tileset_of(const std::string& attributes, const std::string& content = "") {
  return "<tileset firstgid='1' " + attributes + ">" + content + "</tileset>";
}

std::string shaped(const std::string& shapes) {
  return "<tile id='0'><objectgroup>" + shapes + "</objectgroup></tile>";
}

/// The first tile, with the flags "h", "v" and "d" that flip it.
std::string flipped(std::string_view flags) {
  unsigned gid = 1;
  for (const char flag : flags) gid |= 0x80000000U >> std::string_view("hvd").find(flag);
  return std::to_string(gid);
}

/// A map of 4 by 3 with one tile, in the column 1 of the bottom row.
std::string one_tile(const std::string& tileset, std::string_view flags = "",
                     const std::string& layer = "") {
  return sized_tmx(4, 3,
                   tileset + tile_layer("name='walls' " + layer,
                                        "0,0,0,0,0,0,0,0,0," + flipped(flags) + ",0,0"));
}

std::vector<std::string> obstacles_of(const std::string& tileset, const std::string& object) {
  return features_of(map_from(in_tmx(tileset + walls("<object " + object + "/>")), by_layer));
}

TEST(TiledPictures, ALargeTileReachesUpAndRight) {
  const std::string wide = tileset_of("tilewidth='30' tileheight='20'");
  EXPECT_EQ(drawn(one_tile(wide), by_layer), "..../.###/.###");
  EXPECT_EQ(drawn(one_tile(wide, "hv"), by_layer), "..../.###/.###");
  EXPECT_EQ(drawn(one_tile(wide, "d"), by_layer), ".##./.##./.##.");
  EXPECT_EQ(drawn(one_tile(tileset_of("tilewidth='15' tileheight='16'")), by_layer),
            "..../.#../.#..");
  EXPECT_EQ(drawn(one_tile(tileset_of("tilewidth='20'", property("cost", "4"))), {.costs = "cost"}),
            "..../..../.44.");
}

TEST(TiledPictures, ASmallTileOrOneThatFitsTheGridHasItsCell) {
  for (const char* size :
       {"tilewidth='4' tileheight='4'", "tilewidth='30' tileheight='30' tilerendersize='grid'"}) {
    EXPECT_EQ(drawn(one_tile(tileset_of(size)), by_layer), "..../..../.#..") << size;
  }
}

TEST(TiledPictures, TheOffsetsOfATilesetAndALayerAddUp) {
  const auto moved = [](const std::string& offset, const std::string& layer) {
    return drawn(one_tile(tileset_of("", "<tileoffset " + offset + "/>"), "", layer), by_layer);
  };
  EXPECT_EQ(moved("x='10' y='-20'", ""), "..#./..../....");
  EXPECT_EQ(moved("x='5' y='-5'", ""), "..../..../.#..");
  EXPECT_EQ(moved("x='4'", "offsetx='4'"), "..../..../..#.");
  EXPECT_EQ(moved("x='-4'", "offsetx='7'"), "..../..../.#..");
}

TEST(TiledPictures, AnObjectScalesItsOffsetAndTurnsIt) {
  const std::string set =
      tileset_of("tilewidth='10' tileheight='10'", "<tileoffset x='10' y='5'/>");
  EXPECT_THAT(obstacles_of(set, "gid='1' y='10'"), ElementsAre("1 0.5; 2 0.5; 2 1.5; 1 1.5"));
  EXPECT_THAT(obstacles_of(set, "gid='" + flipped("h") + "' y='10' width='20' height='20'"),
              ElementsAre("2 0; 4 0; 4 2; 2 2"));
  EXPECT_THAT(obstacles_of(set, "gid='1' rotation='90'"),
              ElementsAre("0.5 1; 0.5 2; -0.5 2; -0.5 1"));
}

TEST(TiledPictures, AnObjectWithNoSizeHasThatOfItsOwnImage) {
  const std::string set =
      tileset_of("tilewidth='90' tileheight='90'",
                 "<tile id='0'><image width='20' height='10'/></tile>"
                 "<tile id='1' width='10' height='30'><image width='90' height='90'/></tile>");
  EXPECT_THAT(obstacles_of(set, "gid='1' y='10'"), ElementsAre("0 0; 2 0; 2 1; 0 1"));
  EXPECT_THAT(obstacles_of(set, "gid='1' y='10' width='30'"), ElementsAre("0 0; 3 0; 3 1; 0 1"));
  EXPECT_THAT(obstacles_of(set, "gid='2' y='30'"), ElementsAre("0 0; 1 0; 1 3; 0 3"));
}

TEST(TiledPictures, OneThatKeepsItsAspectIsInTheMiddleOfItsBox) {
  EXPECT_THAT(
      obstacles_of(tileset_of("tilewidth='5' tileheight='5' fillmode='preserve-aspect-fit'"),
                   "gid='1' y='10' width='30' height='10'"),
      ElementsAre("1 0; 2 0; 2 1; 1 1"));
}

TEST(TiledCollisionShapes, TheyAreFlippedWithTheirTile) {
  const std::string set =
      tileset_of("tilewidth='30' tileheight='30'", shaped("<object width='20' height='10'/>"));
  const std::pair<const char*, const char*> cases[] = {
      {"", ".##./..../...."},   {"h", "..##/..../...."},  {"v", "..../..../.##."},
      {"hv", "..../..../..##"}, {"d", ".#../.#../...."},  {"dh", "...#/...#/...."},
      {"dv", "..../.#../.#.."}, {"dhv", "..../...#/...#"}};
  for (const auto& [flags, expected] : cases) {
    EXPECT_EQ(drawn(one_tile(set, flags), by_shapes), expected) << flags;
    EXPECT_EQ(drawn(one_tile(set, flags), by_layer), expected) << flags;
  }
}

TEST(TiledCollisionShapes, AnyPartOfATileMakesThatTileAWall) {
  for (const char* shape : {"<object width='10' height='10'/>", "<object width='5' height='10'/>",
                            "<object width='10' height='1'/>", "<object width='5' height='5'/>",
                            "<object x='1' y='1' width='2' height='2'><ellipse/></object>",
                            "<object><polygon points='0,0 10,0 0,10'/></object>",
                            "<object><polyline points='0,0 10,0'/></object>"}) {
    for (const char* flags : {"", "h", "v", "hv", "d", "dh", "dv", "dhv"}) {
      EXPECT_EQ(drawn(one_tile(tileset_of("", shaped(shape)), flags), by_shapes), "..../..../.#..")
          << shape << flags;
    }
  }
}

TEST(TiledCollisionShapes, EachMayHaveAClassOrACost) {
  const std::string map = one_tile(tileset_of(
      "tilewidth='30' tileheight='10'",
      shaped("<object type='rock' width='10' height='10'/><object x='10' width='10' height='10'>" +
             property("cost", "3") + "</object><object x='20' width='10' height='10'>" +
             property("walls", "false") + "</object><object x='25' y='-5'><point/></object>")));
  EXPECT_EQ(drawn(map, {.blocks = "rock", .costs = "cost"}), "..../..../.#3.");
  EXPECT_EQ(drawn(map, by_layer), "..../..../.##.");
  EXPECT_EQ(drawn(map, by_shapes), "..../..../.###");
  EXPECT_EQ(drawn(map, {.blocks = "none"}), "..../..../....");
}

TEST(TiledCollisionShapes, OnAnObjectTheyAreItsObstacles) {
  const std::string tree =
      tileset_of("tilewidth='20' tileheight='40'",
                 shaped("<object type='trunk' y='30' width='10' height='10'><ellipse/></object>"));
  EXPECT_THAT(obstacles_of(tree, "gid='1' y='40'"), ElementsAre("disc at 0.5 3.5 radius 0.5"));
  EXPECT_THAT(obstacles_of(tree, "gid='" + flipped("h") + "' y='40' width='40' height='80'"),
              ElementsAre("disc at 3 3 radius 1"));
  EXPECT_EQ(
      drawn(in_tmx(tree + "<objectgroup><object gid='1' y='10'/><object gid='1' x='20' y='10'>" +
                   property("trunk", "false") + "</object></objectgroup>"),
            {.blocks = "trunk"}),
      "#../...");
}

TEST(TiledCollisionShapes, MessagesTellWhetherTheMapHasAny) {
  const std::string map = one_tile(tileset_of("", shaped("<object width='10' height='10'/>")));
  EXPECT_THAT(map_warnings(map), ElementsAre(HasSubstr("have \"collision shapes\"")));
  EXPECT_THAT(map_errors(map, {.blocks = "collision"}),
              ElementsAre(HasSubstr("have \"collision shapes\"")));
  EXPECT_THAT(map_errors(one_tile(""), by_shapes), ElementsAre(HasSubstr("none of the map's")));
}

TEST(TiledCollisionShapes, ALayerOfTheSameNameComesFirst) {
  EXPECT_EQ(drawn(in_tmx(tileset_of("", shaped("<object width='10' height='10'/>")) +
                         tile_layer("", "1,0,0,0,0,0") +
                         tile_layer("name='Collision shapes'", "0,2,0,0,0,0")),
                  by_shapes),
            ".#./...");
}

TEST(TiledCollisionShapes, TooManyRepeatsOfOneAreRefused) {
  const std::string set = tileset_of(
      "", shaped("<object><polyline points='" + repeated("0,0 5,5 ", 5000) + "'/></object>"));
  EXPECT_THAT(map_errors(in_tmx(set + walls(repeated("<object gid='1'/>", 51))), by_layer),
              ElementsAre(HasSubstr("corners, the limit")));
}

TEST(TiledJson, TilesHaveTheSameSizesOffsetsAndShapes) {
  const LoadedMap map = map_from(R"({"type": "map", "width": 3, "height": 2, "tilewidth": 10,
    "tileheight": 10, "tilesets": [{"firstgid": 1, "tilewidth": 90, "tileheight": 90,
      "tileoffset": {"x": 10, "y": 0}, "tiles": [
        {"id": 0, "imagewidth": 10, "imageheight": 20, "objectgroup": {"type": "objectgroup",
         "objects": [{"x": 0, "y": 0, "width": 10, "height": 10}]}},
        {"id": 1, "imagewidth": 90, "imageheight": 90, "width": 20, "height": 10}]}],
    "layers": [{"type": "tilelayer", "name": "walls", "data": [0, 0, 0, 0, 1, 0]},
      {"type": "objectgroup", "name": "walls", "objects": [{"gid": 2, "x": -10, "y": 20}]}]})",
                                 by_layer);
  EXPECT_EQ(drawn(map.tiles), "..#/##.");
  EXPECT_THAT(features_of(map), ElementsAre("0 1; 2 1; 2 2; 0 2"));
}

}  // namespace
}  // namespace veld::test
