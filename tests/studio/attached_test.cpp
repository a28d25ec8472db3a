#include <cstdio>
#include <future>

#include "studio/harness.hpp"
#include "veld/studio.hpp"

namespace veld::studio {
namespace {

/// Runs a game's frames on this thread while a designer does something on another.
void play_during(const std::function<void()>& frame, const std::function<void()>& designer) {
  std::future<void> done = std::async(std::launch::async, designer);
  while (done.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) frame();
  done.get();
}

TEST(AttachedStudio, WatchingFromOtherThreadsDoesNotChangeTheGame) {
  World world(parse_scene(meadow));
  Tab tab(attach_studio(world));
  World moved = std::move(world);
  play_during([&] { moved.step(); },
              [&] {
                tab.post("select", {{"agent", 1}});
                EXPECT_TRUE(eventually([&] { return tab.status()["step"] > 50; }));
                EXPECT_EQ(tab.status()["explanation"]["agent"], 1);
                EXPECT_EQ(tab.get("scene")["attached"], true);
                EXPECT_THAT(tab.error_of("seek", {{"step", 0}}), HasSubstr("no timeline"));
                EXPECT_THAT(tab.error_of("restart"), HasSubstr("only the game"));
              });
  World alone(parse_scene(meadow));
  while (alone.steps() < moved.steps()) alone.step();
  EXPECT_EQ(moved.hash(), alone.hash());

  moved.set_overseer(nullptr);
  EXPECT_FALSE(tab.client.Get("/"));
}

TEST(AttachedStudio, ThePageKeepsToTheScenesCoordinatesWhenTheOriginIsShifted) {
  World world(parse_scene(R"(<scene version="1"><obstacle at="20 30" radius="1"/>
    <species name="stone"/><spawn species="stone" at="60 70"/></scene>)"));
  world.shift_origin({50, 50});
  Tab tab(attach_studio(world));
  play_during([&] { world.step(); },
              [&] {
                tab.post("pause");
                EXPECT_EQ(tab.positions().at(0), (std::array<float, 3>{60, 70, 0}));
                EXPECT_EQ(tab.get("scene")["obstacles"][0]["points"][0], Json({20, 30, 0}));
                tab.post("move", {{"agent", 0}, {"to", {80, 90}}});
                EXPECT_THAT(tab.error_of("undo"), HasSubstr("moving stone 0 cannot be undone"));
              });
  EXPECT_EQ(world.agent({0, 0}).position(), (Vec3{30, 40}));
}

TEST(AttachedStudio, ABreakpointOnAVarCatchesThoseWhoDieOfIt) {
  World world(parse_scene(R"(<scene version="1"><world rate="10"/>
    <species name="goat"><params hunger="0"/><vars energy="1.05"/><brain>
      <change var="energy" rate="-hunger"/><die when="energy below 0"/><state name="stand"/>
    </brain></species><spawn species="goat" count="2"/></scene>)"));
  Tab tab(attach_studio(world));
  play_during([&] { world.advance(0.3); },
              [&] {
                tab.post("break", {{"species", "goat"}, {"when", "energy < 0"}});
                tab.post("slide", {{"id", "goat/hunger"}, {"value", 1}});
                ASSERT_TRUE(eventually([&] { return tab.status()["counts"][0] == 0; }));
                EXPECT_EQ(tab.status()["stopped"]["agents"], Json({0, 1}));
              });
}

TEST(AttachedStudio, APauseHoldsTheWorldButNotTheGamesThreadAndTellsNoEventTwice) {
  World world(parse_scene(meadow));
  Tab tab(attach_studio(world));
  int frights = 0;
  const auto frame = [&] {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::entered && event.name == "flee") ++frights;
    }
  };
  play_during(frame, [&] {
    tab.post("pause");
    tab.post("spawn", {{"species", "sheep"}, {"at", {10, 190}}});
    tab.post("break", {{"species", "sheep"}, {"state", "flee"}});
    tab.post("slide", {{"id", "sheep/alarm"}, {"value", 500}});
    tab.post("play");
    EXPECT_TRUE(eventually([&] { return tab.status()["playing"] == false; }));
  });
  const std::uint64_t paused_at = world.steps();
  for (int i = 0; i < 5; ++i) frame();
  EXPECT_EQ(world.steps(), paused_at);
  EXPECT_EQ(frights, 3);

  world.add_species({.name = "ranger", .params = {{"reach", 2}}});
  play_during(frame, [&] {
    tab.post("undo");
    tab.post("step", {{"count", 2}});
    EXPECT_EQ(tab.get("files")["sliders"].back()["id"], "ranger/reach");
  });
  EXPECT_EQ(world.steps(), paused_at + 2);
  EXPECT_EQ(world.param("sheep", "alarm"), 12);
}

TEST_F(Studio, AChangeOnDiskWaitsForAGameThatIsNotStepping) {
  write("scene.xml", meadow);
  World world(load_scene(path("scene.xml")));
  Tab tab(attach_studio(world, {.scene = path("scene.xml")}));
  play_during([&] { world.step(); }, [&] { tab.get("files"); });
  write("scene.xml", replaced(meadow, "'12'", "'5'"));
  EXPECT_THAT(tab.text(), HasSubstr("'5'"));
  play_during([&] { world.step(); },
              [&] { EXPECT_EQ(tab.get("files")["files"][0]["unsaved"], false); });
  EXPECT_EQ(world.param("sheep", "alarm"), 5);
}

TEST(AttachedStudio, AGameThatAClosedTabLeftPausedRunsAgain) {
  World world(parse_scene(meadow));
  Tab tab(attach_studio(world));
  play_during([&] { world.step(); }, [&] { tab.post("pause"); });
  const std::uint64_t paused_at = world.steps();
  EXPECT_TRUE(eventually([&] {
    world.step();
    return world.steps() > paused_at;
  }));
}

TEST_F(Studio, TheExampleGameIsTunedAndItsSceneSavedWhileItRuns) {
  write("scene.xml", meadow);
  const std::string command =
      "echo $$; exec '" VELD_GAME "' '" + path("scene.xml").string() + "' 60";
  std::FILE* game = popen(command.c_str(), "r");
  ASSERT_NE(game, nullptr);
  const auto line = [&] {
    std::array<char, 200> text{};
    return std::fgets(text.data(), text.size(), game) == nullptr ? std::string()
                                                                 : replaced(text.data(), "\n", "");
  };
  const int process = std::stoi(line());
  Tab tab(line());
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", 30}});
  tab.post("save");
  EXPECT_EQ(tab.get("scene")["species"][1]["senses"][0]["range"], 60);
  EXPECT_EQ(read("scene.xml"), replaced(meadow, "'12'", "'30'"));
  kill(process, SIGTERM);
  pclose(game);
}

}  // namespace
}  // namespace veld::studio
