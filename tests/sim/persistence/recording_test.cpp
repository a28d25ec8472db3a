#include <map>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

/// Plays a recording from its bytes, and expects all of the world to end as it did.
void expect_exact_replay(World& world) {
  Replay replay(Recording::from_bytes(world.stop_recording().to_bytes()));
  while (replay.next()) {
  }
  EXPECT_TRUE(replay.world().save().to_bytes() == world.save().to_bytes());
}

TEST(Recording, ReplaysEveryCallThatChangesAWorld) {
  World world = world_of(menagerie);
  run(world, 2);
  world.start_recording();
  const AgentId wolf = first(world, "wolf").id();
  const AgentId lamb =
      world.spawn("sheep", {.position = {9, 9}, .velocity = Vec3{1, 0}, .user_data = 4});
  world.despawn(world.spawn(Spawn{.species = "sheep", .count = 3, .vars = {{"fear", 2}}})[1]);
  world.advance(0.13);
  world.place(first(world, "player").id(), {4, 4});
  world.place(wolf, {30, 8}, {0, 2});
  world.set_var(wolf, "meals", 3);
  world.set_user_data(wolf, 11);
  world.set_cameras(std::vector<Vec3>{{1, 2}, {3, 4}});
  world.signal(lamb, "howl", wolf, 2);
  world.make_noise({.name = "howl", .position = {9, 9}, .range = 12, .role = "prey"});
  world.deposit("scent", {30, 30}, 5);
  world.add_role(lamb, "hunter");
  world.remove_role(lamb, "prey");
  world.set_param("wolf", "reach", 1);
  world.set_weight("wolf", "hunt", "pursue", "0.5 + meals");
  world.remove_obstacle(world.add_obstacle({.points = {{1, 1}, {1, 5}}}));
  world.move_obstacle(world.obstacle("gate"), {22, 22});
  world.turn_obstacle(world.obstacle("gate"), 30);
  EXPECT_THROW(world.set_var(wolf, "nothing", 1), Error);
  world.advance(1, 5);
  run(world, 5);
  expect_exact_replay(world);
}

TEST(Recording, ReplaysChangesToTheLevel) {
  World maze = world_of(busy_maze(5));
  maze.start_recording();
  maze.set_tile({7, 1}, TileMap::wall);
  maze.set_tiles({2, 2}, {4, 5}, TileMap::wall);
  run(maze, 5);
  expect_exact_replay(maze);

  World keep =
      world_of(keep_level() + species("a", "<wander/>", walker_body) + "<spawn species='a'/>");
  keep.start_recording();
  keep.set_cost("ground", 2);
  keep.set_open("ground", false);
  run(keep, 2);
  expect_exact_replay(keep);

  World graph =
      world_of("<world><waypoint name='a' at='1 1' to='b'/><waypoint name='b' at='9 1'/></world>" +
               species("a"));
  graph.start_recording();
  graph.set_link("a", "b", 3);
  expect_exact_replay(graph);
}

TEST(Recording, ReplaysNewRulesAndRollBacks) {
  World world = world_of(menagerie);
  world.start_recording(7);
  run(world, 10);
  const Snapshot earlier = world.save();
  world.add(scene_of(species("fox", "<wander/>") + "<spawn species='fox'/>"));
  run(world, 10);
  world.restore(earlier);
  world.reload(scene_of(menagerie + species("owl", "<wander/>") + "<spawn species='owl'/>"));
  run(world, 10);
  expect_exact_replay(world);
}

TEST(Replay, SeeksToAnyStepInAnyOrder) {
  World world = world_of(menagerie);
  run(world, 3);
  world.start_recording(8);
  std::map<std::uint64_t, std::uint64_t> hashes{{3, world.hash()}};
  for (int i = 0; i < 30; ++i) {
    world.place(first(world, "player").id(), {static_cast<float>(i), 5});
    world.step();
    hashes[world.steps()] = world.hash();
  }
  const Recording recording = world.stop_recording();
  EXPECT_EQ(recording.first_step(), 3);
  EXPECT_EQ(recording.last_step(), 33);
  Replay replay(recording);
  for (const std::uint64_t step : {33, 3, 20, 19, 11, 12, 27}) {
    replay.seek(step);
    EXPECT_EQ(replay.world().hash(), hashes[step]) << step;
  }
  EXPECT_TRUE(replay.next());
  EXPECT_EQ(replay.world().hash(), hashes[28]);
  EXPECT_THAT([&] { replay.seek(2); }, refuses("runs from step 3 to 33"));
  EXPECT_THAT([&] { replay.seek(34); }, refuses("has no step 34"));
}

TEST(Replay, SeeksAcrossRestoresAndRefusesAStepThatOneJumpedOver) {
  World world = world_of(menagerie);
  std::map<std::uint64_t, Snapshot> at;
  for (; world.steps() <= 40; world.step()) at[world.steps()] = world.save();
  world.restore(at[0]);
  world.start_recording();
  run(world, 20);
  world.restore(at[5]);
  run(world, 3);
  world.restore(at[30]);
  run(world, 10);

  Replay replay(world.stop_recording());
  for (const std::uint64_t step : {15, 7, 35, 2, 20, 30, 9}) {
    replay.seek(step);
    EXPECT_EQ(replay.world().hash(), World::from_snapshot(at[step]).hash()) << step;
  }
  EXPECT_THAT([&] { replay.seek(25); }, refuses("no step 25"));
  EXPECT_TRUE(replay.next());
  EXPECT_EQ(replay.world().steps(), 10);
}

TEST(Replay, TellsWhenItDiffersForWantOfTheGamesGround) {
  World world = world_of("<world space='3d'/>" + species("a", "<wander/>", "<body walks='true'/>") +
                         "<spawn species='a'/>");
  const auto ground = [](Vec3 at) { return at.x / 10; };
  world.set_ground(ground);
  world.start_recording(5);
  run(world, 12);
  const Recording recording = world.stop_recording();
  const auto play = [](Replay& replay) {
    while (replay.next()) {
    }
  };
  Replay without(recording);
  EXPECT_THAT([&] { play(without); }, refuses("by step 5 the replay differs"));
  Replay with(recording);
  with.world().set_ground(ground);
  play(with);
  EXPECT_EQ(with.world().hash(), world.hash());
}

TEST(Replay, OfTheFirstReleaseGoesOnThoughItStrays) {
  World world = world_of("<world space='3d'/>" +
                         species("a", "<die when='time above 0 and y below 1'/>",
                                 "<vars v='0'/><body walks='true'/>") +
                         "<spawn species='a'/>");
  world.set_ground([](Vec3) { return 5.0F; });  // without which it dies
  world.start_recording(5);
  run(world, 3);
  world.set_var(first(world, "a").id(), "v", 7);
  run(world, 2);
  const std::uint64_t hash = world.hash();

  // The byte before each hash tells its kind.
  constexpr FileFormat kind{"VELDTAPE", "recording", saved_format_version};
  const Bytes file = world.stop_recording().to_bytes();
  const std::span<const std::byte> content = unwrap_file(kind, file).content;
  Bytes older(content.begin(), content.end());
  for (std::size_t at = 1; at + sizeof hash <= older.size(); ++at) {
    if (std::ranges::equal(std::span(older).subspan(at, sizeof hash),
                           std::as_bytes(std::span(&hash, 1))))
      older[at - 1] = std::byte{1};
  }
  Replay replay(Recording::from_bytes(wrap_file(kind, older)));
  for (int step = 0; step < 5; ++step) ASSERT_TRUE(replay.next());
  EXPECT_EQ(replay.world().population(), 0);
  EXPECT_FALSE(replay.next());
  EXPECT_EQ(first(replay.world(), "a").var("v"), 7);
}

TEST(Replay, GoesOnPastAStepThatHitASpeciesLimit) {
  World world = world_of(
      "<species name='a' limit='3'><brain><state name='s'><breed/></state></brain></species>"
      "<spawn species='a'/>");
  world.start_recording();
  EXPECT_THAT([&] { run(world, 5); }, refuses("past its limit"));
  expect_exact_replay(world);
}

TEST(Recording, MisuseIsRefused) {
  World world = world_of(menagerie);
  EXPECT_THAT([&] { return world.stop_recording(); }, refuses("not being recorded"));
  EXPECT_THAT([&] { world.start_recording(0); }, refuses("at least 1 step"));
  world.start_recording();
  EXPECT_THAT([&] { world.start_recording(); }, refuses("already"));
  EXPECT_THAT([] { return Replay({}); }, refuses("is empty"));
}

}  // namespace
}  // namespace veld::worlds
