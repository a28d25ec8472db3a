#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

/// Passages of 1.4 for bodies of 0.8, between two halls.
const Blocks two_bends{
    {12, 0, 20, 9.3F, 3}, {12, 10.7F, 18.6F, 20, 3}, {20, 0, 28, 14, 3}, {18.6F, 15.4F, 28, 20, 3}};
const Blocks hairpin{{12, 0, 15, 9.3F, 3}, {12, 10.7F, 16.4F, 20, 3},
                     {15, 0, 24, 3, 3},    {16.4F, 4.4F, 22.6F, 20, 3},
                     {24, 0, 28, 14, 3},   {22.6F, 15.4F, 28, 20, 3}};

World two_files(Blocks walls, int eastward, int westward, std::string cast = "") {
  for (const auto& [name, from, to, count] :
       {std::tuple("a", "5", "35", eastward), {"b", "35", "5", westward}}) {
    cast +=
        std::string("<species name='") + name +
        "' roles='p'><body walks='true' speed='1.5' radius='0.4'/>"
        "<sense name='s' role='p' range='4'/><brain><state name='go'><navigate within='4' at='" +
        to + " 0 10'/><avoid-agents target='s'/></state></brain></species><spawn species='" + name +
        "' count='" + std::to_string(count) + "' radius='4' pattern='grid' at='" + from +
        " 0 10'/>";
  }
  walls.insert(walls.begin(), {0, 0, 40, 20});
  return World(on_blocks(walls, cast));
}

TEST(Passage, TwoFilesOfAnyLengthGetPastEachOther) {
  for (const Blocks& walls : {two_bends, hairpin}) {
    for (const auto& [eastward, westward] : {std::pair(1, 1), {4, 4}, {14, 14}, {20, 2}}) {
      World world = two_files(walls, eastward, westward);
      int arrived = 0;
      for (int seconds = 0; seconds < 200 && arrived < eastward + westward; seconds += 5)
        arrived += run_for(world, 5).arrived;
      EXPECT_EQ(arrived, eastward + westward) << eastward << " against " << westward;
      for (const Agent agent : world.agents("a")) EXPECT_GT(agent.position().x, 28);
      for (const Agent agent : world.agents("b")) EXPECT_LT(agent.position().x, 12);
    }
  }
}

TEST(Passage, OneThatRestsInABendLetsAFileThroughAndComesBack) {
  for (const Vec3 home : {Vec3{19.4F, 0, 9.9F}, Vec3{19.2F, 0, 14.8F}, Vec3{16, 0, 10}}) {
    const std::string at = "at='" + Value(home).text + "'";
    World world = two_files(
        two_bends, 4, 3,
        "<species name='c' roles='p'><body walks='true' speed='1.5' radius='0.4'/>"
        "<sense name='s' role='p' range='4'/><brain><state name='go'><navigate " +
            at + "/><avoid-agents target='s'/></state></brain></species><spawn species='c' " + at +
            "/>");
    run_for(world, 200);
    for (const Agent agent : world.agents("a")) EXPECT_GT(agent.position().x, 28);
    for (const Agent agent : world.agents("b")) EXPECT_LT(agent.position().x, 12);
    EXPECT_THAT(first(world, "c").position(), is_near(home, 0.5));
  }
}

TEST(Passage, ASnapshotTakenAsTheyTakeTurnsRunsOnAlike) {
  World world = two_files(two_bends, 6, 6);
  for (int round = 0; round < 6; ++round) {
    World copy =
        World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()), {.threads = 2});
    for (World* each : {&world, &copy}) {
      if (round == 3) each->despawn(first(*each, "a").id());
      run(*each, 131);
    }
    ASSERT_EQ(copy.hash(), world.hash()) << round;
  }
}

}  // namespace
}  // namespace veld::worlds
