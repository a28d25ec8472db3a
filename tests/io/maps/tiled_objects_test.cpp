#include "io/maps/tiled_support.hpp"

namespace veld::test {
namespace {

const MapOptions options{.blocks = "none", .species = {"wolf", "hare"}};

std::vector<std::string> features_in(const std::string& map) {
  return features_of(map_from(map, options));
}

TEST(TiledObjects, AClassOrAPropertyThatNamesASpeciesIsASpawn) {
  EXPECT_THAT(
      features_in(in_layer("<object type='wolf' x='5' y='15'><point/></object>"
                           "<object class='hare' x='10' width='20' height='10'/>"
                           "<object type='wolf' width='30' height='20'>" +
                           property("count", "4") + "<ellipse/></object><object type='npc'>" +
                           property("Species", "hare") + "</object>")),
      ElementsAre("wolf at 0.5 1.5", "hare at 2 0.5", "wolf x4 at 1.5 1 radius 1", "hare at 0 0"));
}

TEST(TiledObjects, ALikelySlipForASpeciesIsAWarning) {
  const std::string map = in_layer("<object type='Wolf'/>\n<object type='door'/>\n<object>" +
                                   property("species", "oak") + "</object>");
  EXPECT_THAT(features_in(map), IsEmpty());
  EXPECT_THAT(map_warnings(map, options),
              ElementsAre(at("2:29", "did you mean \"wolf\"?"), at("4:53", "no species \"oak\"")));
}

TEST(TiledObjects, ThoseOfTheGameAreLeftAlone) {
  const std::string map = in_layer(
      "<object type='chest' x='far' width='-3'>" + property("count", "many") +
      "</object><object type='wolf'><text>Beware</text></object><object><polygon/></object>"
      "<object><polyline points='1,1 1,1'/></object><object gid='99'/>");
  EXPECT_THAT(features_in(map), IsEmpty());
  EXPECT_THAT(map_warnings(map, options), IsEmpty());
}

TEST(TiledObjects, PathsGetNamesOfTheirOwn) {
  const std::string line = "<polyline points='0,0 10,5'/></object>";
  EXPECT_THAT(
      features_in(
          in_layer("<object id='1' name='night watch' type='wolf' x='10'>" + line +
                   "<object id='2' name='night watch'>" + property("width", "2") + line +
                   "<object id='3'>" + property("loop", "true") + line +
                   "<object name='round' type='Path'><polygon points='0,0 10,0 0,10'/></object>")),
      ElementsAre("wolf at 1 0", "night_watch: 1 0; 2 0.5", "night_watch_2: 0 0; 1 0.5 width 2",
                  "path_3: 0 0; 1 0.5 loop true", "round: 0 0; 1 0; 0 1 loop true"));
}

TEST(TiledObjects, ObstaclesAreTurnedClockwiseRoundTheirPosition) {
  const LoadedMap map = map_from(
      in_layer("<object x='20' width='20' height='10' rotation='90'/>"
               "<object width='10' height='10' rotation='180'><ellipse/></object>"
               "<object x='10' y='10' rotation='-90'><polygon points='0,0 10,0 0,20'/></object>"
               "<object><polyline points='0,0 10,0 10,10'/></object><object><point/></object>",
               "class='obstacle' offsety='10'"),
      options);
  EXPECT_THAT(features_of(map), ElementsAre("2 1; 2 3; 1 3; 1 1", "disc at -0.5 0.5 radius 0.5",
                                            "1 2; 1 1; 3 2", "0 1; 1 1", "1 1; 1 2"));
  EXPECT_EQ(drawn(map.tiles), ".../...");
}

TEST(TiledObjects, ACircleOnOblongTilesIsAnEllipse) {
  const std::string map =
      in_layer("<object type='obstacle' width='20' height='20'><ellipse/></object>");
  EXPECT_THAT(features_in(replaced(map, "tileheight='10'", "tileheight='5'")),
              ElementsAre(AllOf(StartsWith("2 2; 1.9659 2.5176; "), HasSubstr("; 1 4; "),
                                HasSubstr("; 0 2; "), HasSubstr("; 1 0; "))));
}

TEST(TiledObjects, ATileStandsAsItsTilesetAlignsIt) {
  const std::string map = in_tmx(
      "<tileset firstgid='1' tilewidth='10' tileheight='20'><tile id='0' "
      "type='obstacle'/></tileset>"
      "<tileset firstgid='2' objectalignment='top'><tile id='0' type='wolf'/></tileset>"
      "<objectgroup><object gid='2147483649' x='10' y='20'/>"
      "<object gid='2' x='10' y='10' width='30' height='10'/></objectgroup>");
  EXPECT_THAT(features_in(map), ElementsAre("wolf at 1 1.5", "1 0; 2 0; 2 2; 1 2"));
}

TEST(TiledObjects, OneThatBlocksOrCostsPaintsTheTilesUnderIt) {
  const auto painted = [](const std::string& objects) {
    return drawn(in_layer(objects, "name='walls'"), {.blocks = "walls"});
  };
  EXPECT_EQ(painted("<object x='4' y='-90' width='20' height='104'/>"), "##./...");
  EXPECT_EQ(painted("<object><polygon points='0,0 30,0 30,20'/></object>"), ".##/..#");
  EXPECT_EQ(painted("<object><polyline points='0,12 12,12 12,0'/></object>"), ".#./##.");
  EXPECT_EQ(drawn(in_layer("<object x='10' width='90' height='10'>" + property("cost", "6") +
                           "</object>"),
                  {.costs = "cost"}),
            ".66/...");
}

TEST(TiledObjects, ATemplateGivesWhatItsInstanceDoesNot) {
  const Folder folder;
  folder.write("kit/set.tsx", "<tileset><tile id='3' type='hare'/></tileset>");
  folder.write("kit/hare.tx",
               "<template><tileset firstgid='1' source='set.tsx'/>"
               "<object gid='4' width='10' height='10'/></template>");
  folder.write("kit/pack.tj", R"({"type": "template", "object": {"type": "wolf", "ellipse": true,
      "width": 20, "height": 20, "properties": [{"name": "count", "value": 5}]}})");
  const std::string map = in_layer(
      "<object template='kit/hare.tx' y='20'/><object template='kit/pack.tj'/>"
      "<object template='kit/pack.tj' width='10'>" +
      property("count", "2") + "</object>\n<object template='lost.tx'/>");
  std::vector<Diagnostic> warnings;
  EXPECT_THAT(
      features_of(load_map(folder.write("a.tmx", map), options, &warnings)),
      ElementsAre("hare at 0.5 1.5", "wolf x5 at 1 1 radius 1", "wolf x2 at 0.5 1 radius 0.5"));
  EXPECT_THAT(told(warnings), ElementsAre(at("3:19", "lost.tx")));
}

TEST(TiledObjects, JsonHasTheSameShapesAndGroups) {
  EXPECT_THAT(features_in(R"({"type": "map", "width": 3, "height": 2, "tilewidth": 10,
    "tileheight": 10, "layers": [{"type": "imagelayer"}, {"type": "group", "offsetx": 10, "layers": [
      {"type": "objectgroup", "objects": [
        {"type": "wolf", "point": true, "x": 5, "y": 5},
        {"type": "wolf", "text": {"text": "Beware"}},
        {"name": "caf\u00e9", "polyline": [{"x": 0, "y": 0}, {"y": 1e1, "x": -5}]},
        {"class": "obstacle", "ellipse": true, "width": 10, "height": 10},
        {"type": "obstacle", "ellipse": false, "width": 10, "height": 10}]}]}]})"),
              ElementsAre("wolf at 1.5 0.5", "café: 1 0; 0.5 1", "disc at 1.5 0.5 radius 0.5",
                          "1 0; 2 0; 2 1; 1 1"));
}

TEST(TiledObjects, AWrongNumberInOneThatCountsIsRefused) {
  const auto errors = [](const std::string& object) {
    return map_errors(in_layer(object), options);
  };
  EXPECT_THAT(errors("<object type='wolf' x='1,5'/>"), ElementsAre(at("2:38", "not a number")));
  EXPECT_THAT(errors("<object type='wolf' x=''/>"), ElementsAre(at("2:38", "not a number")));
  EXPECT_THAT(errors("<object type='wolf' rotation='nan'/>"),
              ElementsAre(HasSubstr("not a number")));
  EXPECT_THAT(errors("<object type='wolf' width='1e300'/>"), ElementsAre(at("2:16", "the limit")));
  EXPECT_THAT(errors("<object><polyline points='1 2'/></object>"), ElementsAre(HasSubstr("x,y")));
}

}  // namespace
}  // namespace veld::test
