#include <map>

#include "io/maps/tiled_support.hpp"

namespace veld::test {
namespace {

const std::string project = R"({"propertyTypes": [
  {"type": "enum", "name": "Rock", "values": ["a"]},
  {"type": "class", "name": "Rock", "useAs": ["object", "tile", "layer", "tileset"], "members": [
    {"name": "solid", "type": "bool", "value": true}, {"name": "cost", "type": "int", "value": 0}]},
  {"type": "class", "name": "Mud", "useAs": ["tile"], "members": [
    {"name": "solid", "type": "bool", "value": false}, {"name": "cost", "type": "int", "value": 4}]},
  {"type": "class", "name": "Pack", "members": [{"name": "cost", "type": "int", "value": 0},
    {"name": "species", "type": "string", "value": "wolf"}, {"name": "count", "value": 3}]}]})";

const MapOptions by_defaults{.blocks = "solid", .costs = "cost"};
const std::string rocks_and_mud =
    "<tileset firstgid='1'><tile id='0' type='Rock'/><tile id='1' type='Mud'/>"
    "<tile id='2' type='Rock'>" +
    property("solid", "false") + "</tile></tileset>";
const std::string rock_map = in_tmx(rocks_and_mud + tile_layer("", "1,2,3,0,0,0"));

LoadedMap in_project(const std::string& content) {
  const Folder folder;
  folder.write("game.tiled-project", project);
  return load_map(folder.write("a.tmx", in_tmx(content)), by_defaults);
}

TEST(TiledProject, AClassGivesWhatTheThingItselfDoesNotSay) {
  EXPECT_EQ(drawn(in_project(rocks_and_mud + tile_layer("", "1,2,3,0,0,0")).tiles), "#4./...");
  EXPECT_EQ(drawn(in_project(rocks_and_mud + tile_layer("class='Rock'", "4,2,0,0,0,0")).tiles),
            "#4./...");
  EXPECT_EQ(
      drawn(
          in_project("<tileset firstgid='1' class='Rock'/>" + tile_layer("", "0,1,0,0,0,0")).tiles),
      ".#./...");
  EXPECT_THAT(
      features_of(in_project("<objectgroup><object type='Pack' x='5' y='5'/></objectgroup>")),
      ElementsAre("wolf x3 at 0.5 0.5"));
}

TEST(TiledProject, AnObjectHasTheDefaultsOfItsClassAfterThePropertiesOfItsTile) {
  const LoadedMap map =
      in_project(rocks_and_mud +
                 "<objectgroup><object gid='1' y='10'/><object gid='2' x='10' y='10'/>"
                 "<object gid='3' type='Rock' x='20' y='10'/><object gid='2' type='Rock' y='20'/>"
                 "<object type='Mud' x='10' y='10' width='10' height='10'/>"
                 "<object class='Rock' x='20' y='10' width='10' height='10'/></objectgroup>");
  EXPECT_EQ(drawn(map.tiles), "#4./#.#");
}

TEST(TiledProject, ADefaultCancelsNoLayersName) {
  EXPECT_EQ(drawn(in_project(rocks_and_mud + tile_layer("name='solid'", "2,0,0,0,0,0")).tiles),
            "#../...");
}

TEST(TiledProject, ADefaultCancelsNoLayersProperty) {
  EXPECT_EQ(
      drawn(in_project(rocks_and_mud +
                       "<objectgroup><properties><property name='solid' value='true'/></properties>"
                       "<object gid='2' y='10'/></objectgroup>")
                .tiles),
      "#../...");
}

TEST(TiledProject, TheObjectTypesOfOlderVersionsAreRead) {
  for (const char* types :
       {"<objecttypes><objecttype name='Rock'><property name='solid' type='bool' default='true'/>"
        "</objecttype></objecttypes>",
        R"([{"name": "Rock", "properties": [{"name": "solid", "value": true}]}])"}) {
    const Folder folder;
    folder.write("game.tiled-project", R"({"objectTypesFile": "kit/types"})");
    folder.write("kit/types", types);
    EXPECT_EQ(drawn(load_map(folder.write("a.tmx", rock_map), {.blocks = "solid"}).tiles),
              "#../...");
  }
}

TEST(TiledProject, TheNearestAboveTheMapIsOneOfTheScenesFiles) {
  const Folder folder;
  folder.write("far.tiled-project", "{}");
  const auto nearest = folder.write("game/near.tiled-project", project);
  const auto map = folder.write("game/levels/one/a.tmx", rock_map);
  const auto file =
      folder.write("a.xml", in_scene("<world map='game/levels/one/a.tmx' blocks='solid'/>"));
  std::vector<std::filesystem::path> files;
  EXPECT_EQ(drawn(*load_scene(file, nullptr, &files).world.tiles), "#../...");
  EXPECT_THAT(files, ElementsAre(file, map, nearest));
  EXPECT_EQ(load_map(folder.write("game/plain.tmx", in_tmx(""))).files.size(), 1);
}

TEST(TiledProject, ItIsFoundAboveTheRealFolderOfAMapThatIsReachedByALink) {
  const Folder folder;
  const auto game = folder.write("game/a.tiled-project", project).parent_path();
  folder.write("game/levels/a.tmx", rock_map);
  std::filesystem::create_directory_symlink(game / "levels", game.parent_path() / "link");
  EXPECT_EQ(drawn(load_map(game.parent_path() / "link/a.tmx", {.blocks = "solid"}).tiles),
            "#../...");
}

TEST(TiledProject, OneOutsideTheScenesFolderIsNeitherReadNorNamed) {
  const Folder folder;
  folder.write("secret.tiled-project", project);
  folder.write("mod/a.tmx", rock_map);
  const auto file = folder.write("mod/a.xml", in_scene("<world map='a.tmx' blocks='solid'/>"));
  std::vector<Diagnostic> warnings;
  const Scene scene = load_scene(file, LoadOptions{.files = {.folder = folder / "mod"}}, &warnings);
  EXPECT_EQ(drawn(*scene.world.tiles), ".../...");
  EXPECT_THAT(told(warnings), testing::Contains(HasSubstr("not among the files")));
  EXPECT_THAT(told(warnings), testing::Each(Not(HasSubstr("secret"))));
}

TEST(TiledProject, AMapMayNameItsOwnWhichAGamesReaderThenGives) {
  const std::map<std::string, std::string> pack = {
      {"a.xml", in_scene("<world map='maps/a.tmx' blocks='solid'/>")},
      {"maps/a.tmx", replaced(rock_map, "<tileset",
                              property("tiled-project", "../kit/p.tiled-project") + "<tileset")},
      {"kit/p.tiled-project", project}};
  const auto read = [&](const std::string& path) { return std::optional(pack.at(path)); };
  EXPECT_EQ(drawn(*load_scene("a.xml", LoadOptions{.files = {.read = read}}).world.tiles),
            "#../...");
}

TEST(TiledProject, TheDiskIsNotSearchedWhenAGamesReaderGivesTheFiles) {
  const Folder folder;
  folder.write("game.tiled-project", project);
  std::vector<std::string> asked;
  const auto read = [&](const std::string& path) {
    asked.push_back(path);
    return std::optional(path.ends_with(".tmx") ? rock_map
                                                : in_scene("<world map='a.tmx' blocks='solid'/>"));
  };
  static_cast<void>(load_scene(folder / "a.xml", LoadOptions{.files = {.read = read}}));
  EXPECT_THAT(asked, testing::Each(Not(HasSubstr("tiled-project"))));
}

TEST(TiledProject, OneThatIsBrokenOrNotAloneIsAWarningUnlessANameIsMissed) {
  const Folder folder;
  const auto map = folder.write("a.tmx", rock_map);
  const auto warnings_now = [&] {
    std::vector<Diagnostic> warnings;
    static_cast<void>(load_map(map, {.blocks = "solid"}, &warnings));
    return told(warnings);
  };
  folder.write("a.tiled-project", "{\n]");
  EXPECT_THAT(warnings_now(), ElementsAre(at("2:1", "defaults of classes are left out")));
  EXPECT_THAT([&] { return load_map(map, by_defaults); }, fails_with("malformed JSON"));
  folder.write("b.tiled-project", project);
  EXPECT_THAT(warnings_now(), ElementsAre(HasSubstr("both Tiled projects")));
}

}  // namespace
}  // namespace veld::test
