// Floors, stairs, slopes, costs and links, as a body meets them.
#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

std::string walker_to(const std::string& goal, const std::string& from) {
  return species("a", "<navigate at='" + goal + "'/>", walker_body) + spawn_at("a", from);
}

TEST(Stairs, AreClimbedAtAnyRiseWithinTheClimb) {
  for (const auto& [rise, run] : {std::pair(0.21F, 0.3F), {0.17F, 0.28F}, {0.44F, 0.6F}}) {
    Blocks blocks{{0, 0, 5, 4}};
    float left = 5;
    float top = rise;
    for (int step = 0; step < 10; ++step, left += run, top += rise)
      blocks.push_back({left, 0, left + run, 4, top});
    blocks.push_back({left, 0, left + 4, 4, top});
    World world(on_blocks(blocks, walker_to(Value(Vec3{left + 2, top, 2}).text, "2 0 2")));
    EXPECT_EQ(run_for(world, 10), (Tally{.arrived = 1})) << rise;
  }
}

TEST(Mud, IsLeftForARoadBesideIt) {
  const MeshSettings settings{
      .areas = {{.name = "mud", .cost = 10, .box = std::array{Vec3{-1, -1, 3}, Vec3{41, 1, 21}}}}};
  World world(on_blocks({{0, 0, 40, 20}}, walker_to("38 0 5", "2 0 5"), settings));
  double waded = 0;
  for (int step = 0; step < 400; ++step) {
    const Vec3 before = place_of(world);
    world.step();
    if (before.z > 3.3F) waded += distance(before, place_of(world));
  }
  EXPECT_THAT(place_of(world), is_near({38, 0, 5}, 0.5));
  EXPECT_LT(waded, 8);  // the least is 4
}

/// The steps from setting out to landing.
int steps_across(std::optional<float> duration) {
  World world(on_blocks(
      {{0, 0, 10, 6}, {16, 0, 26, 6}}, walker_to("24 0 3", "2 0 3"),
      {.links = {{.name = "leap", .from = {9, 0, 3}, .to = {18, 0, 3}, .duration = duration}}}));
  std::vector<std::uint64_t> steps;
  for (int step = 0; step < 300; ++step) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == (steps.empty() ? EventKind::crossing : EventKind::crossed))
        steps.push_back(event.step);
    }
  }
  EXPECT_THAT(place_of(world), is_near({24, 0, 3}, 0.5));
  return steps.size() == 2 ? static_cast<int>(steps[1] - steps[0]) : -1;
}

TEST(Link, TakesItsDurationOrElseGoesAtTheAgentsSpeed) {
  EXPECT_NEAR(steps_across(std::nullopt), 9.0 / 3 * 20, 4);
  EXPECT_NEAR(steps_across(1), 20, 1);
  EXPECT_EQ(steps_across(0), 0);
}

TEST(Link, IsCrossedOnceTheGameTakesControl) {
  World world(on_blocks({{0, 0, 10, 6}, {16, 0, 26, 6}}, walker_to("24 0 3", "8 0 3"),
                        {.links = {{.name = "leap", .from = {9, 0, 3}, .to = {18, 0, 3}}}}));
  ASSERT_EQ(count_events(world, 30, EventKind::crossing), 1);
  world.take_control(first(world, "a").id());
  EXPECT_EQ(count_events(world, 1, EventKind::crossed), 1);
}

TEST(Link, TellsTheBrainAndLandsNobodyInAnother) {
  World world(
      on_blocks({{0, 0, 10, 6}, {16, 0, 26, 6}},
                "<species name='a' roles='a'>" + walker_body +
                    "<vars began='0' ended='0'/><sense name='others' role='a' range='3'/><brain>"
                    "<on signal='crossing'><change var='began' by='1'/></on><on "
                    "signal='crossed'><change var='ended' by='1'/></on>"
                    "<state name='go'><navigate at='24 0 3'/><avoid-agents "
                    "target='others'/></state></brain></species>"
                    "<spawn species='a' count='8' at='4 0 3' radius='2' pattern='grid'/>",
                {.links = {{.name = "leap", .from = {9, 0, 3}, .to = {18, 0, 3}, .duration = 0}}}));
  for (int step = 0; step < 400; ++step) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind != EventKind::crossed) continue;
      for (const Agent other : world.agents("a")) {
        if (other.id() == event.agent) continue;
        ASSERT_GT(distance(other.position(), world.agent(event.agent).position()), 0.75);
      }
    }
  }
  for (const Agent agent : world.agents("a"))
    EXPECT_EQ(std::pair(agent.var("began"), agent.var("ended")), std::pair(1.0F, 1.0F));
}

TEST(Link, WithinOnePolygonIsTaken) {
  World world(
      on_blocks({{0, 0, 30, 6}}, walker_to("28 0 3", "2 0 3"),
                {.links = {{.name = "slide", .from = {4, 0, 3}, .to = {26, 0, 3}, .cost = 0.1F}}}));
  EXPECT_EQ(count_events(world, 300, EventKind::crossed), 1);
}

TEST(Birth, IsNeverInsideABlockOrBeyondAWall) {
  const Block block{8, 4, 14, 12, 3};
  World world(on_blocks(
      {{0, 0, 20, 16}, block, {3, 0, 3.4F, 16, 3}},
      species("a", "", walker_body) + "<spawn species='a' count='200' at='6 0 8' radius='6'/>"));
  for (const Agent agent : world.agents("a")) {
    EXPECT_GT(block.gap_to({agent.position().x, agent.position().z}), 0);
    EXPECT_GT(agent.position().x, 3.4F);
  }
}

TEST(Floors, KeepThoseOnThemFromAvoidingEachOther) {
  std::string cast = species("a", "<navigate at='18 0 5'/><avoid-agents target='b'/>",
                             walker_body + "<sense name='b' role='b' range='6'/>") +
                     species("b", "", "<body walks='true' speed='0' radius='0.4'/>") +
                     spawn_at("a", "2 0 5");
  for (int z = 1; z < 10; ++z) cast += spawn_at("b", "10 2.5 " + std::to_string(z));
  World world(on_blocks({{0, 0, 20, 10}, {0, 0, 20, 10, 2.5F, 2.5F}}, cast));
  for (int step = 0; step < 140; ++step) {
    world.step();
    ASSERT_NEAR(place_of(world).z, 5, 0.01) << step;
  }
  EXPECT_NEAR(place_of(world).x, 18, 0.4);
}

/// The ground is level, rises by `rise` from 10 to 20 along x, and is level again.
World on_a_bank(const std::string& rise) {
  const std::string row = "0 0 " + rise + " " + rise;
  return world_of("<world space='3d' rate='20' size='30 99 30' heights='" + row + "; " + row +
                  "'/>" + species("a", "<seek at='2 0 15'/>", walker_body) +
                  spawn_at("a", "24 " + rise + " 15"));
}

TEST(Slope, SpeedIsAlongTheGround) {
  World world = on_a_bank("7.5");
  double fastest = 0;
  for (int step = 0; step < 160; ++step) {
    const Vec3 before = place_of(world);
    world.step();
    fastest = std::max(fastest, distance(before, place_of(world)) * 20);
  }
  EXPECT_LT(place_of(world).x, 10);
  EXPECT_NEAR(fastest, 3, 0.15);  // at the same pace in plan it would be 3.75
}

TEST(Slope, ThatIsTooSteepIsNotWalked) {
  World world = on_a_bank("30");
  run(world, 160);
  EXPECT_NEAR(place_of(world).y, 30, 1);
}

TEST(Climb, AGoalThatIsTooSteeplyAboveOrBelowIsReachedByASpiral) {
  constexpr int least_steps = 20 * 30 / 3;  // it rises by half its speed of 6
  for (const Vec3 goal : {Vec3{0, 30, 0}, Vec3{10, 30, 0}, Vec3{3, -30, 0}}) {
    for (const std::string limit : {"", "turn='90'", "min-speed='3'"}) {
      World world = world_of("<world space='3d' rate='20'/>" +
                             species("a", "<arrive at='" + Value(goal).text + "'/>",
                                     "<body speed='6' climb='30' " + limit + "/>") +
                             spawn_at("a", "0 0 0"));
      int steps = 0;
      for (; steps < 3 * least_steps && distance(place_of(world), goal) > 1; ++steps) world.step();
      EXPECT_LT(steps, 1.8 * least_steps) << Value(goal).text << limit;
    }
  }
}

}  // namespace
}  // namespace veld::worlds
