#include "veld/tools/xml.hpp"

#include <random>

#include "io/support.hpp"

namespace veld::test {
namespace {

XmlElement parsed(std::string text) {
  return parse_xml(std::make_shared<const Source>(Source{"", std::move(text)}));
}

std::string value_of(const std::string& written) {
  return parsed("<a v=\"" + written + "\"/>").value("v").text;
}

TEST(Xml, ReferencesAreResolvedAndBareSignsAreThemselves) {
  EXPECT_EQ(value_of("&lt;&gt;&amp;&quot;&apos;&#233;&#x864E;"), "<>&\"'é虎");
  EXPECT_EQ(value_of("a < b & c &d; &#0; &#; &amp;lt;"), "a < b & c &d; &#0; &#; &lt;");
}

TEST(Xml, AValueIsTrimmedAndItsLineEndsAreSpaces) {
  EXPECT_EQ(value_of(" \t A\r\nb\nc\u00A0"), "A b c");
  const Place place = parsed("<a v='  xy '/>").value("v").place;
  EXPECT_EQ(place.offset, 8);
  EXPECT_EQ(place.length, 2);
}

TEST(Xml, AnEndTagMayDifferInLetterCase) {
  const XmlElement root = parsed("<object ID = 'Ab'></Object >");
  EXPECT_EQ(root.key, "object");
  EXPECT_EQ(root.value("id").text, "Ab");
}

TEST(Xml, AnElementKnowsItsExtentWhateverItsCommentsHold) {
  const std::string inner = "<b v='/>'><!-- </b> --><?pi </b>?><![CDATA[</b>]]></b>";
  const std::string text = "<!DOCTYPE a><a>" + inner + "<c /></a><!-- <d/> -->";
  const XmlElement root = parsed(text);
  ASSERT_EQ(root.children.size(), 2);
  const XmlElement& b = root.children[0];
  EXPECT_EQ(text.substr(b.start(), b.end - b.start()), inner);
  EXPECT_FALSE(b.self_closing());
  EXPECT_TRUE(root.children[1].self_closing());
}

TEST(Xml, EachKindOfMalformedTextIsPlacedAndExplained) {
  struct Case {
    const char* text;
    const char* where;
    const char* words;
  };
  for (const auto& [text, where, words] : std::initializer_list<Case>{
           {"", "1:1", "no scene here"},
           {"{\"species\": []}", "1:1", "no scene here"},
           {"<scene>\n<world>\n</scene>", "3:1", "<world> of line 2, which is still open"},
           {"<scene>\n<world/>\n", "1:2", "<scene> is never closed"},
           {"<scene>\n<world></world>", "1:2", "<scene> is never closed"},
           {"<scene/>\n</scene>", "2:3", "closes nothing"},
           {"<scene/>\n<spawn/>", "2:2", "outside <scene>"},
           {"title\n<scene/>", "1:1", "outside <scene>"},
           {"<scene>\n<world seed=1/></scene>", "2:13", "name=\"value\""},
           {"<scene>\n<world seed=\"1/>\n<spawn at=\"1 2\"/></scene>", "2:13", "never closed"},
           {"<scene>\n<world seed=\"1/>\n</scene>", "2:13", "never closed"},
           {"<scene>\n<world seed=“1”/></scene>", "2:13", "curly quote"},
           {"<scene>\n<world seed=\"1”/></scene>", "2:15", "curly quote"},
           {"<scene>\n<world seed=\"1” up=\"z\"/></scene>", "2:15", "curly quote"},
           {"<scene>\n<!-- note </scene>", "2:1", "ends with -->"},
           {"<!DOCTYPE scene [<!ENTITY a 'b'>]><scene/>", "1:11", "DOCTYPE"},
           {"<map/>", "1:2", "<scene> or <aiobjects>"},
       }) {
    EXPECT_THAT(errors_in(text), ElementsAre(at(where, words))) << text;
  }
}

TEST(Xml, WhatIsPastALimitIsRefused) {
  const auto nested = [](std::size_t depth) {
    return repeated("<a>", depth) + repeated("</a>", depth);
  };
  EXPECT_EQ(parsed(nested(max_nesting)).key, "a");
  EXPECT_THAT([&] { parsed(nested(max_nesting + 1)); }, fails_with("more than 32 deep"));
  EXPECT_THAT([&] { parsed(nested(100'000)); }, fails_with("more than 32 deep"));
  EXPECT_THAT([&] { parsed("<a>" + repeated("<b/>", max_file_items) + "</a>"); },
              fails_with("more than 500000 elements"));
}

TEST(Xml, ADamagedFileGivesASceneOrErrorsThatPointIntoIt) {
  const std::string own =
      in_species(R"(<!-- é --><params p="1"/><sense name='s' role="a" range="p"/>
    <brain><state name="b"><seek target="s"/><go to="b" when="p &lt; 2"><die/></go></state></brain>)");
  const std::string legacy = R"(<aiobjects><Object name="a"><roles><role name="r" id="0"/></roles>
    <disroles><disrole id="0"/></disroles><numericparams><Param name="run_speed" value="2"/>
    </numericparams><animationstates><state ID="6" name="n"/></animationstates></object></aiobjects>)";
  const std::string_view signs = "<>/=\"'&!?-[ \nx\xC3";
  std::mt19937 random(1);
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string text = i % 2 == 0 ? own : legacy;
    const std::size_t spot = random() % text.size();
    const std::size_t cut = i % 5 == 0 ? text.size() : random() % 4;
    text.replace(spot, cut, random() % 2, signs[random() % signs.size()]);
    try {
      static_cast<void>(parse_scene(text));
    } catch (const Error& error) {
      ++refused;
      for (const Diagnostic& diagnostic : error.diagnostics()) {
        ASSERT_NE(diagnostic.place.source, nullptr) << text;
        ASSERT_LE(diagnostic.place.offset, diagnostic.place.source->text.size()) << text;
      }
    }
  }
  EXPECT_GT(refused, 1500);
}

}  // namespace
}  // namespace veld::test
