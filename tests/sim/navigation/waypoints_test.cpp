#include "sim/navigation/levels.hpp"

namespace veld::worlds {
namespace {

/// From a to d by b, or the long way by c. Nothing leads back from e.
std::string crossroads() {
  return "<world rate='30'><waypoint name='a' at='0 0' to='b c'/><waypoint name='b' at='5 4' "
         "to='d'/>"
         "<waypoint name='c' at='5 -8' to='d'/><waypoint name='d' at='10 0' one-way='e'/>"
         "<waypoint name='e' at='20 0'/></world>";
}

World road_trip(const std::string& from, const std::string& to, const std::string& rest = "") {
  return world_of(crossroads() + rest + species("a", "<navigate at='" + to + "'/>", runner_body) +
                  spawn_at("a", from));
}

/// Where it is along y as it passes half way.
float half_way(World& world) {
  while (place_of(world).x < 5 && world.steps() < 400) world.step();
  return place_of(world).y;
}

TEST(Waypoints, TheCheapestOpenLinksAreTaken) {
  World world = road_trip("0 0", "11 1");
  EXPECT_NEAR(half_way(world), 4, 0.7);
  EXPECT_EQ(count_events(world, 200, EventKind::arrived), 1);
  World closed = road_trip("0 0", "11 1");
  run(closed, 5);
  closed.set_link("d", "b", TileMap::wall);
  EXPECT_NEAR(half_way(closed), -8, 1.2);
}

TEST(Waypoints, ANewPlanJustPastOneDoesNotTurnBack) {
  World world = road_trip("0 0", "10 0");
  for (int step = 0; step < 120; ++step) {
    world.set_link("a", "c", static_cast<float>(1 + step % 2));
    world.step();
    ASSERT_GE(first(world, "a").velocity().x, 0) << step;
  }
  EXPECT_GT(place_of(world).x, 8);
}

TEST(Waypoints, AOneWayLinkLeadsNowhereBack) {
  World world = road_trip("20 0", "0 0");
  EXPECT_EQ(count_events(world, 30, EventKind::no_way), 1);
}

TEST(Waypoints, AnObstacleBesideTheRoadChangesNothing) {
  World plain = road_trip("0 0", "10 0");
  World beside = road_trip("0 0", "10 0", "<obstacle at='5 -3' radius='1'/>");
  EXPECT_EQ(half_way(beside), half_way(plain));
}

TEST(Waypoints, ALinkWithAnObstacleOnItIsTakenOnlyForWantOfAnother) {
  const auto farthest_off = [](const std::string& bypass) {
    World world = world_of(
        "<world rate='30'><waypoint name='a' at='0 0' to='b'/><waypoint name='b' at='20 0'/>" +
        bypass + "</world><obstacle at='10 0' size='1 3'/>" +
        species("a", "<navigate at='20 0'/>", runner_body) + spawn_at("a", "0 0"));
    float off = 0;
    int arrivals = 0;
    for (int step = 0; step < 600; ++step) {
      arrivals += count_events(world, 1, EventKind::arrived);
      off = std::max(off, std::abs(place_of(world).y));
    }
    EXPECT_EQ(arrivals, 1);
    return off;
  };
  EXPECT_GT(farthest_off("<waypoint name='c' at='10 9' to='a b'/>"), 8);
  EXPECT_THAT(farthest_off(""), testing::AllOf(testing::Gt(1.75), testing::Lt(3)));
}

TEST(Waypoints, OneOnTheFloorAboveIsNotReachedFromBelow) {
  World world = world_of(
      "<world space='3d' rate='30'><waypoint name='a' at='0 0 0' to='b'/>"
      "<waypoint name='b' at='4 3 0'/></world>" +
      species("a", "<navigate at='4 3 0'/>", walker_body) + spawn_at("a", "0 0 0"));
  EXPECT_EQ(count_events(world, 100, EventKind::arrived), 0);
  EXPECT_EQ(count_events(world, 100, EventKind::stuck), 1);
}

TEST(Waypoints, AreWrittenAsTheyWereRead) {
  const World world = road_trip("0 0", "10 0");
  EXPECT_EQ(parse_scene(to_xml(world.scene())).world.waypoints.size(), 5U);
}

TEST(Waypoints, MistakesAreExplained) {
  EXPECT_THAT([] { world_of("<world><waypoint name='gate' at='0 0' to='gaet'/></world>"); },
              refuses("did you mean \"gate\""));
  World world = road_trip("0 0", "10 0");
  EXPECT_THAT([&] { world.set_link("a", "d", 1); }, refuses("have no link"));
  EXPECT_THAT([&] { world.set_link("a", "z", 1); }, refuses("no waypoint"));
}

}  // namespace
}  // namespace veld::worlds
