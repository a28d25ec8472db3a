#include <thread>
#include <vector>

#include "c/support.hpp"

namespace veld::c_tests {
namespace {

struct Logged {
  veld_severity severity;
  int line;
  int column;
  std::string file;
  std::string message;
  std::string text;
};

veld_log log_into(std::vector<Logged>& entries) {
  const auto write = [](void* user, const veld_diagnostic* it) {
    static_cast<std::vector<Logged>*>(user)->push_back(
        {it->severity, it->line, it->column, it->file, it->message, it->text});
  };
  return {write, &entries};
}

TEST(CScene, AnEditedSceneRunsAsInCppAndSurvivesAFile) {
  const std::string savanna = shipped("savanna.xml");
  CScene scene;
  PROBE(veld_scene_load, savanna.c_str(), nullptr, &scene.handle);
  PROBE(veld_scene_set_seed, scene, 77);
  PROBE(veld_scene_set_param, scene, "tiger", "sight", 33);
  PROBE(veld_scene_set_population, scene, "bird", 12);
  const ScratchFile file;
  PROBE(veld_scene_save, scene, file.name());
  PROBE(veld_scene_destroy, &scene.handle);
  ok(veld_scene_load(file.name(), nullptr, &scene.handle));

  Scene expected = load_scene(savanna);
  expected.world.seed = 77;
  set_param(expected, "tiger", "sight", 33);
  set_population(expected, "bird", 12);
  World cpp(expected);
  for (int i = 0; i < 5; ++i) cpp.step();
  const CWorld world = world_of(scene);
  run(world, 5);
  EXPECT_EQ(hash_of(world), cpp.hash());
}

TEST(CScene, AMistakeHasTheMessageOfCppAndGoesToTheLog) {
  const std::string text = scene_text("\n<spawn species='ghost'/>");
  std::vector<Logged> entries;
  veld_scene_def def = veld_default_scene_def();
  def.log = log_into(entries);
  veld_scene* scene = nullptr;
  EXPECT_EQ(veld_scene_parse(text.data(), text.size(), "a.xml", &def, &scene), VELD_BAD_INPUT);
  EXPECT_EQ(scene, nullptr);
  EXPECT_THAT([&] { return parse_scene(text, "a.xml"); },
              testing::ThrowsMessage<Error>(testing::StrEq(veld_error_message())));
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].severity, VELD_SEVERITY_ERROR);
  EXPECT_EQ(entries[0].file, "a.xml");
  EXPECT_EQ(entries[0].line, 2);
  EXPECT_EQ(entries[0].column, 17);
  EXPECT_EQ(entries[0].message, "no species \"ghost\" to spawn");
  EXPECT_EQ(entries[0].text, veld_error_message());
}

TEST(CScene, AWarningGoesToTheLogAndStopsNothing) {
  std::vector<Logged> entries;
  veld_scene_def def = veld_default_scene_def();
  def.log = log_into(entries);
  const CScene scene = scene_of("<species name='a'><body thrust='2'/></species>", &def);
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].severity, VELD_SEVERITY_WARNING);
}

TEST(CScene, TextNeedsNoNulAtItsEnd) {
  const std::string text = scene_text(meadow);
  const std::vector<char> bytes(text.begin(), text.end());
  CScene scene;
  PROBE(veld_scene_parse, bytes.data(), bytes.size(), "meadow", nullptr, &scene.handle);
  refused(veld_scene_parse(nullptr, 0, "empty", nullptr, &scene.handle), VELD_BAD_INPUT, "empty");
}

TEST(CWatcher, KeepsToTheGamesFilesAndTheirFolder) {
  std::string text = scene_text("<species name='a'/>");
  veld_scene_def def = veld_default_scene_def();
  def.files = {"mod",
               [](void* user, const char* /*path*/, const void** bytes, std::size_t* size) {
                 *bytes = static_cast<std::string*>(user)->data();
                 *size = static_cast<std::string*>(user)->size();
                 return true;
               },
               &text};
  CScene scene;
  ok(veld_scene_load("mod/top.xml", &def, &scene.handle));
  const CWorld loaded = world_of(scene);
  const CWorld other = world_of(scene_of("<species name='a'/>"));
  Owned<veld_watcher, veld_watcher_destroy> plain;
  Owned<veld_watcher, veld_watcher_destroy> given;
  ok(veld_watcher_create("mod/top.xml", &plain.handle));
  PROBE(veld_watcher_create_from, "mod/top.xml", def.files, &given.handle);

  text = scene_text("<include file='../secret.xml'/>");
  for (const auto& [watcher, world] :
       {std::pair{plain.handle, loaded.handle}, {given.handle, other.handle}}) {
    veld_reload result = -1;
    const char* report = nullptr;
    ok(veld_watcher_poll(watcher, world, &result));
    ok(veld_watcher_report(watcher, &report));
    EXPECT_EQ(result, VELD_RELOAD_REFUSED);
    EXPECT_THAT(report, HasSubstr("outside the folder"));
  }
}

TEST(CWatcher, AppliesAChangeAndRefusesABrokenOneOnce) {
  const ScratchFile file;
  const auto with_pace = [](const std::string& pace) {
    return scene_text("<species name='a'><params pace='" + pace + "'/></species>");
  };
  file.write(with_pace("1"));
  CScene scene;
  ok(veld_scene_load(file.name(), nullptr, &scene.handle));
  std::vector<Logged> entries;
  veld_world_def def = veld_default_world_def();
  def.log = log_into(entries);
  const CWorld world = world_of(scene, &def);
  veld_watcher* watcher = nullptr;
  PROBE(veld_watcher_create, file.name(), &watcher);
  const auto poll = [&] {
    veld_reload result = -1;
    PROBE(veld_watcher_poll, watcher, world, &result);
    return result;
  };

  EXPECT_EQ(poll(), VELD_RELOAD_UNCHANGED);
  file.write(with_pace("25"));
  EXPECT_EQ(poll(), VELD_RELOAD_APPLIED);
  file.write(with_pace("quick"));
  EXPECT_EQ(poll(), VELD_RELOAD_REFUSED);
  const char* report = nullptr;
  PROBE(veld_watcher_report, watcher, &report);
  EXPECT_THAT(report, HasSubstr("prés.xml:1:"));
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].text, report);
  EXPECT_EQ(poll(), VELD_RELOAD_UNCHANGED);

  float pace = 0;
  ok(veld_world_param(world, "a", "pace", &pace));
  EXPECT_EQ(pace, 25);
  PROBE(veld_watcher_destroy, &watcher);
}

TEST(CMessage, NamesTheFunctionAndTheArgument) {
  veld_vec3 asked{};
  veld_motion other{};
  EXPECT_EQ(veld_steer_align({}, nullptr, 1, 1, &asked), VELD_NULL_POINTER);
  EXPECT_STREQ(veld_error_message(),
               R"(veld_steer_align: "neighbours" is a null pointer, or holds one)");
  refused(veld_steer_align({}, &other, 1, INFINITY, &asked), VELD_BAD_INPUT,
          R"("speed" is or holds a NaN)");
  refused(veld_steer_align({}, &other, 1, 1, nullptr), VELD_NULL_POINTER, R"("asked")");
  refused(veld_steer_align({}, &other, -1, 1, &asked), VELD_BAD_INPUT, "below 0");
  refused(veld_steer_jitter({}, 1, 1, 4, &asked), VELD_BAD_INPUT,
          R"("dimensions" must give 2 or 3)");
}

TEST(CMessage, ALongOneIsCutBetweenCharacters) {
  for (std::string lead; lead.size() < 3; lead += 'x') {
    std::string inside = "<spawn species='" + lead + "'/>";
    for (int i = 0; i < 40; ++i) {
      inside += "\n<spawn species='€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€'/>";
    }
    const std::string text = scene_text(inside);
    std::string whole;
    try {
      static_cast<void>(parse_scene(text));
    } catch (const Error& error) {
      whole = error.what();
    }
    veld_scene* scene = nullptr;
    EXPECT_EQ(veld_scene_parse(text.data(), text.size(), "scene", nullptr, &scene), VELD_BAD_INPUT);
    const std::string cut = veld_error_message();
    ASSERT_THAT(cut.size(), testing::AllOf(testing::Gt(4090), testing::Lt(4096)));
    EXPECT_EQ(cut, whole.substr(0, cut.size() - 3) + "...");
    EXPECT_NE(static_cast<unsigned char>(whole[cut.size() - 3]) & 0xC0U, 0x80U);
  }
}

TEST(CMessage, EachThreadHasItsOwnWhileManyWorldsShareOneScene) {
  const CScene scene = scene_of(meadow);
  const CWorld alone = world_of(scene);
  run(alone, 50);
  const std::uint64_t expected = hash_of(alone);
  std::vector<std::thread> threads;
  for (const std::string name : {"aardvark", "bison", "coypu", "dhole"}) {
    threads.emplace_back([&scene, name, expected] {
      EXPECT_STREQ(veld_error_message(), "");
      const CWorld world = world_of(scene);
      for (int i = 0; i < 50; ++i) {
        int count = 0;
        const veld_status status = veld_world_count(world, name.c_str(), &count);
        run(world, 1);
        refused(status, VELD_BAD_INPUT, name);
      }
      EXPECT_EQ(hash_of(world), expected);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace veld::c_tests
