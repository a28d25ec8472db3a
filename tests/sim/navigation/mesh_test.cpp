#include <array>
#include <memory>

#include "sim/navigation/levels.hpp"

namespace veld::worlds {
namespace {

/// How far a point is from the mesh.
double off_mesh(const World& world, Vec3 point) {
  return distance(world.navmesh()->nearest(point).position, point);
}

class NavigateOnMesh : public testing::TestWithParam<std::string> {
 protected:
  static std::string go(const std::string& goal) {
    return "<navigate " + goal + " way='" + GetParam() + "'/>";
  }
  static World trip(const std::string& from, const std::string& to, const std::string& parts = "") {
    return world_of(keep_level(parts) + species("a", go("at='" + to + "'"), walker_body) +
                    spawn_at("a", from));
  }
};

TEST_P(NavigateOnMesh, AGoalOverheadIsReachedOnlyByTheStairs) {
  World world = trip("10 0 10", "10 3.2 10");
  EXPECT_EQ(count_events(world, 60, EventKind::arrived), 0);
  EXPECT_EQ(count_events(world, 500, EventKind::arrived), 1);
  EXPECT_THAT(place_of(world), is_near({10, 3.2F, 10}, 0.25));
}

TEST_P(NavigateOnMesh, ChasersTakeTheStairsToATargetBelowTheLedgeThatIsSetEveryStep) {
  World world = world_of(keep_level() + hosted_prey +
                         species("a", go("target='prey'"), walker_body + prey_sense) +
                         spawn_at("a", "9 3.2 12") + spawn_at("prey", "7 0 12"));
  int arrivals = 0;
  for (int step = 0; step < 900 && arrivals == 0; ++step) {
    world.place(first(world, "prey").id(), {7, 0, 12 + std::sin(static_cast<float>(step) / 30)});
    arrivals += count_events(world, 1, EventKind::arrived);
    ASSERT_LT(off_mesh(world, place_of(world)), 0.01);
  }
  EXPECT_EQ(arrivals, 1);
  EXPECT_LT(distance(place_of(world), place_of(world, "prey")), 0.7);
}

TEST_P(NavigateOnMesh, GoesThroughTheDoorAndUpTheStairsWithoutAHalt) {
  World world = trip("4 0 4", "10 3.2 10");
  run(world, 20);
  while (distance(place_of(world), {10, 3.2F, 10}) > 2 && world.steps() < 900) {
    world.step();
    ASSERT_GT(norm(first(world, "a").velocity()), 1) << world.steps();
  }
}

TEST_P(NavigateOnMesh, ASprinterLeapsNoCorner) {
  World world =
      world_of(keep_level() +
               species("a", go("at='10 3.2 10'"),
                       "<body walks='true' speed='150' force='1e5' response='0' radius='0.4'/>") +
               "<spawn species='a' count='200' at='4 0 4' radius='20'/>");
  EXPECT_EQ(count_events(world, 60, EventKind::arrived), 200);
}

TEST_P(NavigateOnMesh, WaitsForADoorToOpen) {
  World world = trip("4 0 4", "16 0 12", "<area name='door' open='false'/>");
  EXPECT_EQ(count_events(world, 100, EventKind::no_way), 1);
  world.set_open("door", true);
  EXPECT_EQ(count_events(world, 400, EventKind::arrived), 1);
}

TEST_P(NavigateOnMesh, CrossesALink) {
  World world = trip("12 3.2 12", "4 0 10",
                     "<link name='leap' from='10 3.2 10' to='6 0 10' both-ways='false'/>");
  EXPECT_EQ(count_events(world, 120, EventKind::crossed), 1);
  EXPECT_THAT(place_of(world), is_near({4, 0, 10}, 0.3));
}

TEST_P(NavigateOnMesh, ACrowdRoundsACornerAbreast) {
  World world = world_of(keep_level() + species("a", go("at='28 0 22' spread='2'"), walker_body) +
                         "<spawn species='a' count='20' at='14 0 5'/>");
  std::vector<double> nearest(20, 99);
  for (int step = 0; step < 220; ++step) {
    world.step();
    for (const Agent agent : world.agents("a")) {
      double& least = nearest[agent.id().index % 20];
      least = std::min(least, distance(agent.position(), {24, 0, 8}));
    }
  }
  const auto [inmost, outmost] = std::minmax_element(nearest.begin(), nearest.end());
  EXPECT_GT(*outmost - *inmost, 0.8);
  EXPECT_LT(*outmost, 4);
}

INSTANTIATE_TEST_SUITE_P(Ways, NavigateOnMesh, testing::Values("own", "shared"),
                         [](const auto& way) { return way.param; });

TEST(MeshWorld, AFastFlockNeitherLeavesTheMeshNorPressesOnItsEdge) {
  for (const std::string least : {"0", "8"}) {
    World world = world_of(
        keep_level() +
        species("a", "<wander/><align target='s'/><cohere target='s'/><separate target='s'/>",
                "<body walks='true' speed='12' force='40' min-speed='" + least +
                    "'/><sense name='s' role='a' range='3'/>") +
        "<spawn species='a' count='30' at='4 0 4' radius='3'/>");
    int halted = 0;
    for (int step = 0; step < 150; ++step) {
      world.step();
      for (const Agent agent : world.agents("a")) {
        ASSERT_LT(off_mesh(world, agent.position()), 0.01);
        halted += step >= 50 && norm(agent.velocity()) < 1 ? 1 : 0;
      }
    }
    EXPECT_LT(halted, 30 * 100 / 20) << least;
  }
}

TEST(MeshWorld, TwoCrowdsPassInADoorWithoutOverlap) {
  const auto crowd = [](const std::string& name, const std::string& from, const std::string& to) {
    return "<species name='" + name + "' roles='all'>" + walker_body +
           "<sense name='s' role='all' range='4'/><brain><state name='go'><navigate within='2.5' "
           "at='" +
           to + "'/><avoid-agents target='s'/></state></brain></species><spawn species='" + name +
           "' count='6' pattern='ring' radius='1.2' at='" + from + "'/>";
  };
  World world =
      world_of(keep_level() + crowd("a", "16 0 4", "16 0 14") + crowd("b", "16 0 14", "16 0 4"));
  for (int step = 0; step < 600; ++step) {
    world.step();
    if (step % 10 != 0) continue;
    for (const float gap : world.evaluate("a", "s.distance")) ASSERT_GT(gap, 0.76);
  }
  for (const Agent agent : world.agents("a")) EXPECT_GT(agent.position().z, 10);
  for (const Agent agent : world.agents("b")) EXPECT_LT(agent.position().z, 7);
}

/// A world of rectangles, each given as x, z, x, z, whose walkers have goals of their own.
World errands_on(const std::vector<std::array<float, 4>>& rooms) {
  Scene scene = parse_scene(
      "<scene version='1'><world space='3d' rate='10'/>" +
      species("a", "<navigate at='gx 0 gz'/><avoid-agents target='s'/>",
              "<body walks='true' speed='1.5' force='8' radius='0.4'/><vars gx='0' gz='0'/>"
              "<sense name='s' role='a' range='5' nearest='6'/>") +
      "</scene>");
  MeshData data;
  for (const auto& [x, z, far_x, far_z] : rooms) {
    MeshPolygon room{.corners = {{x, 0, z}, {far_x, 0, z}, {far_x, 0, far_z}, {x, 0, far_z}}};
    if (!data.polygons.empty())
      room.neighbours = {static_cast<std::uint32_t>(data.polygons.size() - 1)};
    data.polygons.push_back(room);
  }
  scene.world.navmesh.data = std::make_shared<const MeshData>(data);
  return World(scene);
}

/// Sends each to the place opposite its own across x = 0, and counts who is there in the end.
int swap_sides(World& world, const std::vector<Vec3>& starts, int steps) {
  for (const Vec3 start : starts) {
    const AgentId id = world.spawn("a", {.position = start});
    world.set_var(id, "gx", -start.x);
    world.set_var(id, "gz", start.z);
  }
  for (int step = 0; step < steps; step += 20) {
    run(world, 20);
    EXPECT_THAT(world.evaluate("a", "s.distance"), testing::Each(testing::Gt(0.79)));
  }
  const std::vector<float> left = world.evaluate("a", "abs(x - gx) + abs(z - gz)");
  return static_cast<int>(std::ranges::count_if(left, [](float way) { return way < 0.8F; }));
}

/// Two blocks of people, 1.3 apart, that begin at x = -`near` and at `near`.
std::vector<Vec3> facing_blocks(float near, int columns, int rows) {
  std::vector<Vec3> places;
  for (int i = 0; i < 2 * columns * rows; ++i) {
    const auto [column, row, unused] = centre_of({i / 2 / rows, i / 2 % rows}) * 1.3F;
    places.push_back(
        {(near + column) * (i % 2 == 0 ? 1.0F : -1.0F), 0, row - 0.65F * static_cast<float>(rows)});
  }
  return places;
}

TEST(MeshWorld, TwoFilesTakeTurnsInAPassageForOne) {
  World world = errands_on({{-12, -4, -3, 4}, {-3, -0.2F, 3, 0.2F}, {3, -4, 12, 4}});
  EXPECT_EQ(swap_sides(world, facing_blocks(6, 2, 3), 1500), 12);
}

TEST(MeshWorld, TwoThrongsChangeRoomsThroughOneDoor) {
  World world = errands_on({{-14, -5, -1, 5}, {-1, -1.5F, 1, 1.5F}, {1, -5, 14, 5}});
  EXPECT_EQ(swap_sides(world, facing_blocks(2, 8, 7), 1600), 112);
}

TEST(MeshWorld, PreyFleeToASafeWalk) {
  World world =
      world_of(keep_level() + hosted_prey +
               species("a", "<navigate target='prey' away='15'/>", walker_body + prey_sense) +
               spawn_at("a", "3 0 3") + spawn_at("prey", "5 0 5"));
  run(world, 300);
  EXPECT_GT(distance(place_of(world), {5, 0, 5}), 12);
}

TEST(MeshWorld, TakesAMeshFromTheGame) {
  Scene scene = parse_scene("<scene version='1'><world space='3d'/>" +
                            species("a", "<navigate at='9 2 9'/>", walker_body) + "</scene>");
  scene.world.navmesh.data = std::make_shared<const MeshData>(
      MeshData{.polygons = {{.corners = {{0, 2, 0}, {10, 2, 0}, {10, 2, 10}, {0, 2, 10}}}}});
  World world(scene);
  world.spawn("a", {.position = {1, 2.5, 1}});
  EXPECT_THAT(place_of(world), is_near({1, 2, 1}));
  EXPECT_EQ(count_events(world, 300, EventKind::arrived), 1);
  EXPECT_THAT([&] { world.place(first(world, "a").id(), {50, 2, 0}); }, refuses("off the navmesh"));
  EXPECT_THAT([&] { return to_xml(scene); }, refuses("has no file"));
}

TEST(MeshWorld, IsWrittenAsItWasRead) {
  const World world = world_of(keep_level("<area name='mud' cost='4'/>"));
  const World again(parse_scene(to_xml(world.scene())));
  EXPECT_EQ(again.navmesh()->polygon_count(), world.navmesh()->polygon_count());
  EXPECT_EQ(again.navmesh()->areas().back().cost, 4);
}

TEST(MeshWorld, MistakesAreExplained) {
  const auto loading = [](const std::string& content) { return [content] { world_of(content); }; };
  EXPECT_THAT(loading(keep_level() + species("a", "<navigate at='400 0 400'/>", walker_body)),
              refuses("is off the navmesh"));
  EXPECT_THAT(loading(keep_level("<area name='box' from='0 0 0'/>")),
              refuses("both \"from\" and \"to\""));
  EXPECT_THAT(loading("<world space='3d'><navmesh file='missing.obj'/></world>"),
              refuses("missing.obj"));
  EXPECT_THAT([] { world_of("").set_open("door", true); }, refuses("no navmesh"));
}

}  // namespace
}  // namespace veld::worlds
