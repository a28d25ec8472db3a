#include "io/support.hpp"

namespace veld::test {
namespace {

std::vector<std::string> species_of(const Scene& scene) {
  std::vector<std::string> names;
  names.reserve(scene.species.size());
  for (const Species& species : scene.species) names.push_back(species.name.text);
  return names;
}

std::string including(const std::string& file) { return "<include file='" + file + "'/>"; }

TEST(Loader, AnIncludeIsRelativeToItsFileAndTakenOnce) {
  const Folder folder;
  folder.write("kinds/base.xml", in_scene("<species name='base'/><spawn species='base'/>"));
  folder.write("kinds/cat.xml",
               in_scene(including("base.xml") + "<species name='cat' extends='base'/>"));
  const Scene scene = load_scene(
      folder.write("top.xml", in_scene("<species name='first'/>" + including("kinds\\cat.xml") +
                                       including("./kinds/../kinds/base.xml"))));
  EXPECT_THAT(species_of(scene), ElementsAre("first", "base", "cat"));
  EXPECT_EQ(scene.spawns.size(), 1);
}

TEST(Loader, AnIncludedWorldCountsOnlyIfTheIncluderHasNone) {
  const Folder folder;
  folder.write("b.xml", in_scene("<world seed='2'/>"));
  const auto seed_of = [&](const std::string& content) {
    return parse_scene(in_scene(content), folder / "a.xml").world.seed.text;
  };
  EXPECT_EQ(seed_of(including("b.xml")), "2");
  EXPECT_EQ(seed_of(including("b.xml") + "<world seed='1'/>"), "1");
  EXPECT_EQ(seed_of("<world/>" + including("b.xml")), "");
}

TEST(Loader, AnIncludedAiobjectsFileBringsNoDefaults) {
  const Folder folder;
  folder.write("b.xml", "<aiobjects><Object name='moth'/></aiobjects>");
  const Scene scene = parse_scene(in_scene(including("b.xml")), folder / "a.xml");
  EXPECT_THAT(species_of(scene), ElementsAre("moth"));
  EXPECT_TRUE(scene.spawns.empty());
  EXPECT_TRUE(scene.world.size.empty());
}

TEST(Loader, ACycleIsToldWithItsChain) {
  const Folder folder;
  const std::string b = folder.write("b.xml", in_scene(including("c.xml"))).string();
  const std::string c = folder.write("c.xml", in_scene(including("b.xml"))).string();
  EXPECT_THAT(told(check_file(folder.write("a.xml", in_scene(including("b.xml"))))),
              ElementsAre(at("2:16", "itself: " + b + " -> " + c + " -> " + b)));
}

TEST(Loader, AMissingIncludeHidesNoOtherMistakeAndCausesNone) {
  const Folder folder;
  folder.write("cats.xml", in_scene("<species name='cat'/>"));
  const auto file = folder.write(
      "a.xml", in_scene(including("cast.xml") +
                        "\n<species name='kitten' extends='cat'><body speed='pace'/></species>"
                        "\n<spawn species='cat'/>\n<world rate='0'/>"));
  EXPECT_THAT(told(check_file(file)),
              ElementsAre(at("2:16", "did you mean \"cats.xml\"?"), at("5:14", "rate")));
}

TEST(Loader, AMistakeInAnIncludedFileIsPlacedThere) {
  const Folder folder;
  folder.write("b.xml", in_scene("<species name='b'><body speed='-1'/></species>"));
  folder.write("c.xml", "<scene>");
  const auto file = folder.write("a.xml", in_scene(including("b.xml") + including("c.xml")));
  EXPECT_THAT([&] { static_cast<void>(load_scene(file)); },
              AllOf(fails_with("b.xml:2:32: "), fails_with("c.xml:1:2: ")));
}

TEST(Loader, WhatIsNotAFileIsRefused) {
  const Folder folder;
  EXPECT_THAT(told(check_file(folder / "none.xml")), ElementsAre(HasSubstr("none.xml")));
  EXPECT_THAT(told(check_file(folder / ".")), ElementsAre(HasSubstr("cannot read")));
  EXPECT_THAT(errors_in(in_scene(including("."))), ElementsAre(at("2:16", "not a file")));
  EXPECT_THAT(errors_in(in_scene("<include/>")), ElementsAre(at("2:2", "needs a \"file\"")));
  EXPECT_THAT(errors_in(in_scene(including(""))), ElementsAre(at("2:10", "is empty")));
}

TEST(Loader, WhatIsPastALimitIsRefusedOnce) {
  const Folder folder;
  const auto name = [](std::size_t i) { return std::to_string(i) + ".xml"; };
  for (std::size_t i = 0; i <= max_nesting; ++i)
    folder.write(name(i), in_scene(including(name(i + 1))));
  folder.write(name(max_nesting + 1), "<scene/>");
  EXPECT_THAT(check_file(folder / name(1)), IsEmpty());
  EXPECT_THAT(told(check_file(folder / name(0))), ElementsAre(HasSubstr("more than 32 deep")));

  std::string many;
  for (std::size_t i = 0; i < max_scene_files + 5; ++i) {
    many += including(folder.write("many/" + name(i), "<scene/>").string());
  }
  EXPECT_THAT(errors_in(in_scene(many)), ElementsAre(HasSubstr("at most 1000 files")));

  const std::string huge(max_scene_bytes + 1, ' ');
  EXPECT_THAT(errors_in(huge), ElementsAre(HasSubstr("16 MiB")));
  EXPECT_THAT(told(check_file(folder.write("huge.xml", huge))), ElementsAre(HasSubstr("16 MiB")));
}

TEST(Loader, WarningsDoNotStopALoad) {
  EXPECT_THAT(warnings_in(in_species("<sense name='s' role='ghost' range='1'/>")),
              ElementsAre(at("2:23", "nobody plays")));
}

TEST(Loader, ALineOfSpeciesHasALimit) {
  std::string line = "<species name='s0'/>";
  for (int i = 1; i <= 33; ++i) {
    EXPECT_THAT(errors_in(in_scene(line)), IsEmpty());
    line += "<species name='s" + std::to_string(i) + "' extends='s" + std::to_string(i - 1) + "'/>";
  }
  EXPECT_THAT(errors_in(in_scene(line)), ElementsAre(HasSubstr("at most 32 ancestors")));
}

TEST(Loader, ANamelessOutputIsToldBesideAMisspeltOne) {
  EXPECT_THAT(
      errors_in(in_species("<network name='n'><input name='i' value='1'/><output/></network>"
                           "<brain><die when='n.far'/></brain>")),
      testing::Contains(HasSubstr("not an output")));
}

}  // namespace
}  // namespace veld::test
