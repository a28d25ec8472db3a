// Steps that are small beside what they are added to, against closed forms.
#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"
#include "veld/navmesh.hpp"

namespace veld::worlds {
namespace {

World with_actions(const std::string& actions, const std::string& rest = "") {
  return world_of(rest + species("a", actions, "<vars v='10000'/>") + spawn_at("a", "5 5"));
}

TEST(SmallSteps, ChangeALargeVarHoweverTheyAreWritten) {
  for (const std::string change :
       {"<change var='v' rate='-0.012'/>", "<change var='v' by='-0.0002' min='0' max='10000'/>",
        "<change var='v' to='v - 0.0003 + 0.0001'/>", "<change var='v' to='0.0001 + v - 0.0003'/>",
        "<change var='v' to='max(0, v - 0.0002)'/>",
        "<change var='v' to='clamp(v - 0.0002, 0, 20000)'/>",
        "<change var='v' rate='-0.018'/><change var='v' rate='0.006'/>",
        "<change var='v' to='min(v, 20000)'/><change var='v' rate='-0.012'/>"}) {
    World world = with_actions(change);
    run(world, 5000);
    EXPECT_NEAR(first(world, "a").var("v"), 9999, 0.001) << change;
  }
}

TEST(SmallSteps, LeaveNothingBehindOnceAVarIsSetOrStopped) {
  for (const std::string emptying :
       {"<change var='v' to='0' when='time above 0.5'/>",
        "<change var='v' by='-v' when='time above 0.5'/>",
        "<change var='v' by='-20000' min='0' when='time above 0.5'/>", ""}) {
    World world = with_actions("<change var='v' by='if(time below 0.4, 0.0003, 0)'/>" + emptying);
    run(world, 32);
    if (emptying.empty()) world.set_var(first(world, "a").id(), "v", 0);
    run(world, 2);
    EXPECT_EQ(first(world, "a").var("v"), 0) << emptying;
  }
}

TEST(SmallSteps, ChangeALargeGrid) {
  const auto after = [](const std::string& grid, const std::string& actions) {
    World world = with_actions(actions, "<grid name='g' cell='50' start='10000' " + grid + "/>");
    run(world, 6000);
    return std::pair(world.grid_value("g", {5, 5}), first(world, "a").var("v"));
  };
  EXPECT_NEAR(after("regrow='0.02'", "").first, 10002, 0.002);
  EXPECT_NEAR(after("", "<deposit grid='g' rate='0.02'/>").first, 10002, 0.002);
  EXPECT_NEAR(after("fade='1e6'", "").first, 10000 * std::exp2(-1e-4), 0.002);
  EXPECT_NEAR(after("fade='3600'", "").first, 10000 * std::exp2(-100 / 3600.0), 0.002);
  const auto [left, got] = after("", "<harvest grid='g' var='v' rate='0.02'/>");
  EXPECT_NEAR(left, 9998, 0.002);
  EXPECT_NEAR(got, 10002, 0.002);
  // It has 100 more than each of two neighbours, and gives each 0.25 / 50² of that a second.
  EXPECT_NEAR(after("spread='0.25'", "<deposit grid='g' by='100' when='time == 0'/>").first,
              10000 + 25 * std::pow(1 + std::exp(-0.02), 2), 0.002);
}

/// How far a coasting agent is from where its velocity leads in 20 seconds, over that distance.
double error_of(World& world, Vec3 start, Vec3 velocity) {
  const AgentId id = world.spawn("a", {.position = start, .velocity = velocity});
  run(world, static_cast<int>(20 * world.rate()));
  return distance(world.agent(id).position() - start, velocity * 20) / (20 * norm(velocity));
}

TEST(SmallSteps, MoveASlowAgentFarFromTheOrigin) {
  for (const std::string world_rules :
       {"", "edges='wrap' size='2e5 2e5'", "edges='wall' size='2e5 2e5'", "rate='240'"}) {
    for (const float far : {300.0F, 4000.0F, 100000.0F}) {
      World world = world_of("<world " + world_rules + "/>" + species("a"));
      EXPECT_LT(error_of(world, {far, far}, {0.048F, -0.014F}), 0.01) << world_rules << far;
    }
  }
  World air = world_of("<world space='3d'/>" + species("a"));
  EXPECT_LT(error_of(air, {-1e5F, 2e4F, 4e3F}, {0.04F, 0.03F, -0.02F}), 0.01);
  World ground = world_of("<world space='3d'/>" + species("a", "", "<body walks='true'/>"));
  EXPECT_LT(error_of(ground, {1e5F, 0, 1e5F}, {0.04F, 0, -0.03F}), 0.01);
  World map = world_of(level_of({std::string(20000, '.'), std::string(20000, '.')}) + species("a"));
  EXPECT_LT(error_of(map, {19000.9F, 0.95F}, {0.02F, 0.004F}), 0.01);
}

TEST(SmallSteps, MoveEveryKindOfBodyAsAtTheOrigin) {
  for (const std::string body : {"speed='0.1'", "speed='0.1' min-speed='0.05' turn='30'",
                                 "kind='thruster' speed='0.1' force='0.2'"}) {
    const auto way_from = [&](float far) {
      World world =
          world_of(species("a", "<seek at='" + Value(Vec3{far + 800, far + 600}).text + "'/>",
                           "<body " + body + "/>"));
      const AgentId id = world.spawn("a", {.position = {far, far}, .velocity = Vec3{0.05F, 0}});
      run(world, 1200);
      return world.agent(id).position() - Vec3{far, far};
    };
    const Vec3 near = way_from(0);
    ASSERT_GT(norm(near), 1);
    EXPECT_THAT(way_from(50000), is_near(near, norm(near) / 100)) << body;
  }
}

TEST(SmallSteps, CrossAWrappedEdgeAndStopAtAWall) {
  for (const float way : {-1.0F, 1.0F}) {
    const Vec3 start{way > 0 ? 99999.5F : 0.5F, 7};
    World round = world_of("<world edges='wrap' size='1e5 1e5'/>" + species("a"));
    World walled = world_of("<world edges='wall' size='1e5 1e5'/>" + species("a"));
    for (World* world : {&round, &walled}) {
      world->spawn("a", {.position = start, .velocity = Vec3{0.05F * way, 0}});
      run(*world, 1200);
    }
    EXPECT_THAT(place_of(round), is_near({1e5F - start.x, 7}, 0.02));
    EXPECT_EQ(place_of(walled), (Vec3{way > 0 ? 1e5F : 0, 7}));
  }
}

TEST(SmallSteps, SlideAlongASlantedObstacleAsAtTheOrigin) {
  for (const std::string world_rules : {"", "edges='wrap' size='1e5 1e5'"}) {
    const auto way_from = [&](float far) {
      World world = world_of("<world " + world_rules + "/>" +
                             species("a", "<seek at='" + Value(Vec3{far + 900, far}).text + "'/>",
                                     "<body speed='0.1' radius='0.5'/>"));
      world.add_obstacle({.points = {{far - 9, far - 10}, {far + 11, far + 10}}});
      const AgentId id = world.spawn("a", {.position = {far, far}});
      run(world, 3000);
      return world.agent(id).position() - Vec3{far, far};
    };
    const Vec3 near = way_from(16);
    ASSERT_GT(near.y, 1);
    EXPECT_THAT(way_from(20000), is_near(near, norm(near) / 50)) << world_rules;
  }
}

TEST(SmallSteps, MoveASlowWalkerOnAFarNavmesh) {
  constexpr float far = 8000;
  Scene scene = scene_of("<world space='3d'/>" + species("a", "", walker_body));
  const std::vector<Vec3> corners{
      {far, 0, far}, {far, 0, far + 10}, {far + 10, 0, far + 10}, {far + 10, 0, far}};
  scene.world.navmesh.data = std::make_shared<MeshData>(
      MeshData{.polygons = {{.corners = corners}}, .areas = {{.name = "ground"}}});
  World world(scene);
  EXPECT_LT(error_of(world, {far + 5, 0, far + 5}, {0.048F, 0, 0.014F}), 0.01);
}

TEST(SmallSteps, MoveASlowObstacleThatPushesAnAgent) {
  World world =
      world_of("<obstacle at='20000 20000' size='2 20' velocity='0.05 0.01'/>" +
               species("a", "", "<body radius='0.5' speed='0'/>") + spawn_at("a", "20001.6 20000"));
  run(world, 1200);
  EXPECT_THAT(world.obstacles()[0].points[0], is_near({20001, 20000.2F}, 0.003));
  EXPECT_THAT(place_of(world), is_near({20002.5F, 20000}, 0.03));
}

TEST(SmallSteps, DoNotFollowAnAgentThatIsPlaced) {
  World world = world_of(species("a"));
  const AgentId id = world.spawn("a", {.position = {1e5F, 1e5F}, .velocity = Vec3{0.05F, 0}});
  run(world, 4);
  world.place(id, {1, 1}, {});
  run(world, 2);
  EXPECT_EQ(place_of(world), (Vec3{1, 1}));
}

TEST(SmallSteps, GiveTheSameBitsOnAnyThreadsAndAfterARestoreOrAReload) {
  const std::string far_herd =
      "<world size='1e5 1e5'/><grid name='g' cell='1e4' start='1e4' regrow='0.01'/>"
      "<obstacle at='20000 20000' radius='3' velocity='0.02 0'/>" +
      species("a", "<wander/><separate target='s'/><change var='v' rate='0.01'/>",
              "<vars v='1e4'/><body speed='0.05'/><sense name='s' role='a' range='2'/>") +
      "<spawn species='a' count='2100' at='20000 20000' radius='60'/>";
  World world = world_of(far_herd, {.threads = 3});
  World plain = world_of(far_herd, {.threads = 1, .simd = "scalar"});
  const Snapshot start = world.save();
  const std::string early = history(world, 3);
  EXPECT_EQ(history(plain, 3), early);
  World copy = through_bytes(world);
  plain.reload(scene_of(far_herd));
  const std::string late = history(world, 4);
  EXPECT_EQ(history(copy, 4), late);
  EXPECT_EQ(history(plain, 4), late);
  for (int turn = 0; turn < 2; ++turn) {
    world.restore(start);
    EXPECT_EQ(history(world, 3), early);
  }
}

}  // namespace
}  // namespace veld::worlds
