#include <cmath>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "cli/harness.hpp"

namespace veld::cli {
namespace {

using Json = nlohmann::json;

class TilePath : public CommandLine {
 protected:
  TilePath() {
    write("yard.map", "type octile\nheight 3\nwidth 7\nmap\n..@..@.\n..@..@.\n.....@.\n");
    write("mud.txt", ".9.\n...\n");
  }

  Json json(const std::string& arguments) const {
    return Json::parse(veld("path --json " + arguments).out);
  }
  std::string refusal_of_rows(const std::string& rows) const {
    write("bad.scen", rows);
    const Outcome outcome = veld("path yard.map --scen bad.scen", 1);
    EXPECT_EQ(outcome.out, "");
    return outcome.err;
  }
};

TEST_F(TilePath, EachMethodGivesTheShortestLength) {
  for (const std::string method : {"", "--method a-star", "--method jump-points"}) {
    const Json way = json("yard.map --from 0,0 --to 4,0 " + method);
    EXPECT_NEAR(way["length"].get<double>(), 4 + 2 * std::sqrt(2.0), 1e-12);
    EXPECT_EQ(way["points"].front(), Json({0.5, 0.5}));
    EXPECT_EQ(way["points"].back(), Json({4.5, 0.5}));
  }
  EXPECT_EQ(json("yard.map --from 0,0 --to 4,0 --neighbours 4")["length"], 8);
}

TEST_F(TilePath, NoWayIsNullAndNoFailure) {
  EXPECT_EQ(json("yard.map --from 0,0 --to 6,0"),
            Json::parse(R"({"length": null, "cost": null, "reached": false, "points": []})"));
  EXPECT_EQ(veld("path yard.map --from 0,0 --to 6,0").out, "No way leads from 0,0 to 6,0\n");
  EXPECT_EQ(json("yard.map --from 0,0 --to 4,0 --radius 1")["length"], nullptr);
}

TEST_F(TilePath, NearestGoesAsFarAsItCan) {
  const Json way = json("yard.map --from 3,0 --to 6,0 --nearest");
  EXPECT_EQ(way["reached"], false);
  EXPECT_EQ(way["points"], Json::parse("[[3.5, 0.5], [4.5, 0.5]]"));
}

TEST_F(TilePath, CostsChooseTheWay) {
  EXPECT_NEAR(json("mud.txt --from 0,0 --to 2,0")["cost"].get<double>(), 2 * std::sqrt(2.0), 1e-12);
  EXPECT_EQ(veld("path mud.txt --from 0,0 --to 2,0 --costs 9=1.5").out,
            "The way from 0,0 to 2,0: length 2.00000, cost 2.50000\n  0.5,0.5  2.5,0.5\n");
}

TEST_F(TilePath, SmoothingLeavesTheLengthAsItWas) {
  const Json way = json("yard.map --from 0,0 --to 1,2 --smooth");
  EXPECT_NEAR(way["length"].get<double>(), 1 + std::sqrt(2.0), 1e-12);
  EXPECT_NEAR(way["smoothed"]["length"].get<double>(), std::sqrt(5.0), 1e-12);
  EXPECT_EQ(way["smoothed"]["points"].size(), 2);
}

TEST_F(TilePath, DrawsTheWay) {
  EXPECT_THAT(veld("path yard.map --from 0,0 --to 4,0 --smooth --radius 0.4 --svg way.svg").out,
              HasSubstr("The picture is in way.svg"));
  pugi::xml_document picture;
  ASSERT_TRUE(picture.load_string(read("way.svg").c_str()));
  for (const std::string part : {"way", "smoothed", "body"}) {
    EXPECT_TRUE(picture.select_node(("//g[@class='" + part + "']//path").c_str())) << part;
  }
  veld("path yard.map --from 0,0 --to 6,0 --svg none.svg");
  EXPECT_THAT(read("none.svg"), HasSubstr("No way leads"));
}

TEST_F(TilePath, AScenarioGivesALineForEachRow) {
  write("yard.scen",
        "\xEF\xBB\xBFversion 1.0\r\n0\tmy maps/yard.map\t7\t3\t0\t0\t1\t1\t1.41421\r\n\r\n"
        "0 yard.map 7 3 0 0 0 2 3\r\n1 yard.map 7 3 0 0 2 0 2\r\n");
  EXPECT_EQ(veld("path yard.map --scen yard.scen").out,
            "yard.scen:4: 2.00000, not 3\nyard.scen:5: no way, not 2\n"
            "1 of 3 rows gave the published length\n");
  EXPECT_EQ(shell("veld path yard.map --scen yard.scen --json | cut -c 11-14").out,
            "1.41\n2.0,\nnull\n");
}

TEST_F(TilePath, APublishedLengthOfZeroMeansNoWay) {
  write("yard.scen", "0 m 7 3 0 0 2 0 0\n0 m 7 3 0 0 0 0 0\n0 m 7 3 0 0 1 0 0\n");
  EXPECT_EQ(veld("path yard.map --scen yard.scen").out,
            "yard.scen:3: 1.00000, not \"no way\"\n2 of 3 rows gave the published length\n");
}

TEST_F(TilePath, AMistakeInAScenarioIsToldAtItsPlace) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "there is no search in it"},
      {"version 2\n", "bad.scen:1:1: cannot read"},
      {"version 1\n0 m 7 3 0 0 1 1\n", "bad.scen:2:1: this row has 8 of its 9 values"},
      {"0 m 7 3 0 x 1 1 2\n", "bad.scen:1:11: the start y is a whole number"},
      {"0 m 7 3 0 0 1 1 1,4\n", "bad.scen:1:17: the length is a number"},
      {"0 m 3 7 0 0 1 1 2\n", "bad.scen:1:5: this row is for a map of 3 by 7"},
      {"0 m 7 3 0 0 7 1 2\n", "bad.scen:1:13: the goal 7,1 is off the map"},
      {read("yard.map"), "give its .scen file"},
  };
  for (const auto& [rows, message] : cases) EXPECT_THAT(refusal_of_rows(rows), HasSubstr(message));
}

TEST_F(TilePath, BadInputNamesItsCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"yard.map --from 2,0 --to 0,0", "yard.map:5:3: the start"},
      {"yard.map --from 0,0 --to 9,0", "the goal 9,0"},
      {"yard.map --from 0,0 --to 6,0 --radius 1", "no room for a body of radius 1"},
      {"mud.txt --from 0,0 --to 2,0 --method jump-points", "one cost"},
      {"absent.map --from 0,0 --to 1,1", "absent.map"},
      {"yard.map --scen absent.scen", "absent.scen"},
  };
  for (const auto& [call, message] : cases) {
    EXPECT_THAT(veld("path " + call, 1).err, HasSubstr(message));
  }
}

TEST_F(TilePath, AWrongCallSaysWhatToGive) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"--from 0,0", "give --from and --to, or else --scen"},
      {"--from 0,0 --scen a", "excludes"},
      {"--from 0 --to 1,1", "--from takes"},
      {"--from 0,0 --to 1,1 --radius 33", "at most 32"},
      {"--from 0,0 --to 1,1 --method jump-points --neighbours 4", "needs 8 neighbours"},
      {"--from 0,0 --to 1,1 --svg yard.map", "would overwrite"},
  };
  for (const auto& [call, message] : cases) {
    EXPECT_THAT(veld("path yard.map " + call, 2).err, HasSubstr(message));
  }
}

TEST_F(TilePath, TheBenchTimesAScenarioOrSeededSearches) {
  write("yard.map.scen", "version 1\n0 yard.map 7 3 0 0 4 0 6.82843\n");
  const Json result = Json::parse(veld("bench --paths yard.map mud.txt --runs 2 --json").out);
  EXPECT_EQ(result["paths"][0]["searches"], 1);
  EXPECT_TRUE(result["paths"][0]["us_jump_points"].is_number());
  EXPECT_EQ(result["paths"][1]["searches"], 1000);
  EXPECT_EQ(result["paths"][1]["us_jump_points"], nullptr);
  EXPECT_EQ(result["fields"][1]["calls"], 1);
}

class MeshPath : public CommandLine {
 protected:
  static std::string on_the_keep(const std::string& arguments) {
    return "path '" VELD_SOURCE_DIR "/scenes/maps/keep.obj' " + arguments;
  }
};

TEST_F(MeshPath, TheWayToTheRoofIsByTheStairs) {
  const Json way =
      Json::parse(veld(on_the_keep("--from 10,0,10 --to 10,3.2,10 --json --svg a.svg")).out);
  EXPECT_GT(way["length"].get<double>(), 20);
  EXPECT_NEAR(way["points"].back()[1].get<double>(), 3.2, 0.25);
  EXPECT_THAT(read("a.svg"), HasSubstr("navmesh"));
}

TEST_F(MeshPath, MistakesAreExplained) {
  EXPECT_THAT(veld(on_the_keep("--from 4,0,4 --to 400,0,4"), 1).err, HasSubstr("off the navmesh"));
  EXPECT_THAT(veld(on_the_keep("--from 4,4 --to 5,5"), 2).err, HasSubstr("X,Y,Z"));
}

}  // namespace
}  // namespace veld::cli
