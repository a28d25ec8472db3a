#include <functional>
#include <numbers>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

enum class Drive { by_velocity, by_force };

/// The least that is a physics engine: it moves the first of the species "a".
struct Engine {
  Engine(World& its_world, Drive its_drive)
      : world(its_world),
        drive(its_drive),
        id(first(world, "a").id()),
        body{world.agent(id).position(), world.agent(id).velocity()} {}

  void frame(float seconds) {
    world.place(id, body.position, body.velocity);
    world.advance(seconds);
    const Agent agent = world.agent(id);
    body.velocity = drive == Drive::by_velocity ? agent.wanted_velocity()
                                                : body.velocity + agent.wanted_force() * seconds;
    body.position = body.position + body.velocity * seconds;
    if (constrain) constrain(body);
  }
  void frames(int count) {
    for (int i = 0; i < count; ++i) frame(1 / world.rate());
  }

  World& world;
  Drive drive;
  AgentId id;
  Motion body;
  std::function<void(Motion&)> constrain;
};

std::string physical(const std::string& rules, const std::string& body = "") {
  return species("a", rules, "<body physics='true' " + body + "/>");
}

const std::string on_foot = "walks='true' speed='3' force='12' radius='0.4'";

struct Trip {
  std::string level;
  std::string body;
  std::string rules;
  std::string start;
  double tolerance = 0.01;

  [[nodiscard]] World world(const std::string& physics) const {
    return world_of(level + species("a", rules, "<body physics='" + physics + "' " + body + "/>") +
                    "<spawn species='a' " + start + "/>");
  }
};

class Physics : public testing::TestWithParam<Drive> {};
INSTANTIATE_TEST_SUITE_P(, Physics, testing::Values(Drive::by_velocity, Drive::by_force));

TEST_P(Physics, GoesWhereTheSameBodyGoesWithoutIt) {
  const std::string plain = "<world rate='30'/>";
  const std::vector<Trip> trips = {
      {plain, "turn='90'", "<arrive at='-12 9'/>", "at='1 1' velocity='1 0'", 0.05},
      {plain, "", "<arrive at='12 9'/>", "at='1 1'"},
      {plain, "turn='60' min-speed='2'", "<seek at='-9 3'/>", "at='1 1' velocity='3 0'"},
      {plain, "kind='thruster'", "<seek at='-20 9'/>", "at='1 1' velocity='3 0'"},
      {plain + "<obstacle at='9 1' radius='3'/>", "", "<seek at='30 0'/><avoid-obstacles/>",
       "at='0 0'"},
      {"<world space='3d' rate='30'/>", "gravity='0 -3 0'", "<seek at='30 40 9'/>", "at='1 30 1'"},
      {two_rooms(), "speed='3' force='12' radius='0.3'", "<navigate at='11.5 3.5'/>", "at='2 4'"},
      {keep_level(), on_foot, "<navigate at='28 0 22'/>", "at='14 0 5'", 0.1},
  };
  for (const Trip& trip : trips) {
    SCOPED_TRACE(trip.body + trip.rules);
    World own = trip.world("false");
    World driven = trip.world("true");
    Engine engine(driven, GetParam());
    const Vec3 start = engine.body.position;
    for (int step = 0; step < 150; ++step) {
      own.step();
      engine.frames(1);
      ASSERT_THAT(engine.body.position, is_near(place_of(own), trip.tolerance)) << step;
      ASSERT_THAT(first(driven, "a").pose().heading, is_near(first(own, "a").pose().heading, 0.1));
    }
    EXPECT_GT(distance(start, engine.body.position), 5);
  }
}

TEST_P(Physics, ArrivesAtAnyFrameRate) {
  for (const float frames_a_second : {15.0F, 47.0F, 144.0F}) {
    for (const std::string response : {"0", "0.25"}) {
      World world = world_of(physical("<arrive at='10 0'/>", "response='" + response + "'") +
                             spawn_at("a", "0 0"));
      Engine engine(world, GetParam());
      while (world.time() < 5) {
        engine.frame(1 / frames_a_second);
        ASSERT_LT(norm(engine.body.velocity), 5.2);
      }
      EXPECT_THAT(engine.body.position, is_near({10, 0}, 0.1)) << frames_a_second;
    }
  }
}

TEST_P(Physics, HeldByAWallOfTheGamesItNeitherRunsAwayNorWindsUp) {
  World world = world_of("<world rate='30'/>" + physical("<navigate at='20 0' patience='1'/>") +
                         spawn_at("a", "0 0"));
  Engine engine(world, GetParam());
  engine.constrain = [](Motion& body) {
    if (body.position.x > 3) body = {{3, body.position.y}, {0, body.velocity.y}};
  };
  bool stuck = false;
  for (int step = 0; step < 150; ++step) {
    engine.frames(1);
    for (const Event& event : world.events()) stuck = stuck || event.kind == EventKind::stuck;
  }
  const Agent agent = first(world, "a");
  EXPECT_EQ(agent.position(), (Vec3{3, 0}));
  EXPECT_THAT(agent.wanted_force(), is_near({10, 0}));
  EXPECT_THAT(agent.wanted_velocity(), is_near({10.0F / 30, 0}));
  EXPECT_TRUE(stuck);
}

TEST_P(Physics, AWalkerHeldAtItsWaistClimbsToTheRoof) {
  World world = world_of(keep_level() + physical("<navigate at='12 3.2 13'/>", on_foot) +
                         spawn_at("a", "4 0 4"));
  Engine engine(world, GetParam());
  MeshSpot feet = world.navmesh()->locate(engine.body.position);
  engine.constrain = [&](Motion& body) {
    feet = world.navmesh()->move(feet, body.position - feet.position);
    body.position.y = feet.position.y + 0.9F;
  };
  int arrivals = 0;
  for (int step = 0; step < 600 && arrivals == 0; ++step) {
    engine.frames(1);
    for (const Event& event : world.events()) arrivals += event.kind == EventKind::arrived ? 1 : 0;
  }
  EXPECT_EQ(arrivals, 1);
  EXPECT_THAT(place_of(world), is_near({12, 4.1F, 13}, 0.6));
}

TEST(PhysicsBody, StaysWhereItWasPlacedAndSoDoesItsPose) {
  World world = world_of(physical("<seek at='50 0'/>") + spawn_at("a", "0 0"));
  const Agent agent = first(world, "a");
  run(world, 10);
  EXPECT_EQ(agent.position(), Vec3{});
  world.place(agent.id(), {1, 2}, {3, 0});
  world.advance(0.06);
  EXPECT_EQ(agent.position(), (Vec3{1, 2}));
  EXPECT_EQ(agent.pose().position, (Vec3{1, 2}));
}

TEST(PhysicsBody, WantsTheMeanForceOfAFramesStepsAndTheSameAfterAFrameWithNone) {
  World world = world_of(physical("<seek at='50 0'/>", "response='0' force='1000'"));
  const Agent agent = world.agent(world.spawn("a", {.velocity = Vec3{1, 0}}));
  EXPECT_EQ(agent.wanted_velocity(), (Vec3{1, 0}));
  ASSERT_EQ(world.advance(4.0 / 60), 4);
  world.place(agent.id(), {0, 0}, {2, 0});
  ASSERT_EQ(world.advance(0.001), 0);
  EXPECT_THAT(agent.wanted_velocity(), is_near({5, 0}));
  EXPECT_THAT(agent.wanted_force(), is_near({(5 - 1) * 60.0F / 4, 0}, 1e-3));
}

TEST(PhysicsBody, APushDoesNotTurnItFasterThanItsLimit) {
  World world = world_of(physical("<seek at='50 0'/>", "turn='60'"));
  const Agent agent = world.agent(world.spawn("a", {.velocity = Vec3{3, 0}}));
  world.place(agent.id(), {}, {0, 3});
  EXPECT_EQ(agent.pose().heading, (Vec3{1, 0}));
  world.step();
  EXPECT_NEAR(std::asin(agent.pose().heading.y), std::numbers::pi / 180, 1e-4);
}

TEST(PhysicsBody, ATremorAtRestDoesNotTurnIt) {
  World world = world_of(physical("<arrive at='0 0'/>"));
  const Agent agent = world.agent(world.spawn("a", {.velocity = Vec3{3, 0}}));
  Random random(1);
  for (int step = 0; step < 30; ++step) {
    world.place(agent.id(), random.point(-1e-4F, 1e-4F, 2), random.point(-0.01F, 0.01F, 2));
    world.step();
    ASSERT_EQ(agent.pose().heading, (Vec3{1, 0}));
  }
}

TEST(PhysicsBody, ASlowOneWithATurnLimitStillSetsOutBackward) {
  World world = world_of(physical("<seek at='-50 0'/>", "turn='90' force='0.5'"));
  world.spawn("a", {.velocity = Vec3{0.01F, 0}});
  Engine engine(world, Drive::by_force);
  engine.frames(300);
  EXPECT_LT(engine.body.position.x, -1);
}

TEST(PhysicsBody, AWalkerFallsAsThePhysicsHasIt) {
  for (const std::string up : {"y", "z"}) {
    const Vec3 upward = up == "y" ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
    World world = world_of("<world space='3d' up='" + up + "'/>" +
                           physical("<seek at='50 0 0'/>", "walks='true'"));
    const Agent agent = world.agent(world.spawn("a", {}));
    world.place(agent.id(), upward * 7, upward * -2);
    world.step();
    EXPECT_EQ(agent.position(), upward * 7);
    EXPECT_EQ(dot(agent.wanted_velocity(), upward), -2);
    EXPECT_EQ(dot(agent.wanted_force(), upward), 0);
    EXPECT_GT(agent.wanted_force().x, 5);
  }
}

TEST(PhysicsBody, FindsItsWayOnFromInsideAWallOrAnObstacleOrOffTheMesh) {
  struct Overlap {
    std::string scene;
    Vec3 inside;
    Vec3 goal;
  };
  const std::vector<Overlap> overlaps = {
      {two_rooms() + physical("<navigate at='11 1.5'/>", "radius='0.3'") + spawn_at("a", "6 4"),
       {7.05F, 4},
       {11, 1.5F}},
      {"<world rate='30'/><obstacle at='5 0' size='4 4'/>" +
           physical("<arrive at='12 1'/><avoid-obstacles/>") + spawn_at("a", "0 0"),
       {3.05F, 1},
       {12, 1}},
      {keep_level() + physical("<navigate at='6 0 4'/>", on_foot) + spawn_at("a", "2 0 4"),
       {-0.1F, 0.9F, 4},
       {6, 0.9F, 4}},
  };
  for (const auto& [scene, inside, goal] : overlaps) {
    World world = world_of(scene);
    Engine engine(world, Drive::by_velocity);
    engine.body.position = inside;
    engine.frames(1);
    EXPECT_EQ(place_of(world), inside);
    engine.frames(240);
    EXPECT_THAT(place_of(world), is_near(goal, 0.3));
  }
}

TEST(PhysicsBody, MayBeThrownAnywhere) {
  for (const std::string& level : {two_rooms(), two_rooms("edges='wrap'"), keep_level()}) {
    const std::string goal = level == keep_level() ? "4 0 4" : "4 4";
    World world = world_of(level + physical("<navigate at='" + goal + "'/>", on_foot) +
                           "<spawn species='a'/>");
    const Agent agent = first(world, "a");
    Random random(2);
    for (int turn = 0; turn < 60; ++turn) {
      const float reach = random.one_of({20.0F, 1e9F});
      const Vec3 position = random.point(-reach, reach, world.space().dimensions);
      world.place(agent.id(), position, random.point(-reach, reach));
      world.step();
      ASSERT_EQ(agent.position(), position);
      ASSERT_TRUE(std::isfinite(norm(agent.wanted_force())));
    }
    EXPECT_EQ(through_bytes(world).hash(), world.hash());
  }
}

TEST(PhysicsBody, AtALinkTheGameIsToldWhereToCarryIt) {
  World world = world_of(
      keep_level(
          "<link name='leap' from='10 3.2 10' to='6 0 10' both-ways='false' duration='0'/>") +
      physical("<navigate at='4 0 10'/>", on_foot) + spawn_at("a", "12 3.2 12"));
  Engine engine(world, Drive::by_velocity);
  int crossings = 0;
  for (int step = 0; step < 180; ++step) {
    engine.frames(1);
    for (const Event& event : world.events()) {
      if (event.kind != EventKind::crossed) continue;
      EXPECT_THAT(event.position, is_near({6, 0, 10}, 0.3));
      EXPECT_GT(place_of(world).y, 3);
      if (++crossings == 2) engine.body = {event.position};  // the first time, it is held back
    }
  }
  EXPECT_EQ(crossings, 2);
  EXPECT_THAT(place_of(world), is_near({4, 0, 10}, 0.3));
}

TEST(PhysicsBody, IsRefusedForOtherKindsAndWantsAreRefusedForOtherBodies) {
  EXPECT_THAT([] { world_of(physical("", "kind='tile'")); }, refuses("moves by whole tiles"));
  EXPECT_THAT([] { world_of(physical("", "kind='host'")); }, refuses("never steered"));
  const World world = world_of(species("a") + "<spawn species='a'/>");
  EXPECT_THAT([&] { return first(world, "a").wanted_velocity(); }, refuses("physics=\"true\""));
  EXPECT_THAT([&] { return first(world, "a").wanted_force(); }, refuses("physics=\"true\""));
}

}  // namespace
}  // namespace veld::worlds
