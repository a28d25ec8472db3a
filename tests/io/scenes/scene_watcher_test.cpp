// Where a watcher's files come from. What a reload does to a world is tested with the world.
#include "veld/scene_watcher.hpp"

#include <chrono>
#include <map>

#include "io/files/reading.hpp"
#include "io/support.hpp"
#include "veld/scene_file.hpp"

namespace veld::test {
namespace {

std::string with_pace(int pace) {
  return in_scene("<species name='a'><params pace='" + std::to_string(pace) + "'/></species>");
}

std::string including_file(const std::string& file) {
  return in_scene("<include file='" + file + "'/>");
}

class WatchedFolder : public testing::Test {
 protected:
  /// Each save is a second later than the last.
  void save(const std::string& name, const std::string& text) {
    const std::filesystem::path file = folder_.write(name, text);
    last_write_time(file, last_write_time(file) + std::chrono::seconds(++seconds_));
  }

  Folder folder_;
  const std::filesystem::path top_ = folder_.write("mod/scenes/top.xml", with_pace(1));
  const FileSource confined_{folder_ / "mod"};
  int seconds_ = 0;
};

TEST_F(WatchedFolder, AConfinedSceneStaysConfinedWhateverIsDoneToItsWorld) {
  save("secret.xml", with_pace(7));
  World world(load_scene(top_, {.files = confined_}));
  const auto from_bytes = [&] { return Snapshot::from_bytes(world.save().to_bytes()); };
  for (const std::function<void()>& change : std::initializer_list<std::function<void()>>{
           [] {}, [&] { world.restore(world.save()); }, [&] { world.restore(from_bytes()); },
           [&] { world.reload(from_bytes().scene()); }, [&] { world.add_species({.name = "b"}); },
           [&] {  // as the studio does
             const ReadGuard guard(guard_for({top_.parent_path()}, top_));
             world.reload(load_scene(top_));
           }}) {
    save("mod/scenes/top.xml", with_pace(1));
    SceneWatcher watcher(top_);
    change();
    save("mod/scenes/top.xml", including_file("../../secret.xml"));
    ASSERT_EQ(watcher.poll(world), Reload::refused);
    EXPECT_THAT(told(watcher.diagnostics()), ElementsAre(HasSubstr("outside the folder")));
    save("secret.xml", with_pace(8));
    EXPECT_EQ(watcher.poll(world), Reload::unchanged);
    save("mod/scenes/top.xml", with_pace(2));
    EXPECT_EQ(watcher.poll(world), Reload::applied);
    EXPECT_EQ(world.param("a", "pace"), 2);
  }
}

TEST_F(WatchedFolder, AWorldFromBytesIsConfinedByItsWatcher) {
  save("secret.xml", with_pace(7));
  World world =
      World::from_snapshot(Snapshot::from_bytes(World(load_scene(top_)).save().to_bytes()));
  SceneWatcher watcher(top_, confined_);
  save("mod/scenes/top.xml", including_file("../../secret.xml"));
  EXPECT_EQ(watcher.poll(world), Reload::refused);
}

TEST_F(WatchedFolder, FilesBesideTheScenesFolderAreWatchedFromTheStart) {
  for (const FileSource& source : {confined_, FileSource{}}) {
    for (const std::string changed : {"mod/near.xml", "mod/far.xml"}) {
      folder_.write("mod/scenes/top.xml", including_file("../near.xml"));
      folder_.write("mod/near.xml", including_file("far.xml"));
      folder_.write("mod/far.xml", with_pace(1));
      World world(load_scene(top_, {.files = source}));
      SceneWatcher polled(top_);
      SceneWatcher unpolled(top_);
      EXPECT_EQ(polled.poll(world), Reload::unchanged);
      seconds_ = 10;
      save(changed, with_pace(3));
      EXPECT_EQ(polled.poll(world), Reload::applied) << changed;
      EXPECT_EQ(unpolled.poll(world), Reload::applied) << changed;
      EXPECT_EQ(world.param("a", "pace"), 3);
    }
  }
}

TEST_F(WatchedFolder, TheGamesOwnFilesAreWatchedAndTheDiskIsNot) {
  const std::string kinds = (folder_ / "mod/scenes/kinds.xml").generic_string();
  std::map<std::string, std::string> archive = {
      {top_.generic_string(), including_file("kinds.xml")}, {kinds, with_pace(4)}};
  const FileSource source{.read = [&](const std::string& path) {
    return archive.contains(path) ? std::optional(archive[path]) : std::nullopt;
  }};
  World world(load_scene(top_, {.files = source}));
  SceneWatcher watcher(top_);
  SceneWatcher unpolled(top_);
  save("mod/scenes/top.xml", with_pace(9));
  EXPECT_EQ(watcher.poll(world), Reload::unchanged);

  World other(world.scene());
  archive[kinds] = with_pace(5);
  EXPECT_EQ(unpolled.poll(other), Reload::applied);
  EXPECT_EQ(watcher.poll(world), Reload::applied);
  EXPECT_EQ(world.param("a", "pace"), 5);
  archive.erase(kinds);
  EXPECT_EQ(watcher.poll(world), Reload::refused);
  EXPECT_EQ(watcher.poll(world), Reload::unchanged);
  archive[kinds] = with_pace(6);
  EXPECT_EQ(watcher.poll(world), Reload::applied);
}

TEST_F(WatchedFolder, AFileThatIsOpenForEditingStaysConfined) {
  save("secret.xml", in_scene(""));
  save("mod/more.xml", in_scene(""));
  save("mod/scenes/top.xml",
       in_scene("<include file='../more.xml'/><species name='a'><params pace='1'/></species>"));
  SceneFile file(top_, confined_);
  save("mod/more.xml", including_file("../secret.xml"));
  EXPECT_THAT([&] { file.set_param("a", "pace", 2); }, fails_with("outside the folder"));
  EXPECT_THAT([&] { return SceneFile(folder_ / "secret.xml", confined_); },
              fails_with("outside the folder"));
}

}  // namespace
}  // namespace veld::test
