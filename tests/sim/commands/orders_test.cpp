#include <map>

#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre, testing::IsEmpty, testing::Pair;
using Ends = std::vector<std::pair<Ticket, std::string>>;

/// Each order that ends, with "done" or why it failed.
Ends ends_within(World& world, int seconds) {
  Ends ends;
  for (int step = 0; step < seconds * static_cast<int>(world.rate()); ++step) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::order_done) ends.emplace_back(event.ticket, "done");
      if (event.kind == EventKind::order_failed) ends.emplace_back(event.ticket, event.name);
    }
  }
  return ends;
}

double least_gap(const World& world, const std::vector<AgentId>& ids) {
  double least = 1e9;
  for (const AgentId a : ids) {
    for (const AgentId b : ids) {
      if (a != b)
        least = std::min(least, distance(world.agent(a).position(), world.agent(b).position()));
    }
  }
  return least;
}

class OrdersOnEachLevel : public OnEachDrawing {
 protected:
  static World with_a_gap(const std::string& more = "") {
    return World(
        draw(60, 24, {{24, 0, 25, 10}, {24, 14, 25, 24}},
             "<species name='unit'>" + body("speed='4' radius='0.4'") + "</species>" + more));
  }
  static std::vector<AgentId> squad(World& world, int count, float radius,
                                    const std::string& name = "unit", float y = 12) {
    return world.spawn(Spawn{
        .species = name, .count = count, .at = at(8, y), .radius = radius, .pattern = "grid"});
  }
};

TEST_P(OrdersOnEachLevel, AGroupOfAnySizeSetsOutAtOnceAndSpreadsRoundTheGoal) {
  for (const int count : {1, 9, 49}) {
    World world = with_a_gap();
    const std::vector<AgentId> ids = squad(world, count, 4);
    const Ticket ticket = world.order(ids, {.to = point(45, 6)});
    world.step();
    for (const AgentId id : ids) EXPECT_GT(norm(world.agent(id).velocity()), 0);
    EXPECT_EQ(ends_within(world, 45), Ends(ids.size(), {ticket, "done"})) << count;
    EXPECT_GT(least_gap(world, ids), 0.78);
    for (const AgentId id : ids) {
      EXPECT_THAT(world.agent(id).position(), is_near(point(45, 6), 1 + std::sqrt(count)));
      EXPECT_TRUE(world.agent(id).settled());
    }
  }
}

TEST_P(OrdersOnEachLevel, AShapeNarrowsForAGapAndFormsAgainOnTheWay) {
  World world = with_a_gap();
  const std::vector<AgentId> ids = squad(world, 9, 3);
  const auto offsets = [&] {
    Vec3 sum{};
    for (const AgentId id : ids) sum = sum + world.agent(id).position();
    std::vector<Vec3> all;
    all.reserve(ids.size());
    for (const AgentId id : ids)
      all.push_back(in_plan(world.agent(id).position() - sum * (1.0F / 9)));
    return all;
  };
  const std::vector<Vec3> shape = offsets();
  const auto expect_shape = [&](double tolerance) {
    const std::vector<Vec3> now = offsets();
    for (std::size_t i = 0; i < ids.size(); ++i) EXPECT_THAT(now[i], is_near(shape[i], tolerance));
  };
  world.order(ids, {.to = point(55, 12), .keep_shape = true});
  for (int step = 0; step < 600 && world.agent(ids[4]).position().x < 45; ++step) world.step();
  expect_shape(1.3);
  EXPECT_EQ(ends_within(world, 10).size(), 9);
  expect_shape(0.6);
}

TEST_P(OrdersOnEachLevel, TheWayThatRemainsIsTheLengthThatItGoes) {
  World world = with_a_gap();
  const AgentId id = world.spawn("unit", {.position = point(20, 2)});
  EXPECT_EQ(world.agent(id).remaining_distance(), std::nullopt);
  world.order(id, {.to = point(29, 2)});
  const double taut = 2 * std::hypot(4, 8) + 1;
  EXPECT_NEAR(world.agent(id).remaining_distance().value_or(0), taut + 1.2, 1.2);
  std::array<Vec3, 16> corners{};
  const WayInfo way = world.agent(id).way(corners).value_or(WayInfo{});
  ASSERT_GE(way.corners, 3);
  EXPECT_THAT(corners.at(way.corners - 1), is_near(point(29, 2), 0.3));
  EXPECT_EQ(ends_within(world, 10).size(), 1);
}

TEST_P(OrdersOnEachLevel, WithNoWayItFailsOrGoesAsNearAsItCan) {
  for (const int count : {1, 36}) {
    World world = with_a_gap();
    const ObstacleId gate = world.add_obstacle({.points = {point(24.5F, 12)}, .radius = 2.5F});
    const std::vector<AgentId> ids = squad(world, count, 4);
    Ticket ticket = world.order(ids, {.to = point(45, 12)});
    EXPECT_EQ(ends_within(world, 12), Ends(ids.size(), {ticket, "no way"}));
    ticket = world.order(ids, {.to = point(45, 12), .or_nearest = true});
    EXPECT_EQ(ends_within(world, 30), Ends(ids.size(), {ticket, "done"}));
    for (const AgentId id : ids) EXPECT_GT(world.agent(id).position().x, 15);

    // The ways lag behind the second of two quick changes.
    world.add_obstacle({.points = {point(50, 20)}, .radius = 1});
    world.step();
    world.remove_obstacle(gate);
    ticket = world.order(ids, {.to = point(45, 12)});
    EXPECT_EQ(ends_within(world, 40), Ends(ids.size(), {ticket, "done"}));
  }
}

INSTANTIATE_TEST_SUITE_P(Drawings, OrdersOnEachLevel, testing::Values("tiles", "mesh", "obstacles"),
                         name_of_drawing);

World open_world(const std::string& more = "") {
  return world_of(
      "<world rate='20'/><species name='unit' roles='unit'><body speed='4' "
      "radius='0.4'/></species>" +
      more);
}

TEST(Orders, EachEndsInOneEventThatSaysWhy) {
  World world = open_world();
  const AgentId id = world.spawn("unit", {.position = {0, 0}});
  const AgentId other = world.spawn("unit", {.position = {50, 50}});
  const Ticket replaced = world.order(id, {.to = Vec3{9, 9}});
  const Ticket done = world.order(id, {.to = Vec3{3, 0}});
  const Ticket cancelled = world.order(id, {.to = Vec3{3, 9}, .queue = true});
  const Ticket lost = world.order(id, {.target = other, .queue = true});
  const Ticket last = world.order(id, {.name = "hold", .queue = true});
  world.cancel_order(cancelled);
  ASSERT_EQ(world.agent(id).orders().size(), 3);
  EXPECT_EQ(world.agent(id).orders()[1].target, other);
  EXPECT_THAT(ends_within(world, 3), ElementsAre(Pair(replaced, "replaced"),
                                                 Pair(cancelled, "cancelled"), Pair(done, "done")));
  world.despawn(other);
  EXPECT_THAT(ends_within(world, 3), ElementsAre(Pair(lost, "target gone")));
  world.despawn(id);
  const AgentId heir = world.spawn("unit", {});
  EXPECT_THAT(ends_within(world, 1), ElementsAre(Pair(last, "agent gone")));
  EXPECT_THAT(world.agent(heir).orders(), IsEmpty());
}

TEST(Orders, ToWhereItStandsIsDoneEachTime) {
  World world = open_world();
  const AgentId id = world.spawn("unit", {});
  for (int i = 0; i < 3; ++i) {
    const Ticket ticket = world.order(id, {.to = Vec3{}});
    EXPECT_THAT(ends_within(world, 1), ElementsAre(Pair(ticket, "done")));
  }
}

TEST(Orders, ToAnAgentEndsAtItsBodyAndFollowNeverEnds) {
  World world = open_world("<species name='giant'><body speed='2' radius='2'/></species>");
  const AgentId id = world.spawn("unit", {});
  const AgentId giant = world.spawn("giant", {.position = {10, 0}});
  world.order(id, {.target = giant, .within = 1.0F});
  EXPECT_EQ(ends_within(world, 5).size(), 1);
  EXPECT_NEAR(world.agent(id).position().x, 10 - 2.4 - 0.5, 0.5);

  world.order(id, {.name = "follow", .target = giant, .within = 2.0F});
  const Ticket walk = world.order(giant, {.to = Vec3{10, 20}});
  EXPECT_THAT(ends_within(world, 15), ElementsAre(Pair(walk, "done")));
  EXPECT_NEAR(distance(world.agent(id).position(), world.agent(giant).position()), 2.4 + 1, 1);
  EXPECT_TRUE(world.agent(id).settled());
}

TEST(Orders, ChangeAtOnceWhatASenseThatReadsThemFinds) {
  World world = open_world(R"(<species name="a" roles="a">
    <sense name="s" role="a" range="9" where="order.known"/>
    <brain><state name="idle"><face target="s"/></state></brain></species>)");
  const AgentId id = world.spawn("a", {});
  const AgentId other = world.spawn("a", {.position = {3, 0}});
  EXPECT_FALSE(world.agent(id).target("s"));
  world.order(id, {.name = "hold"});
  EXPECT_EQ(world.agent(id).target("s").value_or(Target{}).agent, other);
}

TEST(Orders, StopEndsAtRest) {
  World world = open_world();
  const AgentId id = world.spawn("unit", {});
  world.order(id, {.to = Vec3{90, 0}});
  run(world, 40);
  const Ticket stop = world.order(id, {.name = "stop"});
  EXPECT_THAT(ends_within(world, 2), ElementsAre(Pair(testing::_, "replaced"), Pair(stop, "done")));
  EXPECT_LT(norm(world.agent(id).velocity()), 0.04);
  EXPECT_LT(world.agent(id).position().x, 10);
}

TEST(Orders, TheIdleGiveWayAndThoseWhoHoldDoNot) {
  for (const bool holds : {false, true}) {
    World world = open_world();
    const AgentId sentry = world.spawn("unit", {.position = {10, 0.1F}});
    if (holds) world.order(sentry, {.name = "hold"});
    world.order(world.spawn(Spawn{
                    .species = "unit", .count = 16, .at = "0 0", .radius = 2, .pattern = "grid"}),
                {.to = Vec3{20, 0}});
    EXPECT_EQ(ends_within(world, 15).size(), 16);
    EXPECT_EQ(world.agent(sentry).position() == (Vec3{10, 0.1F}), holds);
  }
}

TEST(Orders, AGroupCanKeepToItsSlowest) {
  for (const bool keeps : {false, true}) {
    World world = open_world("<species name='cart'><body speed='1'/></species>");
    const std::array ids{world.spawn("unit", {}), world.spawn("cart", {.position = {0, 3}})};
    world.order(ids, {.to = Vec3{50, 0}, .keep_pace = keeps});
    run(world, 60);
    EXPECT_NEAR(norm(world.agent(ids[0]).velocity()), keeps ? 1 : 4, 0.05);
  }
}

TEST(Orders, TakeOverTheSteeringOfABrainThatGoesOnAndHearsNothingOfThem) {
  World world = open_world(R"(<species name="a"><body speed="4"/><vars arrivals="0"/><brain>
    <on signal="arrived"><change var="arrivals" by="1"/></on>
    <state name="tick" duration="0.1" next="tock"><navigate at="0 20"/></state>
    <state name="tock" duration="0.1" next="tick"><navigate at="0 20"/></state>
    <state name="stunned" if="false" obeys="false" speed="0" duration="2" next="tick"/></brain></species>)");
  const AgentId id = world.spawn("a", {});
  world.order(id, {.to = Vec3{10, 0}});
  world.set_state(id, "stunned");
  run(world, 30);
  EXPECT_EQ(world.agent(id).position(), Vec3{});
  EXPECT_EQ(ends_within(world, 5).size(), 1);
  EXPECT_EQ(world.agent(id).var("arrivals"), 0);
  run(world, 200);
  EXPECT_THAT(world.agent(id).position(), is_near({0, 20}, 0.5));
}

TEST(Orders, ABrainThatReadsThemDecides) {
  World world =
      open_world(R"(<species name="a"><body speed="4"/><vars dug="0"/><brain choose="first">
    <state name="refuse" while="order.is.fly"><finish-order success="false"/></state>
    <state name="dig" while="order.is.dig_in and order.distance below 1" speed="0">
      <change var="dug" rate="1"/><finish-order when="dug above order.value"/></state>
    <state name="go" while="order.known"><navigate target="order"/></state>
    <state name="idle" speed="0"/></brain></species>)");
  const AgentId id = world.spawn("a", {});
  const Ticket fly = world.order(id, {.name = "fly"});
  const Ticket dig =
      world.order(id, {.name = "dig-in", .to = Vec3{5, 0}, .queue = true, .value = 2});
  const Ticket move = world.order(id, {.to = Vec3{5, 5}, .queue = true});
  EXPECT_THAT(ends_within(world, 10),
              ElementsAre(Pair(fly, "refused"), Pair(dig, "done"), Pair(move, "done")));
  EXPECT_NEAR(world.agent(id).var("dug"), 2.1, 0.1);
  EXPECT_EQ(world.agent(id).state(), "idle");
}

TEST(Orders, MoveEveryKindOfBody) {
  for (const std::string body : {"kind='thruster'", "kind='tile'", "kind='tile' solid='true'",
                                 "turn='120'", "min-speed='2'", "physics='false' response='0'"}) {
    World world = world_of(two_rooms() + "<species name='a'><body speed='3' radius='0.3' " + body +
                           "/></species>");
    const std::array ids{world.spawn("a", {.position = {1.5, 4.5}}),
                         world.spawn("a", {.position = {2.5, 6.5}})};
    const Ticket ticket = world.order(ids, {.to = Vec3{12.5, 7.5}});
    EXPECT_EQ(ends_within(world, 30), Ends(2, {ticket, "done"})) << body;
  }
}

TEST(Orders, EachEndsThoughTheBrainHasAWayOfItsOwnThatLeadsNowhere) {
  World world = open_world("<species name='b'/>" + species("a", "<navigate target='s'/>",
                                                           "<sense name='s' role='b' range='5'/>"));
  const AgentId id = world.spawn("a", {});
  for (const float x : {2.0F, 4.0F}) {
    const Ticket ticket = world.order(id, {.to = Vec3{x, 0}});
    EXPECT_THAT(ends_within(world, 8), ElementsAre(Pair(ticket, "done")));
  }
}

TEST(Orders, ToAPointBeyondTheEdgeOfTheWorldHasNoWay) {
  World world =
      world_of("<world size='20 20' edges='wall'/><species name='a'><body speed='4'/></species>");
  const AgentId id = world.spawn("a", {.position = {10, 10}});
  Ticket ticket = world.order(id, {.to = Vec3{30, 10}});
  EXPECT_THAT(ends_within(world, 2), ElementsAre(Pair(ticket, "no way")));
  ticket = world.order(id, {.to = Vec3{30, 10}, .or_nearest = true});
  EXPECT_THAT(ends_within(world, 9), ElementsAre(Pair(ticket, "done")));
  EXPECT_GT(world.agent(id).position().x, 19);
}

TEST(Orders, SendAFlyerOverAPointThatIsBelowItsBand) {
  World world = world_of(
      "<world space='3d'/><species name='a'><body speed='4' min-altitude='5' "
      "max-altitude='9'/></species>");
  const AgentId id = world.spawn("a", {.position = {0, 8, 0}});
  const Ticket ticket = world.order(id, {.to = Vec3{10, 0, 0}});
  EXPECT_THAT(ends_within(world, 12), ElementsAre(Pair(ticket, "done")));
  EXPECT_THAT(world.agent(id).position(), is_near({10, 5, 0}, 0.6));
}

TEST(Orders, GoOnThroughAReloadAndEndWithTheirSpecies) {
  const std::string cart = "<species name='cart'/>";
  World world = open_world(cart);
  const Ticket kept = world.order(world.spawn("unit", {}), {.to = Vec3{10, 0}});
  const Ticket lost = world.order(world.spawn("cart", {.position = {0, 9}}), {.to = Vec3{10, 9}});
  run(world, 10);
  world.reload(
      parse_scene("<scene version='1'><world rate='20'/><species name='unit'><body "
                  "speed='9'/></species></scene>"));
  EXPECT_THAT(ends_within(world, 4), ElementsAre(Pair(lost, "agent gone"), Pair(kept, "done")));
}

TEST(Orders, OneThatMakesNoSenseIsRefusedWholeAndChangesNothing) {
  World world = open_world("<species name='hero'><body kind='host'/></species>");
  const AgentId id = world.spawn("unit", {});
  const AgentId hero = world.spawn("hero", {});
  const AgentId dead = world.spawn("unit", {});
  world.despawn(dead);
  const std::uint64_t hash = world.hash();
  EXPECT_THAT([&] { world.order(std::array{id, dead}, {.to = Vec3{}}); }, refuses("is dead"));
  EXPECT_THAT(
      [&] {
        world.order(std::array{id, hero}, {.to = Vec3{}});
      },
      refuses("the game moves"));
  EXPECT_THAT([&] { world.order(id, {.to = Vec3{NAN, 0}}); }, refuses("must be finite"));
  EXPECT_THAT([&] { world.order(id, {.target = dead}); }, refuses("is dead"));
  EXPECT_THAT([&] { world.order(id, {}); }, refuses(R"(needs "to")"));
  EXPECT_THAT([&] { world.order(id, {.name = "stop", .to = Vec3{}}); }, refuses("takes no"));
  EXPECT_EQ(world.hash(), hash);
}

}  // namespace
}  // namespace veld::worlds
