#include <memory>
#include <tuple>

#include "io/maps/tiled_support.hpp"
#include "veld/world.hpp"

namespace veld::test {
namespace {

const std::string wolf = "<species name='wolf'/>";

std::uint64_t hash_after_running(const Scene& scene) {
  World world(scene);
  for (int step = 0; step < 300; ++step) world.step();
  return world.hash();
}

TEST(SceneMap, ItIsFoundFromTheFileThatNamesItAndBringsItsObjects) {
  const Folder folder;
  const auto map = folder.write(
      "levels/art/a.tmx",
      in_tmx(tile_layer("name='w'", "1,0,0,0,0,0") +
             "<objectgroup><object type='wolf' x='25' y='5'><polyline points='0,0 0,10'/></object>"
             "<object type='obstacle' width='5' height='5'/></objectgroup>"));
  const auto level = folder.write(
      "levels/a.xml", in_scene("<world map='art\\a.tmx' blocks='w'/><obstacle at='1 1' radius='1'/>"
                               "<path name='p' points='1 1; 2 1'/>"));
  const auto game = folder.write("game.xml", in_scene("<include file='levels/a.xml'/>" + wolf));
  std::vector<std::filesystem::path> files;
  const Scene scene = load_scene(game, nullptr, &files);
  EXPECT_EQ(drawn(*scene.world.tiles), "#../...");
  EXPECT_EQ(scene.spawns.at(0).at.text, "2.5 0.5");
  EXPECT_EQ(scene.paths.size(), 2);
  EXPECT_EQ(scene.obstacles.size(), 2);
  EXPECT_THAT(files, ElementsAre(game, level, map));
}

TEST(SceneMap, ItIsDrawnInTheSceneWithAnyIndentAndNotes) {
  for (const std::string map : {"\n    #~.\n    T.#\n  ", "#~.\r\n\tT.#", "<![CDATA[\n#~.\nT.#]]>",
                                "\n #~. <!-- the door -->\n T.#\n"}) {
    const Scene scene =
        parse_scene(in_scene("<world blocks='T' costs='~=4'><map>" + map + "</map></world>"));
    EXPECT_EQ(drawn(*scene.world.tiles), "#4./#.#") << map;
  }
}

TEST(SceneMap, AMistakeIsToldOnceAndWhereItIs) {
  EXPECT_THAT(errors_in(in_scene("<world><map>\n  ###\n  #?#\n</map></world>")),
              ElementsAre(at("4:4", "\"?\"")));
  EXPECT_THAT(errors_in(in_scene("<world><map/></world>")), ElementsAre(at("2:9", "empty")));
  EXPECT_THAT(errors_in(in_scene("<world map='a'><map>.</map></world>")),
              ElementsAre(at("2:17", "keep one")));
  EXPECT_THAT(errors_in(in_scene("<map>.</map>")), ElementsAre(at("2:2", "belongs in <world>")));
  EXPECT_THAT(errors_in(in_scene("<world blocks='w'/>")), ElementsAre(at("2:16", "has none")));
  EXPECT_THAT(errors_in(in_scene("<world map='.'/>")), ElementsAre(at("2:13", "not a file")));
  EXPECT_THAT(errors_in(in_scene("<world map='no-such.map' edges='wall'/>"
                                 "<species name='a'><body kind='tile'/></species>"
                                 "<spawn species='a' at='300 300'/>")),
              ElementsAre(at("2:13", "no-such.map")));
}

TEST(SceneMap, AMistakeInAnObjectIsToldInTheMap) {
  const Folder folder;
  const auto map =
      folder.write("a.tmx", in_tmx("<objectgroup><object type='wolf'>\n" +
                                   property("count", "2.5") + "</object></objectgroup>"));
  const std::vector<Diagnostic> found =
      check_file(folder.write("a.xml", in_scene("<world map='a.tmx' blocks='none'/>" + wolf)));
  ASSERT_THAT(told(found), ElementsAre(at("3:43", "whole number")));
  EXPECT_EQ(found[0].place.source->name, map.string());
}

/// A wall from x = 2.1 to 2.3, which leaves the bottom row open.
const std::string fence = sized_tmx(5, 3, walls("<object x='21' width='2' height='20'/>"));

Scene scene_on(const std::string& map, const std::string& content,
               std::vector<Diagnostic>* warnings = nullptr) {
  const Folder folder;
  folder.write("a.tmx", map);
  return load_scene(
      folder.write("a.xml", in_scene("<world map='a.tmx' blocks='walls'/>" + content)), warnings);
}

std::string walker(const std::string& from, const std::string& to) {
  return "<species name='a'><params far='2.5'/><body speed='4' radius='0.15'/><brain>"
         "<state name='s'><navigate at='" +
         to +
         "'/></state></brain></species>\n"
         "<spawn species='a' at='" +
         from + "'/>";
}

Vec3 end_of_walk(const Scene& scene) {
  World world(scene);
  for (int step = 0; step < 400; ++step) world.step();
  return (*world.agents("a").begin()).position();
}

TEST(SceneMap, AnAgentGoesRoundAThinWall) {
  const Vec3 end = end_of_walk(scene_on(fence, walker("0.5 0.5", "4.5 0.5")));
  EXPECT_NEAR(end.x, 4.5, 0.2);
  EXPECT_NEAR(end.y, 0.5, 0.2);
}

TEST(SceneMap, AThinWallTakesTheOtherTileBesideAStartOrAGoal) {
  std::vector<Diagnostic> warnings;
  for (const std::string& species : {walker("2.5 0.5", "0.5 0.5"), walker("0.5 0.5", "far, 0.5")}) {
    EXPECT_EQ(drawn(*scene_on(fence, species, &warnings).world.tiles), ".#.../..#../.....");
  }
  const std::string with_wolf = replaced(
      fence, "</map>", "<objectgroup><object type='wolf' x='25' y='15'/></objectgroup></map>");
  EXPECT_EQ(drawn(*scene_on(with_wolf, wolf, &warnings).world.tiles), "..#../.#.../.....");
  EXPECT_THAT(told(warnings), IsEmpty());
  EXPECT_NEAR(end_of_walk(scene_on(fence, walker("2.5 0.5", "0.5 0.5"))).x, 0.5, 0.2);
}

TEST(SceneMap, AWallThatCannotTakeAnotherTileLeavesAGapAndAWarning) {
  const std::string tree =
      sized_tmx(5, 3,
                "<tileset firstgid='1' tileheight='20'/>" +
                    tile_layer("name='walls'", "0,0,0,0,0,0,0,1,0,0,0,0,0,0,0"));
  for (const auto& [map, from, to] :
       {std::tuple(fence, "2.5 0.5", "1.5 0.5"), std::tuple(fence, "2.05 0.5", "0.5 0.5"),
        std::tuple(tree, "2.5 0.5", "0.5 0.5")}) {
    std::vector<Diagnostic> warnings;
    EXPECT_EQ(drawn(*scene_on(map, walker(from, to), &warnings).world.tiles), "...../..#../.....");
    EXPECT_THAT(told(warnings), ElementsAre(at("3:24", "the tile 2,0")));
  }
  EXPECT_THAT([&] { scene_on(tree, walker("2.5 1.5", "0.5 0.5")); }, fails_with("is in a wall"));
}

TEST(SceneMap, APolygonThatCrossesItselfIsNamedAndKeepsItsSides) {
  std::vector<Diagnostic> warnings;
  const Scene scene = scene_on(
      sized_tmx(4, 3,
                walls("\n<object id='7' name='moat'><polygon points='0,0 40,30 40,0 0,30'/>"
                      "</object>\n<object><polygon points='0,0 4,0 8,0'/></object>")),
      wolf, &warnings);
  EXPECT_THAT(told(warnings),
              ElementsAre(at("3:2", R"(object 7 "moat" in the layer "walls" has edges that cross)"),
                          at("4:2", "on one line")));
  EXPECT_EQ(drawn(*scene.world.tiles), "#..#/####/#..#");
  ASSERT_EQ(scene.obstacles.size(), 7);
  EXPECT_EQ(scene.obstacles[3].points.text, "0 3; 0 0");
}

TEST(SceneMap, TheWrittenSceneNeedsNoOtherFileAndRunsTheSame) {
  Scene scene = load_scene(VELD_SOURCE_DIR "/scenes/maps/farm.xml");
  const Folder folder;
  save_scene(scene, folder / "copy.xml");
  const Scene copy = load_scene(folder / "copy.xml");
  EXPECT_EQ(*copy.world.tiles, *scene.world.tiles);
  EXPECT_EQ(copy.paths.at(0).points.text, "2.5 6.5; 11.5 6.5; 15.5 2.5; 21.5 2.5");
  EXPECT_EQ(copy.obstacles.at(0).points.text, "2 9; 6 9; 6 12; 2 12");
  EXPECT_EQ(to_xml(copy), to_xml(scene));
  EXPECT_EQ(hash_after_running(copy), hash_after_running(scene));
  scene.world.tiles = std::make_shared<const TileMap>(24, 14);
  EXPECT_NE(hash_after_running(copy), hash_after_running(scene));
}

TEST(SceneMap, ItIsWrittenWithALegendOfItsOddCosts) {
  TileMap tiles(3, 2);
  tiles.set_cost({0, 0}, TileMap::wall);
  tiles.set_cost({1, 0}, 0.1F);
  tiles.set_cost({0, 1}, 7);
  tiles.set_cost({2, 1}, 12);
  EXPECT_EQ(to_xml({.world = {.tiles = std::make_shared<const TileMap>(tiles)}}),
            R"(<scene version="1">
  <world costs="a=0.1 b=12">
    <map>
      #a.
      7.b
    </map>
  </world>
</scene>
)");
}

TEST(SceneMap, EveryTileMayHaveACostOfItsOwn) {
  constexpr int side = 150;
  TileMap tiles(side, side);
  for (int i = 0; i < side * side; ++i) {
    tiles.set_cost({i % side, i / side}, static_cast<float>(i + 1) / 7);
  }
  tiles.set_cost({0, 0}, 1e-30F);
  tiles.set_cost({1, 0}, 3e38F);
  const Scene scene{.world = {.tiles = std::make_shared<const TileMap>(tiles)}};
  EXPECT_TRUE(*parse_scene(to_xml(scene)).world.tiles == tiles);
}

}  // namespace
}  // namespace veld::test
