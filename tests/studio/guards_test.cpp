#include "studio/harness.hpp"

namespace veld::studio {
namespace {

int status_of(const httplib::Result& result) { return result ? result->status : 0; }

TEST_F(Studio, NothingIsReadOrChangedWithoutTheTokenOrFromAnotherPage) {
  Tab& tab = open();
  const auto both = [&](const httplib::Headers& headers) {
    return std::pair(status_of(tab.client.Get("/api/files", headers)),
                     status_of(tab.client.Post("/api/step", headers, "", "application/json")));
  };
  const std::pair refused(403, 403);
  const std::string port = tab.origin.substr(tab.origin.rfind(':'));
  EXPECT_THAT(tab.origin, testing::StartsWith("http://127.0.0.1:"));
  EXPECT_EQ(both({}), refused);
  EXPECT_EQ(both({{"X-Veld-Token", std::string(32, '0')}}), refused);
  EXPECT_EQ(both({{"X-Veld-Token", tab.token}, {"Host", "studio.invalid" + port}}), refused);
  for (const std::string& origin :
       {std::string("null"), tab.origin + "0", "http://studio.invalid" + port}) {
    EXPECT_EQ(both({{"X-Veld-Token", tab.token}, {"Origin", origin}}), refused) << origin;
  }
  EXPECT_EQ(status_of(tab.client.Get("/", {{"Host", "studio.invalid" + port}})), 403);
  EXPECT_EQ(status_of(tab.client.Post("/api/step?token=" + tab.token)), 403);
  EXPECT_EQ(status_of(tab.client.Get("/api/step?token=" + tab.token)), 404);
  EXPECT_EQ(tab.status()["step"], 0);

  EXPECT_EQ(both({{"X-Veld-Token", tab.token}, {"Origin", tab.origin}}), std::pair(200, 200));
  EXPECT_EQ(tab.status()["step"], 1);
}

TEST_F(Studio, ThePageHasAStrictPolicyAndNoToken) {
  Tab& tab = open();
  const httplib::Result page = tab.client.Get("/");
  ASSERT_EQ(status_of(page), 200);
  const std::string policy = page->get_header_value("Content-Security-Policy");
  EXPECT_THAT(policy, HasSubstr("default-src 'none'; script-src 'self';"));
  EXPECT_THAT(policy, Not(HasSubstr("unsafe")));
  EXPECT_THAT(page->body, Not(HasSubstr(tab.token)));
  EXPECT_EQ(status_of(tab.client.Get("/studio.js")), 200);
  EXPECT_EQ(status_of(tab.client.Get("/scene.xml")), 404);
}

TEST_F(Studio, ARequestThatIsTooLargeOrMalformedChangesNothing) {
  Tab& tab = open();
  const httplib::Headers token = {{"X-Veld-Token", tab.token}};
  const Json huge = {{"file", "scene.xml"}, {"text", std::string(std::size_t{9} << 20U, ' ')}};
  EXPECT_EQ(status_of(tab.client.Post("/api/edit", token, huge.dump(), "application/json")), 413);
  const std::string deep = "{\"at\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}";
  for (const std::string& body : {std::string("{"), std::string("[]"), deep}) {
    EXPECT_THAT(tab.client.Post("/api/spawn", token, body, "application/json")->body,
                HasSubstr("JSON object"));
  }
  EXPECT_THAT(tab.error_of("speed", {{"speed", 0}}), HasSubstr("must be a number from"));
  EXPECT_THAT(tab.error_of("seek", {{"step", -1}}), HasSubstr("whole number"));
  EXPECT_THAT(tab.error_of("move", {{"agent", 0}, {"to", {1e300, 0}}}), HasSubstr("numbers"));
  EXPECT_THAT(tab.error_of("spawn", {{"species", "shep"}, {"at", {1, 1}}}), HasSubstr("sheep"));
  EXPECT_NE(tab.error_of("delete", {{"agent", 77}}), "");
  EXPECT_NE(tab.error_of("select", {{"agent", 77}}), "");
  EXPECT_EQ(tab.text(), meadow);
  EXPECT_EQ(tab.positions(), positions_in(World(parse_scene(meadow))));
}

TEST_F(Studio, NoNameOfAFileLeadsOutOfTheFolder) {
  const std::string outside = "<!-- private --><scene version=\"1\"/>";
  write("../outside.xml", outside);
  std::filesystem::create_directory(path("../scenes2"));
  write("../scenes2/beside.xml", outside);
  std::filesystem::create_symlink(path("../outside.xml"), path("link.xml"));
  std::filesystem::create_directory_symlink(path(".."), path("up"));
  Tab& tab = open();
  EXPECT_EQ(tab.get("gallery")["scenes"].size(), 1U);

  const std::string absolute = path("../outside.xml").string();
  for (const std::string name : {"../outside.xml", absolute.c_str(), "link.xml", "up/outside.xml",
                                 "gone/../link.xml", "../scenes2/beside.xml"}) {
    SCOPED_TRACE(name);
    EXPECT_THAT(tab.error_of("open", {{"file", name}, {"discard", true}}),
                HasSubstr("outside the"));
    EXPECT_THAT(tab.bytes("preview?file=" + name), HasSubstr("outside the"));
    EXPECT_NE(tab.error_of("edit", {{"file", name}, {"text", "lost"}}), "");
    EXPECT_NE(tab.error_of("revert", {{"file", name}}), "");
    for (const std::string element :
         {R"(<include file="@"/>)", R"(<world map="@"/>)",
          R"(<world space="3d"><navmesh file="@"/></world>)",
          R"(<species name="a"><network name="n" file="@"><input name="i" value="1"/>
             <output name="o"/></network></species>)"}) {
      const std::string text = "<scene version=\"1\">" + replaced(element, "@", name) + "</scene>";
      EXPECT_THAT(tab.post("edit", {{"file", "scene.xml"}, {"text", text}})["diagnostics"].dump(),
                  HasSubstr("outside the"))
          << element;
      EXPECT_THAT(tab.bytes("files"), Not(HasSubstr("private")));
    }
  }
  tab.post("save");
  EXPECT_EQ(read("../outside.xml"), outside);
}

TEST_F(Studio, ATiledProjectAboveTheFolderIsReadAndNotShown) {
  write("../game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "Rock",
    "members": [{"name": "solid", "type": "bool", "value": true}]}]})");
  write("a.tmx",
        R"(<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">
    <objectgroup><object type="Rock" width="10" height="10"/></objectgroup></map>)");
  Tab& tab = open(R"(<scene version="1"><world map="a.tmx" blocks="solid"/></scene>)");
  EXPECT_EQ(tab.get("files").dump().find("tiled-project"), std::string::npos);
}

TEST_F(Studio, AFileThatHasBecomeALinkToOutsideIsNotWritten) {
  Tab& tab = open();
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 30}});
  std::filesystem::remove(path("scene.xml"));
  std::filesystem::create_symlink(path("../outside.xml"), path("scene.xml"));
  EXPECT_NE(tab.error_of("save", {{"overwrite", "scene.xml"}}), "");
  EXPECT_FALSE(std::filesystem::exists(path("../outside.xml")));
  write("../outside.xml", meadow);
  EXPECT_NE(tab.error_of("save", {{"overwrite", "scene.xml"}}), "");
  EXPECT_EQ(read("../outside.xml"), meadow);
}

TEST_F(Studio, APortThatIsTakenIsNotShared) {
  const Tab& tab = open();
  const int port = std::stoi(tab.origin.substr(tab.origin.rfind(':') + 1));
  EXPECT_THAT([&] { Standalone(path("scene.xml"), port); },
              testing::ThrowsMessage<Error>(HasSubstr("it is taken")));
}

}  // namespace
}  // namespace veld::studio
