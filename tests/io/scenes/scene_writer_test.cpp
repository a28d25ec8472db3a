#include <pugixml.hpp>
#include <random>
#include <variant>

#include "io/support.hpp"

namespace veld::test {
namespace {

Scene with_look(const Value& name, const Value& text) {
  return {.species = {{.name = "a", .look = {{name, text}}}}};
}

TEST(SceneWriter, ATidyFileIsWrittenBackAsItWas) {
  const std::string text = R"(<scene version="1">
  <world space="3d" size="60 40 20" edges="wall" rate="30" seed="7" up="z"/>

  <species name="fox" roles="hunter prey">
    <body kind="point" speed="9" min-speed="1" force="20" response="0.1" turn="180" radius="0.4"/>
    <params sight="30" a_long_name_for_a_param="1" another_long_name_for_a_param="2"
            one_more_long_name="3"/>
    <vars hunger="0"/>
    <look mesh="fox &amp; cub.mesh"/>
    <sense name="food" role="prey" range="sight" fov="200" every="0.5"/>
    <brain>
      <on signal="bite">
        <die when="hunger > 3"/>
      </on>
      <go to="roam" when="hunger > 9"/>
      <state name="roam" speed="2" animation="trot">
        <separate target="food" weight="2" distance="3"/>
        <seek at="1 2 3"/>
        <on signal="call">
          <go to="eat"/>
        </on>
        <change var="hunger" rate="1" min="0" max="10" when="speed > 1"/>
        <go to="eat" when="food.distance &lt; 1">
          <signal name="bite" target="food" when="hunger > 1"/>
          <change var="hunger" to="0"/>
        </go>
      </state>
      <go to="eat" when="time > 60"/>
      <change var="hunger" by="1"/>
      <state name="eat"/>
    </brain>
  </species>

  <species name="cub" extends="fox"/>

  <spawn species="fox" count="3" at="1 2 3" radius="4" velocity="1 0 0"/>
  <spawn species="cub"/>
</scene>
)";
  EXPECT_EQ(to_xml(parse_scene(text)), text);
}

TEST(SceneWriter, AnyTextComesBackThroughVeldAndThroughAStockParser) {
  const std::vector<std::string> pieces = {"<",  ">", "&", "\"",    "'",   " ",    "\t", "\n",
                                           "\r", "é", "🐅", "&amp;", "]]>", "<!--", "A",  "\u00A0"};
  std::mt19937 random(1);
  for (int i = 0; i < 500; ++i) {
    std::string text;
    for (auto left = random() % 6; left > 0; --left) text += pieces[random() % pieces.size()];
    const std::string xml = to_xml(with_look("note", text));
    ASSERT_EQ(parse_scene(xml).species.at(0).look.at(0).value.text, text) << xml;
    pugi::xml_document stock;
    ASSERT_TRUE(stock.load_string(xml.c_str())) << xml;
    ASSERT_EQ(stock.first_element_by_path("scene/species/look").attribute("note").value(), text);
  }
}

TEST(SceneWriter, ABrainWideGoBuiltInAnyOrderKeepsItsPlaceAmongTheStates) {
  const Brain brain{.actions = {Go{.to = "a", .states_above = 9}, Go{.to = "b", .states_above = 1}},
                    .states = {{.name = "a"}, {.name = "b"}}};
  EXPECT_THAT(to_xml({.species = {{.name = "s", .brain = brain}}}), HasSubstr(R"(
      <state name="a"/>
      <go to="b"/>
      <state name="b"/>
      <go to="a"/>
)"));
}

TEST(SceneWriter, WhatXmlCannotHoldIsRefusedAndTheOldFileStays) {
  const Folder folder;
  const auto file = folder.write("a.xml", "old");
  const auto saving = [&](const Scene& scene) { return [=] { save_scene(scene, file); }; };
  EXPECT_THAT(saving(with_look("a=\"\" b", "")), fails_with("as a name in XML"));
  EXPECT_THAT(saving(with_look("a", "\x01")), fails_with("control characters"));
  EXPECT_THAT(saving(with_look("a", "\xFF")), fails_with("UTF-8"));
  EXPECT_THAT(saving({.species = {{.name = "a", .look = {{"b", "1"}, {"b", "2"}}}}}),
              fails_with("twice"));
  EXPECT_THAT(saving({.species = {{.name = "a", .roles = {"b,c"}}}}), fails_with("comma"));
  EXPECT_EQ(contents(file), "old");
  save_scene(with_look("a", "new"), file);
  EXPECT_THAT(listed(load_scene(file).species.at(0).look), ElementsAre("a=new"));
}

}  // namespace
}  // namespace veld::test
