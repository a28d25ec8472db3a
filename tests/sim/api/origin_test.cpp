#include <array>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

/// A world whose origin is shifted, and its twin, which gets the same calls in the scene's own
/// coordinates. The shifts and the points are multiples of 1/8, so both say exactly the same.
struct Twins {
  explicit Twins(const std::string& content)
      : plain(world_of(content)), shifted(world_of(content)) {}

  void shift(Vec3 by) {
    shifted.shift_origin(by);
    origin = origin + by;
  }
  /// Calls `call(world, at)` for each, where `at` converts a point of the scene.
  template <class Call>
  void both(const Call& call) {
    call(plain, [](Vec3 point) { return point; });
    call(shifted, [this](Vec3 point) { return point - origin; });
  }
  /// `points` gives some points of each world, which must differ by just the origin.
  template <class Points>
  void expect_shifted(const Points& points) {
    const std::vector<Vec3> expected = points(plain, [](Vec3 point) { return point; });
    const std::vector<Vec3> actual = points(shifted, [this](Vec3 point) { return point - origin; });
    ASSERT_EQ(actual.size(), expected.size());
    ASSERT_FALSE(actual.empty());
    for (std::size_t i = 0; i < actual.size(); ++i)
      ASSERT_THAT(actual[i] + origin, is_near(expected[i], 1e-3)) << i;
  }

  World plain;
  World shifted;
  Vec3 origin{};
};

std::vector<Vec3> all_that_shows(const World& world) {
  std::vector<Vec3> points;
  for (const SpeciesInfo& info : world.species()) {
    for (const Agent agent : world.agents(info.name)) {
      points.insert(points.end(), {agent.position(), agent.pose().position});
      for (const GivenOrder& order : agent.orders()) points.push_back(order.to.value());
      std::array<Vec3, 16> corners{};
      const std::size_t count = agent.way(corners).value_or(WayInfo{}).corners;
      for (std::size_t i = 0; i < std::min(count, corners.size()); ++i)
        points.push_back(corners[i]);
    }
  }
  for (const Event& event : world.events()) points.push_back(event.position);
  for (const Shape& shape : world.obstacles()) points.push_back(shape.points[0]);
  for (const Route& path : world.paths()) points.push_back(path.points[1]);
  for (const Area& region : world.regions()) points.push_back(region.shape.points[0]);
  if (world.explanation()) points.push_back(world.explanation()->position);
  std::vector<DebugLine> lines;
  world.draw(lines);
  for (const DebugLine& line : lines) points.insert(points.end(), {line.from, line.to});
  return points;
}

TEST(ShiftOrigin, ChangesNothingButTheCoordinates) {
  Twins twins(menagerie + "<region name='pen' at='9 9' radius='4'/>" +
              species("scout", "<seek target='home'/><on signal='hi'><die/></on>",
                      "<memory name='home'/><detail range='6' sleep='20'/>"));
  for (const Vec3 by : {Vec3{512, -256}, Vec3{-700.5F, 3}}) {
    twins.shift(by);
    twins.both([](World& world, const auto& at) {
      const AgentId scout = world.spawn("scout", {.position = at({8, 8})});
      world.spawn(Spawn{.species = "scout", .count = 3, .at = at({30, 8}), .radius = 2});
      world.set_target(scout, "home", Target{.position = at({12, 30})});
      world.explain(scout);
      world.set_cameras(std::array{at({8, 12})});
      world.place(first(world, "player").id(), at({6, 4.5F}));
      world.order(first(world, "wolf").id(), {.to = at({30, 30})});
      world.make_noise({.name = "hi", .position = at({31, 8}), .range = 1.5F});
      world.deposit("scent", at({20, 4}), 5);
      const ObstacleId crate = world.add_obstacle({.points = {at({25, 25})}, .radius = 1});
      world.move_obstacle(crate, at({25.5F, 25}));
    });
    for (int frame = 0; frame < 8; ++frame) {
      twins.both([](World& world, const auto& /*at*/) { world.advance(0.07); });
      ASSERT_EQ(twins.shifted.hash(), twins.plain.hash());
      if (frame == 4) twins.shift({1, 1});
      twins.expect_shifted(
          [](const World& world, const auto& /*at*/) { return all_that_shows(world); });
    }
    twins.expect_shifted([](const World& world, const auto& at) {
      std::vector<Vec3> points{
          world.agent(world.nearest_player("prey", at({20, 20})).value()).position(),
          world.agent(world.players_within("hunter", at({6, 4}), 1).at(0)).position()};
      std::array<AgentId, 1> ids{};
      EXPECT_GT(world.find_players("hunter", Volume::ball(at({6, 4}), 1), ids), 0);
      EXPECT_GT(world.grid_value("scent", at({20, 4})), 0);
      for (const Agent scout : world.agents("scout")) {
        if (const auto home = scout.target("home")) points.push_back(home->position);
      }
      return points;
    });
  }
  EXPECT_EQ(twins.shifted.origin(), twins.origin);
}

TEST(ShiftOrigin, ShiftsTheQueriesOfANavmesh) {
  Twins twins(keep_level() + species("a", "<navigate at='28 0 22'/>", walker_body) +
              spawn_at("a", "2 0 2"));
  twins.shift({100, -8, 300});
  twins.expect_shifted([](const World& world, const auto& at) {
    std::vector<Vec3> points(32);
    points.resize(world.find_way("a", at({2, 0, 2}), at({28, 0, 22}), points).corners);
    EXPECT_TRUE(world.can_reach("a", at({2, 0, 2}), at({28, 0, 22})));
    EXPECT_TRUE(world.sees("a", at({2, 0, 2}), at({3, 0, 2})));
    points.insert(points.end(), {world.nearest_ground("a", at({-5, 3, 2})),
                                 world.random_place("a", at({2, 0, 2}), 5, 1).value(),
                                 world.cast("a", at({2, 0, 2}), at({2, 0, 90})).end});
    return points;
  });
}

TEST(ShiftOrigin, CallbacksSpeakInTheGamesCoordinates) {
  const Vec3 origin{1000, 16, -500};
  std::vector<Vec3> asked;
  Scene scene =
      scene_of("<world space='3d'/>" +
               species("a", "<seek target='s'/>",
                       walker_body + "<sense name='s' role='a' range='9' sight='true'/>"));
  World world(scene);
  world.shift_origin(origin);
  world.set_ground([](Vec3 point) { return point.x / 2; });
  world.set_ray_cast([&](Vec3 from, Vec3 to) {
    asked.insert(asked.end(), {from, to});
    return true;
  });
  const Agent agent = world.agent(world.spawn("a", {.position = {4, 0, 0}}));
  world.spawn("a", {.position = {6, 0, 0}});
  world.step();
  EXPECT_THAT(agent.position(), is_near({4, 2, 0}, 0.05));
  EXPECT_EQ(world.ground_height({10, 0, 0}), 5);
  EXPECT_THAT(asked, testing::AllOf(testing::Not(testing::IsEmpty()),
                                    testing::Each(is_near({5, 3, 0}, 4))));
}

TEST(ShiftOrigin, ACustomBehaviourGetsTheGamesCoordinates) {
  std::vector<Vec3> told;
  const auto spy = [&](const Situation& now) {
    told = {now.self.position, now.targets[0].position};
    return std::optional<Vec3>();
  };
  const std::vector<CustomBehaviour> customs{
      {.name = "spy", .reads = CustomBehaviour::Reads::nearest, .rule = spy}};
  World world(parse_scene(
      "<scene version='1'>" + species("a", "<spy at='9 5'/>") + spawn_at("a", "5 5") + "</scene>",
      customs));
  world.shift_origin({4, 1});
  world.step();
  EXPECT_THAT(told, testing::ElementsAre(Vec3{1, 4}, Vec3{5, 4}));
}

TEST(ShiftOrigin, LastsThroughSnapshotsAndReloadsAndRefusesWhatIsNoPlace) {
  World world = world_of(species("a") + spawn_at("a", "5 5"));
  const Snapshot before = world.save();
  world.shift_origin({4, 1});
  EXPECT_EQ(place_of(through_bytes(world)), (Vec3{1, 4}));
  world.reload(world.scene());
  EXPECT_THAT([&] { world.shift_origin({NAN, 0}); }, refuses("new origin"));
  EXPECT_EQ(place_of(world), (Vec3{1, 4}));
  world.restore(before);
  EXPECT_EQ(place_of(world), (Vec3{5, 5}));
}

TEST(ShiftOrigin, PosesAreSmoothWhereTheScenesFloatsAreCoarse) {
  World world = world_of(species("a") + "<spawn species='a' at='100000 0' velocity='0.3 0'/>");
  world.shift_origin({100000, 0});
  run(world, 2);
  const float start = first(world, "a").pose().position.x;
  for (int step = 1; step <= 100; ++step) {
    world.step();
    ASSERT_NEAR(first(world, "a").pose().position.x - start, 0.3 * step / world.rate(), 1e-5);
  }
}

}  // namespace
}  // namespace veld::worlds
