#include "io/maps/support.hpp"

namespace veld::test {
namespace {

const std::string room = "####\n#.3#\n##.#\n";
const std::string benchmark = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

TEST(AsciiMap, ColumnsAreXAndRowsAreY) {
  const TileMap map = map_from(room).tiles;
  EXPECT_EQ(map.width(), 4);
  EXPECT_EQ(map.height(), 3);
  EXPECT_EQ(map.cost({2, 1}), 3);
  EXPECT_EQ(map.cost({2, 2}), 1);
  EXPECT_TRUE(map.blocked({1, 2}));
}

TEST(AsciiMap, WallsAndGroundHaveSeveralSpellings) {
  EXPECT_EQ(drawn("X █·19\n#....#"), "#.#..9/#....#");
}

TEST(AsciiMap, ALegendAddsToTheCharactersAndOverrulesThem) {
  EXPECT_EQ(drawn("T~,≈1=", {.blocks = "T, 1", .costs = "~=0.5, ,=4 ≈=7 ==2"}), "#0.547#2");
  EXPECT_THAT(map_errors(".", {.costs = "mud"}), ElementsAre(HasSubstr("a legend such as")));
  EXPECT_THAT(map_errors(".", {.blocks = "Walls"}), ElementsAre(HasSubstr("lists characters")));
  for (const std::string cost : {"0", "-1", "nan", "inf", "1e99", "1,5", ""}) {
    EXPECT_THAT(map_errors(".", {.costs = "a=" + cost}), ElementsAre(HasSubstr("above 0"))) << cost;
  }
}

TEST(TextMaps, TheWayAFileIsSavedDoesNotCount) {
  for (const std::string& clean : {room, benchmark}) {
    const std::u16string wide(clean.begin(), clean.end());
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
          clean.substr(0, clean.size() - 1), "\n \n" + clean + "\n\t\n\n",
          replaced(clean, "\n", "  \n\t"), replaced(clean, "\n", "\xC2\xA0\n"),
          utf16(u"\uFEFF" + wide)}) {
      EXPECT_EQ(map_from(saved).tiles, map_from(clean).tiles) << saved;
    }
  }
}

TEST(AsciiMap, TheOddRowIsBlamed) {
  EXPECT_THAT(map_errors("###\n#..#\n####"),
              ElementsAre(at("1:4", "3 wide, but the map's width is 4")));
  EXPECT_THAT(map_errors("████\n█...█\n████"), ElementsAre(at("2:5", "shorten it")));
  EXPECT_THAT(map_errors("####\n#..#\n##"), ElementsAre(at("3:3", "cut off")));
  EXPECT_THAT(map_errors("##\r\n\r\n##"), ElementsAre(at("2:1", "blank line")));
}

TEST(AsciiMap, WhatItCannotMeanIsRefused) {
  EXPECT_THAT(map_errors("##\n█@"), ElementsAre(at("2:2", "no tile is written \"@\"")));
  EXPECT_THAT(map_errors("101"), ElementsAre(at("1:2", "\"0\"")));
  EXPECT_THAT(map_errors("#\t##"), ElementsAre(at("1:2", "U+0009")));
  EXPECT_THAT(map_errors("Level 1\n##\n##"), ElementsAre(at("1:1", "\"L\"")));
  EXPECT_THAT(map_errors("# # #\n# . #"), ElementsAre(at("1:1", "every other column")));
  EXPECT_THAT(map_errors(" \n"), ElementsAre(at("1:1", "empty")));
  EXPECT_THAT(map_errors("version 1\n0\ta.map\t1"), ElementsAre(at("1:1", "list of searches")));
}

TEST(AsciiMap, ASidePastTheLimitIsRefused) {
  EXPECT_EQ(map_from(repeated(".\n", max_map_side)).tiles.height(), max_map_side);
  EXPECT_THAT(map_errors(repeated(".", max_map_side + 1)), ElementsAre(at("1:1", "65536")));
  EXPECT_THAT(map_errors(repeated(".\n", 100'000)), ElementsAre(HasSubstr("65536 rows")));
}

TEST(MovingAiMap, ItsLettersAreThoseOfTheBenchmarks) {
  EXPECT_EQ(drawn(benchmark), "...#/###.");
  EXPECT_EQ(drawn(benchmark, {.costs = "S=3 W=5"}), "..3#/##5.");
  EXPECT_EQ(drawn("Width  2\nHEIGHT\t1\n\nMap\n\n.@"), ".#");
  EXPECT_THAT(map_errors(replaced(benchmark, "W", "#")), ElementsAre(at("6:3", "\"#\"")));
}

TEST(MovingAiMap, ASmallLetterIsWhatItsCapitalIs) {
  const std::string map = "type octile\nheight 1\nwidth 5\nmap\ngsotw";
  EXPECT_EQ(drawn(map), "..###");
  EXPECT_EQ(drawn(map, {.blocks = "G", .costs = "S=3 W=5 w=2"}), "#3##2");
}

TEST(MovingAiMap, ThatOfCornersHasItsTilesBetweenThemAndNoWayOverACliff) {
  const auto with = [](const std::string& heights, const std::string& terrain) {
    return "type octile-corner\nheight 3\nwidth 4\nmap\n" + heights + terrain;
  };
  const std::string plateau = "2233\n2233\n2233\n";
  EXPECT_EQ(drawn(with("2222\n2222\n2222\n", "GT..\nw.s.\n....\n")), ".#./#..");
  EXPECT_EQ(drawn(with(plateau, "GGGG\nGGGG\nGGGG\n")), "..#/..#");
  EXPECT_EQ(drawn(with(plateau, "GgGG\nGgGG\nGGGG\n")), ".../...");
  EXPECT_THAT(map_errors(with("2222\n222\n2222\n", "")), ElementsAre(at("6:1", "has 3 heights")));
  const std::string whole = with(plateau, "GgGG\nGgGG\nGGGG");
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_EQ(map_errors(whole.substr(0, size)).size(), 1) << size;
  }
}

TEST(MovingAiMap, AHeaderThatDisagreesIsRefused) {
  const auto with = [](std::string_view from, std::string_view to) {
    return map_errors(replaced(benchmark, from, to));
  };
  EXPECT_THAT(with("height 2", "height 3"), ElementsAre(at("6:1", "after 2 of its 3 rows")));
  EXPECT_THAT(with("height 2", "height 1"), ElementsAre(at("6:1", "has 2 rows")));
  EXPECT_THAT(with("width 4", "width 5"), ElementsAre(at("3:1", "every row is 4 wide")));
  EXPECT_THAT(with("2\nwidth 4", "4\nwidth 2"), ElementsAre(at("3:1", "swap")));
  EXPECT_THAT(with("width 4", "width 99999999999"), ElementsAre(at("3:1", "from 1 to 65536")));
  EXPECT_THAT(with("width 4\n", ""), ElementsAre(at("3:1", "no width")));
  EXPECT_THAT(with("map\n", ""), ElementsAre(at("4:1", "no line of the header")));
  EXPECT_THAT(with("octile", "hex"), ElementsAre(at("1:1", "\"hex\"")));
}

TEST(MovingAiMap, AFileThatIsCutOffAnywhereIsRefused) {
  for (std::size_t size = 0; size + 1 < benchmark.size(); ++size) {
    EXPECT_EQ(map_errors(benchmark.substr(0, size)).size(), 1) << size;
  }
}

}  // namespace
}  // namespace veld::test
