#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "cli/harness.hpp"

namespace veld::cli {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::StartsWith;

class TileChase : public CommandLine {
 protected:
  TileChase() { write("room.txt", "#######\n#..#..#\n#.....#\n#######\n"); }

  Json json(const std::string& arguments) const {
    return Json::parse(veld("chase --json " + arguments).out);
  }
  std::vector<std::string> lines(const std::string& arguments) const {
    std::istringstream text(veld("chase " + arguments).out);
    std::vector<std::string> found;
    for (std::string line; std::getline(text, line);) found.push_back(line);
    return found;
  }
  std::string refusal(const std::string& arguments) const {
    const Outcome outcome = veld("chase --svg never.svg " + arguments, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_FALSE(files().contains("never.svg"));
    return outcome.err;
  }
};

TEST_F(TileChase, JsonHasEveryTileFromStartToGoal) {
  EXPECT_EQ(json("--from -1,-1 --to -6,1 --method basic"), Json::parse(R"({"method": "basic",
      "ending": "reached", "steps": 5, "off_line": 1.2, "target": [[-6, 1]],
      "tiles": [[-1, -1], [-2, 0], [-3, 1], [-4, 1], [-5, 1], [-6, 1]]})"));
  EXPECT_EQ(json("--from 3,3 --to 3,3 --method divmod")["tiles"], Json::parse("[[3, 3]]"));
}

TEST_F(TileChase, EachMethodTakesTheFewestStepsWithEightNeighboursOrFour) {
  for (const auto& [neighbours, steps] : {std::pair{"8", 17}, {"4", 17 + 8}}) {
    std::vector<std::string> methods;
    for (const std::string& line :
         lines(std::string("--json --from 2,3 --to -6,20 --neighbours ") + neighbours)) {
      const Json walk = Json::parse(line);
      methods.push_back(walk["method"]);
      EXPECT_EQ(walk["tiles"].size(), steps + 1);
      EXPECT_EQ(walk["tiles"].back(), Json({-6, 20}));
    }
    EXPECT_THAT(methods, ElementsAre("basic", "bresenham", "divmod"));
  }
}

TEST_F(TileChase, TheTerminalShowsTheMethodsSideBySide) {
  const std::vector<std::string> said = lines("--from 0,0 --to 5,2");
  ASSERT_GE(said.size(), 4);
  EXPECT_THAT(said[0], testing::MatchesRegex("basic +bresenham +divmod"));
  EXPECT_THAT(said[1], StartsWith("S + . . . .   S o . . . .   S "));
  EXPECT_THAT(said[2], StartsWith(". o + + . .   . . o o . .   . "));
  EXPECT_THAT(said[3], StartsWith(". . o o o T   . . . . o T   . "));
  EXPECT_THAT(said, testing::Contains(testing::MatchesRegex("basic +5 +1.20 +reached 5,2")));
  EXPECT_THAT(said, testing::Contains(testing::MatchesRegex("bresenham +5 +0.40 +reached 5,2")));
}

TEST_F(TileChase, ALongOneIsScaledToFit) {
  for (const std::string goal : {"150000,0", "-3,150000", "90000,-70000", "31,40", "15,3"}) {
    const std::vector<std::string> said = lines("--svg far.svg --from 0,0 --to " + goal);
    EXPECT_LT(said.size(), 55);
    for (const std::string& line : said) ASSERT_LE(line.size(), 100) << goal;
    EXPECT_LT(read("far.svg").size(), 100'000) << goal;
  }
}

TEST_F(TileChase, AMovingTargetIsCaughtOnlyIfItCanBe) {
  const std::string call = "--method bresenham --from 0,0 --to 10,0 --target-moves ";
  EXPECT_EQ(json(call + "-1,0")["tiles"].back(), Json({5, 0}));
  EXPECT_EQ(json(call + "1,0 --target-every 3")["steps"], 14);  // 10, and the target's 4
  const Json endless = json(call + "1,0 --steps 7");
  EXPECT_EQ(endless["ending"], "out of steps");
  EXPECT_EQ(endless["target"].back(), Json({17, 0}));
  EXPECT_EQ(json(call + "1,1")["steps"], 200);
}

TEST_F(TileChase, AMovingTargetStopsAtAWall) {
  const Json walk = json("--method basic --map room.txt --from 1,2 --to 4,2 --target-moves 1,0");
  EXPECT_EQ(walk["ending"], "reached");
  EXPECT_EQ(walk["target"], Json::parse("[[4, 2], [5, 2]]"));
}

TEST_F(TileChase, AnEvaderIsMeasuredFromTheLineThroughTheThreat) {
  const Json along = json("--method bresenham --from 2,-2 --to 0,0 --evade 9");
  EXPECT_EQ(along["ending"], "fled");
  EXPECT_EQ(along["tiles"].back(), Json({11, -11}));
  EXPECT_EQ(along["off_line"], 0);
  EXPECT_EQ(json("--method basic --from 3,1 --to 0,0 --evade 9")["off_line"], 6);
  EXPECT_EQ(json("--method basic --from 0,0 --to 0,0 --evade 1 --target-moves 1,0")["ending"],
            "caught");
  EXPECT_THAT(veld("chase --map room.txt --from 4,2 --to 1,1 --evade 50").out,
              HasSubstr("blocked at"));
}

TEST_F(TileChase, AWallOrItsCornerBlocksTheChaser) {
  const Json head_on = json("--method basic --map room.txt --from 1,1 --to 5,1");
  EXPECT_EQ(head_on["ending"], "blocked");
  EXPECT_EQ(head_on["tiles"], Json::parse("[[1, 1], [2, 1]]"));
  EXPECT_THAT(veld("chase --method basic --map room.txt --from 2,1 --to 3,2").out,
              AllOf(HasSubstr("# . B # . . #\n# . . T . . #\n"), HasSubstr("blocked at 2,1")));
}

TEST_F(TileChase, AStartInAWallOrAGoalOffTheMapGetsItsLine) {
  EXPECT_THAT(refusal("--map room.txt --from 3,1 --to 1,1"),
              StartsWith("room.txt:2:4: the start is in a wall, the tile 3,1"));
  EXPECT_THAT(
      refusal("--map room.txt --from 1,1 --to 9,2"),
      StartsWith("room.txt:3:7: the goal 9,2 is off the map, whose tiles run from 0,0 to 6,3"));
  EXPECT_THAT(refusal("--map room.txt --from -5,-5 --to 1,1"), StartsWith("room.txt:1:1: "));
  write("wood.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n...\r\n.T.\r\n\r\n");
  EXPECT_THAT(refusal("--map wood.map --from 0,0 --to 1,1"),
              StartsWith("wood.map:6:2: the goal is in a wall, the tile 1,1"));
}

TEST_F(TileChase, ARaggedOrCutOffMapGetsItsLine) {
  write("ragged.txt", "....\n...\n....\n");
  EXPECT_THAT(refusal("--map ragged.txt --from 0,0 --to 1,0"),
              AllOf(StartsWith("ragged.txt:2:"), HasSubstr("3 wide")));
  write("cut.map", "type octile\nheight 3\nwidth 3\nmap\n...\n...\n");
  EXPECT_THAT(refusal("--map cut.map --from 0,0 --to 1,0"),
              AllOf(StartsWith("cut.map:6:"), HasSubstr("cut off")));
}

TEST_F(TileChase, BlocksNamesTheWallsOfATiledMap) {
  write("yard.tmx",
        R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="all" tilewidth="8" tileheight="8" tilecount="1"/>
    <layer name="Fence" width="3" height="1"><data encoding="csv">0,1,0</data></layer></map>)");
  const std::string call = "--method basic --map yard.tmx --to 2,0 ";
  EXPECT_EQ(json(call + "--from 0,0 --blocks none")["ending"], "reached");
  EXPECT_EQ(json(call + "--from 0,0 --blocks Fence")["ending"], "blocked");
  EXPECT_THAT(refusal(call + "--from 1,0 --blocks Fence"),
              StartsWith("yard.tmx: the start is in a wall, the tile 1,0"));
}

TEST_F(TileChase, ThePictureHasAPanelForEachMethod) {
  veld("chase --map room.txt --from 1,2 --to 5,2 --svg room.svg");
  pugi::xml_document picture;
  ASSERT_TRUE(picture.load_file(path("room.svg").c_str()));
  for (const std::string method : {"basic", "bresenham", "divmod"}) {
    const pugi::xml_node panel =
        picture.select_node(("//g[@class='" + method + "']").c_str()).node();
    EXPECT_TRUE(panel.select_node("text[.='4 steps, at most 0.00 off the line']")) << method;
    EXPECT_TRUE(panel.select_node(".//g[@class='tiles']"));
    // Tiles of 36 pixels, within a margin of 20.
    EXPECT_STREQ(panel.select_node("g[@class='chaser']/g[@class='way']//@d").attribute().value(),
                 "M74.0 110.0 110.0 110.0 146.0 110.0 182.0 110.0 218.0 110.0");
  }
}

TEST_F(TileChase, NoPictureOverwritesAMap) {
  const std::string before = read("room.txt");
  write_scene(R"(<world map="room.txt"/>)");
  EXPECT_THAT(veld("chase --map room.txt --from 1,1 --to 2,2 --svg ./room.txt", 2).err,
              HasSubstr("would overwrite"));
  EXPECT_THAT(veld("run scene.xml --svg room.txt", 2).err, HasSubstr("would overwrite"));
  EXPECT_EQ(read("room.txt"), before);
}

}  // namespace
}  // namespace veld::cli
