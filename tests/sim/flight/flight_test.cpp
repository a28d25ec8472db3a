// Agents that fly or swim by `navigate` and by orders.
#include "sim/flight/volumes.hpp"
#include "sim/navigation/living_levels.hpp"

namespace veld::worlds {
namespace {

constexpr Vec3 far_corner{27, 2, 3};
const std::string to_far_corner = "<navigate at='27 2 3'/>";

std::string bats(const std::string& rules, int count = 1, const std::string& limits = "",
                 const std::string& senses = "") {
  return species("a", rules, "<body speed='6' force='24' radius='0.25' " + limits + "/>" + senses) +
         "<spawn species='a' at='4 4 4' radius='2' count='" + std::to_string(count) + "'/>";
}

/// What happens to the agents of "a" in some seconds.
struct FlightLog {
  int arrived = 0;
  int no_way = 0;
  int stuck = 0;
  int orders_done = 0;
  double clearance = HUGE_VAL;
  double longest = 0;  // that one flew until it arrived

  FlightLog(World& world, const Slabs& slabs, int seconds) {
    std::vector<double> flown(world.population());
    for (int step = 0; step < 30 * seconds; ++step) {
      world.step();
      for (const Agent agent : world.agents("a")) {
        clearance = std::min(clearance, clearance_of(agent.position(), slabs));
        flown[agent.id().index] += norm(agent.velocity()) / 30;
      }
      for (const Event& event : world.events()) note(event, flown);
    }
  }

  void note(const Event& event, const std::vector<double>& flown) {
    if (event.kind == EventKind::arrived) longest = std::max(longest, flown[event.agent.index]);
    arrived += event.kind == EventKind::arrived ? 1 : 0;
    no_way += event.kind == EventKind::no_way ? 1 : 0;
    stuck += event.kind == EventKind::stuck ? 1 : 0;
    orders_done += event.kind == EventKind::order_done ? 1 : 0;
  }
};

TEST(Flight, TakesEveryBatThroughAWindowByItsOwnWayOrAField) {
  const Slabs slabs = hall_with_window(0.8F);
  const double shortest = shortest_among(slabs, 0.25F, {3, 3, 3}, far_corner);
  for (const auto& mesh : {triangles_of(slabs), std::shared_ptr<MeshData>()}) {
    for (const std::string way : {"own", "shared", "auto"}) {
      SCOPED_TRACE(way + (mesh ? " among triangles" : " among obstacles"));
      const int count = way == "own" ? 6 : 40;
      World world =
          world_among(slabs, mesh, bats("<navigate at='27 2 3' way='" + way + "'/>", count));
      const FlightLog log(world, slabs, 12);
      EXPECT_EQ(log.arrived, count);
      EXPECT_EQ(log.no_way + log.stuck, 0);
      EXPECT_GT(log.clearance, 0.245);
      EXPECT_LT(log.longest, 1.1 * shortest);
      EXPECT_THAT(place_of(world), is_near(far_corner, 0.25));
    }
  }
}

TEST(Flight, TellsOfNoWayWhileTheWindowIsShutAndGoesOnOnceItOpens) {
  const Slabs slabs = hall_with_window(2);
  for (const int count : {1, 32}) {
    World world =
        world_among(slabs, triangles_of(slabs), bats(to_far_corner, count), "budget='200000'");
    run(world, 20);
    const ObstacleId shutter = world.add_obstacle({.points = {{15, 7, 16}}, .size = {1, 3, 3}});
    const FlightLog shut(world, slabs, 8);
    EXPECT_EQ(shut.no_way, count);
    EXPECT_EQ(shut.arrived + shut.stuck, 0);
    EXPECT_THAT(place_of(world), is_near({14.75F, 2, 3}, 2));
    world.remove_obstacle(shutter);
    EXPECT_EQ(FlightLog(world, slabs, 12).arrived, count);
  }
}

TEST(Flight, TellsOfNoWayWhileObstaclesComeAndGoElsewhere) {
  World world = world_among(hall_with_window(0.1F), nullptr, bats(to_far_corner));
  int told = 0;
  for (int step = 0; step < 60; ++step) {
    const ObstacleId far = world.add_obstacle({.points = {{100, 0, 0}}, .radius = 1});
    told += count_events(world, 1, EventKind::no_way);
    world.remove_obstacle(far);
    told += count_events(world, 1, EventKind::no_way);
  }
  EXPECT_EQ(told, 1);
}

TEST(Flight, GoesRoundTheTrianglesOfATileThatComesAndNotOfOneThatHasGone) {
  const Slabs wall{{{11, 0, 0}, {12, 9, 8}}};
  MeshTile walled = tile_of(1, 0);
  walled.shape = triangles_of(wall)->shape;
  World world =
      world_among({}, std::make_shared<MeshData>(streamed_mesh()), bats("<navigate at='20 4 4'/>"));
  const auto length = [&] { return world.find_way("a", {4, 4, 4}, {20, 4, 4}).length; };
  run(world, 3);
  world.add_mesh_tile(walled);
  EXPECT_NEAR(length(), std::hypot(7, 4.25) + 1 + std::hypot(8, 4.25), 0.5);
  World copy = World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()));
  const FlightLog log(world, wall, 6);
  EXPECT_EQ(log.arrived, 1);
  EXPECT_GT(log.clearance, 0.245);
  run(copy, 180);
  EXPECT_EQ(copy.hash(), world.hash());
  world.remove_mesh_tile(1, 0);
  EXPECT_NEAR(length(), 16, 1e-3);
}

TEST(Flight, IsStuckOnlyWhenHeldBack) {
  World world = world_among(hall_with_window(2), nullptr, bats(to_far_corner));
  int stuck = 0;
  for (int step = 0; step < 120; ++step) {
    world.place(first(world, "a").id(), {4, 4, 4});
    stuck += count_events(world, 1, EventKind::stuck);
  }
  EXPECT_EQ(stuck, 1);
}

TEST(Flight, NeverPassesThroughATriangleHoweverItIsPushed) {
  const Slabs slabs = hall_with_window(0.1F);
  World world = world_among(slabs, triangles_of(slabs, 3),
                            bats("<wander/><navigate at='4 4 4' weight='0.1'/>", 20));
  Random random(2);
  for (int step = 0; step < 200; ++step) {
    for (const Agent agent : world.agents("a")) {
      ASSERT_GT(clearance_of(agent.position(), slabs), 0.24);
      ASSERT_EQ((Slab{{0, 0, 0}, {15, 10, 20}}.distance_to(agent.position())), 0);
      if (step % 10 == 0) world.push(agent.id(), random.point(-300, 300));
    }
    world.step();
  }
}

TEST(Flight, KeepsToTheLimitsOfTheBody) {
  const Slabs slabs = hall_with_window(4);
  for (const std::string limits : {"turn='120'", "climb='20'", "min-speed='4' turn='180'",
                                   "min-speed='3' turn='150' climb='30'", "kind='thruster'"}) {
    World world = world_among(slabs, triangles_of(slabs),
                              bats("<navigate at='25 4 6' within='1'/>", 1, limits));
    const FlightLog log(world, slabs, 20);
    EXPECT_GE(log.arrived, 1) << limits;
    EXPECT_EQ(log.no_way, 0) << limits;
    EXPECT_GT(log.clearance, 0.245) << limits;
  }
}

TEST(Flight, CarriesOutTheOrderOfAGroup) {
  const Slabs slabs = hall_with_window(2);
  for (const int count : {3, 36}) {
    World world = world_among(slabs, triangles_of(slabs), bats("", count));
    std::vector<AgentId> group;
    for (const Agent agent : world.agents("a")) group.push_back(agent.id());
    world.order(group, {.to = Vec3{25, 3, 6}});
    EXPECT_GT(first(world, "a").remaining_distance().value_or(0), 27);
    EXPECT_EQ(FlightLog(world, slabs, 25).orders_done, count);
  }
}

TEST(Flight, FollowsATargetThatMoves) {
  const Slabs slabs = hall_with_window(1.5F);
  for (const int count : {1, 32}) {
    World world = world_among(
        slabs, nullptr, hosted_prey + bats("<navigate target='prey'/>", count, "", prey_sense));
    const AgentId prey = world.spawn("prey", {.position = far_corner});
    for (int step = 0; step < 420; ++step) {
      world.place(prey, far_corner + Vec3{0, 0.01F, 0.03F} * static_cast<float>(step));
      world.step();
    }
    for (const Agent agent : world.agents("a"))
      EXPECT_THAT(agent.position(), is_near(world.agent(prey).position(), 1));
  }
}

TEST(Flight, FleesThroughTheWindowWhenTheRoomIsTooSmall) {
  const std::string cast = hosted_prey +
                           bats("<navigate target='prey' away='24'/>", 5, "", prey_sense) +
                           spawn_at("prey", "1 2 2");
  const Slabs slabs = hall_with_window(2);
  World world = world_among(slabs, triangles_of(slabs), cast);
  const FlightLog log(world, slabs, 10);
  EXPECT_EQ(log.arrived, 5);
  EXPECT_GT(log.clearance, 0.245);
  for (const Agent agent : world.agents("a")) {
    EXPECT_GT(agent.position().x, 15);
    EXPECT_GT(shortest_among(slabs, 0.25F, {1, 2, 2}, agent.position()), 22);
  }

  World in_the_open = world_among({}, nullptr, cast);
  EXPECT_EQ(FlightLog(in_the_open, {}, 10).arrived, 5);
  EXPECT_NEAR(distance(place_of(in_the_open), {1, 2, 2}), 27, 4);
}

TEST(Flight, KeepsASwimmerInItsWater) {
  // A weir reaches the surface of the pool, and has a gap at one end.
  const auto fish_to = [](const std::string& goal) {
    return world_among({{{14, -1, -1}, {15, 6.5F, 17}}}, nullptr,
                       "<region name='pool' at='15 3 10' size='30 6 20'/>" +
                           bats("<navigate at='" + goal + "'/><contain region='pool'/>"));
  };
  World world = fish_to("27 4 3");
  float farthest = 0;
  for (int step = 0; step < 450; ++step) {
    world.step();
    farthest = std::max(farthest, place_of(world).z);
  }
  EXPECT_GT(farthest, 17);
  EXPECT_THAT(place_of(world), is_near({27, 4, 3}, 0.3));
  World ashore = fish_to("5 9 3");
  EXPECT_EQ(count_events(ashore, 30, EventKind::no_way), 1);
}

TEST(Flight, GivesWaysOnFootAndInTheAirToOneThatDoesBoth) {
  const Slabs slabs = hall_with_window(1.5F);
  World world = world_among(slabs, triangles_of(slabs), R"(
    <species name='a'><body walks='true' speed='6' force='24' radius='0.25'/><brain>
      <state name='walk'><navigate at='12 0 4'/><on signal='arrived'><go to='out'/></on></state>
      <state name='out' walks='false'><navigate at='27 2 3'/><on signal='arrived'><go to='back'/></on></state>
      <state name='back' walks='false'><navigate at='12 3 4'/><on signal='arrived'><go to='home'/></on></state>
      <state name='home'><navigate at='3 0 4'/></state>
    </brain></species><spawn species='a' at='3 0 4'/>)");
  world.add_obstacle({.points = {{7, 1, 4}}, .size = {1, 2, 9}});
  World copy = World::from_snapshot(world.save());
  int arrived = 0;
  for (int second = 0; second < 30; ++second) {
    copy.restore(world.save());
    const FlightLog log(world, {slabs.begin() + 1, slabs.end()}, 1);
    EXPECT_GT(log.clearance, 0.245);
    EXPECT_EQ(log.no_way + log.stuck, 0);
    arrived += log.arrived;
    run(copy, 30);
    ASSERT_EQ(copy.hash(), world.hash());
  }
  EXPECT_EQ(arrived, 4);
  EXPECT_THAT(place_of(world), is_near({3, 0, 4}, 0.3));
}

TEST(Flight, LandsOnTheFloorWhenTheRoofIsNearer) {
  const Slabs slabs = hall();
  const std::shared_ptr<MeshData> mesh = triangles_of(slabs);
  mesh->polygons.push_back({.corners = {{0, 11, 0}, {15, 11, 0}, {15, 11, 20}, {0, 11, 20}}});
  World world = world_among(slabs, mesh, R"(
    <species name='a'><body speed='6' force='24' radius='0.25'/><brain>
      <state name='up'><navigate at='5 9.5 5'/><on signal='arrived'><go to='down'/></on></state>
      <state name='down' walks='true'><navigate at='9 0 5'/></state>
    </brain></species><spawn species='a' at='5 7 5'/>)");
  EXPECT_EQ(FlightLog(world, slabs, 12).arrived, 2);
  EXPECT_THAT(place_of(world), is_near({9, 0, 5}, 0.3));
}

TEST(Flight, FindsItsWayInLongStepsFarFromTheCamera) {
  const Slabs slabs = hall_with_window(1.5F);
  World world = world_among(slabs, triangles_of(slabs),
                            bats(to_far_corner, 8, "", "<detail range='10' every='0.27'/>"));
  world.set_cameras(std::array{Vec3{500, 0, 0}});
  const FlightLog log(world, slabs, 15);
  EXPECT_EQ(log.arrived, 8);
  EXPECT_GT(log.clearance, 0.245);
}

TEST(Flight, GoesOnWithTheSameBitsFromASnapshotOfASearchAndOnAnyThreads) {
  const Slabs slabs = hall_with_window(1);
  const std::string cast =
      hosted_prey + spawn_at("prey", "2 2 2") + bats(to_far_corner, 300) +
      species("b", "<navigate at='20 8 3'/>", "<body radius='0.2'/>") + spawn_at("b", "9 5 5") +
      species("c", "<navigate target='prey' away='9'/>", prey_sense) + spawn_at("c", "3 3 3");
  World world = world_among(slabs, triangles_of(slabs), cast, "budget='12000'", {.threads = 1});
  for (int round = 0; round < 12; ++round) {
    if (round == 2) world.add_obstacle({.points = {{11, 6, 12}}, .radius = 2});
    World copy =
        World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()), {.threads = 2});
    run(world, 1 + 2 * round);
    run(copy, 1 + 2 * round);
    ASSERT_EQ(copy.hash(), world.hash()) << round;
  }
  EXPECT_GT(distance(place_of(world, "b"), {9, 5, 5}), 1);
}

TEST(Flight, IsNotDisturbedByAChangeFarFromItsWay) {
  // With this budget a search takes many steps, and would end with another way.
  const auto flight_with = [](Vec3 ball) {
    World world = world_among(hall_with_window(1), nullptr, bats(to_far_corner), "budget='4000'");
    run(world, 70);
    if (ball != Vec3{}) world.add_obstacle({.points = {ball}, .radius = 1});
    run(world, 120);
    return motion_of(world);
  };
  EXPECT_EQ(flight_with({100, 0, 0}), flight_with({}));
  EXPECT_NE(flight_with({20, 5, 11}), flight_with({}));
}

TEST(Flight, DrawsTheFreeCellsRoundItsFlyers) {
  const Slabs slabs = hall_with_window(2);
  World world = world_among(slabs, nullptr, bats(to_far_corner));
  world.step();
  std::vector<DebugLine> lines;
  world.draw(lines, {.layers = Layers::level});
  EXPECT_GT(lines.size(), 100U);
  for (const DebugLine& line : lines) {
    ASSERT_TRUE(std::ranges::none_of(
        slabs, [&](const Slab& slab) { return slab.stops(line.from, line.to, 0.2F); }));
  }
}

}  // namespace
}  // namespace veld::worlds
