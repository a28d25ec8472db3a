// Pushes, taking control, the limits of states, tasks and memories.
#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

class PushOnEachLevel : public OnEachDrawing {};

TEST_P(PushOnEachLevel, GoesAsFarAsItsForceLetsItAndWallsStopIt) {
  World world(
      draw(40, 10, {{30, 0, 31, 10}}, species("a", "", body("speed='2' force='10' radius='0.4'"))));
  const AgentId id = world.spawn("a", {.position = point(2, 5)});
  world.push(id, point(20, 0));
  world.step();
  EXPECT_NEAR(world.agent(id).velocity().x, 20, 0.01);
  run(world, 60);
  EXPECT_NEAR(world.agent(id).position().x, 2 + 20.0 * 20 / (2 * 10), 0.6);

  world.push(id, point(100, 0));
  run(world, 10);
  EXPECT_NEAR(world.agent(id).position().x, 29.5, 0.3);
  EXPECT_LT(norm(world.agent(id).velocity()), 0.01);
}

TEST_P(PushOnEachLevel, OneThatIsCarriedGoesAnywhereAndIsLetGoWhereItCanStand) {
  World world(
      draw(40, 10, {{20, 2, 24, 8}}, species("a", "<navigate at='" + at(35, 5) + "'/>", body())));
  const AgentId id = world.spawn("a", {.position = point(2, 5)});
  world.take_control(id);
  for (int step = 0; step <= 20; ++step) {
    world.place(id, point(10.5F + 0.5F * static_cast<float>(step), 5));
    world.step();
  }
  EXPECT_EQ(world.agent(id).position(), point(20.5F, 5));
  EXPECT_THAT(world.agent(id).velocity(), is_near(point(10, 0)));
  world = World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()));
  run(world, 3);
  world.release_control(id);
  EXPECT_NEAR(world.agent(id).position().x, 19.5, 0.3);
  EXPECT_EQ(run_for(world, 10), (Tally{.arrived = 1}));
}

INSTANTIATE_TEST_SUITE_P(Drawings, PushOnEachLevel, testing::Values("tiles", "mesh", "obstacles"),
                         name_of_drawing);

TEST(Push, ComesOnTopOfTheAgentsOwnVelocity) {
  World world = world_of(species("a", "<seek at='1000 0'/>", "<body speed='3' force='6'/>"));
  const AgentId id = world.spawn("a", {.velocity = Vec3{3, 0}});
  world.push(id, {0, 6});
  run(world, 31);
  EXPECT_THAT(world.agent(id).velocity(), is_near({3, 3}, 0.02));
  EXPECT_THAT(world.agent(id).pose().heading, is_near({1, 0}, 0.01));
}

TEST(Control, OthersAvoidTheBodyAndAreNotDisturbed) {
  World world = world_of(species("a", "<seek at='20 0'/><avoid-agents target='s'/>",
                                 "<sense name='s' role='a' range='5'/>"));
  const AgentId walker = world.spawn("a", {});
  const AgentId held = world.spawn("a", {.position = {8, 0.1F}});
  world.take_control(held);
  for (int step = 0; step < 240; ++step) {
    world.step();
    ASSERT_GT(distance(world.agent(walker).position(), {8, 0.1F}), 0.99);
  }
  EXPECT_GT(world.agent(walker).position().x, 12);
  EXPECT_EQ(world.agent(held).position(), (Vec3{8, 0.1F}));
}

TEST(Heading, IsGivenAtBirth) {
  World world = world_of(species("a") + species("b", "", "<body min-speed='2'/>") +
                         "<spawn species='b' heading='0 -3'/>");
  const AgentId id = world.spawn("a", {.heading = Vec3{-2, 0}});
  run(world, 5);
  EXPECT_THAT(world.agent(id).pose().heading, is_near({-1, 0}));
  EXPECT_THAT(first(world, "b").velocity(), is_near({0, -2}));
  EXPECT_THAT([&] { world.set_heading(id, {}); }, refuses("points no way"));
}

TEST(SetState, ShowsAtOnceAndRunsWhatLeavingAndEnteringDo) {
  World world = world_of(R"(<species name="a"><vars left="0" came="0"/><brain choose="first">
    <state name="stunned" if="false" duration="0.5"><enter><change var="came" by="1"/></enter></state>
    <state name="walk"><leave><change var="left" by="1"/></leave></state></brain></species>)");
  const AgentId id = world.spawn("a", {});
  run(world, 2);
  world.set_state(id, "stunned");
  EXPECT_EQ(world.agent(id).state(), "stunned");
  EXPECT_EQ(count_events(world, 25, EventKind::entered), 1);
  EXPECT_EQ(std::pair(world.agent(id).var("left"), world.agent(id).var("came")),
            std::pair(1.0F, 1.0F));
  run(world, 10);
  EXPECT_EQ(world.agent(id).state(), "walk");
}

TEST(StateLimits, HoldForThoseInThatStateAlone) {
  const std::string rule = "<seek at='1000 0'/>";
  World world = world_of(
      "<species name='a'><body speed='10' force='8' response='0'/><brain><state name='quick'>" +
      rule + "</state><state name='slow' if='false' force='2'>" + rule +
      "</state></brain></species>");
  const AgentId quick = world.spawn("a", {});
  const AgentId slow = world.spawn("a", {});
  world.set_state(slow, "slow");
  run(world, 60);
  EXPECT_NEAR(world.agent(quick).velocity().x, 8, 0.01);
  EXPECT_NEAR(world.agent(slow).velocity().x, 2, 0.01);
}

TEST(StateLimits, ABirdLandsWalksAndTakesOffAgain) {
  const std::string bird =
      R"(<species name="a"><body speed="6" min-speed="3" min-altitude="8" max-altitude="12"/><brain>
    <state name="fly"><orbit at="15 10 15" radius="5"/></state>
    <state name="peck" if="false" walks="true" speed="2"><navigate at="25 0 15"/></state></brain></species>)";
  for (const bool on_mesh : {false, true}) {
    World world = on_mesh ? World(on_blocks({{0, 0, 30, 30}}, bird))
                          : world_of("<world space='3d' rate='20'/>" + bird);
    const AgentId id = world.spawn("a", {.position = {-20, 10, 15}});
    run(world, 10);
    world.set_state(id, "peck");
    for (int step = 0; step < 700; ++step) {
      const Vec3 before = world.agent(id).position();
      world.step();
      ASSERT_LT(distance(world.agent(id).position(), before), 0.5) << step;
    }
    EXPECT_THAT(world.agent(id).position(), is_near({25, 0, 15}, 0.5));
    EXPECT_LT(norm(world.agent(id).velocity()), 0.01);
    world.set_state(id, "fly");
    run(world, 200);
    EXPECT_GT(world.agent(id).position().y, 7.5);
  }
}

TEST(StateLimits, OneThatHoldsItsGroundIsNotShovedAside) {
  for (const std::string holds : {"false", "true"}) {
    const std::string near = "<sense name='s' role='unit' range='4'/>";
    World world = world_of(
        "<species name='guard' roles='unit'>" + near +
        "<brain><state name='stand' speed='0' holds='" + holds +
        "'><avoid-agents target='s'/></state></brain></species><species name='a' roles='unit'>" +
        near +
        "<brain><state name='go'><seek at='40 0'/><avoid-agents "
        "target='s'/></state></brain></species>"
        "<spawn species='guard' at='10 0.1'/><spawn species='a' count='16' at='0 0' radius='2' "
        "pattern='grid'/>");
    run(world, 300);
    EXPECT_EQ(place_of(world, "guard") == (Vec3{10, 0.1F}), holds == "true");
  }
}

std::vector<Ticket> tickets_of(World& world, EventKind kind) {
  world.step();
  std::vector<Ticket> found;
  for (const Event& event : world.events()) {
    if (event.kind == kind) found.push_back(event.ticket);
  }
  return found;
}

std::string worker(const std::string& task) {
  return "<species name='a'><brain><state name='work' task='" + task +
         R"(' next="rest" otherwise="sulk">
    <on signal="boo"><go to="sulk"/></on></state><state name="rest"/><state name="sulk"/></brain></species>)";
}

TEST(Task, EndsAsTheGameSaysOrIsCancelledOnce) {
  World world = world_of(worker("dig") + "<spawn species='a' count='4'/>");
  const std::vector<Ticket> given = tickets_of(world, EventKind::task);
  ASSERT_EQ(given.size(), 4);
  std::vector<AgentId> ids;
  for (const Event& event : world.events()) {
    if (event.kind == EventKind::task) ids.push_back(event.agent);
  }
  world.finish_task(given[0], true);
  world.finish_task(given[0], false);
  world.finish_task(given[1], false);
  world.signal(ids[2], "boo");
  world.despawn(ids[3]);
  EXPECT_THAT(tickets_of(world, EventKind::task_cancelled),
              testing::UnorderedElementsAre(given[2], given[3]));
  EXPECT_EQ(world.agent(ids[0]).state(), "rest");
  EXPECT_EQ(world.agent(ids[1]).state(), "sulk");
}

TEST(Task, OutlastsAReloadUnlessItHasChanged) {
  World world = world_of(worker("dig") + "<spawn species='a'/>");
  const std::vector<Ticket> dig = tickets_of(world, EventKind::task);
  world.reload(parse_scene("<scene version='1'>" + worker("dig") + species("b") + "</scene>"));
  world.step();
  EXPECT_THAT(world.events(), testing::IsEmpty());
  world.reload(parse_scene("<scene version='1'>" + worker("saw") + "</scene>"));
  EXPECT_EQ(tickets_of(world, EventKind::task_cancelled), dig);
  ASSERT_EQ(world.events().back().name, "saw");
  world.finish_task(world.events().back().ticket, true);
  world.step();
  EXPECT_EQ(first(world, "a").state(), "rest");
}

const std::string avenger =
    R"(<world rate="20"/><species name="b" public="health"><vars health="7"/></species>
  <species name="a"><memory name="grudge" for="10"/><memory name="home"/><brain choose="first">
    <on signal="hit"><remember memory="grudge" target="sender"/><remember memory="home" when="not home.known"/></on>
    <state name="strike" while="grudge.known"><arrive target="grudge"/></state>
    <state name="return" while="home.known"><navigate target="home"/><on signal="arrived"><forget memory="home"/></on></state>
    <state name="idle" speed="0"/></brain></species>)";

TEST(Memory, LeadsToWhoeverHitItAndThenHome) {
  World world = world_of(avenger);
  const AgentId id = world.spawn("a", {.position = {1, 2}});
  const AgentId foe = world.spawn("b", {.position = {10, 0}});
  world.signal(id, "hit", foe);
  world.step();
  EXPECT_EQ(world.agent(id).state(), "strike");
  world.place(foe, {0, 20});
  world = World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()));
  run(world, 190);
  EXPECT_THAT(world.agent(id).position(), is_near({0, 20}, 0.5));
  EXPECT_THAT(world.evaluate("a", "grudge.health"), testing::ElementsAre(7));
  EXPECT_EQ(world.agent(id).target("grudge").value_or(Target{}).agent, foe);
  run(world, 200);
  EXPECT_THAT(world.agent(id).position(), is_near({1, 2}, 0.6));
  EXPECT_FALSE(world.agent(id).target("home"));
}

TEST(Memory, OfTheDeadIsForgottenThoughAnotherTakesItsIndex) {
  World world = world_of(avenger);
  const AgentId id = world.spawn("a", {});
  const AgentId foe = world.spawn("b", {.position = {10, 0}});
  world.set_target(id, "grudge", Target{foe});
  world.step();
  EXPECT_EQ(world.agent(id).state(), "strike");
  world.despawn(foe);
  ASSERT_EQ(world.spawn("b", {}).index, foe.index);
  world.step();
  EXPECT_EQ(world.agent(id).state(), "idle");
  EXPECT_THAT([&] { world.set_target(id, "gruge", {}); }, refuses(R"(did you mean "grudge")"));
}

TEST(Memory, TakesTheTargetOfASenseWhichTheGameCanReadToo) {
  World world = world_of(species("a", "<remember memory='last' target='s'/>",
                                 "<sense name='s' role='b' range='5'/><memory name='last'/>") +
                         species("b"));
  const AgentId id = world.spawn("a", {});
  const AgentId other = world.spawn("b", {.position = {3, 0}});
  EXPECT_EQ(world.agent(id).target("s").value_or(Target{}).agent, other);
  world.step();
  world.place(other, {30, 0});
  world.step();
  EXPECT_FALSE(world.agent(id).target("s"));
  EXPECT_EQ(world.agent(id).target("last").value_or(Target{}).position, (Vec3{30, 0}));
}

TEST(Memory, MistakesAreNamed) {
  EXPECT_THAT([] { world_of(species("a", "<cohere target='m'/>", "<memory name='m'/>")); },
              refuses("is one target"));
  EXPECT_THAT([] { world_of(species("a", "<forget memory='hone'/>", "<memory name='home'/>")); },
              refuses(R"(did you mean "home")"));
  EXPECT_THAT(
      [] {
        world_of(species("a", "<remember memory='m' target='sender'/>", "<memory name='m'/>"));
      },
      refuses("only an <on>"));
}

}  // namespace
}  // namespace veld::worlds
