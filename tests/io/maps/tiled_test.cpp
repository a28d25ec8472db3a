#include "io/maps/support.hpp"

namespace veld::test {
namespace {

struct Packed {
  std::string compression;
  std::string six_tiles;  // those of `six_gids`
  std::string many_tiles;
};

// Tiles 1 and 2, with each of the four flags that flip and turn them.
const std::string six_gids = "1,0,2147483650,\n1610612737,268435458,0";
const std::string six_costs = "2.3/23.";

// Packed by Python's zlib and gzip modules, and by the zstd program.
const std::vector<Packed> packings = {
    {"", "AQAAAAAAAAACAACAAQAAYAIAABAAAAAA", repeated("AAAA", 100)},
    {"zlib", "eJxjZIAAJgaGBkYGhgQgLQDiAwAKnAD3",
     "eJztwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"},
    {"gzip", "H4sIAAAAAAACA2NkgAAmBoYGRgaGBCAtAOIDAEfyLeAYAAAA",
     "H4sIAAAAAAACA+3BMQEAAADCoPVPbQ0PoAAAAAAAAAAAAAAAAAAAAAAAAAB4MAJTL5cgTgAA"},
    {"zstd", "KLUv/QRopQAAggEECPA5G32jRJlSqlFIn0JVPQBSqbG2", "KLUv/QRoRQAACAABABzODoTgtHy3"},
};

const MapOptions by_cost{.blocks = "none", .costs = "cost"};
const std::string tiles = "<tile id='0'>" + property("cost", "2") +
                          "</tile><tile id='1' type='mud'>" + property("cost", "3") + "</tile>";
const std::string json_tiles = R"("tiles": [
  {"id": 0, "properties": [{"name": "cost", "type": "int", "value": 2}]},
  {"id": 1, "type": "mud", "properties": [{"name": "cost", "type": "float", "value": 3.0}]}])";

std::string with_tileset(const std::string& layers) {
  return in_tmx("<tileset firstgid='1'>" + tiles + "</tileset>\n" + layers);
}

std::string packed_tmx(const std::string& compression, const std::string& text) {
  return with_tileset("<layer><data encoding='base64' compression='" + compression + "'>\n  " +
                      text + "\n</data></layer>");
}

std::string in_json(const std::string& layers, const std::string& tileset = json_tiles) {
  return R"({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10,
"layers": [)" +
         layers + R"(], "tilesets": [{"firstgid": 1, )" + tileset + "}]}";
}

/// As Tiled writes them in JSON.
std::string with_escaped_slashes(const std::string& text) {
  return text.find('/') == std::string::npos ? text : replaced(text, "/", "\\/");
}

const std::string json_layer = R"({"type": "tilelayer", "data": [)" + six_gids + "]}";

TEST(TiledLayers, EveryEncodingGivesTheSameTiles) {
  EXPECT_EQ(drawn(with_tileset(tile_layer("", six_gids)), by_cost), six_costs);
  EXPECT_EQ(drawn(with_tileset("<layer><data><tile gid='1'/><tile/><tile gid='2147483650'/>"
                               "<tile gid='1'/><tile gid='2'/><tile gid='0'/></data></layer>"),
                  by_cost),
            six_costs);
  EXPECT_EQ(drawn(in_json(json_layer), by_cost), six_costs);
  for (const auto& [compression, six, many] : packings) {
    EXPECT_EQ(drawn(packed_tmx(compression, six), by_cost), six_costs) << compression;
    const std::string layer = R"({"type": "tilelayer", "encoding": "base64", "compression": ")" +
                              compression + R"(", "data": ")" + with_escaped_slashes(six) + "\"}";
    EXPECT_EQ(drawn(in_json(layer), by_cost), six_costs) << compression;
  }
}

TEST(TiledLayers, TheWayAFileIsSavedDoesNotCount) {
  for (const std::string& clean : {with_tileset(tile_layer("", six_gids)), in_json(json_layer)}) {
    EXPECT_EQ(drawn("\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n"), by_cost), six_costs);
    EXPECT_EQ(drawn(utf16(std::u16string(clean.begin(), clean.end())), by_cost), six_costs);
  }
  EXPECT_EQ(drawn(with_tileset(tile_layer("", "1,0,2.0,&#xD;<!-- b -->1,2,0,")), by_cost),
            six_costs);
}

TEST(TiledLayers, DamagedDataIsRefusedWhereItIs) {
  const auto in_csv = [](std::string_view csv) { return map_errors(in_tmx(tile_layer("", csv))); };
  EXPECT_THAT(in_csv("1,1,1,\r\n1,x,1"), ElementsAre(at("3:3", "\"x\" is not a tile")));
  EXPECT_THAT(in_csv("1,1,1,1,-1,1"), ElementsAre(HasSubstr("\"-1\" is not a tile")));
  EXPECT_THAT(in_csv("1,1,1,1,1"), ElementsAre(at("2:10", "has 6 tiles, but here are only 5")));
  EXPECT_THAT(in_csv("1,1,1,1,1,1,1"), ElementsAre(at("2:10", "here are more")));
  EXPECT_THAT(map_errors(in_tmx(tile_layer("width='2'", "1,1,1,1,1,1"))),
              ElementsAre(at("2:15", "width is 2, but the map's is 3")));
  EXPECT_THAT(map_errors(packed_tmx("", "AA*A")), ElementsAre(at("4:5", "base64")));
  EXPECT_THAT(map_errors(packed_tmx("lz4", "AAAA")), ElementsAre(HasSubstr("\"lz4\"")));
  for (const auto& [compression, six, many] : packings) {
    EXPECT_THAT(map_errors(packed_tmx(compression, six.substr(0, six.size() - 4))),
                ElementsAre(at("3:9", compression.empty() ? "only 5" : "damaged or cut off")));
    EXPECT_THAT(map_errors(packed_tmx(compression, many)), ElementsAre(at("3:9", "here are more")));
  }
}

TEST(TiledLayers, WhatTheUnpackerFindsIsTold) {
  EXPECT_THAT(map_errors(packed_tmx("zlib", replaced(packings[1].six_tiles, "AD3", "AD4"))),
              ElementsAre(at("3:9", "incorrect data check")));
  EXPECT_THAT(map_errors(packed_tmx("zstd", packings[1].six_tiles)),
              ElementsAre(at("3:9", "Unknown frame")));
  EXPECT_THAT(map_warnings(packed_tmx("zlib", packings[1].six_tiles + "AAAA"), by_cost),
              ElementsAre(at("3:9", "what follows the end")));
  EXPECT_THAT(map_warnings(packed_tmx("", packings[0].six_tiles + "AAAA"), by_cost),
              ElementsAre(at("3:9", "a part of a tile")));
  for (const auto& [compression, six, many] : packings) {
    EXPECT_THAT(map_warnings(packed_tmx(compression, six), by_cost), IsEmpty()) << compression;
  }
}

TEST(TiledMap, AFileThatIsCutOffAnywhereIsRefused) {
  for (const std::string& whole : {with_tileset(tile_layer("", six_gids)), in_json(json_layer)}) {
    for (std::size_t size = 0; size + 1 < whole.size(); ++size) {
      EXPECT_EQ(map_errors(whole.substr(0, size), by_cost).size(), 1) << whole.substr(0, size);
    }
  }
}

TEST(TiledMap, AnotherOrientationIsRefusedByName) {
  for (const std::string name : {"hexagonal", "oblique"}) {
    EXPECT_THAT(map_errors(replaced(in_tmx(""), "orthogonal", name)),
                ElementsAre(at("1:19", name)));
    EXPECT_THAT(map_errors(replaced(in_json(""), "orthogonal", name)),
                ElementsAre(at("1:18", name)));
  }
  EXPECT_THAT(map_errors("// saved today\n" + in_json(""), by_cost),
              ElementsAre(at("1:1", "other text before it")));
  EXPECT_THAT(map_errors("<tileset/>"), ElementsAre(at("1:2", "\"tileset\"")));
  EXPECT_THAT(map_errors("{\"a\": 1}"), ElementsAre(at("1:1", "not a Tiled map")));
}

TEST(TiledMap, ASizePastTheLimitsIsRefused) {
  const auto sized = [](std::string_view size, std::string_view content) {
    return map_errors(replaced(in_tmx(content), "width='3' height='2'", size));
  };
  EXPECT_THAT(sized("width='0' height='2'", ""), ElementsAre(HasSubstr("from 1 to 65536")));
  EXPECT_THAT(sized("width='60000' height='60000'", ""), ElementsAre(HasSubstr("67108864")));
  EXPECT_THAT(sized("width='60000' height='60000'", tile_layer("", "1")),
              ElementsAre(HasSubstr("67108864")));
  EXPECT_THAT(map_errors("{\"a\":" + repeated("[", 1000)), ElementsAre(HasSubstr("nest")));
}

TEST(TiledJson, AMistakeHasItsLineAndColumn) {
  EXPECT_THAT(map_errors("{\n  \"width\": 3,\n}"), ElementsAre(at("3:1", "malformed JSON")));
  EXPECT_THAT(map_errors("{\n  \"width\": 3"), ElementsAre(at("2:13", "ends too soon")));
  EXPECT_THAT(map_errors(replaced(in_json(""), "\"height\": 2", "\"height\": 2.5")),
              ElementsAre(at("1:53", "whole number")));
  EXPECT_THAT(map_errors(in_json(replaced(json_layer, "1610612737", "null"))),
              ElementsAre(at("3:1", "\"null\" is not a tile")));
}

TEST(TiledJson, ThePropertiesOfOldVersionsAreRead) {
  const std::string layer = R"({"properties": {"Cost": "5"}, "data": [1, 0, 2, 3, 0, 0]})";
  const std::string tileset =
      R"("tileproperties": {"1": {"cost": 3}}, "tiles": {"2": {"type": "rock"}})";
  EXPECT_EQ(drawn(in_json(layer, tileset), {.blocks = "rock", .costs = "cost"}), "5.3/#..");
}

TEST(TiledRules, LayersClassesAndPropertiesBlock) {
  const std::string map = with_tileset(tile_layer("name='Deep water' visible='0'", "1,0,0,0,0,0") +
                                       tile_layer("class='fence'", "0,1,0,0,0,0") +
                                       tile_layer("", "0,0,1,0,0,0", property("solid", "true")) +
                                       tile_layer("", "0,0,0,1,2,0", property("solid", "false")));
  EXPECT_EQ(drawn(map, {.blocks = "deep Water"}), "#../...");
  EXPECT_EQ(drawn(map, {.blocks = "fence,solid"}), ".##/...");
  EXPECT_EQ(drawn(map, {.blocks = "Deep water , mud,"}), "#../.#.");
  EXPECT_EQ(drawn(map, {.blocks = "cost = 2"}), "###/#..");
}

TEST(TiledRules, TheNearestPropertyAndTheTopmostCostWin) {
  const std::string map =
      in_tmx("<tileset firstgid='1'/><tileset firstgid='5'><tile id='1'>" +
             property("solid", "false") + "</tile></tileset><group>" + property("solid", "true") +
             "<group>" + tile_layer("", "2,6,5,0,0,0") + "</group></group>" +
             tile_layer("", "1,0,0,1,1,1", property("cost", "4")) +
             tile_layer("", "0,0,0,0,1,0", property("cost", "2")) + tile_layer("", "0,0,0,0,0,1"));
  EXPECT_EQ(drawn(map, {.blocks = "solid", .costs = "cost"}), "#.#/424");
}

TEST(TiledRules, AnEmptyPropertyCancelsNoName) {
  const std::string empty = property("walls", "");
  const std::string tileset = "<tileset firstgid='1'><tile id='1'>" + empty + "</tile></tileset>";
  const auto with = [&](const std::string& layers) {
    return drawn(in_tmx(tileset + layers), {.blocks = "walls"});
  };
  EXPECT_EQ(with(tile_layer("name='walls'", "1,2,0,0,0,0", empty)), "##./...");
  EXPECT_EQ(with(tile_layer("class='walls'", "1,2,0,0,0,0", empty)), "##./...");
  EXPECT_EQ(with("<group name='walls'>" + tile_layer("", "1,2,0,0,0,0", empty) + "</group>"),
            "##./...");
  EXPECT_EQ(with("<objectgroup name='walls'><object width='10' height='10'>" + empty +
                 "</object></objectgroup>"),
            "#../...");
  EXPECT_EQ(with(tile_layer("", "1,2,0,0,0,0", property("walls", "true"))), "#../...");
}

TEST(TiledRules, ANameThatMatchesNothingGetsASuggestion) {
  const std::string map = with_tileset(tile_layer("name='Stone walls'", six_gids));
  EXPECT_THAT(map_errors(map, {.blocks = "mud, Stone wall"}),
              ElementsAre(HasSubstr("did you mean \"Stone walls\"?")));
  EXPECT_THAT(map_errors(map, {.costs = "costs"}),
              ElementsAre(HasSubstr("did you mean \"cost\"?")));
  EXPECT_THAT(map_errors(replaced(map, "value='3'", "value='high'"), by_cost),
              ElementsAre(at("2:166", "not \"high\"")));
  EXPECT_THAT(map_warnings(map),
              ElementsAre(AllOf(HasSubstr("layers are \"Stone walls\""),
                                HasSubstr("classes are \"mud\""), HasSubstr("are \"cost\""))));
  EXPECT_THAT(map_warnings(map, {.blocks = "none"}), IsEmpty());
}

TEST(TiledTilesets, AFileOfEitherFormatIsReadRelativeToTheMap) {
  const Folder folder;
  const std::vector<std::filesystem::path> tilesets = {
      folder.write("art/set.tsx", "<tileset>" + tiles + "</tileset>"),
      folder.write("art/set.tsj", R"({"type": "tileset", )" + json_tiles + "}")};
  for (const std::filesystem::path& tileset : tilesets) {
    const std::string source = "..\\art/" + tileset.filename().string();
    const LoadedMap map =
        load_map(folder.write("levels/a.tmx", in_tmx("<tileset firstgid='1' source='" + source +
                                                     "'/>" + tile_layer("", six_gids))),
                 by_cost);
    EXPECT_EQ(drawn(map.tiles), six_costs);
    EXPECT_TRUE(equivalent(map.files.at(1), tileset));
  }
}

TEST(TiledTilesets, AMissingOneMattersOnlyIfItsPropertiesMay) {
  const std::string map = in_tmx("<tileset firstgid='1' source='lost.tsx'/>" +
                                 tile_layer("name='walls'", six_gids, property("solid", "1")));
  EXPECT_EQ(drawn(map, {.blocks = "walls"}), "#.#/##.");
  EXPECT_THAT(map_warnings(map, {.blocks = "walls"}), IsEmpty());
  EXPECT_THAT(map_warnings(map, {.blocks = "solid"}), ElementsAre(at("2:31", "lost.tsx")));
  EXPECT_THAT(map_errors(map, {.blocks = "water"}),
              ElementsAre(at("2:31", "lost.tsx"), HasSubstr("\"water\"")));
}

TEST(TiledMap, OffsetsOfGroupsAndLayersAddUp) {
  EXPECT_EQ(drawn(in_tmx("<group name='g' offsetx='20' offsety='4'>" +
                         tile_layer("offsetx='-10' offsety='4'", "1,0,1,1,1,1") + "</group>"),
                  {.blocks = "g"}),
            ".../.#.");
}

TEST(TiledMap, AnInfiniteOneStartsAtItsTopLeftTile) {
  const std::string tmx =
      replaced(in_tmx("<layer name='w'><data encoding='csv'>"
                      "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>"
                      "<chunk x='2' y='0' width='2' height='2'>1,0,0,0</chunk></data></layer>"
                      "<layer><data encoding='csv'/></layer><objectgroup><object x='-5' y='5'>" +
                      property("species", "a") + "</object></objectgroup>"),
               "<map", "<map infinite='1'");
  const std::string json = replaced(in_json(R"({"name": "w", "type": "tilelayer", "chunks": [
      {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 1]},
      {"x": 2, "y": 0, "width": 2, "height": 2, "data": [1, 0, 0, 0]}]},
      {"type": "objectgroup", "objects": [{"x": -5, "y": 5, "properties": {"species": "a"}}]})"),
                                    "\"orientation\"", R"("infinite": true, "orientation")");
  for (const std::string& text : {tmx, json}) {
    const LoadedMap map = map_from(text, {.blocks = "w"});
    EXPECT_EQ(drawn(map.tiles), "#.../...#");
    EXPECT_EQ(map.origin, (Tile{-1, -1}));
    EXPECT_EQ(map.spawns.at(0).at.text, "0.5 1.5");
  }
  EXPECT_THAT(map_errors(replaced(tmx, "x='2'", "x='900000'")), ElementsAre(HasSubstr("65536")));
}

}  // namespace
}  // namespace veld::test
