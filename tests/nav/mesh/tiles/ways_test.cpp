#include "nav/mesh/tiles/towns.hpp"
#include "nav/mesh/tiles/visibility_graph.hpp"
#include "veld/world.hpp"

namespace veld::test {
namespace {

TEST(TiledWays, FoundAndWalkedAreWithinOnePercentOfAVisibilityGraphs) {
  std::vector<Vec3> points;
  for (const std::uint32_t seed : {1U, 2U}) {
    const MeshData data = build_navmesh(town_of_blocks(seed, 20), {.tile = 9});
    const NavMesh mesh(data);
    VisibilityGraph exact(mesh, 1);
    MeshSearch search(mesh);
    MeshField field(mesh);
    Draws draws(seed);
    for (int i = 0; i < 4; ++i) {
      const MeshSpot goal = mesh.random_spot(mesh.locate({-19, 0, -19}), draws.shares());
      exact.set_goal(goal.position);
      field.seek({&goal, 1});
      finish(field);
      for (int j = 0; j < 25; ++j) {
        Walker alone{.spot = mesh.random_spot(goal, draws.shares()),
                     .goal = goal,
                     .stride = 0.3F,
                     .margin = 0};
        Walker in_a_horde = alone;
        const float shortest = exact.distance_from(alone.spot.position);
        search.find(alone.spot, goal);
        search.corners(points);
        ASSERT_TRUE(alone.walk(mesh, search) && in_a_horde.walk(mesh, field));
        for (const float way : {length_of(points), alone.walked, in_a_horde.walked}) {
          ASSERT_NEAR(way / shortest, 1, 0.01) << seed << ' ' << i << ' ' << j;
        }
      }
    }
  }
}

const NavMesh& open_plain() {
  static const NavMesh mesh = [] {
    Level level;
    add_floor(level, {-1.5F, 0, -1.5F}, {385.5F, 0, 385.5F});
    return NavMesh(build_navmesh(level, {.tile = 12.8F}));
  }();
  return mesh;
}

TEST(TiledWays, RunStraightOverSeamsAndTakeFewNodes) {
  const NavMesh& mesh = open_plain();
  MeshSearch search(mesh);
  MeshField field(mesh);
  Draws draws(3);
  const MeshSpot goal = mesh.locate({128, 0, 256});  // where four tiles meet
  field.seek({&goal, 1});
  finish(field);
  std::vector<Vec3> points;
  for (int i = 0; i < 20; ++i) {
    const MeshSpot start = mesh.random_spot(draws.shares());
    search.start(start, goal);
    EXPECT_LT(search.advance(1000), 150);
    search.corners(points);
    EXPECT_EQ(points.size(), 2);
    const Vec3 line = goal.position - start.position;
    Walker alone{.spot = start, .goal = goal, .stride = 2};
    Walker in_a_horde = alone;
    for (int step = 0; step < 400 && !(alone.arrived && in_a_horde.arrived); ++step) {
      alone.step(mesh, search);
      in_a_horde.step(mesh, field);
      for (const Walker* walker : {&alone, &in_a_horde}) {
        const Vec3 gone = walker->spot.position - start.position;
        ASSERT_LT(std::abs(gone.x * line.z - gone.z * line.x) / size_of(line),
                  0.01F * size_of(line))
            << i;
      }
    }
    EXPECT_TRUE(alone.arrived && in_a_horde.arrived);
  }
}

TEST(TiledWays, AFieldSpreadsOnlyOverTheGroundInUse) {
  const NavMesh& mesh = open_plain();
  const MeshSpot goal = mesh.locate({50, 0, 50});
  const MeshSpot far_off = mesh.locate({370, 0, 370});
  Walker near_by{.spot = mesh.locate({70, 0, 60})};
  MeshField field(mesh);
  field.seek({&goal, 1});
  const std::size_t whole = field.advance(1'000'000);
  EXPECT_FALSE(field.leaves_out(far_off));

  field.seek({&goal, 1}, {&near_by.spot, 1});
  EXPECT_LT(field.advance(1'000'000), whole / 8);
  EXPECT_TRUE(field.leaves_out(far_off));
  EXPECT_TRUE(near_by.walk(mesh, field));

  field.flee({&goal, 1}, 20);
  EXPECT_LT(field.advance(1'000'000), whole / 8);
  for (Walker prey : {Walker{.spot = mesh.locate({53, 0, 50})}, Walker{.spot = far_off}}) {
    EXPECT_TRUE(prey.walk(mesh, field));
    EXPECT_GE(size_of(prey.spot.position - goal.position), 19);
    EXPECT_LT(prey.walked, 25);
  }
}

TEST(TiledWays, AWorldsFieldOnALargeMeshGrowsToANewFollowerAndSurvivesARestore) {
  Scene scene = parse_scene(R"(<scene version="1"><world space="3d" budget="40"/>
      <species name="a"><body walks="true" speed="6" radius="0.3"/>
        <brain><state name="go"><navigate at="2 0 2" way="shared"/></state></brain></species></scene>)");
  scene.world.navmesh.data =
      std::make_shared<const MeshData>(Plan(std::vector<std::string>(4200, "....")).data());
  World world(scene);
  const AgentId first = world.spawn("a", {.position = {2, 0, 20}});
  for (int i = 0; i < 20; ++i) world.step();
  // A field over all the mesh would take a hundred steps.
  EXPECT_LT(world.agent(first).position().z, 19.9F);

  const AgentId second = world.spawn("a", {.position = {2, 0, 300}});
  for (int i = 0; i < 3; ++i) world.step();
  World copy = World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()));
  for (int i = 0; i < 40; ++i) {
    world.step();
    copy.step();
    ASSERT_EQ(copy.hash(), world.hash()) << i;
  }
  EXPECT_LT(world.agent(second).position().z, 299.9F);
}

}  // namespace
}  // namespace veld::test
