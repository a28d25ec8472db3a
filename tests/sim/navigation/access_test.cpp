#include <set>

#include "sim/navigation/drawn_levels.hpp"
#include "veld/snapshot.hpp"

namespace veld::worlds {
namespace {

/// A yard of 30 by 20 with a wall at x from 14 to 16. Its near door, at y from 2 to 5, is "gate",
/// and its far door is at y from 15 to 18. The ground from y of 8 to 12 on the left is "water".
class OwnAccess : public OnEachDrawing {
 protected:
  static Scene yard(const std::string& cast) {
    const Blocks walls{{14, 0, 16, 2, 3}, {14, 5, 16, 15, 3}, {14, 18, 16, 20, 3}};
    const std::vector<std::pair<std::string, Block>> areas{{"gate", {14, 2, 16, 5}},
                                                           {"water", {0, 8, 8, 12}}};
    if (on_mesh()) {
      MeshSettings settings;
      for (const auto& [name, box] : areas) {
        settings.areas.push_back(
            {.name = name,
             .box = std::array<Vec3, 2>{{{box.left, -1, box.front}, {box.right, 2, box.back}}}});
      }
      Blocks all = walls;
      all.push_back({0, 0, 30, 20});
      static const auto data = on_blocks(all, "", settings).world.navmesh.data;
      Scene scene = parse_scene("<scene version='1'><world space='3d' rate='20'/></scene>");
      scene.world.navmesh = {.data = data};
      return with_cast(scene, cast);
    }
    Scene scene = draw(30, 20, walls, "");
    TileMap map = *scene.world.tiles;
    for (int i = 0; i < 30 * 20; ++i) {
      for (const auto& [name, box] : areas) {
        if (box.gap_to(centre_of({i % 30, i / 30})) == 0) map.set_kind({i % 30, i / 30}, name);
      }
    }
    scene.world.tiles = std::make_shared<const TileMap>(map);
    return with_cast(scene, cast);
  }

  /// The names in `access` can be checked only once the level is there.
  static Scene with_cast(const Scene& scene, std::string cast) {
    for (std::size_t place = 0; (place = cast.find("<access ", place)) != std::string::npos;)
      cast.insert(place += 8, "later='true' ");
    Scene whole =
        parse_scene(std::string("<scene version='1'><world rate='20' ") +
                    (on_mesh() ? "space='3d'" : "size='30 20'") + "/>" + cast + "</scene>");
    whole.world = scene.world;
    return whole;
  }

  static std::string crosser(const std::string& name, const std::string& access,
                             const std::string& way = "own") {
    return species(name, "<navigate way='" + way + "' at='" + at(26.5F, 3.5F) + "'/>",
                   body() + access);
  }

  /// The y at which each agent passed the wall, by its index; 0 if it did not.
  static std::vector<float> crossings(World& world, int seconds) {
    std::vector<float> found(8);
    for (int step = 0; step < 20 * seconds; ++step) {
      world.step();
      for (const SpeciesInfo& info : world.species()) {
        for (const Agent agent : world.agents(info.name)) {
          const Vec3 place = in_plan(agent.position());
          if (std::abs(place.x - 15) < 0.3F) found[agent.id().index] = place.y;
        }
      }
    }
    return found;
  }
  static auto by_gate() { return testing::FloatNear(3.5F, 1.5F); }
  static auto by_far_door() { return testing::FloatNear(16.5F, 1.5F); }

 public:
  const std::string keyed = "<vars key='0'/><access area='gate' open='key'/>";
  const std::string start = at(10.5F, 3.5F);
};

TEST_P(OwnAccess, ASpeciesGoesRoundWhatIsDearToItAlone) {
  for (const std::string way : {"own", "shared"}) {
    World world(yard(crosser("a", "", way) + crosser("b", "<access area='gate' cost='50'/>", way) +
                     spawn_at("a", start) + spawn_at("b", start)));
    const std::vector<float> doors = crossings(world, 12);
    EXPECT_THAT(doors[0], by_gate()) << way;
    EXPECT_THAT(doors[1], by_far_door()) << way;
  }
}

TEST_P(OwnAccess, AGateOpensToThoseWithTheKey) {
  for (const std::string way : {"own", "shared"}) {
    World world(yard(crosser("a", keyed, way) + spawn_at("a", start) + "<spawn species='a' at='" +
                     start + "'><vars key='1'/></spawn>"));
    const std::vector<float> doors = crossings(world, 12);
    EXPECT_THAT(doors[0], by_far_door()) << way;
    EXPECT_THAT(doors[1], by_gate()) << way;
  }
}

TEST_P(OwnAccess, AGateStopsABodyUntilItHasTheKey) {
  World world(yard(species("a", "<seek at='" + at(26.5F, 3.5F) + "'/>", body() + keyed) +
                   spawn_at("a", start)));
  run(world, 80);
  EXPECT_THAT(in_plan(place_of(world)).x, testing::FloatNear(13.8F, 0.4F));
  world.set_var(first(world, "a").id(), "key", 1);
  run(world, 60);
  EXPECT_GT(in_plan(place_of(world)).x, 18);
}

TEST_P(OwnAccess, OneThatLosesItsKeyInTheGateWalksOut) {
  World world(
      yard(crosser("a", keyed) + "<spawn species='a' at='" + start + "'><vars key='1'/></spawn>"));
  for (int step = 0; step < 99 && in_plan(place_of(world)).x < 14.6F; ++step) world.step();
  world.set_var(first(world, "a").id(), "key", 0);
  EXPECT_EQ(run_for(world, 14), (Tally{.arrived = 1}));
}

TEST_P(OwnAccess, WhatTheWorldHasClosedIsClosedToAll) {
  World world(
      yard(crosser("a", "<access area='gate' cost='1' open='true'/>") + spawn_at("a", start)));
  on_mesh() ? world.set_open("gate", false) : world.set_tiles({14, 2}, {15, 4}, TileMap::wall);
  EXPECT_THAT(crossings(world, 12)[0], by_far_door());
}

TEST_P(OwnAccess, BoatsAreBornOnTheWaterAndNeverLeaveIt) {
  const std::string afloat = body() + "<access area='*' open='false'/><access area='water'/>";
  World world(yard(species("a", "<navigate at='" + at(26.5F, 3.5F) + "'/>", afloat) +
                   species("b", "<wander/>", afloat) +
                   "<spawn species='a'/><spawn species='b' count='12'/>"));
  int no_ways = 0;
  for (int step = 0; step < 120; ++step) {
    for (const std::string name : {"a", "b"}) {
      for (const Agent boat : world.agents(name))
        ASSERT_LT((Block{0, 8, 8, 12}.gap_to(in_plan(boat.position()))), 0.25F) << step;
    }
    no_ways += count_events(world, 1, EventKind::no_way);
  }
  EXPECT_EQ(no_ways, 1);
  EXPECT_THAT(in_plan(place_of(world)), is_near({8, 8}, 1));
}

TEST_P(OwnAccess, QueriesHeedASpeciesGatesButSightDoesNot) {
  const World world(yard(species("a", "", body()) +
                         species("b", "", body() + "<access area='gate' open='false'/>")));
  const Vec3 from = point(10.5F, 3.5F);
  const Vec3 to = point(20.5F, 3.5F);
  EXPECT_NEAR(world.find_way("a", from, to, {}).length, 10, 0.1);
  EXPECT_GT(world.find_way("b", from, to, {}).length, 25);
  EXPECT_TRUE(world.can_reach("a", from, point(15, 3.5F)));
  EXPECT_FALSE(world.can_reach("b", from, point(15, 3.5F)));
  EXPECT_FALSE(world.cast("a", from, to).blocked);
  EXPECT_TRUE(world.cast("b", from, to).blocked);
  EXPECT_LT(world.nearest_ground("b", point(14.6F, 3.5F)).x, 14.2F);
  EXPECT_TRUE(world.sees("b", from, to));
}

TEST_P(OwnAccess, AGroupThatIsOrderedThroughAGateSplitsByItsKeys) {
  const std::string some = "<spawn species='a' count='36' pattern='grid' radius='2.3' at='";
  World world(yard(species("a", "", body() + keyed) + some + at(10, 9) + "'/>" + some + at(10, 3) +
                   "'><vars key='1'/></spawn>"));
  std::vector<AgentId> all;
  for (const Agent agent : world.agents("a")) all.push_back(agent.id());
  world.order(all, {.to = point(24, 5)});
  int past = 0;
  std::set<std::uint32_t> by_the_gate;
  for (int step = 0; step < 600 && past < 72; ++step) {
    world.step();
    past = 0;
    for (const Agent agent : world.agents("a")) {
      const Vec3 place = in_plan(agent.position());
      past += place.x > 16 ? 1 : 0;
      if (std::abs(place.x - 15) > 0.5F || place.y > 10) continue;
      ASSERT_EQ(agent.var("key"), 1) << step;
      by_the_gate.insert(agent.id().index);
    }
  }
  EXPECT_EQ(past, 72);
  // The throng may carry a few so far along the wall that the other door is nearer.
  EXPECT_GE(by_the_gate.size(), 28);
}

TEST_P(OwnAccess, OneThatFleesDoesNotMakeForAGateThatIsClosedToIt) {
  Scene scene(yard(hosted_prey +
                   species("a", "<navigate target='prey'/>",
                           body() + prey_sense + "<access area='gate' open='false'/>") +
                   spawn_at("a", at(12.5F, 3.5F)) + spawn_at("prey", at(8.5F, 2.5F))));
  scene.species[1].brain.states[0].behaviours[0].settings.push_back({"away", "18"});
  World world(scene);
  EXPECT_THAT(crossings(world, 12)[0], testing::Not(by_gate()));
  EXPECT_GT(distance(place_of(world), place_of(world, "prey")), 13);
}

TEST_P(OwnAccess, ARestoredWorldGoesOnAlikeAsKeysAndDangerChange) {
  const std::string access =
      "<vars key='random(0, 1) &lt; 0.5' fear='random(0, 4)'/><access grid='danger' cost='3'/>"
      "<access area='gate' open='key == (time &lt; 1.5)'/><access area='water' cost='1 + (fear > "
      "2)'/>";
  const Scene scene = yard("<grid name='danger' cell='5' fade='0.5'/>" + crosser("a", access) +
                           crosser("b", access, "shared") +
                           species("fire", "<deposit grid='danger' by='1'/><wander/>", body()) +
                           "<spawn species='a' count='6'/><spawn species='b' count='6'/>"
                           "<spawn species='fire'/>");
  World world(scene);
  World other(scene);
  for (int round = 0; round < 4; ++round) {
    const Snapshot early = world.save();
    run(world, 13);
    const std::uint64_t hash = world.hash();
    other.restore(Snapshot::from_bytes(early.to_bytes()));
    world.restore(early);
    for (World* const one : {&world, &other}) {
      run(*one, 13);
      ASSERT_EQ(one->hash(), hash) << round;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Levels, OwnAccess, testing::Values("tiles", "mesh"), name_of_drawing);

class Danger : public OnEachDrawing {};

TEST_P(Danger, OnlyThoseWhoFearItGoRoundIt) {
  for (const std::string way : {"own", "shared"}) {
    const std::string going = "<navigate way='" + way + "' at='" + at(28, 10) + "'/>";
    World world(draw(
        30, 20, {},
        "<grid name='danger' cell='2' spread='3' fade='0.5'/>" +
            species("turret", "<deposit grid='danger' rate='20'/>", body()) +
            species("a", going, body() + "<vars fear='0'/><access grid='danger' cost='fear'/>") +
            spawn_at("turret", at(15, 10))));
    run(world, 40);
    const AgentId bold = world.spawn("a", Birth{point(2, 10)});
    const AgentId wary = world.spawn("a", Birth{point(2, 10)});
    world.set_var(wary, "fear", 5);
    std::array<double, 2> nearest{99, 99};
    int arrived = 0;
    for (int step = 0; step < 400 && arrived < 2; ++step) {
      arrived += count_events(world, 1, EventKind::arrived);
      nearest[0] = std::min(nearest[0], distance(world.agent(bold).position(), point(15, 10)));
      nearest[1] = std::min(nearest[1], distance(world.agent(wary).position(), point(15, 10)));
    }
    EXPECT_EQ(arrived, 2) << way;
    EXPECT_LT(nearest[0], 1) << way;
    EXPECT_GT(nearest[1], 4) << way;
  }
}

INSTANTIATE_TEST_SUITE_P(Levels, Danger, testing::Values("tiles", "mesh", "obstacles"),
                         name_of_drawing);

TEST(OwnAccessToWaypoints, AWayLeavesOutAWaypointThatIsClosedOrDear) {
  const World world = world_of(
      "<world><waypoint name='s' at='1 1' to='bridge ford'/><waypoint name='bridge' at='11 1'/>"
      "<waypoint name='ford' at='11 11'/><waypoint name='e' at='21 1' to='bridge ford'/></world>" +
      species("a") + species("b", "", "<access area='bridge' open='false'/>") +
      species("c", "", "<access area='bridge' cost='3'/>"));
  EXPECT_NEAR(world.find_way("a", {1, 1}, {21, 1}, {}).length, 20, 1e-3);
  EXPECT_NEAR(world.find_way("b", {1, 1}, {21, 1}, {}).length, 20 * std::sqrt(2), 1e-3);
  EXPECT_NEAR(world.find_way("c", {1, 1}, {21, 1}, {}).length, 20 * std::sqrt(2), 1e-3);
}

TEST(OwnAccessToLinks, OnlyThoseWhoMayClimbTakeALadder) {
  Scene scene = on_blocks({{0, 0, 10, 10}, {14, 0, 24, 10}},
                          species("a", "", walker_body) + species("b", "", walker_body));
  MeshData data = *scene.world.navmesh.data;
  data.links.push_back({.name = "ladder", .from = {9, 0, 5}, .to = {15, 0, 5}, .both_ways = false});
  scene.world.navmesh.data = std::make_shared<const MeshData>(data);
  scene.species[0].access.push_back({.area = "ground", .cost = "2"});
  scene.species[1].access.push_back({.area = "ladder", .open = "false"});
  const World world(scene);
  EXPECT_TRUE(world.can_reach("a", {2, 0, 2}, {20, 0, 2}));
  EXPECT_FALSE(world.can_reach("b", {2, 0, 2}, {20, 0, 2}));
}

TEST(OwnAccessToAreas, AnAreaThatTheGameAddsLaterIsClosedToThoseWhoNameIt) {
  World world(
      on_blocks({{0, 0, 24, 10}},
                species("a", "", walker_body) +
                    species("b", "<navigate at='22 0 5'/>",
                            walker_body + "<access area='fire' open='false' later='true'/>") +
                    spawn_at("b", "2 0 5")));
  run(world, 5);
  world.add_area("fire", {11, -1, -1}, {13, 1, 11});
  EXPECT_TRUE(world.can_reach("a", {2, 0, 5}, {22, 0, 5}));
  EXPECT_FALSE(world.can_reach("b", {2, 0, 5}, {22, 0, 5}));
  EXPECT_EQ(run_for(world, 6).no_way, 1);
  EXPECT_NEAR(place_of(world, "b").x, 11, 0.4);
}

TEST(OwnAccessInScenes, MistakesAreToldWithTheirFix) {
  const auto with = [](const std::string& access) {
    return [access] {
      world_of(level_of({"..~", "..d"}, "kinds='~=water d=door'") + species("a", "", access));
    };
  };
  EXPECT_NO_THROW(with("<access area='water' cost='2'/>")());
  EXPECT_THAT(with("<access area='watr' cost='2'/>"), refuses("did you mean \"water\""));
  EXPECT_THAT(with("<access cost='2'/>"), refuses("either \"area\" or \"grid\""));
  EXPECT_THAT(with("<access area='door' cost='0'/>"), refuses("open=\"false\""));
  EXPECT_THAT(with("<access area='door' open='speed > 1'/>"), refuses("put the rest in a var"));
  EXPECT_THAT(with("<access area='door'/><access area='door'/>"), refuses("already"));
}

TEST(OwnAccessInScenes, KindsOfTileAndAccessAreWrittenAsTheyWereRead) {
  const Scene scene = parse_scene(
      "<scene version='1'>" + level_of({".#~", "3.d"}, "kinds='~=water d=door' costs='~=4'") +
      species("a", "", "<access area='door' open='false'/>") + "</scene>");
  EXPECT_EQ(scene.world.tiles->kind({2, 0}), "water");
  EXPECT_EQ(scene.world.tiles->cost({2, 0}), 4);
  EXPECT_EQ(scene.world.tiles->kind({0, 1}), "ground");
  const Scene again = parse_scene(to_xml(scene));
  EXPECT_EQ(*again.world.tiles, *scene.world.tiles);
  EXPECT_EQ(again.species[0].access[0].area.text, "door");
}

}  // namespace
}  // namespace veld::worlds
