// What holds on tiles, on a navmesh and among obstacles alike.
#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

class EachLevel : public OnEachDrawing {
 protected:
  /// A wall across a level of 24 by 16, with a door of 2 at 3 and one of 4 at 12.
  inline static const Blocks two_doors{{11, 0, 12, 2}, {11, 4, 12, 10}, {11, 14, 12, 16}};

  static std::string goes_to(float x, float y) { return "<navigate at='" + at(x, y) + "'/>"; }
  static std::string crowd(int count, float x, float y, const std::string& name = "a") {
    return "<spawn species='" + name + "' count='" + std::to_string(count) + "' at='" + at(x, y) +
           "' radius='3.2' pattern='grid'/>";
  }
  inline static const std::string others = "<sense name='others' role='a' range='4'/>";
  inline static const std::string avoids = "<avoid-agents target='others'/>";

  /// Where along the wall it went through.
  static float door_taken(World& world) {
    for (int step = 0; step < 600 && place_of(world).x < 11.5F; ++step) world.step();
    return place_of(world).x < 11.5F ? -1 : in_plan(place_of(world)).y;
  }
};

TEST_P(EachLevel, EachSizeTakesTheNearestDoorThatItFits) {
  for (const auto& [radius, door] : {std::pair("0.4", 3.0F), {"1.3", 12.0F}, {"2.3", -1.0F}}) {
    World world(
        draw(24, 16, two_doors,
             species("a", goes_to(20, 3), body("speed='4' radius='" + std::string(radius) + "'")) +
                 spawn_at("a", at(4, 3))));
    EXPECT_NEAR(door_taken(world), door, 1.5) << radius;
  }
}

TEST_P(EachLevel, ACrateThatTheGamePutsInADoorSendsItToTheOtherAndBack) {
  World world(draw(24, 16, two_doors, species("a", goes_to(20, 3), body())));
  const ObstacleId crate = world.add_obstacle({.points = {point(11.5F, 3)}, .radius = 1});
  const AgentId id = world.spawn("a", {.position = point(4, 3)});
  EXPECT_NEAR(door_taken(world), 12, 2);
  EXPECT_EQ(run_for(world, 8), (Tally{.arrived = 1}));
  world.remove_obstacle(crate);
  world.place(id, point(4, 3));
  EXPECT_NEAR(door_taken(world), 3, 1);
}

TEST_P(EachLevel, OneThatIsBuiltOverBesideAWallStepsOutOnItsOwnSide) {
  World world(draw(30, 20, {{14, 0, 15, 20}}, species("a", "", body())));
  const AgentId id = world.spawn("a", {.position = point(13, 10)});
  world.step();
  world.add_obstacle({.points = {point(11, 10)}, .size = {6, 6, on_mesh() ? 6.0F : 0.0F}});
  world.step();
  const Vec3 place = in_plan(world.agent(id).position());
  EXPECT_LT(place.x, 14);
  EXPECT_GT((Block{8, 7, 14, 13}).gap_to(place), 0.39);
  EXPECT_LT(norm(place - Vec3{13, 10}), 4.5);
}

TEST_P(EachLevel, ASnapshotTakenAsObstaclesComeAndGoRunsOnAlike) {
  World world(draw(24, 16, two_doors,
                   species("a", goes_to(20, 3) + avoids, body() + others) + crowd(12, 5, 5)));
  run(world, 15);
  const ObstacleId crate = world.add_obstacle({.points = {point(11.5F, 3)}, .radius = 1});
  for (int round = 0; round < 6; ++round) {
    World copy =
        World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()), {.threads = 2});
    for (World* each : {&world, &copy}) {
      if (round == 4) each->remove_obstacle(crate);
      run(*each, 1 + 7 * round);
    }
    ASSERT_EQ(copy.hash(), world.hash()) << round;
  }
}

TEST_P(EachLevel, AllWhoAreSentToOnePointArriveWhetherOrNotTheyShareAField) {
  for (const int count : {31, 32}) {
    World world(draw(24, 16, two_doors,
                     species("a", goes_to(18, 9) + avoids, body() + others) + crowd(count, 5, 8)));
    const Tally tally = run_for(world, 40);
    EXPECT_EQ(std::pair(tally.arrived, tally.no_way), std::pair(count, 0));
  }
}

TEST_P(EachLevel, AllWhoseGoalIsWalledInAreToldAndComeAsNearAsTheyCan) {
  for (const int count : {31, 32}) {
    World world(
        draw(24, 16, {{14, 0, 15, 16}}, species("a", goes_to(18, 8), body()) + crowd(count, 5, 8)));

    EXPECT_EQ(run_for(world, 10), (Tally{.no_way = count}));
    for (const Agent agent : world.agents("a")) EXPECT_GT(agent.position().x, 12.5F);
  }
}

TEST_P(EachLevel, AGoalThatChangesIsANewErrand) {
  World world(
      draw(24, 16, two_doors,
           species("a", std::string("<navigate at='gx, ") + (on_mesh() ? "0, 3" : "3") + "'/>",
                   body() + "<vars gx='6'/>")));
  const AgentId id = world.spawn("a", {.position = point(4, 3)});
  EXPECT_EQ(run_for(world, 3), (Tally{.arrived = 1}));
  world.set_var(id, "gx", 6.3F);  // it is there already
  EXPECT_EQ(run_for(world, 1), (Tally{.arrived = 1}));
  world.set_var(id, "gx", 20);
  EXPECT_EQ(run_for(world, 2), Tally{});
  EXPECT_EQ(run_for(world, 6), (Tally{.arrived = 1}));
}

TEST_P(EachLevel, AGoalAgainstAWallIsOnItsOwnSide) {
  World world(
      draw(24, 16, two_doors, species("a", goes_to(12.1F, 7), body()) + spawn_at("a", at(9, 7))));
  EXPECT_EQ(run_for(world, 10), (Tally{.arrived = 1}));
  EXPECT_GT(place_of(world).x, 12);
}

TEST_P(EachLevel, OneWhoStandsInADoorIsPlannedRound) {
  World world(draw(
      24, 16, {{11, 0, 12, 2}, {11, 4, 12, 6}, {11, 8, 12, 16}},
      species("a", goes_to(20, 3) + avoids, body() + "<sense name='others' role='b' range='4'/>") +
          species("b", "", body("kind='host' radius='0.8'")) + spawn_at("a", at(4, 3)) +
          spawn_at("b", at(11.5F, 3))));
  EXPECT_NEAR(door_taken(world), 7, 1);
  EXPECT_EQ(run_for(world, 8).arrived, 1);
}

TEST_P(EachLevel, AFormationFollowsItsLeaderThroughADoor) {
  World world(draw(24, 16, {{11, 0, 12, 7}, {11, 9, 12, 16}},
                   species("lead", goes_to(22, 8), body("speed='2' radius='0.4'")) +
                       species("a", "<formation target='lead' shape='wedge' spacing='2'/>",
                               body() + "<sense name='lead' role='lead' range='40'/>") +
                       spawn_at("lead", at(8, 8)) + crowd(6, 4, 8)));
  run_for(world, 20);
  for (const Agent agent : world.agents("a")) EXPECT_GT(agent.position().x, 12);
}

TEST_P(EachLevel, OneWhoHidesGetsOutOfSight) {
  World world(
      draw(24, 16, {{11, 6, 13, 10}},
           species("a", "<hide target='b'/>", body() + "<sense name='b' role='b' range='40'/>") +
               species("b", "",
                       body("speed='0'") + "<sense name='a' role='a' range='40' sight='true'/>") +
               spawn_at("a", at(12, 3)) + spawn_at("b", at(3, 8))));
  EXPECT_EQ(world.evaluate("b", "a.count")[0], 1);
  run_for(world, 8);
  EXPECT_EQ(world.evaluate("b", "a.count")[0], 0);
}

TEST_P(EachLevel, QuickPreyDoesNotStandAtTheEdge) {
  World world(
      draw(24, 16, {},
           species("a", "<flee target='b'/>",
                   body("speed='5' radius='0.4'") + "<sense name='b' role='b' range='8'/>") +
               species("b", "<seek target='a'/>",
                       body("speed='2' radius='0.4'") + "<sense name='a' role='a' range='40'/>") +
               spawn_at("a", at(16, 7)) + spawn_at("b", at(10, 8))));
  for (int step = 0; step < 600; ++step) {
    world.step();
    ASSERT_GT(distance(place_of(world), place_of(world, "b")), 0.8) << step;
  }
}

TEST_P(EachLevel, AvoidingKeepsNearTheStatesSpeed) {
  World world(draw(24, 16, {},
                   "<species name='a' roles='a'>" + body("speed='4' radius='0.4'") + others +
                       "<brain><state name='stroll' speed='1.5'>" + goes_to(12, 8) + avoids +
                       "</state></brain></species>" + crowd(10, 5, 8) + crowd(10, 19, 8)));
  for (int step = 0; step < 200; ++step) {
    world.step();
    for (const Agent agent : world.agents("a"))
      ASSERT_LT(norm(agent.velocity()), 1.5 * 1.25) << step;
  }
}

INSTANTIATE_TEST_SUITE_P(Drawings, EachLevel, testing::Values("tiles", "mesh", "obstacles"),
                         name_of_drawing);

TEST(WrappedWorld, AWayCrossesTheEdge) {
  for (const std::string& level :
       {level_of(std::vector<std::string>(6, "..........#........."), "edges='wrap'"),
        std::string("<world size='20 6' edges='wrap'/><obstacle at='10.5 3' size='1 8'/>")}) {
    World world =
        world_of(level + species("a", "<navigate at='14 3'/>", runner_body) + spawn_at("a", "7 3"));
    EXPECT_EQ(count_events(world, 400, EventKind::arrived), 1) << level;
    EXPECT_THAT(place_of(world), is_near({14, 3}, 0.3));
  }
}

}  // namespace
}  // namespace veld::worlds
