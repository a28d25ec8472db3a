#include <thread>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

constexpr FileFormat snapshot_file{"VELDSNAP", "snapshot", saved_format_version};

/// A snapshot does not know where the files of its scene were.
std::string without_folders(std::string xml) {
  for (std::size_t at = 0; (at = xml.find(" file=\"", at)) != std::string::npos; ++at) {
    xml.erase(at, xml.find('"', at + 7) - at);
  }
  std::erase_if(xml, [](char c) { return c == ' ' || c == '\n'; });  // a long path breaks its line
  return xml;
}

using EveryScene = testing::TestWithParam<std::string>;

TEST_P(EveryScene, RollsBackEightStepsAndGoesOnFromItsBytes) {
  World world(thinned(shipped(GetParam()), 60), {.threads = 1});
  Snapshot snapshot;
  for (const int lead_in : {0, 3, 37}) {
    run(world, lead_in);
    world.save(snapshot);
    const std::uint64_t saved_hash = world.hash();
    const std::string first_time = history(world, 8);
    const Bytes after = world.save().to_bytes();
    world.restore(snapshot);
    ASSERT_EQ(world.hash(), saved_hash);
    ASSERT_EQ(history(world, 8), first_time);
    ASSERT_TRUE(world.save().to_bytes() == after);
  }
  World resumed = through_bytes(world, {.simd = "scalar"});
  EXPECT_EQ(without_folders(to_xml(resumed.scene())), without_folders(to_xml(world.scene())));
  EXPECT_EQ(history(resumed, 20), history(world, 20));
}

INSTANTIATE_TEST_SUITE_P(Snapshot, EveryScene, testing::ValuesIn(shipped_names()));

/// Does one of the things that a game can do.
void meddle(World& world, Random& random) {
  const Vec3 point = random.point(2, 38, 2);
  const AgentId wolf = first(world, "wolf").id();
  switch (random.below(12)) {
    case 0:
      return static_cast<void>(world.spawn("sheep", {.position = point, .user_data = 7}));
    case 1:
      return world.place(first(world, "player").id(), point);
    case 2:
      return world.add_role(wolf, "role" + std::to_string(random.below(4)));
    case 3:
      return world.make_noise({.name = "howl", .position = point, .range = 20});
    case 4:
      return static_cast<void>(world.add_obstacle({.points = {point}, .radius = 0.3F}));
    case 5:
      return world.move_obstacle(world.obstacle("gate"), point);
    case 6:
      return world.set_param("wolf", "reach", random.between(1, 5));
    case 7:
      return world.signal(world.players("prey").back(), "howl", wolf, 2);
    case 8:
      return world.turn_obstacle(world.obstacle("gate"), point.x);
    default:
      world.advance(random.between(0, 0.12F));
  }
}

TEST(Snapshot, AWorldThatOftenGoesAstrayAndBackEndsAsOneThatNeverDid) {
  World steady = world_of(menagerie);
  World straying = world_of(menagerie);
  Random for_steady(1);
  Random for_straying(1);
  Random astray(2);
  Snapshot snapshot;
  for (int turn = 0; turn < 200; ++turn) {
    meddle(steady, for_steady);
    meddle(straying, for_straying);
    straying.save(snapshot);
    for (std::size_t i = astray.below(6); i > 0; --i) meddle(straying, astray);
    straying.restore(turn % 5 == 0 ? Snapshot::from_bytes(snapshot.to_bytes()) : snapshot);
    ASSERT_EQ(straying.hash(), steady.hash()) << "at turn " << turn;
    ASSERT_EQ(first(straying, "wolf").pose().position, first(steady, "wolf").pose().position);
  }
  EXPECT_GT(steady.obstacles().size(), 18);  // so that their index has been rebuilt
  EXPECT_EQ(history(straying, 20), history(steady, 20));
}

TEST(Snapshot, BringsBackTheDeadWithTheirIdsAndTheRulesOfThen) {
  World world = world_of(menagerie);
  const Agent wolf = first(world, "wolf");
  const std::string_view name = wolf.species();
  world.set_user_data(wolf.id(), 0xFEDCBA9876543210);
  const Snapshot before = world.save();
  world.despawn(wolf.id());
  world.set_param("wolf", "reach", 9);
  world.add_species({.name = "fox"});
  const AgentId fox = world.spawn("fox", {});

  world.restore(before);
  EXPECT_EQ(wolf.user_data(), 0xFEDCBA9876543210);
  EXPECT_EQ(name, "wolf");
  EXPECT_FALSE(world.alive(fox));
  EXPECT_EQ(world.param("wolf", "reach"), 3);
  EXPECT_EQ(world.species().size(), 4);
}

TEST(Snapshot, KeepsTheGamesFunctionsAndAsksForThoseItLacks) {
  const std::vector<CustomBehaviour> customs{{.name = "east", .rule = [](const Situation&) {
                                                return Vec3{1, 0, 0};
                                              }}};
  World world(parse_scene("<scene version='1'><world space='3d'/>" +
                              species("a", "<east/>", "<body walks='true'/>") +
                              "<spawn species='a'/></scene>",
                          customs));
  world.set_ground([](Vec3) { return 5.0F; });
  const Snapshot loaded = Snapshot::from_bytes(world.save().to_bytes(), "game.veld");
  world.restore(loaded);
  run(world, 60);
  EXPECT_THAT(first(world, "a").velocity(), is_near({1, 0, 0}, 0.05));
  EXPECT_EQ(first(world, "a").position().y, 5);
  EXPECT_EQ(World::from_snapshot(loaded, {}, customs).population(), 1);
  EXPECT_THAT([&] { return World::from_snapshot(loaded); },
              refuses(R"(game.veld: species "a": no behaviour "east")"));
}

TEST(Snapshot, ServesManyThreadsAtOnceAfterItsWorldIsGone) {
  Snapshot snapshot;
  std::string expected;
  {
    World world = world_of(menagerie);
    run(world, 10);
    world.save(snapshot);
    expected = history(world, 10);
  }
  std::array<std::string, 4> told;
  std::vector<std::thread> threads;
  threads.reserve(told.size());
  for (std::string& each : told) {
    threads.emplace_back([&] {
      World world = World::from_snapshot(Snapshot::from_bytes(snapshot.to_bytes()));
      world.restore(snapshot);
      each = history(world, 10);
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(told, testing::Each(expected));
}

TEST(Snapshot, OpensWithSomeoneOnAWallThatTheGameOpened) {
  World world = world_of(level_of({".#."}) + species("a", "", "<body kind='tile' solid='true'/>"));
  world.set_tile({1, 0}, 1);
  world.spawn("a", {.position = {1.5F, 0.5F}});
  EXPECT_EQ(place_of(through_bytes(world), "a"), (Vec3{1.5F, 0.5F}));
}

TEST(Snapshot, AnEmptyOneIsRefused) {
  World world = world_of(menagerie);
  EXPECT_TRUE(Snapshot().empty());
  EXPECT_THAT([&] { world.restore({}); }, refuses("is empty"));
  EXPECT_THAT([] { return Snapshot().to_bytes(); }, refuses("is empty"));
}

TEST(SnapshotBytes, EveryCutAndEveryFlippedBitIsRefused) {
  const Bytes whole = world_of(species("a") + "<spawn species='a'/>").save().to_bytes();
  for (std::size_t at = 1; at < whole.size(); ++at) {
    ASSERT_THAT([&] { return Snapshot::from_bytes(std::span(whole).first(at), "s.veld"); },
                refuses("s.veld: it is cut off"));
    Bytes flipped = whole;
    flipped[at] ^= static_cast<std::byte>(1U << at % 8);
    ASSERT_THAT([&] { return Snapshot::from_bytes(flipped, "s.veld"); }, refuses("s.veld: it is "));
  }
  EXPECT_THAT([] { return Snapshot::from_bytes({}); }, refuses("it is empty"));
}

TEST(SnapshotBytes, ThoseOfANewerReleaseOrAnotherKindAreToldAsSuch) {
  World world = world_of(menagerie);
  const Bytes whole = world.save().to_bytes();
  const Bytes newer = wrap_file({"VELDSNAP", "", saved_format_version + 1},
                                unwrap_file(snapshot_file, whole).content);
  EXPECT_THAT([&] { return Snapshot::from_bytes(newer); }, refuses("use a newer Veld"));
  EXPECT_THAT([&] { return Recording::from_bytes(whole); }, refuses("but not a recording"));
  EXPECT_THAT([] { return Snapshot::from_bytes(std::as_bytes(std::span("<scene/>"))); },
              refuses("not a snapshot"));
}

TEST(SnapshotBytes, AForgedOneIsRefusedWithTheWorldUntouchedOrElseRuns) {
  World source = world_of(menagerie);
  run(source, 25);
  source.spawn("sheep", {});
  const Bytes whole = source.save().to_bytes();
  const std::size_t scene_bytes = whole.size() - 4000;
  World world = world_of(menagerie);
  Random random(5);
  int refused = 0;
  constexpr int tries = 400;
  for (int i = 0; i < tries; ++i) {
    const std::uint64_t before = world.hash();
    try {
      world.restore(Snapshot::from_bytes(forged(whole, snapshot_file, random, scene_bytes)));
    } catch (const Error&) {
      ++refused;
      ASSERT_EQ(world.hash(), before);
    }
    run(world, 2);
  }
  EXPECT_GT(refused, tries / 10);
  EXPECT_LT(refused, tries);
}

}  // namespace
}  // namespace veld::worlds
