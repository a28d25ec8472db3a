#include "io/support.hpp"
#include "veld/world.hpp"

namespace veld::test {
namespace {

namespace fs = std::filesystem;

TEST(FileSource, NoReferenceLeadsOutOfTheFolder) {
  const Folder folder;
  const fs::path secret = folder.write("secret.txt", "private");
  folder.write("mod2/secret.txt", "private");
  folder.write("mod/kinds/a.xml", in_scene("<species name='a'/>"));
  fs::create_symlink(secret, folder / "mod/link.txt");
  const auto load = [&](const std::string& content) {
    return load_scene(folder.write("mod/top.xml", in_scene(content)), {.files = {folder / "mod"}});
  };
  EXPECT_EQ(load("<include file='../mod/kinds/a.xml'/>").species.size(), 1);
  for (const std::string name :
       {"../secret.txt", "..\\gone.txt", "link.txt", "../mod2/secret.txt", secret.c_str()}) {
    for (const std::string element :
         {"<include file='@'/>", "<world map='@'/>",
          "<world space='3d'><navmesh file='@'/></world>",
          "<species name='a'><network name='n' file='@'><input name='i' value='1'/><output "
          "name='o'/></network></species>"}) {
      EXPECT_THAT([&] { return load(replaced(element, "@", name)); },
                  fails_with("outside the folder"))
          << element << name;
    }
  }
}

TEST(FileSource, AnEmptyNameIsRefused) {
  EXPECT_THROW(static_cast<void>(load_scene("", {.files = {"."}})), Error);
}

TEST(FileSource, AnArchiveStandsInForTheDisk) {
  const fs::path scenes = VELD_SOURCE_DIR "/scenes";
  for (const std::string name : {"guards.xml", "evolved-deer.xml"}) {
    const auto read = [&](const std::string& path) -> std::optional<std::string> {
      if (!path.starts_with("pak/")) return std::nullopt;
      return contents(scenes / path.substr(4));
    };
    World packed(load_scene("pak/./" + name, {.files = {.read = read}}));
    World plain(load_scene(scenes / name));
    packed.advance(1);
    plain.advance(1);
    EXPECT_EQ(packed.hash(), plain.hash());
    EXPECT_THAT([&] { return load_scene(scenes / name, {.files = {.read = read}}); },
                fails_with("no such file"));
  }
}

TEST(FileSource, AnArchiveHasFoldersCyclesAndLimitsToo) {
  const FileSource source{"mod", [](const std::string& path) {
                            return path == "mod/huge.xml"
                                       ? std::string(max_scene_bytes + 1, ' ')
                                       : in_scene("<include file='x/../a.xml'/>");
                          }};
  const auto including = [&](const std::string& file) {
    return [&, file] {
      return parse_scene(in_scene("<include file='" + file + "'/>"), {.files = source},
                         "mod/top.xml");
    };
  };
  EXPECT_THAT(including("a.xml"), fails_with("cannot include itself"));
  EXPECT_THAT(including("../base/a.xml"), fails_with("outside the folder"));
  EXPECT_THAT(including("huge.xml"), fails_with("larger than 16 MiB"));
}

}  // namespace
}  // namespace veld::test
