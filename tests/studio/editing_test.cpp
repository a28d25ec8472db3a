#include "studio/harness.hpp"

namespace veld::studio {
namespace {

Json typing(const std::string& text, const std::string& file = "scene.xml") {
  return {{"file", file}, {"text", text}};
}

double range_of_danger(Tab& tab) { return tab.get("scene")["species"][1]["senses"][0]["range"]; }

std::string with_crlf(const std::string& text) {
  std::string result;
  for (const char letter : text) result += letter == '\n' ? "\r\n" : std::string(1, letter);
  return result;
}

std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

TEST_F(Studio, SavingChangesOnlyTheBytesThatWereChanged) {
  Tab& tab = open(as_utf16(with_crlf(meadow)));
  EXPECT_EQ(tab.text(), meadow);
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 20.5}});
  tab.post("slide", {{"id", "wolf/hunt/seek/0"}, {"value", 2}});
  tab.post("edit", typing(replaced(tab.text(), "</scene>", "<!-- new -->\n</scene>")));
  EXPECT_EQ(read("scene.xml"), as_utf16(with_crlf(meadow)));
  tab.post("save");

  std::string wanted = replaced(meadow, "'12'", "'20.5'");
  wanted = replaced(wanted, R"(<seek target="food")", R"(<seek target="food" weight="2")");
  wanted = replaced(wanted, "</scene>", "<!-- new -->\n</scene>");
  EXPECT_EQ(read("scene.xml"), as_utf16(with_crlf(wanted)));
  EXPECT_EQ(tab.get("files")["files"][0]["unsaved"], false);
}

TEST_F(Studio, EachWeightHasItsOwnSliderWhichActsInTheNextStep) {
  Tab& tab = open(replaced(meadow, "'12'", "'99'"));
  tab.post("select", {{"agent", 1}});
  tab.post("step", {{"count", 2}});
  tab.post("slide", {{"id", "sheep/flee/wander/1"}, {"value", 4}});
  tab.post("slide", {{"id", "sheep/flee/flee/0"}, {"value", 1.5}});
  EXPECT_NE(tab.error_of("slide", {{"id", "sheep/flee/flee/0"}, {"value", -1}}), "");
  tab.post("step");
  Json pulls = tab.status()["explanation"]["pulls"];
  EXPECT_EQ(Json({pulls[0]["weight"], pulls[1]["weight"], pulls[2]["weight"]}),
            Json({1.5, 0.5, 4}));
  EXPECT_THAT(tab.text(), HasSubstr("weight=\"0.5\"/>\n        <wander weight=\"4\""));
}

TEST_F(Studio, UndoTakesBackAWholeGestureInTextAndWorld) {
  Tab& tab = open();
  for (const int value : {13, 14, 15}) {
    tab.post("slide", {{"id", "sheep/alarm"}, {"value", value}, {"gesture", "drag"}});
  }
  tab.post("undo");
  EXPECT_EQ(tab.text(), meadow);
  EXPECT_EQ(range_of_danger(tab), 24);
  EXPECT_EQ(tab.get("files")["undo"], nullptr);
  tab.post("redo");
  EXPECT_EQ(range_of_danger(tab), 30);
}

TEST_F(Studio, AMistakeIsShownWhereThePageCountsItAndTheOldRulesGoOn) {
  Tab& tab = open(with_crlf(meadow));
  const std::string ascii = replaced(meadow, "to=\"flee\"", "to=\"fly\"");
  // Four bytes and two units in place of four of each.
  Json mistake =
      tab.post("edit", typing(replaced(ascii, "wolf", "\xF0\x9F\x90\xBA")))["diagnostics"][0];
  EXPECT_EQ(mistake["file"], "scene.xml");
  EXPECT_EQ(mistake["from"], ascii.find("fly") - 2);
  EXPECT_EQ(mistake["to"], ascii.find("fly") + 1);
  EXPECT_THAT(tab.text(), HasSubstr("fly"));
  EXPECT_THAT(tab.error_of("slide", {{"id", "sheep/alarm"}, {"value", 1}}), HasSubstr("mend"));
  EXPECT_EQ(range_of_danger(tab), 24);
  EXPECT_THAT(tab.post("edit", typing(replaced(meadow, "'12'", "'7'")))["diagnostics"],
              testing::IsEmpty());
  EXPECT_EQ(range_of_danger(tab), 14);
}

TEST_F(Studio, AChangeOnDiskIsTakenUnlessThatWouldLoseAnEdit) {
  Tab& tab = open();
  write("scene.xml", replaced(meadow, "'12'", "'100'"));
  EXPECT_THAT(tab.text(), HasSubstr("'100'"));
  EXPECT_EQ(range_of_danger(tab), 200);

  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 30}});
  const std::string theirs = replaced(meadow, "'12'", "'5'");
  write("scene.xml", theirs);
  EXPECT_THAT(tab.error_of("save"), HasSubstr("changed on disk"));
  EXPECT_EQ(read("scene.xml"), theirs);
  EXPECT_EQ(tab.get("files")["files"][0]["conflict"], true);
  tab.post("revert", {{"file", "scene.xml"}});
  EXPECT_EQ(range_of_danger(tab), 10);
  EXPECT_EQ(read("scene.xml.conflict-1"), replaced(meadow, "'12'", "'30'"));
  tab.post("undo");
  EXPECT_EQ(tab.text(), theirs);

  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 30}});
  write("scene.xml", meadow);
  tab.post("save", {{"overwrite", "scene.xml"}});
  EXPECT_EQ(read("scene.xml"), replaced(meadow, "'12'", "'30'"));
  EXPECT_EQ(read("scene.xml.conflict-2"), meadow);
}

TEST_F(Studio, AConflictEndsWhenTheEditIsUndone) {
  Tab& tab = open();
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 30}});
  write("scene.xml", replaced(meadow, "'12'", "'5'"));
  EXPECT_EQ(tab.get("files")["files"][0]["conflict"], true);
  tab.post("undo");
  EXPECT_EQ(tab.get("files")["files"][0]["conflict"], false);
  EXPECT_EQ(range_of_danger(tab), 10);
  EXPECT_EQ(read("scene.xml.conflict-1"), replaced(meadow, "'12'", "'30'"));
}

TEST_F(Studio, EachFileInConflictIsOverwrittenOnlyWhenNamed) {
  write("meadow.xml", meadow);
  const std::string top = R"(<scene version="1"><include file="meadow.xml"/></scene>)";
  Tab& tab = open(top);
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 30}});
  tab.post("edit", {{"file", "scene.xml"}, {"text", top + "<!-- mine -->"}});
  const std::string theirs = replaced(meadow, "'12'", "'5'");
  write("meadow.xml", theirs);
  write("scene.xml", top + "<!-- theirs -->");
  EXPECT_THAT(tab.error_of("save", {{"overwrite", "scene.xml"}}), HasSubstr("meadow.xml"));
  EXPECT_EQ(read("meadow.xml"), theirs);
  tab.post("save", {{"overwrite", "meadow.xml"}});
  EXPECT_THAT(read("scene.xml"), HasSubstr("mine"));
  EXPECT_THAT(read("meadow.xml"), HasSubstr("'30'"));
}

TEST_F(Studio, ASliderChangesTheFileThatHoldsItsSpecies) {
  write("meadow.xml", meadow);
  const std::string top = R"(<scene version="1"><include file="meadow.xml"/>
    <species name="lamb" extends="sheep"/></scene>)";
  Tab& tab = open(top);
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 30}});
  tab.post("save");
  EXPECT_EQ(read("scene.xml"), top);
  EXPECT_EQ(read("meadow.xml"), replaced(meadow, "'12'", "'30'"));
  tab.post("slide", {{"id", "lamb/alarm"}, {"value", 2}});
  EXPECT_THAT(tab.text(), HasSubstr(R"(<params alarm="2"/>)"));
  EXPECT_EQ(range_of_danger(tab), 60);
}

TEST_F(Studio, ASliderChangesAnAiobjectsFileToo) {
  const std::filesystem::path sample = VELD_SOURCE_DIR "/scenes/aiobjects.xml";
  Tab& tab = open(read(sample.string()));
  Json files = tab.get("files");
  Json& first = files["sliders"][0];
  tab.post("slide", {{"id", first["id"]}, {"value", 7.25}});
  EXPECT_THAT(tab.text(), HasSubstr("7.25"));
  EXPECT_EQ(tab.get("files")["sliders"][0]["value"], 7.25);
}

TEST_F(Studio, PaintingChangesAMapThatIsDrawnInTheScene) {
  const std::string scene =
      "<scene version=\"1\"><world><map>\n  ...3\n  .#..\n</map></world></scene>";
  Tab& tab = open(scene);
  EXPECT_EQ(tab.post("paint", {{"tiles", {{0, 0}, {9, 9}}}, {"wall", true}})["in_text"], true);
  tab.post("paint", {{"tiles", {{1, 1}, {3, 0}}}, {"wall", false}});
  EXPECT_THAT(tab.text(), HasSubstr("\n  #..3\n  ....\n"));
  EXPECT_EQ(tab.get("scene")["map"]["costs"], Json({0, 1, 1, 3, 1, 1, 1, 1}));
}

TEST_F(Studio, AMapInAPlainFileOfItsOwnIsPaintedAndSaved) {
  write("map.txt", "...3\r\n.#..\r\n");
  Tab& tab = open(R"(<scene version="1"><world map="map.txt" costs="~=4"/></scene>)");
  EXPECT_EQ(tab.post("paint", {{"tiles", {{0, 1}, {9, 9}}}, {"wall", true}})["in_text"], true);
  tab.post("paint", {{"tiles", {{1, 0}, {1, 1}}}, {"terrain", "~"}});
  EXPECT_NE(tab.error_of("paint", {{"tiles", {{2, 0}, {2, 1}}}, {"terrain", "<"}}), "");
  EXPECT_EQ(read("map.txt"), "...3\r\n.#..\r\n");
  Tab& next = start_again();
  EXPECT_EQ(next.text(1), ".~.3\n#~..\n");
  EXPECT_EQ(next.get("scene")["map"]["costs"], Json({1, 4, 1, 3, 0, 4, 1, 1}));
  next.post("save");
  EXPECT_EQ(read("map.txt"), ".~.3\r\n#~..\r\n");
}

TEST_F(Studio, APartOfTheLevelIsReshapedAndRemovedUnlessItHasChangedMeanwhile) {
  const std::string box = "  <obstacle at='5 5' size='2 2'/>\n";
  Tab& tab = open(replaced(meadow, "</scene>", box + "</scene>"));
  const auto last_id = [&] { return Json(tab.get("files")["level"].back()["id"]); };
  const Json stale = last_id();
  tab.post("reshape", {{"id", stale}, {"at", {15.5, 7}}, {"size", {3, 4}}});
  EXPECT_THAT(tab.text(), HasSubstr("  <obstacle at='15.5 7' size='3 4'/>\n"));
  EXPECT_THAT(tab.error_of("remove", {{"id", stale}}), HasSubstr("changed meanwhile"));
  EXPECT_NE(tab.error_of("reshape", {{"id", last_id()}, {"radius", -1}}), "");
  tab.post("remove", {{"id", last_id()}});
  EXPECT_EQ(tab.text(), meadow);
}

TEST_F(Studio, PaintingOnAMapOfAnotherFormatChangesTheWorldAloneAndIsUndone) {
  write("a.map", "type octile\nheight 2\nwidth 4\nmap\n...S\n.@..\n");
  Tab& tab = open(R"(<scene version="1"><world map="a.map" costs="S=3"/></scene>)");
  EXPECT_EQ(tab.post("paint", {{"tiles", {{0, 0}, {3, 0}}}, {"wall", true}})["in_text"], false);
  EXPECT_EQ(tab.get("scene")["map"]["costs"], Json({0, 1, 1, 0, 1, 0, 1, 1}));
  tab.post("undo");
  EXPECT_EQ(tab.get("scene")["map"]["costs"], Json({1, 1, 1, 3, 1, 0, 1, 1}));
  tab.post("redo");
  tab.post("paint", {{"tiles", {{3, 0}, {1, 1}}}, {"wall", false}});
  EXPECT_EQ(tab.get("scene")["map"]["costs"], Json({0, 1, 1, 3, 1, 1, 1, 1}));
}

TEST_F(Studio, WallsAndPathsGoIntoTheTextAndABadOneChangesNothing) {
  Tab& tab = open();
  EXPECT_NE(tab.error_of("path", {{"name", "round"}, {"points", Json::array({{1, 2}})}}), "");
  EXPECT_EQ(tab.text(), meadow);
  tab.post("wall", {{"from", {1, 2}}, {"to", {3.5, 4}}, {"radius", 1}});
  tab.post("path", {{"name", "round"}, {"points", {{1, 2}, {3, 4}}}});
  tab.post("path", {{"name", "round"}, {"points", {{5, 6}, {7, 8}, {9, 1}}}, {"loop", true}});
  EXPECT_EQ(tab.text(), replaced(meadow, "</scene>", R"(  <obstacle radius="1" points="1 2; 3.5 4"/>
  <path name="round" points="5 6; 7 8; 9 1" loop="true"/>
</scene>)"));
  EXPECT_EQ(tab.get("scene")["paths"][0]["points"][2], Json({9, 1, 0}));
}

TEST_F(Studio, CompletionOffersWhatFitsWhereTheCursorIs) {
  Tab& tab = open();
  const auto offered = [&](const std::string& typed) {
    const std::string text = replaced(meadow, "<wander/>", "<!-- <a> -->" + typed + "|");
    Json answer = tab.post("complete", {{"text", text}, {"at", text.find('|')}});
    std::vector<std::string> labels;
    for (Json& option : answer["options"]) labels.push_back(option["label"]);
    labels.push_back("from " +
                     text.substr(answer["from"], text.find('|') - answer["from"].get<int>()));
    return labels;
  };
  using testing::AllOf;
  EXPECT_THAT(offered("<se"), AllOf(Contains("seek"), Not(Contains("sense")), Contains("from se")));
  EXPECT_THAT(offered("<seek weight='a > 1' "), AllOf(Contains("target"), Not(Contains("weight"))));
  EXPECT_THAT(offered("<seek target=\""), testing::ElementsAre("danger", "from "));
  EXPECT_THAT(offered("<go to=\""), testing::ElementsAre("graze", "flee", "from "));
  EXPECT_THAT(offered("<go when=\"1 < danger.d"),
              AllOf(Contains("danger.distance"), Contains("alarm"), Contains("from danger.d")));
}

}  // namespace
}  // namespace veld::studio
