#include "sim/navigation/drawn_levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;

const std::string still_body = "<body speed='0' radius='0.4'/>";
const std::string enemy_sense = "<sense name='enemy' role='b' range='99'/>";
const std::string hosted_enemy = species("b", "", "<body kind='host'/>");

std::string chooser(const std::string& spot, const std::string& rest = still_body) {
  return species("a", "", rest + "<spot name='s' " + spot + "/>");
}

std::optional<Vec3> spot_of(const World& world, AgentId id) {
  const std::optional<Target> target = world.agent(id).target("s");
  return target ? std::optional(target->position) : std::nullopt;
}

std::optional<Vec3> first_choice(const std::string& content, Vec3 from) {
  World world = world_of(content);
  const AgentId id = world.spawn("a", {from});
  world.step();
  return spot_of(world, id);
}

TEST(Spot, GoesByTheWalkAndNotByTheStraightLine) {
  const std::string level = level_of({".......", ".#####.", ".......", "......."});
  World world = world_of(level + chooser("points='3.5 2.5; 6.5 0.5'") + spawn_at("a", "3.5 0.5"));
  world.step();
  EXPECT_EQ(spot_of(world, first(world, "a").id()), (Vec3{6.5F, 0.5F}));
  EXPECT_NEAR(world.evaluate("a", "s.walk")[0], 3, 1e-4);
  EXPECT_EQ(
      first_choice(level + chooser("points='3.5 2.5; 6.5 0.5' prefer='-s.distance'"), {3.5F, 0.5F}),
      (Vec3{3.5F, 2.5F}));
}

TEST(Spot, IsNeverWhereNoWayLeads) {
  const std::string level = level_of({"...#...", "...#..."});
  EXPECT_EQ(first_choice(level + chooser("prefer='s.x - s.y'"), {0.5F, 0.5F}), (Vec3{2.5F, 0.5F}));
  EXPECT_EQ(first_choice(level + chooser("where='s.x above 3'"), {0.5F, 0.5F}), std::nullopt);
}

TEST(Spot, FindsHighGroundOnHillsAndAnUpperFloorOfANavmesh) {
  const std::string walker = "<body walks='true' speed='0' radius='0.4'/>";
  const std::optional<Vec3> top =
      first_choice("<world space='3d' size='21 10 21' heights='0 0 0; 0 4 0; 0 0 0'/>" +
                       chooser("prefer='s.y'", walker),
                   {6, 0, 6});
  EXPECT_THAT(top.value_or(Vec3{}), is_near({10.5F, 4, 10.5F}));
  const std::optional<Vec3> upstairs =
      first_choice(keep_level() + chooser("radius='20' where='s.y above 2.9'", walker), {4, 0, 22});
  EXPECT_GT(upstairs.value_or(Vec3{}).y, 2.9);
}

TEST(Spot, OfAFlyerIsInTheAirWithinItsBand) {
  EXPECT_EQ(first_choice("<world space='3d'/>" + chooser("prefer='10 * s.y - s.distance'",
                                                         "<body speed='0' max-altitude='8'/>"),
                         {20.5F, 3, 20.5F}),
            (Vec3{20.5F, 7.5F, 20.5F}));
}

TEST(Spot, ReadsAGridAtEachPlace) {
  World world = world_of("<grid name='grass'/>" + chooser("prefer='s.grass'") +
                         species("sower", "<deposit grid='grass' rate='1'/>", still_body) +
                         spawn_at("sower", "26.5 17.5"));
  run(world, 2);
  const AgentId id = world.spawn("a", {{20, 20}});
  world.step();
  EXPECT_EQ(spot_of(world, id), (Vec3{26.5F, 17.5F}));
  EXPECT_GT(world.evaluate("a", "s.grass")[0], 0);
}

TEST(Spot, IsFoundAcrossAWrappedEdgeAndKeptApartThere) {
  World world = world_of(
      "<world size='20 20' edges='wrap'/>" +
      chooser("radius='4' apart='1.5' prefer='-distance(s, enemy)'", still_body + enemy_sense) +
      hosted_enemy + spawn_at("b", "19.6 5.5"));
  const AgentId one = world.spawn("a", {{1, 5.5F}});
  const AgentId two = world.spawn("a", {{1, 5.5F}});
  world.step();
  EXPECT_THAT((std::array{spot_of(world, one), spot_of(world, two)}),
              testing::UnorderedElementsAre(Vec3{19.5F, 5.5F}, Vec3{1.5F, 5.5F}));
}

TEST(Spot, SticksUntilAnotherIsBetterByMoreThanItsStick) {
  World world = world_of(
      chooser("prefer='-distance(s, enemy)' stick='2.5' every='0'", still_body + enemy_sense) +
      hosted_enemy);
  const AgentId id = world.spawn("a", {{20, 20}});
  const AgentId enemy = world.spawn("b", {});
  std::vector<float> chosen;
  for (const float x : {20.5F, 21.5F, 22.5F, 23.5F, 24.5F}) {
    world.place(enemy, {x, 20.5F});
    world.step();
    chosen.push_back(spot_of(world, id).value_or(Vec3{}).x);
  }
  EXPECT_THAT(chosen, ElementsAre(20.5F, 20.5F, 20.5F, 23.5F, 23.5F));
}

TEST(Spot, IsChosenAtOnceWhenItsTargetIsFoundAndGivenUpWhenThatIsLost) {
  World world = world_of(
      chooser("around='enemy' radius='0.5' every='100'", still_body + enemy_sense) + hosted_enemy);
  const AgentId id = world.spawn("a", {{20, 20}});
  run(world, 3);
  EXPECT_EQ(spot_of(world, id), std::nullopt);
  const AgentId enemy = world.spawn("b", {{30.5F, 20.5F}});
  world.step();
  EXPECT_EQ(spot_of(world, id), (Vec3{30.5F, 20.5F}));
  world.despawn(enemy);
  world.step();
  EXPECT_EQ(spot_of(world, id), std::nullopt);
}

TEST(Spot, ThatTheDeadHeldGoesToAnotherOfAnySpecies) {
  World world = world_of(chooser("points='5 5; 5.5 5' apart='1' every='0'") +
                         "<species name='c' extends='a'/>");
  const AgentId holder = world.spawn("a", {});
  world.step();
  const AgentId waiter = world.spawn("c", {{5, 6}});
  world.step();
  EXPECT_EQ(spot_of(world, waiter), std::nullopt);
  world.despawn(holder);
  world.step();
  EXPECT_EQ(spot_of(world, waiter), (Vec3{5, 5}));
}

TEST(Spot, ASmallBudgetServesOneAStepAndEveryoneInTheEnd) {
  World world = world_of("<world spot-budget='1'/>" + chooser("every='0'") +
                         "<spawn species='a' count='20'/>");
  for (int step = 1; step <= 20; ++step) {
    world.step();
    EXPECT_EQ(std::ranges::count(world.evaluate("a", "s.known"), 1.0F), step);
  }
}

TEST(Spot, ACrowdThatChoseAtOnceSpreadsItsChoicesOverEvery) {
  World world =
      world_of("<world rate='10'/>" + chooser("radius='1'") + "<spawn species='a' count='400'/>");
  run(world, 20);
  for (int step = 0; step < 10; ++step) {
    world.step();
    const std::vector<float> ages = world.evaluate("a", "s.age");
    EXPECT_LE(std::ranges::count(ages, std::ranges::min(ages)), 42);
    EXPECT_LE(std::ranges::max(ages), 1.01F);
  }
}

TEST(Spot, AnExplanationHasAVerdictOnEachPlaceAndChangesNothing) {
  using Verdict = Explanation::Spot::Verdict;
  const std::string content = level_of({"....#."}) + chooser("where='s.x above 1' apart='0.5'") +
                              spawn_at("a", "1.5 0.5") + spawn_at("a", "0.5 0.5");
  World world = world_of(content);
  World unexplained = world_of(content);
  world.step();
  world.explain((*std::next(world.agents("a").begin())).id());
  world.step();
  run(unexplained, 2);
  EXPECT_EQ(world.hash(), unexplained.hash());
  const Explanation::Spot& told = world.explanation()->spots.at(0);
  std::vector<std::tuple<float, Verdict, float>> rows;
  rows.reserve(told.candidates.size());
  for (const auto& one : told.candidates) rows.emplace_back(one.position.x, one.verdict, one.score);
  EXPECT_THAT(
      rows,
      ElementsAre(std::tuple(2.5F, Verdict::scored, -2), std::tuple(3.5F, Verdict::scored, -3),
                  std::tuple(0.5F, Verdict::ruled_out, 0), std::tuple(1.5F, Verdict::taken, 0),
                  std::tuple(5.5F, Verdict::no_way, 0)));
  EXPECT_EQ(told.chosen, (Vec3{2.5F, 0.5F}));
  std::vector<DebugLine> lines;
  world.draw(lines, {.layers = Layers::reasons, .centre = {3.5F, 0.5F}, .range = 0.3F});
  EXPECT_EQ(lines.size(), 8) << "the small ring of the worst score";
}

TEST(Spot, IsChosenAndExplainedFarFromEveryCameraAndAfterAShiftOfTheOrigin) {
  World world = world_of(chooser("radius='2' prefer='s.x - s.distance / 2'",
                                 still_body + "<detail range='5' every='0.1'/>"));
  const AgentId id = world.spawn("a", {{20.5F, 20.5F}});
  world.set_cameras(std::array{Vec3{90, 90}});
  world.shift_origin({10, 0});
  world.explain(id);
  run(world, 20);
  const Vec3 expected = world.agent(id).position() + Vec3{2, 0};
  EXPECT_EQ(spot_of(world, id), expected);
  EXPECT_EQ(world.explanation()->spots.at(0).chosen, expected);
  EXPECT_EQ(world.explanation()->spots.at(0).candidates.at(0).position, expected);
}

std::string skirmish(int count) {
  return two_rooms("spot-budget='2000'") + species("b", "<wander/>", runner_body) +
         species("a", "<navigate target='s'/>",
                 runner_body +
                     "<sense name='enemy' role='b' range='6' sight='true' memory='1' share='5'/>"
                     "<spot name='s' radius='3' spacing='0.5' apart='0.4' every='0.2' "
                     "where='not sees(enemy, s)' prefer='random(0, 1) - s.walk'/>") +
         "<spawn species='b' count='2'/><spawn species='a' count='" + std::to_string(count) + "'/>";
}

TEST(Spot, NoTwoAreEverNearerThanApart) {
  World world = world_of(skirmish(40));
  for (int step = 0; step < 30; ++step) {
    world.step();
    std::vector<Vec3> held;
    for (const Agent agent : world.agents("a")) {
      const std::optional<Vec3> spot = spot_of(world, agent.id());
      if (!spot) continue;
      for (const Vec3 other : held) ASSERT_GE(distance(*spot, other), 0.4 - 1e-5);
      held.push_back(*spot);
    }
    EXPECT_GT(held.size(), step > 5 ? 25 : 0);
  }
}

TEST(Spot, SurvivesASnapshotAndAReloadWhileOthersWaitTheirTurn) {
  World world = world_of(skirmish(40));
  run(world, 2);
  World restored = through_bytes(world);
  EXPECT_EQ(history(restored, 12), history(world, 12));
  const std::vector<float> before = world.evaluate("a", "s.known * s.x");
  world.reload(scene_of(skirmish(40) + species("newcomer")));
  EXPECT_EQ(world.evaluate("a", "s.known * s.x"), before);
}

TEST(Spot, IsTheSameForAnyNumberOfThreads) {
  World one = world_of(skirmish(2100), {.threads = 1});
  World three = world_of(skirmish(2100), {.threads = 3});
  EXPECT_EQ(history(one, 4), history(three, 4));
}

TEST(Spot, MistakesAreExplained) {
  const auto loading = [](const std::string& content) { return [=] { world_of(content); }; };
  EXPECT_THAT(
      loading(chooser("radius='565'")),
      refuses(
          R"(about 1002874 candidates; the most is 20000. Give it a smaller "radius", or a "spacing" of 7.09)"));
  EXPECT_NO_THROW(world_of(chooser("radius='565' spacing='7.09'")));
  EXPECT_THAT(loading(chooser("where='sees(enemmy, s)'", enemy_sense) + hosted_enemy),
              refuses(R"(no target "enemmy" in species "a"; did you mean "enemy"?)"));
  EXPECT_THAT(loading(chooser("where='sees(s)'")), refuses("is written sees(target, another"));
  EXPECT_THAT(loading(chooser("prefer='s.wlak'")), refuses(R"(did you mean "s.walk"?)"));
  EXPECT_THAT(loading(chooser("where='s.known'")), refuses("is each place that is tried"));
  EXPECT_THAT(loading(chooser("around='s'")), refuses("cannot be around itself"));
  EXPECT_THAT(loading(chooser("radius='distance(self, s)'")), refuses("cannot be a fixed number"));
  EXPECT_THAT(loading(chooser("", "<body kind='host'/>")), refuses("a body that Veld steers"));
  EXPECT_THAT(loading(chooser("", "<memory name='s'/>")), refuses("already a memory"));
  EXPECT_THAT(loading(level_of({".#."}) + chooser("points='0.5 0.5; 1.5 0.5'")),
              refuses("the point \"1.5 0.5"));
}

TEST(Targets, DistanceAndSeesTakeAnyTwoAndHeedNeitherRangeNorView) {
  World world = world_of(level_of({".....", "..#..", "....."}) +
                         species("a", "", still_body + enemy_sense + "<memory name='m'/>") +
                         hosted_enemy + spawn_at("a", "0.5 1.5") + spawn_at("b", "4.5 1.5"));
  const auto value = [&](const std::string& formula) { return world.evaluate("a", formula)[0]; };
  EXPECT_EQ(value("distance(self, enemy)"), 4);
  EXPECT_EQ(value("sees(self, enemy)"), 0);
  EXPECT_EQ(value("distance(m, enemy)"), infinity);
  EXPECT_EQ(value("sees(self, m)"), 0);
  world.set_target(first(world, "a").id(), "m", Target{.position = {4.5F, 0.5F}});
  EXPECT_EQ(value("distance(m, enemy)"), 1);
  EXPECT_EQ(value("sees(enemy, m)"), 1);
}

TEST(Targets, ASenseCanChooseByItsCandidatesDistanceFromAnotherTarget) {
  World world = world_of(
      species("a", "",
              still_body + "<memory name='home'/><sense name='enemy' role='b' range='99' "
                           "where='distance(enemy, home) below 5'/>") +
      hosted_enemy + spawn_at("a", "10 10") + spawn_at("b", "11 10") + spawn_at("b", "30 10"));
  world.set_target(first(world, "a").id(), "home", Target{.position = {32, 10}});
  EXPECT_EQ(world.evaluate("a", "enemy.distance")[0], 20);
}

TEST(SpotAround, AnOrderGoesWithItSoEachQueuedOrderIsWalked) {
  World world = world_of(R"(<world size="30 20" rate="20"/><species name="s"><body speed="4"/>
    <spot name="post" radius="2" around="order" every="10"/><brain choose="first">
    <state name="obey" while="order.known and post.known"><navigate target="post"/>
      <do when="post.distance below 0.5"><finish-order/></do></state>
    <state name="idle" speed="0"/></brain></species>)");
  const AgentId id = world.spawn("s", {{4, 4}});
  const std::array goals{Vec3{10, 4}, Vec3{25, 4}, Vec3{25, 18}};
  for (const Vec3 goal : goals) world.order(id, {.to = goal, .queue = true});
  std::size_t done = 0;
  for (int step = 0; step < 400; ++step) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind != EventKind::order_done) continue;
      EXPECT_THAT(event.position, is_near(goals.at(done++), 2.6));
    }
  }
  EXPECT_EQ(done, goals.size());
}

}  // namespace
}  // namespace veld::worlds
