#include "sim/navigation/levels.hpp"

namespace veld::worlds {
namespace {

/// Each holds for a search of the agent's own, and for a shared field.
class NavigateOnTiles : public testing::TestWithParam<std::string> {
 protected:
  static std::string go(const std::string& goal) {
    return "<navigate " + goal + " way='" + GetParam() + "'/>";
  }
  static World trip(const std::string& from, const std::string& to,
                    const std::string& body = runner_body, const std::string& level = two_rooms()) {
    return world_of(level + species("a", go("at='" + to + "'"), body) + spawn_at("a", from));
  }
};

TEST_P(NavigateOnTiles, EveryKindOfBodyLeavesADeadEndAndArrivesOnce) {
  for (const std::string& body :
       {runner_body, std::string("<body speed='3' response='0' force='1000' radius='0.3'/>"),
        std::string("<body speed='3' turn='180' radius='0.3'/>"),
        std::string("<body kind='tile' speed='4'/>"),
        std::string("<body kind='tile' speed='4' neighbours='4' solid='true'/>"),
        std::string("<body kind='thruster' speed='2' radius='0.4'/>")}) {
    World world = trip("12.5 3.5", "15.5 4.5", body);
    EXPECT_EQ(count_events(world, 600, EventKind::arrived), 1) << body;
    EXPECT_THAT(place_of(world), is_near({15.5, 4.5}, 0.4)) << body;
  }
}

TEST_P(NavigateOnTiles, OneThatCoversSeveralTilesInAStepMissesNoDoor) {
  const std::string level =
      level_of({".....................", ".....................", "##########.##########",
                "#..........##########", "#.###################", "#.....#..............",
                "#####...#............"});
  for (const std::string speed : {"45", "90", "180"}) {
    World world =
        world_of(level +
                 species("a", go("at='19.5 6.5'"),
                         "<body speed='" + speed + "' force='2e4' response='0' radius='0.3'/>") +
                 "<spawn species='a' count='100'/>");
    EXPECT_EQ(count_events(world, 150, EventKind::arrived), 100) << speed;
  }
}

TEST_P(NavigateOnTiles, GoesStraightWhenTheWayIsClear) {
  World world = trip("0.5 0.5", "5.5 8");
  for (int step = 0; step < 150; ++step) {
    world.step();
    EXPECT_NEAR((place_of(world).x - 0.5) * 1.5, place_of(world).y - 0.5, 0.15);
  }
  EXPECT_THAT(place_of(world), is_near({5.5, 8}, 0.01));
}

TEST_P(NavigateOnTiles, EntersANarrowDoorWithoutBouncing) {
  World world = trip("2.5 4.5", "9.5 0.5");
  run(world, 15);
  while (place_of(world).x < 8.2 && world.steps() < 300) {
    world.step();
    ASSERT_GT(first(world, "a").velocity().x, 1) << world.steps();
  }
}

TEST_P(NavigateOnTiles, DoesNotTurnBackWhenItPlansAgain) {
  World world = trip("2.5 4.5", "15.5 0.5");
  for (int step = 0; step < 140; ++step) {
    world.set_tile({0, 8}, step % 2 == 0 ? TileMap::wall : 1);
    world.step();
    ASSERT_GE(first(world, "a").velocity().x, 0) << step;
  }
  EXPECT_GT(place_of(world).x, 13);
}

TEST_P(NavigateOnTiles, TakesTheOtherDoorWhenOneClosesAndWaitsWhenBothDo) {
  World world = trip("2.5 1.5", "9.5 1.5");
  run(world, 20);
  world.set_tile({7, 1}, TileMap::wall);
  EXPECT_EQ(count_events(world, 40, EventKind::no_way), 0);
  EXPECT_GT(place_of(world).y, 3);
  world.set_tile({7, 7}, TileMap::wall);
  EXPECT_EQ(count_events(world, 100, EventKind::no_way), 1);
  EXPECT_LT(place_of(world).x, 7);
  world.set_tile({7, 7}, 1);
  EXPECT_EQ(count_events(world, 300, EventKind::arrived), 1);
}

TEST_P(NavigateOnTiles, GoesRoundDearGround) {
  World world = trip("0.5 0.5", "8.5 0.5", runner_body,
                     level_of({"...~~~...", "...~~~...", ".........", "........."}, "costs='~=9'"));
  float farthest = 0;
  for (int step = 0; step < 200; ++step) {
    world.step();
    farthest = std::max(farthest, place_of(world).y);
  }
  EXPECT_GT(farthest, 2);
  EXPECT_THAT(place_of(world), is_near({8.5, 0.5}, 0.1));
}

TEST_P(NavigateOnTiles, ALargeBodyTakesTheWideDoor) {
  World world = trip("2 2", "9 2", "<body speed='3' radius='0.9'/>",
                     level_of({".....#.....", "...........", ".....#.....", ".....#.....",
                               ".....#.....", "...........", "...........", "..........."}));
  while (place_of(world).x < 5.5 && world.steps() < 300) world.step();
  EXPECT_GT(place_of(world).y, 5);
  EXPECT_EQ(count_events(world, 200, EventKind::arrived), 1);
}

TEST_P(NavigateOnTiles, FollowsATargetThatMoves) {
  World world = world_of(two_rooms() + hosted_prey +
                         species("a", go("target='prey'"), runner_body + prey_sense) +
                         spawn_at("a", "1.5 4.5") + spawn_at("prey", "15.5 4.5"));
  EXPECT_EQ(count_events(world, 60, EventKind::arrived), 0);
  world.place(first(world, "prey").id(), {11.5, 4});
  EXPECT_EQ(count_events(world, 200, EventKind::arrived), 1);
  world.place(first(world, "prey").id(), {1.5, 4});
  EXPECT_EQ(count_events(world, 300, EventKind::arrived), 1);
  EXPECT_THAT(place_of(world), is_near({1.5, 4}, 0.1));
}

TEST_P(NavigateOnTiles, ASmallBudgetOnlyDelaysIt) {
  World world = trip("12.5 3.5", "1.5 4.5", runner_body, two_rooms("budget='3'"));
  run(world, 3);
  EXPECT_THAT(place_of(world), is_near({12.5, 3.5}));
  EXPECT_EQ(count_events(world, 500, EventKind::arrived), 1);
}

TEST_P(NavigateOnTiles, TheBrainHearsOfEachOutcome) {
  const auto outcome = [](const std::string& rest, bool shut) {
    World world = world_of(two_rooms() + rest + "<species name='a'>" + runner_body +
                           "<brain><state name='go'>" + go("at='9.5 1.5' patience='1'") +
                           "<on signal='arrived'><go to='there'/></on>"
                           "<on signal='stuck'><go to='held'/></on>"
                           "<on signal='no-way'><go to='lost'/></on></state><state name='there'/>"
                           "<state name='held'/><state name='lost'/></brain></species>" +
                           spawn_at("a", "4.5 1.5"));
    for (const int y : {1, 7}) world.set_tile({7, y}, shut ? TileMap::wall : 1);
    run(world, 120);
    return std::string(first(world, "a").state());
  };
  EXPECT_EQ(outcome("", false), "there");
  EXPECT_EQ(outcome("", true), "lost");
  EXPECT_EQ(outcome("<obstacle points='7 0; 7 9'/>", false), "lost");
  EXPECT_EQ(outcome("<obstacle points='7 -9; 7 9' velocity='0 0.1'/>", false), "held");
}

INSTANTIATE_TEST_SUITE_P(Ways, NavigateOnTiles, testing::Values("own", "shared"),
                         [](const auto& way) { return way.param; });

TEST(Navigate, EachAgentCanHaveItsOwnGoal) {
  World world =
      world_of(two_rooms("budget='100'") +
               species("a", "<navigate at='15.5 row'/>", runner_body + "<vars row='0'/>") +
               "<spawn species='a' count='45' at='3 4' radius='2'/>");
  const std::vector<AgentId> ids = world.players("a");
  const auto row_of = [](AgentId id) { return static_cast<float>(id.index % 9) + 0.5F; };
  for (const AgentId id : ids) world.set_var(id, "row", row_of(id));
  EXPECT_EQ(count_events(world, 330, EventKind::arrived), 45);
  for (const AgentId id : ids) {
    EXPECT_THAT(world.agent(id).position(), is_near({15.5, row_of(id)}, 0.05));
  }
}

TEST(Navigate, ANewbornDoesNotInheritTheWayOfTheDead) {
  World world =
      world_of(two_rooms("budget='3'") + species("a", "<navigate at='9.5 4.5'/>", runner_body) +
               spawn_at("a", "1.5 4.5"));
  run(world, 2);
  world.despawn(first(world, "a").id());
  world.spawn("a", {.position = {15.5, 4.5}});
  EXPECT_EQ(count_events(world, 250, EventKind::arrived), 1);
}

TEST(Navigate, PreyBreakOutOfADeadEnd) {
  World world =
      world_of(two_rooms() + hosted_prey +
               species("a", "<navigate target='prey' away='12'/>", runner_body + prey_sense) +
               spawn_at("a", "12.5 3.5") + spawn_at("prey", "10.5 4.5"));
  EXPECT_EQ(count_events(world, 300, EventKind::arrived), 1);
  EXPECT_GT(distance(place_of(world), {10.5, 4.5}), 8);
}

TEST(SetTile, MovesWhoeverIsOnItAndOutlastsAChangeOfParam) {
  World world =
      world_of(two_rooms() +
               species("a", "<navigate at='9.5 1.5'/>", "<params r='0.3'/><body radius='r'/>") +
               species("b", "", "<body kind='tile' solid='true'/>") + spawn_at("a", "7.5 1.5") +
               spawn_at("b", "7.5 1.5"));
  world.set_tile({7, 1}, TileMap::wall);
  world.set_param("a", "r", 0.2F);
  EXPECT_TRUE(world.map()->blocked({7, 1}));
  for (const char* name : {"a", "b"})
    EXPECT_FALSE(world.map()->blocked(tile_at(place_of(world, name))));
  EXPECT_EQ(count_events(world, 200, EventKind::arrived), 1);
}

TEST(SetTile, RefusesWhatCannotBe) {
  World world = world_of(level_of({".#"}) + species("a") + spawn_at("a", "0.5 0.5"));
  EXPECT_THAT([&] { world.set_tile({0, 0}, TileMap::wall); }, refuses("nowhere to stand"));
  EXPECT_THROW(world.set_tile({5, 0}, 1), Error);
  EXPECT_THROW(world.set_tile({0, 0}, 0), Error);
  EXPECT_THAT([] { world_of("").set_tile({}, 1); }, refuses("no map"));
}

TEST(Navigate, MistakesInTheSceneAreExplained) {
  const auto loading = [](const std::string& rules) {
    return [rules] {
      world_of(two_rooms() + species("a", rules, "<sense name='s' role='a' range='9'/>"));
    };
  };
  EXPECT_THAT(loading("<navigate at='7.5 0.5'/>"), refuses("is in a wall"));
  EXPECT_THAT(loading("<navigate at='x 1' way='shared'/>"), refuses("cannot be a formula"));
  EXPECT_THAT(loading("<navigate target='s' away='5'/>"), refuses("cannot play that role"));
  EXPECT_THAT(loading("<navigate at='1 1' away='5' way='own'/>"), refuses("share a field"));
  EXPECT_THAT(loading("<navigate at='1 1'/><navigate at='2 2'/>"), refuses("one <navigate>"));
  EXPECT_THAT([] { world_of(two_rooms("budget='0'")); }, refuses("1 or more"));
}

}  // namespace
}  // namespace veld::worlds
