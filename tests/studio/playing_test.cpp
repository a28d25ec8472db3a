#include <cstring>

#include "studio/harness.hpp"

namespace veld::studio {
namespace {

void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

TEST_F(Studio, AFrameHoldsWhatAWorldOfItsOwnWouldAndSoDoesThePast) {
  Tab& tab = open();
  World world(parse_scene(meadow));
  run(world, 20);
  const Positions earlier = positions_in(world);
  world.set_param("sheep", "alarm", 40);
  world.despawn({2, 0});
  run(world, 30);

  tab.post("step", {{"count", 20}});
  EXPECT_EQ(tab.positions(), earlier);
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 40}});
  tab.post("delete", {{"agent", 2}});
  tab.post("step", {{"count", 30}});
  EXPECT_EQ(tab.positions(), positions_in(world));
  tab.post("seek", {{"step", 3}});
  EXPECT_EQ(tab.status()["counts"], Json({1, 2}));
  tab.post("step", {{"count", 47}});
  EXPECT_EQ(tab.positions(), positions_in(world));
}

TEST_F(Studio, AnEditInThePastDropsTheFutureButKeepsItsSliders) {
  Tab& tab = open();
  tab.post("step", {{"count", 30}});
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 40}});
  tab.post("delete", {{"agent", 2}});
  tab.post("seek", {{"step", 5}});
  tab.post("move", {{"agent", 0}, {"to", {80, 90}}});
  EXPECT_EQ(tab.status()["last"], 5);
  EXPECT_LE(tab.get("series")["steps"].back(), 5);
  tab.post("step", {{"count", 40}});

  World world(parse_scene(meadow));
  run(world, 5);
  world.set_param("sheep", "alarm", 40);
  world.place({0, 0}, {80, 90});
  run(world, 40);
  EXPECT_EQ(tab.positions(), positions_in(world));
}

TEST_F(Studio, UndoAndRedoGoBetweenTheBranchesOfTheTimeline) {
  Tab& tab = open();
  tab.post("step", {{"count", 20}});
  tab.post("delete", {{"agent", 2}});
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 40}});
  tab.post("step", {{"count", 700}});
  const Positions first_end = tab.positions();

  tab.post("seek", {{"step", 5}});
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 3}});
  EXPECT_EQ(tab.status()["dropped"], 715);
  tab.post("move", {{"agent", 0}, {"to", {80, 90}}});
  tab.post("step", {{"count", 30}});
  const Positions second_end = tab.positions();
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(tab.post("undo")["label"], "moving wolf 0");
    tab.post("undo");
    EXPECT_EQ(tab.status()["step"], 5);
    tab.post("seek", {{"step", 720}});
    EXPECT_EQ(tab.positions(), first_end);
    EXPECT_EQ(tab.get("scene")["species"][1]["senses"][0]["range"], 80);
    tab.post("redo");
    EXPECT_EQ(tab.get("scene")["species"][1]["senses"][0]["range"], 6);
    tab.post("redo");
    EXPECT_EQ(tab.positions(), second_end);
  }
  tab.post("restart");
  EXPECT_EQ(tab.get("files")["undo"], "sheep alarm");
}

TEST_F(Studio, ABreakpointStopsAtTheVeryStepAndExplainsIt) {
  World world(parse_scene(meadow));
  while (world.agent({1, 0}).state() != "flee") world.step();

  Tab& tab = open();
  EXPECT_THAT(tab.error_of("break", {{"species", "sheep"}, {"state", "fle"}}), HasSubstr("flee"));
  EXPECT_THAT(tab.error_of("break", {{"species", "sheep"}, {"when", "alarn > 1"}}),
              HasSubstr("alarm"));
  const Json id = tab.post("break", {{"species", "sheep"}, {"state", "flee"}})["id"];
  tab.post("speed", {{"speed", 64}});
  tab.post("play");
  ASSERT_TRUE(eventually([&] { return tab.status()["playing"] == false; }));
  Json status = tab.status();
  EXPECT_EQ(status["step"], world.steps());
  EXPECT_EQ(status["stopped"]["breakpoint"], id);
  EXPECT_EQ(status["explanation"]["agent"], 1);
  EXPECT_EQ(status["explanation"]["states_before"][0], "graze");
  EXPECT_EQ(status["explanation"]["states_after"][0], "flee");
  EXPECT_EQ(tab.positions(), positions_in(world));
}

TEST_F(Studio, AnExpressionStopsTheWorldWhenItBecomesTrueAndNotWhileItStaysSo) {
  Tab& tab = open();
  tab.post("break", {{"species", "wolf"}, {"when", "time > 1.25"}});
  tab.post("step", {{"count", 100}});
  EXPECT_EQ(tab.status()["step"], 14);
  tab.post("step", {{"count", 10}});
  EXPECT_EQ(tab.status()["step"], 24);
}

TEST_F(Studio, ADrivenAgentGoesAtItsTopSpeedIsHuntedAndIsInTheTimeline) {
  Tab& tab = open();
  tab.post("delete", {{"agent", 2}});
  tab.post("drive", {{"agent", 1}, {"direction", {0, 1}}});
  tab.post("step", {{"count", 50}});
  const Positions driven = tab.positions();
  EXPECT_NEAR(driven.at(1)[0], 100, 1e-3);
  EXPECT_NEAR(driven.at(1)[1], 115, 1e-2);
  EXPECT_GT(driven.at(0)[1], 103);
  tab.post("seek", {{"step", 10}});
  tab.post("seek", {{"step", 50}});
  EXPECT_EQ(tab.positions(), driven);
}

TEST_F(Studio, TheChartsCountEachStateAndKeepToTheirLength) {
  Tab& tab = open();
  tab.post("spawn", {{"species", "sheep"}, {"at", {20, 20}}, {"count", 3}, {"radius", 5}});
  tab.post("step", {{"count", 3700}});
  Json series = tab.get("series");
  EXPECT_LE(series["steps"].size(), 600U);
  EXPECT_GE(series["steps"].back(), 3688);
  Json sheep = series["species"][1];
  EXPECT_EQ(sheep["alive"].back(), 5);
  EXPECT_EQ(sheep["states"][1]["counts"][0], 0);
  EXPECT_GT(sheep["states"][1]["counts"].back(), 0);
  EXPECT_EQ(series["phases"][0]["ms"].size(), series["steps"].size());
  EXPECT_GT(series["phases"][0]["ms"].back(), 0);
}

TEST_F(Studio, TheWorldsThreadGoesOnPastATabThatStopsReading) {
  // A frame of these is more than the sockets hold.
  Tab& tab = open(R"(<scene version="1"><species name="stone"><body kind="host"/></species>
    <spawn species="stone" count="300000"/></scene>)");
  tab.post("play");
  Tab slow(tab.origin + "/#token=" + tab.token);
  bool went_on = false;
  slow.client.Get("/api/frame?token=" + tab.token, [&](const char*, std::size_t) {
    const int step = tab.status()["step"];
    went_on = eventually([&] { return tab.status()["step"] > step + 5; });
    return false;
  });
  EXPECT_TRUE(went_on);
}

TEST_F(Studio, AFlowFieldIsAmongTheGrids) {
  Tab& tab = open(R"(<scene version="1"><world><map>
      #######
      #.....#
      #######</map></world>
    <species name="ant"><body radius="0.2"/>
      <brain><state name="walk"><navigate at="5.5 1.5" way="shared"/></state></brain></species>
    <spawn species="ant" at="1.5 1.5"/></scene>)");
  tab.post("step", {{"count", 5}});
  EXPECT_EQ(tab.get("scene")["grids"][0]["name"], "ant walk");
  const std::string bytes = tab.bytes("grid?name=ant%20walk");
  std::array<float, 21> costs{};
  ASSERT_EQ(bytes.size(), sizeof(costs));
  std::memcpy(costs.data(), bytes.data(), bytes.size());
  EXPECT_EQ(costs[0], -1);
  EXPECT_NEAR(costs[8], 4, 0.01);
}

TEST_F(Studio, InTheDemonstrationsALineIsStraighterAndAnInterceptionSooner) {
  Tab& tab = open();
  Json walks = tab.get("tiles?from=0,0&to=9,3")["walks"];
  EXPECT_EQ(walks[0]["tiles"][3], Json({3, 3}));
  EXPECT_EQ(walks[1]["tiles"][3], Json({3, 1}));
  for (Json& walk : walks) EXPECT_EQ(walk["tiles"].back(), Json({9, 3}));

  // Across a distance d, a straight course takes d / sqrt(25 - 9), and pure pursuit d * 5 / 16.
  Json hunters = tab.get("pursuit?hunter=0,40&prey=0,0&velocity=3,0&speed=5")["hunters"];
  EXPECT_NEAR(hunters[0]["caught"].get<double>(), 12.5, 0.3);
  EXPECT_NEAR(hunters[2]["caught"].get<double>(), 10, 0.3);
}

TEST_F(Studio, TheGalleryListsPreviewsAndOpensScenesAndNothingElse) {
  std::filesystem::create_directory(path("more"));
  write("more/other.xml", replaced(meadow, "seed=\"4\"", "seed=\"5\""));
  write("notes.xml", "<notes/>");
  Tab& tab = open();
  EXPECT_EQ(tab.get("gallery")["scenes"],
            Json::parse(R"([{"file": "more/other.xml", "about": "A wolf and two sheep."},
                            {"file": "scene.xml", "about": "A wolf and two sheep."}])"));
  EXPECT_THAT(tab.bytes("preview?file=more/other.xml"), HasSubstr(R"("counts":[1,2])"));

  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 40}});
  EXPECT_THAT(tab.error_of("open", {{"file", "more/other.xml"}}), HasSubstr("unsaved"));
  EXPECT_THAT(tab.error_of("open", {{"file", "notes.xml"}, {"discard", true}}),
              HasSubstr("<scene>"));
  EXPECT_THAT(tab.text(), HasSubstr("'40'"));
  tab.post("open", {{"file", "more/other.xml"}, {"discard", true}});
  EXPECT_EQ(tab.get("scene")["title"], "more/other.xml");
}

}  // namespace
}  // namespace veld::studio
