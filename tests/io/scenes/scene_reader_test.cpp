#include <variant>

#include "io/support.hpp"

namespace veld::test {
namespace {

constexpr std::string_view fox = R"(<scene version="1">
  <world size="60 40" edges="wrap"/>
  <species name="Fox" roles="hunter, prey  pack">
    <body speed="9" min-speed="1"/>
    <params Sight="30"/>
    <vars hunger="0"/>
    <look mesh="fox.mesh" sound=""/>
    <sense name="food" role="prey" range="Sight"/>
    <brain>
      <go to="roam" when="hunger > 9"/>
      <on signal="bite"><die/></on>
      <state name="roam" animation="trot">
        <separate target="food" distance="3" weight="2"/>
        <change var="hunger" rate="1"/>
        <go to="eat" when="food.distance < 1"><signal name="bite" target="food"/></go>
      </state>
      <go to="eat" when="time > 60"/>
      <state name="eat"/>
    </brain>
  </species>
  <spawn species="Fox" count="3"/>
</scene>)";

TEST(SceneReader, EachAttributeReachesItsMember) {
  const Scene scene = parse_scene(fox);
  EXPECT_EQ(scene.world.size.text, "60 40");
  EXPECT_EQ(scene.spawns.at(0).count.text, "3");
  const Species& species = scene.species.at(0);
  EXPECT_THAT(species.roles, ElementsAre(Value("hunter"), Value("prey"), Value("pack")));
  EXPECT_EQ(species.body.min_speed.text, "1");
  EXPECT_TRUE(species.body.force.empty());
  EXPECT_THAT(listed(species.params), ElementsAre("Sight=30"));
  EXPECT_THAT(listed(species.vars), ElementsAre("hunger=0"));
  EXPECT_THAT(listed(species.look), ElementsAre("mesh=fox.mesh", "sound="));
  EXPECT_EQ(species.senses.at(0).range.text, "Sight");
  EXPECT_TRUE(std::holds_alternative<Die>(species.brain.handlers.at(0).actions.at(0)));

  const State& roam = species.brain.states.at(0);
  EXPECT_EQ(roam.behaviours.at(0).kind.text, "separate");
  EXPECT_EQ(roam.behaviours.at(0).weight.text, "2");
  EXPECT_THAT(listed(roam.behaviours.at(0).settings), ElementsAre("distance=3"));
  EXPECT_EQ(std::get<Change>(roam.actions.at(0)).rate.text, "1");
  const Go& go = std::get<Go>(roam.actions.at(1));
  EXPECT_EQ(go.when.text, "food.distance < 1");
  EXPECT_EQ(std::get<Signal>(go.effects.at(0)).target.text, "food");
}

TEST(SceneReader, ABrainWideGoKnowsHowManyStatesAreAboveIt) {
  const Brain brain = parse_scene(fox).species.at(0).brain;
  EXPECT_EQ(std::get<Go>(brain.actions.at(0)).states_above, 0);
  EXPECT_EQ(std::get<Go>(brain.actions.at(1)).states_above, 1);
}

TEST(SceneReader, ValuesAndElementsKnowWhereTheyAreWritten) {
  const Species species = parse_scene(fox).species.at(0);
  const auto span = [](const Place& place) {
    return std::vector{place.line(), place.column(), place.length};
  };
  EXPECT_THAT(span(species.place), ElementsAre(3, 4, 7));
  EXPECT_THAT(span(species.roles.at(2).place), ElementsAre(3, 44, 4));
  EXPECT_THAT(span(species.params.at(0).name.place), ElementsAre(5, 13, 5));
  EXPECT_THAT(span(species.params.at(0).value.place), ElementsAre(5, 20, 2));
}

TEST(SceneReader, AFileAsPeopleTypeItGivesTheSameScene) {
  const std::string clean = to_xml(parse_scene(fox));
  for (const auto& [from, to] : std::initializer_list<std::pair<const char*, const char*>>{
           {"\n", "\r\n"},
           {"\n", "<!-- <go/> -->\r"},
           {"  <", "\u00A0\t<"},
           {"\"", "'"},
           {"=\"", " = \" "},
           {"<state", "<STATE"},
           {"<separate target=\"food\" distance", "<Separate Target=\"food\" Distance"},
           {" version=\"1\"", ""},
           {"<scene", "<?xml version='1.0'?><scene xsi:noNamespaceSchemaLocation='scene.xsd'"},
       }) {
    EXPECT_EQ(to_xml(parse_scene(replaced(std::string(fox), from, to))), clean) << to;
  }
}

TEST(SceneReader, OneMistakeGivesOneMessage) {
  struct Case {
    const char* from;
    const char* to;
    const char* where;
    const char* words;
  };
  for (const auto& [from, to, where, words] : std::initializer_list<Case>{
           {"<sense", "<sence", "8:6", "did you mean \"sense\"?"},
           {"<sense", "<perceive", "8:6", "no element \"perceive\" in <species>"},
           {"<params", "<prams", "5:6", "did you mean \"params\"?"},
           {"<params", "<constants", "5:6", "no element"},
           {"<separate", "<seperate", "13:10", "did you mean \"separate\"?"},
           {"range=", "rnage=", "8:36", "did you mean \"range\"?"},
           {"range=", "distance=", "8:36", "no attribute \"distance\" in <sense>"},
           {"min-speed", "min_speed", "4:21", "did you mean \"min-speed\"?"},
           {"distance=", "distnace=", "13:33", "\"distance\""},
           {"<sense name", "<sense id", "8:12", "no attribute \"id\""},
           {"count=\"3\"", "count=\" \"", "21:24", "\"count\" is empty"},
           {"range=\"Sight\"", "range=\"\"", "8:36", "\"range\" is empty"},
           {"Sight=\"30\"", "Sight=\"\"", "5:13", "\"Sight\" is empty"},
           {"count=\"3\"", "count='3' COUNT='4'", "21:34", "twice"},
           {"<vars hunger=\"0\"/>", "<body/><vars hunger='0'/>", "6:6", "a second <body>"},
           {"<state name=\"eat\"/>\n    </brain>", "</brain><state name='eat'/>", "18:16",
            "in <brain>"},
           {"<die/>", "die", "11:25", "stray text in <on>"},
           {"<die/>", "<die><die/></die>", "11:31", "cannot be in <die>"},
           {"version=\"1\"", "version=\"2\"", "1:17", "version \"2\""},
       }) {
    EXPECT_THAT(errors_in(replaced(std::string(fox), from, to)), ElementsAre(at(where, words)))
        << to;
  }
}

TEST(SceneReader, NoAttributeThatIsUnknownOrEmptyCausesASecondError) {
  const Folder folder;
  folder.write("floor.obj", "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n");
  folder.write("room.txt", ".T\n");
  const auto errors = [&](const std::string& text) {
    std::vector<Diagnostic> found = check_file(folder.write("a.xml", in_scene(text)));
    std::erase_if(found, [](const Diagnostic& one) { return one.severity != Severity::error; });
    return told(found);
  };
  const std::string on_mesh =
      "<world space='3d'><navmesh file='floor.obj' cell='0.5'><area name='door' from='1 -1 1' "
      "to='2 1 2'/><link from='1 0 1' to='3 0 3'/></navmesh></world><species name='a'><body "
      "walks='true'/><brain><state name='s'><navigate at='2 0 2'/></state></brain></species>";
  const std::string on_map =
      "<world map='room.txt' blocks='T'/><path name='p' points='0 0; 1 0'/><species name='a' "
      "roles='a' public='v'><vars v='1'/><sense name='n' role='a' range='1'/><brain><state "
      "name='s'><follow "
      "path='p'/><die when='n.v > 1'/></state></brain></species>";
  for (const std::string& scene : {on_mesh, on_map}) {
    ASSERT_THAT(errors(scene), IsEmpty());
    for (std::size_t at = 0; (at = scene.find("='", at + 1)) != std::string::npos;) {
      const std::size_t start = scene.rfind(' ', at) + 1;
      const std::string name = scene.substr(start, at - start);
      const std::string rest = scene.substr(scene.find('\'', at + 2));
      if (name == "v") continue;  // which is the designer's to choose
      const std::string before = scene.substr(0, start);
      const std::string after = scene.substr(at);
      for (const std::string& text :
           {before + "qqqq" + after, before + name + "x" + after, before + name + "='" + rest}) {
        EXPECT_EQ(errors(text).size(), 1) << text;
      }
    }
  }
  EXPECT_THAT(errors(replaced(on_mesh, "cell=", "leap='3' cell=")),
              ElementsAre(HasSubstr("no attribute \"leap\"")));
  EXPECT_THAT(errors(replaced(on_mesh, "'3d'", "'4d'")), ElementsAre(HasSubstr("cannot be")));
  EXPECT_EQ(errors(replaced(on_mesh, "cell='0.5'", "leap='3' cell='-1'")).size(), 2);
}

TEST(SceneReader, MistakesOfFormAndOfMeaningComeInOnePassInFileOrder) {
  std::string text = replaced(std::string(fox), "edges=", "egdes=");
  text = replaced(text, "speed=\"9\"", "speed=\"-9\"");
  text = replaced(text, "<look", "<loook");
  text = replaced(text, "hunger > 9", "hungr > 9");
  EXPECT_THAT(errors_in(text), ElementsAre(at("2:23", "edges"), at("4:18", "negative"),
                                           at("7:6", "look"), at("10:27", "hunger")));
}

TEST(SceneReader, TheContentOfAMisspeltElementIsStillChecked) {
  EXPECT_THAT(errors_in(in_species("<brian><state name='s'><go to='t'/></state></brian>")),
              ElementsAre(at("2:2", "\"brain\""), at("2:32", "no state \"t\"")));
}

}  // namespace
}  // namespace veld::test
