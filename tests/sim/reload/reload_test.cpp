#include <chrono>

#include "io/support.hpp"
#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

using test::replaced;
using testing::ElementsAre;

std::vector<std::string> next_events(World& world, EventKind kind) {
  world.advance(0);
  std::vector<std::string> told;
  for (const Event& event : world.events()) {
    if (event.kind == kind)
      told.push_back(std::string(event.species) + " " + std::string(event.name));
  }
  return told;
}

const std::string guard_scene = R"(
  <species name='guard' roles='watch'>
    <params pace='1'/><vars health='10' ammo='5'/><body speed='pace' response='0' force='1000'/>
    <brain>
      <state name='idle'><go to='march' when='timer above 0.1'/></state>
      <state name='march'><seek at='90 10'/><go to='done' when='timer above 1'/></state>
      <state name='done'/>
    </brain>
  </species><spawn species='guard' at='10 10'/>)";

TEST(Reload, TheSameSceneChangesNothing) {
  World world = world_of(menagerie);
  World twin = world_of(menagerie);
  for (int turn = 0; turn < 12; ++turn) {
    world.reload(scene_of(menagerie));
    ASSERT_EQ(history(world, 5), history(twin, 5)) << "at turn " << turn;
  }
}

TEST(Reload, KeepsPositionsAndTimersAndVarsAndStatesByName) {
  World world = world_of(guard_scene);
  run(world, 40);
  const Agent agent = first(world, "guard");
  world.set_var(agent.id(), "ammo", 2);
  const Vec3 position = agent.position();

  std::string changed = replaced(guard_scene, "pace='1'", "pace='3'");
  changed = replaced(changed, "health='10' ammo='5'", "morale='x + 1' ammo='50'");
  changed = replaced(changed, "<state name='idle'>", "<state name='first'/><state name='idle'>");
  world.reload(scene_of(species("newcomer") + changed));
  EXPECT_EQ(agent.species(), "guard");
  EXPECT_EQ(agent.position(), position);
  EXPECT_EQ(agent.state(), "march");
  EXPECT_EQ(agent.var("ammo"), 2);
  EXPECT_EQ(agent.var("morale"), position.x + 1);
  EXPECT_THAT([&] { return agent.var("health"); }, refuses("health"));
  EXPECT_EQ(world.population(), 1);
  run(world, 1);
  EXPECT_THAT(agent.velocity(), is_near({3, 0}));
  run(world, 35);
  EXPECT_EQ(agent.state(), "done");
}

TEST(Reload, OneWhoseStateIsGoneStartsAnewAndOneWhoseStateIsSplitGoesIntoIt) {
  World world = world_of(guard_scene);
  run(world, 40);
  world.reload(scene_of(
      replaced(guard_scene, "<seek at='90 10'/>", "<state name='left'/><state name='right'/>")));
  EXPECT_THAT(next_events(world, EventKind::entered), ElementsAre("guard left"));
  world.reload(scene_of("<species name='guard'><brain><state name='a'/></brain></species>"));
  EXPECT_THAT(next_events(world, EventKind::entered), ElementsAre("guard a"));
}

TEST(Reload, ATimerOrADurationThatAStateGainsCountsFromWhenItWasEntered) {
  const auto brain = [](const std::string& rest) {
    return "<species name='a' roles='a'><sense name='s' role='a' range='5'/><brain>" + rest +
           "<state name='up'/></brain></species><spawn species='a' count='2' at='5 5'/>";
  };
  for (const char* changed : {
           "<state name='rest' duration='1' next='up'><state name='doze'/></state>",
           "<state name='night' duration='1' next='up'><state name='rest'/></state>",
           "<state name='rest' duration='random(0.99, 1.01)' next='up'/>",
           "<state name='rest' duration='s.count' next='up'/>",
       }) {
    World world = world_of(brain("<state name='rest' duration='1' next='up'/>"));
    run(world, 10);
    world.reload(scene_of(brain(changed)));
    run(world, 45);
    EXPECT_NE(first(world, "a").state(), "up") << changed;
    run(world, 20);
    EXPECT_EQ(first(world, "a").state(), "up") << changed;
  }
}

TEST(Reload, ASpeciesThatIsGoneDiesAndANewOneIsSpawned) {
  World world = world_of(guard_scene);
  world.step();
  const AgentId id = first(world, "guard").id();
  world.reload(scene_of(species("fox") + "<spawn species='fox' count='2'/>"));
  EXPECT_FALSE(world.alive(id));
  EXPECT_THAT(next_events(world, EventKind::died), ElementsAre("guard "));
  EXPECT_EQ(world.agents("fox").size(), 2);
}

TEST(Reload, KeepsWhatTheGameAdded) {
  World world = world_of(guard_scene);
  const AgentId id = first(world, "guard").id();
  world.add(scene_of(species("pet") +
                     "<spawn species='pet'/><obstacle name='kennel' at='50 50' radius='1'/>"));
  const ObstacleId rock = world.add_obstacle({.points = {{70, 70}}, .radius = 1});
  world.add_role(id, "friend");
  world.remove_role(id, "watch");
  world.set_user_data(id, 8);

  world = through_bytes(world);
  for (int twice = 0; twice < 2; ++twice)
    world.reload(scene_of(replaced(guard_scene, "'watch'", "'armed watch'")));
  EXPECT_EQ(world.agents("pet").size(), 1);
  EXPECT_EQ(world.obstacles().size(), 2);
  world.remove_obstacle(rock);
  world.remove_obstacle(world.obstacle("kennel"));
  const Agent agent = world.agent(id);
  EXPECT_TRUE(agent.plays("friend") && agent.plays("armed") && !agent.plays("watch"));
  EXPECT_EQ(agent.user_data(), 8);
}

TEST(Reload, WhatTheGameAddedIsStillItsOwnAfterTheWorldsOwnSceneIsReloaded) {
  World world = world_of(guard_scene);
  world.add(scene_of(species("pet") + "<spawn species='pet'/><obstacle at='50 50' radius='1'/>"));
  world.reload(world.scene());
  EXPECT_EQ(world.obstacles().size(), 1);
  world.reload(scene_of(guard_scene));
  EXPECT_EQ(world.obstacles().size(), 1);
  EXPECT_EQ(world.agents("pet").size(), 1);
}

TEST(Reload, TheNameOfARemovedObstacleCanBeTakenAgain) {
  World world = world_of(guard_scene);
  for (const std::string x : {"30", "60"}) {
    if (!world.obstacles().empty()) world.remove_obstacle(world.obstacle("door"));
    world.add(scene_of("<obstacle name='door' at='" + x + " 50' radius='1'/>"));
  }
  const ObstacleId door = world.obstacle("door");
  world = through_bytes(world);
  world.reload(scene_of(guard_scene));
  EXPECT_EQ(world.obstacle("door"), door);
  ASSERT_EQ(world.obstacles().size(), 1);
  EXPECT_THAT(world.obstacles()[0].points[0], is_near({60, 50}));
}

TEST(Reload, ObstaclesFollowTheFileAndANamedOneKeepsItsId) {
  const std::string drifting = "<obstacle at='1 1' radius='1' velocity='6 0'/>";
  World world = world_of(guard_scene + drifting + "<obstacle name='door' at='50 50' radius='1'/>" +
                         "<obstacle at='80 80' radius='1'/>");
  const ObstacleId door = world.obstacle("door");
  run(world, 10);
  world.reload(scene_of(guard_scene + "<obstacle name='door' at='10 10' radius='3'/>" + drifting));
  ASSERT_EQ(world.obstacles().size(), 2);
  EXPECT_THAT(world.obstacles()[0].points[0], is_near({2, 1}));
  EXPECT_EQ(world.obstacle("door"), door);
  run(world, 2);
  EXPECT_GE(distance(place_of(world, "guard"), {10, 10}), 3);
}

TEST(Reload, AGridKeepsItsValuesWhenItsSquaresChange) {
  World world = world_of(guard_scene + "<grid name='food' cell='10'/>");
  world.deposit("food", {25, 35}, 4);
  world.reload(scene_of(guard_scene + "<grid name='new'/><grid name='food' cell='5'/>"));
  EXPECT_EQ(world.grid_value("food", {28, 31}), 4);
  EXPECT_EQ(world.grid_value("food", {31, 31}), 0);
}

TEST(Reload, OnlyThoseWhoseTileIsNowAWallMoveAndTooFewTilesAreRefused) {
  const std::string cast = species("a", "", "<body kind='tile' solid='true'/>") +
                           spawn_at("a", "0.5 0.5") + spawn_at("a", "1.5 0.5");
  World world = world_of(level_of({"..."}) + cast);
  const std::vector<AgentId> ids = world.players("a");
  const std::string alone = species("a", "", "<body kind='tile' solid='true'/>");
  EXPECT_THAT([&] { world.reload(scene_of(level_of({"##."}) + alone)); },
              refuses("need 2 open tiles"));
  world.reload(scene_of(level_of({"#.."}) + alone));
  EXPECT_EQ(world.agent(ids[0]).position(), (Vec3{2.5F, 0.5F}));
  EXPECT_EQ(world.agent(ids[1]).position(), (Vec3{1.5F, 0.5F}));
}

TEST(Reload, AnyKindOfBodyCanBecomeAnyOther) {
  const auto with = [](const std::string& kind) {
    return species("a", kind == "host" ? "" : "<seek at='50 50'/>", "<body kind='" + kind + "'/>") +
           "<spawn species='a' count='3'/>";
  };
  for (const char* from : {"point", "thruster", "tile", "host"}) {
    for (const char* to : {"point", "thruster", "tile", "host"}) {
      World world = world_of(with(from));
      run(world, 5);
      const Agent agent = first(world, "a");
      const Vec3 before = agent.position();
      world.reload(scene_of(with(to)));
      run(world, 5);
      EXPECT_THAT(agent.position(), is_near(before, 2.5)) << from << " to " << to;
    }
  }
}

TEST(Reload, ABrokenSceneIsRefusedAndTheOldRulesGoOn) {
  World world = world_of(menagerie);
  World twin = world_of(menagerie);
  run(world, 9);
  run(twin, 9);
  Scene broken = scene_of(menagerie);
  broken.species[0].body.speed = "rech";
  EXPECT_THAT([&] { world.reload(broken); }, refuses("did you mean \"reach\""));
  EXPECT_THAT([&] { world.reload(scene_of(replaced(menagerie, "rate='20'", "rate='30'"))); },
              refuses("\"rate\" cannot change"));
  EXPECT_THAT([&] { world.reload(scene_of("<world space='3d' rate='20'/>" + species("a"))); },
              refuses("\"space\" cannot change"));
  EXPECT_EQ(history(world, 9), history(twin, 9));
}

TEST(SceneWatcher, AppliesEachSaveOfAnyFileAndReportsABrokenOneOnce) {
  const test::Folder folder;
  auto write = [&, seconds = 0](const std::string& name, const std::string& content) mutable {
    const auto file = folder.write(name, "<scene version='1'>" + content + "</scene>");
    std::filesystem::last_write_time(
        file, std::filesystem::last_write_time(file) + std::chrono::seconds(++seconds));
  };
  write("guard.xml", guard_scene);
  write("main.xml", "<include file='guard.xml'/>");
  std::vector<std::string> logged;
  World world(load_scene(folder / "main.xml"),
              {.log = [&](const Diagnostic& told) { logged.push_back(to_string(told)); }});
  SceneWatcher watcher(folder / "main.xml");
  EXPECT_EQ(watcher.poll(world), Reload::unchanged);

  write("guard.xml", replaced(guard_scene, "pace='1'", "pace='2'"));
  EXPECT_EQ(watcher.poll(world), Reload::applied);
  EXPECT_EQ(world.param("guard", "pace"), 2);

  write("guard.xml", replaced(guard_scene, "to='march'", "to='marsh'"));
  logged.clear();
  EXPECT_EQ(watcher.poll(world), Reload::refused);
  EXPECT_EQ(watcher.poll(world), Reload::unchanged);
  EXPECT_THAT(logged, ElementsAre(testing::HasSubstr("guard.xml:5:")));
  EXPECT_EQ(watcher.diagnostics().size(), 1);
  EXPECT_EQ(world.param("guard", "pace"), 2);

  write("main.xml", "<include file='later.xml'/>");
  EXPECT_EQ(watcher.poll(world), Reload::refused);
  write("later.xml", guard_scene);
  EXPECT_EQ(watcher.poll(world), Reload::applied);
  EXPECT_EQ(world.param("guard", "pace"), 1);
}

}  // namespace
}  // namespace veld::worlds
