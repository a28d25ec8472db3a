#include "veld/scene_file.hpp"

#include "io/support.hpp"

namespace veld::test {
namespace {

/// The bytes of a file after `a.name` is set and it is saved.
std::string edited(std::string_view bytes, std::string_view name, const Value& value) {
  const Folder folder;
  SceneFile file(folder.write("a.xml", bytes));
  file.set_param("a", name, value);
  file.save();
  return contents(folder / "a.xml");
}

std::string in_object(std::string_view content) {
  return "<aiobjects>\r\n\t<object name = 'a'>" + std::string(content) +
         "</Object>\r\n</aiobjects>";
}

TEST(SceneFile, AnEditChangesOnlyTheBytesOfItsValue) {
  const std::string text =
      "\xEF\xBB\xBF<!-- sight='80' -->\r\n<Scene><species name='b'><params sight='80'/></species>\r"
      "<species name='a'><look é='&#233;<'/><PARAMS far=\"80\"\tsight = ' 80 '/></SPECIES></scene>";
  EXPECT_EQ(edited(text, "sight", 120), replaced(text, "' 80 '", "' 120 '"));
  EXPECT_EQ(edited(text, "sight", "far < 3"), replaced(text, "' 80 '", "' far &lt; 3 '"));
}

TEST(SceneFile, AnEditKeepsTheEncoding) {
  const std::u16string head = u"\uFEFF<scene><!--🐅--><species name='a'><params p='";
  const std::u16string tail = u"'/></species></scene>";
  EXPECT_EQ(edited(utf16(head + u"1" + tail), "p", 25), utf16(head + u"25" + tail));
  const std::string narrow = in_species("<!-- \xE9\x80 --><params p='7'/>");
  EXPECT_EQ(edited(narrow, "p", 25), replaced(narrow, "'7'", "'25'"));
}

TEST(SceneFile, ANewParamIsAddedInTheFilesOwnStyle) {
  for (const auto& [before, after] : std::initializer_list<std::pair<const char*, const char*>>{
           {"<species name='a'><params q='1' /></species>",
            "<species name='a'><params q='1' pace='2' /></species>"},
           {"<species name='a'><params\r\n\tq='1'/></species>",
            "<species name='a'><params\r\n\tq='1'\r\n\tpace='2'/></species>"},
           {"<species name='a'>\n  <body/> <!-- b -->\n  <brain/>\n</species>",
            "<species name='a'>\n  <body/> <!-- b -->\n  <params pace='2'/>\n  "
            "<brain/>\n</species>"},
           {"  <species name = \"a\" />",
            "  <species name = \"a\">\n    <params pace = \"2\"/>\n  </species>"},
           {"<species name='a'>\n</species>",
            "<species name='a'>\n  <params pace='2'/>\n</species>"},
       }) {
    EXPECT_EQ(edited(in_scene(before), "pace", 2), in_scene(after));
  }
}

TEST(SceneFile, AnInheritedParamIsSetOnTheHeirAlone) {
  const std::string text =
      "<scene><species name='b'><params p='1'/></species><species name='a' extends='b'/></scene>";
  EXPECT_EQ(edited(text, "p", 2), replaced(text, "'b'/>", "'b'><params p='2'/></species>"));
}

TEST(SceneFile, AnAiobjectsParamIsFoundUnderEitherSpelling) {
  const std::string text = in_object(
      "<sounds loud='1'>roar</sounds><stringparams><Param name='steer_raduis' value='x'/>"
      "</stringparams><numericparams><Param value = '25' name='steer_raduis'/></numericparams>");
  EXPECT_EQ(edited(text, "steer_raduis", 3.5), replaced(text, "'25'", "'3.5'"));
  EXPECT_EQ(edited(text, "steer_radius", 3.5), replaced(text, "'25'", "'3.5'"));
}

TEST(SceneFile, AnAiobjectsParamIsAddedWithItsListIfNeedBe) {
  const std::string one = edited(in_object("\r\n\t"), "pai_speed", 7);
  EXPECT_EQ(one,
            in_object("\r\n\t\t<numericparams>\r\n\t\t\t<Param name = 'pai_speed' value = '7'/>"
                      "\r\n\t\t</numericparams>\r\n\t"));
  EXPECT_EQ(edited(one, "run_speed", 9),
            replaced(one, "'7'/>", "'7'/>\r\n\t\t\t<Param name = 'run_speed' value = '9'/>"));
  EXPECT_THAT([&] { edited(one, "pai_speed", "2 * 3"); }, fails_with("plain number"));
  EXPECT_THAT([&] { edited(one, "pai_speed", -1); }, fails_with("from 0"));
}

TEST(SceneFile, ARefusedEditChangesNothing) {
  const Folder folder;
  folder.write("b.xml", in_scene("<species name='cat'/>"));
  const std::string text = in_scene(
      "<include file='b.xml'/>"
      "<species name='fox'><params pace='1'/><vars hunger='0'/><body speed='pace'/></species>");
  SceneFile file(folder.write("a.xml", text));
  EXPECT_THAT([&] { file.set_param("fox", "pace", -1); }, fails_with("negative"));
  EXPECT_THAT([&] { file.set_param("fox", "pace", ""); }, fails_with("empty"));
  EXPECT_THAT([&] { file.set_param("fox", "pace", "1' evil='2"); }, fails_with("unexpected"));
  EXPECT_THAT([&] { file.set_param("fox", "a='1' b", 1); }, fails_with("cannot name a param"));
  EXPECT_THAT([&] { file.set_param("fox", "hunger", 1); }, fails_with("repeats"));
  EXPECT_THAT([&] { file.set_param("fox", "pcae", 1); }, fails_with("did you mean \"pace\"?"));
  EXPECT_THAT([&] { file.set_param("fxo", "pace", 1); }, fails_with("did you mean \"fox\"?"));
  EXPECT_THAT([&] { file.set_param("cat", "pace", 1); }, fails_with("b.xml:2:16: "));
  EXPECT_EQ(file.text(), text);
  EXPECT_THAT(listed(file.scene().species.at(1).params), ElementsAre("pace=1"));
}

TEST(SceneFile, TheDiskChangesOnlyOnSave) {
  const Folder folder;
  const std::string text = in_species("<params p='1'/>");
  SceneFile file(folder.write("a.xml", text));
  file.set_param("a", "p", 2);
  EXPECT_THAT(listed(file.scene().species.at(0).params), ElementsAre("p=2"));
  file.save(folder / "copy.xml");
  EXPECT_EQ(contents(folder / "a.xml"), text);
  EXPECT_EQ(contents(folder / "copy.xml"), in_species("<params p='2'/>"));
  file.save();
  file.set_param("a", "p", 3);
  file.save();
  EXPECT_EQ(contents(folder / "a.xml"), in_species("<params p='3'/>"));
}

TEST(SceneFile, ASaveDoesNotUndoAnotherProgramsEdit) {
  const Folder folder;
  SceneFile file(folder.write("a.xml", in_species("<params p='1'/>")));
  folder.write("a.xml", "theirs");
  EXPECT_THAT([&] { file.save(); }, fails_with("changed since it was opened"));
  EXPECT_EQ(contents(folder / "a.xml"), "theirs");
}

}  // namespace
}  // namespace veld::test
