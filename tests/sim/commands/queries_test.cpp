// The game's questions, against brute force; and handles.
#include <numbers>
#include <thread>

#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

/// From a volume to a point in 2D. A cone is taken as many rays.
double gap_by_sampling(const Volume& volume, Vec3 point) {
  const Vec3 offset = point - volume.origin;
  if (volume.kind == Volume::Kind::ball) return norm(offset) - volume.radius;
  const double turn = volume.degrees * std::numbers::pi / 180;
  if (volume.kind == Volume::Kind::box) {
    const double along = offset.x * std::cos(turn) + offset.y * std::sin(turn);
    const double across = offset.y * std::cos(turn) - offset.x * std::sin(turn);
    return std::hypot(std::max(std::abs(along) - volume.extent.x / 2, 0.0),
                      std::max(std::abs(across) - volume.extent.y / 2, 0.0));
  }
  double least = 1e9;
  const int rays = volume.kind == Volume::Kind::cone ? 400 : 0;
  for (int ray = 0; ray <= rays; ++ray) {
    const double angle =
        std::atan2(volume.extent.y, volume.extent.x) + (rays > 0 ? turn * (ray / 400.0 - 0.5) : 0);
    const double ahead = std::clamp(offset.x * std::cos(angle) + offset.y * std::sin(angle), 0.0,
                                    norm(volume.extent));
    least = std::min(
        least, std::hypot(offset.x - ahead * std::cos(angle), offset.y - ahead * std::sin(angle)));
  }
  return least - volume.radius;
}

Volume any_volume(Random& random) {
  const Vec3 origin = random.point(0, 60, 2);
  switch (random.below(4)) {
    case 0:
      return Volume::ball(origin, random.between(0, 9));
    case 1:
      return Volume::box(origin, random.point(0, 15, 2), random.between(-180, 180));
    case 2:
      return Volume::cone(origin, origin + random.point(-6, 6, 2), random.between(0, 360));
    default:
      return Volume::segment(origin, random.point(0, 60, 2), random.one_of({0.0F, 0.5F}));
  }
}

void change_somebody(World& world, Random& random) {
  const std::vector<AgentId> all = world.players("any");
  const AgentId id = all[random.below(all.size())];
  switch (random.below(5)) {
    case 0:
      return world.despawn(id);
    case 1:
      return world.place(id, random.point(0, 60, 2));
    case 2:
      return world.add_role(id, "prey");
    case 3:
      return world.remove_role(id, "prey");
    default:
      world.spawn(random.one_of({"small", "large"}), {.position = random.point(0, 60, 2)});
  }
}

void expect_as_by_brute_force(const World& world, const Volume& volume) {
  std::array<AgentId, 400> room{};
  const std::span found = std::span(room).first(world.find_players("prey", volume, room));
  std::vector<AgentId> within;
  for (const AgentId id : world.players("any")) {
    const Agent agent = world.agent(id);
    const double gap =
        gap_by_sampling(volume, agent.position()) - (agent.species() == "small" ? 0.3 : 1.5);
    if (std::abs(gap) > 0.01) {
      ASSERT_EQ(std::ranges::count(found, id), gap < 0 && agent.plays("prey") ? 1 : 0);
    }
    if (agent.plays("prey") && distance(agent.position(), volume.origin) <= 7) within.push_back(id);
  }
  const std::vector<AgentId> near = world.players_within("prey", volume.origin, 7);
  ASSERT_THAT(near, testing::UnorderedElementsAreArray(within));
  if (!near.empty()) {
    ASSERT_EQ(world.nearest_player("prey", volume.origin), near[0]);
  }
}

TEST(FindPlayers, EqualsBruteForceThroughAnyChangesBetweenSteps) {
  World world = world_of(
      R"(<world size="60 60"/><species name="small" roles="any prey"><body radius="0.3"/></species>
    <species name="large" roles="any prey"><body radius="1.5"/></species><spawn species="small" count="100"/><spawn species="large" count="20"/>)");
  Random random(7);
  for (int turn = 0; turn < 300; ++turn) {
    change_somebody(world, random);
    if (turn % 140 == 139) world.step();
    ASSERT_NO_FATAL_FAILURE(expect_as_by_brute_force(world, any_volume(random))) << turn;
  }
}

TEST(FindPlayers, ABulletMeetsWalkersAtAnyHeightOfTheirBodiesInItsOrder) {
  World world = world_of("<world space='3d'/>" +
                         species("a", "", "<body walks='true' radius='0.4' height='1.8'/>"));
  const AgentId far = world.spawn("a", {.position = {20, 0, 0.3F}});
  const AgentId near = world.spawn("a", {.position = {10, 0, 0}});
  std::array<AgentId, 1> hit{};
  EXPECT_EQ(world.find_players("a", Volume::segment({0, 1.4F, 0}, {30, 1.4F, 0}), hit), 2);
  EXPECT_EQ(hit[0], near);
  EXPECT_EQ(world.find_players("a", Volume::segment({30, 1, 0}, {0, 2.8F, 0}), hit), 1);
  EXPECT_EQ(hit[0], far);
  EXPECT_EQ(world.find_players("a", Volume::segment({0, 1.9F, 0}, {30, 1.9F, 0}), hit), 0);
}

class QueriesOnEachLevel : public OnEachDrawing {
 protected:
  /// A wall with a door of 2, and a closed room in the far corner.
  inline static const Blocks walls{
      {11, 0, 12, 10}, {11, 12, 12, 16}, {18, 0, 19, 6}, {19, 5, 24, 6}};

  static World with_two_sizes() {
    return World(
        draw(24, 16, walls,
             species("small", "", body("radius='0.4'")) +
                 species("large", "<navigate at='" + at(4, 4) + "'/>", body("radius='1.3'"))));
  }
  static float room_at(Vec3 place) {
    float room = 1e9F;
    for (const Block& wall : walls) room = std::min(room, wall.gap_to(in_plan(place)));
    return room;
  }
};

TEST_P(QueriesOnEachLevel, AWayIsNearTheTautStringAndClearOfWalls) {
  World world = with_two_sizes();
  const std::uint64_t hash = world.hash();
  std::array<Vec3, 32> corners{};
  const WayInfo way = world.find_way("small", point(4, 4), point(15, 4), corners);
  ASSERT_TRUE(way.reaches);
  EXPECT_NEAR(way.length, std::hypot(7, 6) + 1 + std::hypot(3, 6) + 1, 1);
  for (std::size_t i = 1; i < way.corners; ++i) {
    for (int part = 0; part <= 20; ++part)
      EXPECT_GT(room_at(corners.at(i - 1) +
                        (corners.at(i) - corners.at(i - 1)) * (static_cast<float>(part) / 20)),
                0.2F);
  }
  EXPECT_EQ(world.find_way("small", point(4, 4), point(15, 4)).corners, way.corners);
  EXPECT_FALSE(world.find_way("large", point(4, 4), point(15, 4)).reaches);
  EXPECT_EQ(world.hash(), hash);
}

TEST_P(QueriesOnEachLevel, ReachGoesByTheBodyAndByObstaclesAsTheyAreNow) {
  World world = with_two_sizes();
  EXPECT_TRUE(world.can_reach("small", point(4, 4), point(15, 4)));
  EXPECT_FALSE(world.can_reach("large", point(4, 4), point(15, 4)));
  EXPECT_FALSE(world.can_reach("small", point(4, 4), point(21, 2)));
  const ObstacleId crate = world.add_obstacle({.points = {point(11.5F, 11)}, .radius = 1});
  EXPECT_FALSE(world.can_reach("small", point(4, 4), point(15, 4)));
  world.remove_obstacle(crate);
  EXPECT_TRUE(world.can_reach("small", point(4, 4), point(15, 4)));
}

TEST_P(QueriesOnEachLevel, GroundSightAndCastsHeedTheWalls) {
  const World world = with_two_sizes();
  EXPECT_THAT(world.nearest_ground("small", point(11.1F, 4)), is_near(point(10.5F, 4), 0.25));
  EXPECT_THAT(world.nearest_ground("large", point(10.5F, 4)), is_near(point(9.7F, 4), 0.25));
  EXPECT_TRUE(world.sees("small", point(4, 11), point(15, 11)));
  EXPECT_FALSE(world.sees("small", point(4, 4), point(15, 4)));
  const Cast cast = world.cast("small", point(4, 4), point(15, 4));
  EXPECT_TRUE(cast.blocked);
  EXPECT_THAT(cast.end, is_near(point(10.5F, 4), 0.25));
  EXPECT_FALSE(world.cast("small", point(4, 11), point(15, 11)).blocked);
}

TEST_P(QueriesOnEachLevel, RandomPlacesCanBeReachedAndAreTheSameOnManyThreads) {
  const World world = with_two_sizes();
  std::array<std::vector<Vec3>, 3> found;
  std::vector<std::thread> threads;
  threads.reserve(found.size());
  for (std::vector<Vec3>& own : found) {
    threads.emplace_back([&] {
      for (std::uint32_t seed = 0; seed < 60; ++seed) {
        own.push_back(world.random_place("small", point(15, 4), 9, seed).value_or(Vec3{}));
        own.push_back({world.find_way("small", point(4, 4), own.back()).length,
                       static_cast<float>(world.find_players("small", Volume::ball({}, 9), {}))});
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(found, testing::Each(found[0]));
  int beyond_the_wall = 0;
  for (std::size_t i = 0; i < found[0].size(); i += 2) {
    const Vec3 place = in_plan(found[0][i]);
    EXPECT_LT(distance(place, {15, 4}), 9.01);
    EXPECT_GT(room_at(found[0][i]), 0.3F);
    EXPECT_FALSE(place.x > 19 && place.y < 5);
    beyond_the_wall += place.x < 11 ? 1 : 0;
  }
  EXPECT_NEAR(beyond_the_wall, 17, 10);
}

INSTANTIATE_TEST_SUITE_P(Drawings, QueriesOnEachLevel,
                         testing::Values("tiles", "mesh", "obstacles"), name_of_drawing);

TEST(Queries, ForABodyThatTheGameMovesFollowEachChangeOfTile) {
  World world = world_of(
      "<world><map>\n.....\n</map></world><species name='hero'><body kind='host' "
      "radius='0.3'/></species>");
  for (const bool is_open : {true, false, true}) {
    world.set_tile({2, 0}, is_open ? 1 : TileMap::wall);
    EXPECT_EQ(world.can_reach("hero", {0.5, 0.5}, {4.5, 0.5}), is_open);
  }
}

TEST(Queries, CannotBeUndoneByTheirCallbacks) {
  World world = world_of("<world space='3d'/>" + species("a"));
  world.set_ground([&](Vec3 /*point*/) {
    world.spawn("a", {});
    return 0.0F;
  });
  EXPECT_THAT([&] { static_cast<void>(world.nearest_ground("a", {})); },
              refuses("in the middle of another call"));
}

TEST(Queries, OnWaypointsGoByTheLinks) {
  const World world = world_of(
      R"(<world><waypoint name="a" at="0 0" to="b"/><waypoint name="b" at="10 0" to="c"/><waypoint name="c" at="10 10"/></world>)" +
      species("cart"));
  EXPECT_NEAR(world.find_way("cart", {0, 0}, {10, 10}).length, 20, 1e-3);
}

const std::string two_kinds =
    species("a", "<on signal='hit'><go to='go'/></on>", "<vars food='1' health='2'/>") +
    species("b", "", "<vars health='3'/>");

TEST(Handles, OutlastAReloadThatMovesWhatTheyName) {
  World world = world_of(two_kinds);
  const SpeciesHandle kind = world.species_handle("a");
  const VarHandle health = world.var_handle(kind, "health");
  world.reload(parse_scene("<scene version='1'>" + species("c") +
                           species("a", "", "<vars health='5' armour='6'/>") + "</scene>"));
  const Agent agent = world.agent(world.spawn(kind, {}));
  EXPECT_EQ(std::pair(agent.species(), agent.var(health)), std::pair(std::string_view("a"), 5.0F));
  EXPECT_THAT([&] { static_cast<void>(world.var_handle(kind, "helth")); },
              refuses(R"(did you mean "health")"));
}

TEST(Vars, InBulkAreOfAnySpeciesAndRefusedWhole) {
  World world = world_of(two_kinds);
  const std::array ids{world.spawn("a", {}), world.spawn("b", {})};
  std::array<float, 2> values{};
  world.set_vars(ids, "health", std::array{8.0F, 9.0F});
  const std::uint64_t hash = world.hash();
  EXPECT_THAT([&] { world.set_vars(ids, "food", values); },
              refuses(R"(no var "food" in species "b")"));
  EXPECT_THAT([&] { world.set_vars(ids, "health", std::array{1.0F, NAN}); }, refuses("finite"));
  EXPECT_THAT(
      [&] {
        world.set_vars(std::array{ids[0], AgentId{9, 9}}, "health", values);
      },
      refuses("is dead"));
  EXPECT_EQ(world.hash(), hash);
  world.read_vars(ids, "health", values);
  EXPECT_THAT(values, testing::ElementsAre(8, 9));
}

TEST(Misspellings, AreToldOnceWithTheLikelyName) {
  std::vector<std::string> told;
  World world = world_of(two_kinds + species("wolf"),
                         {.log = [&](const Diagnostic& one) { told.push_back(one.message); }});
  const AgentId id = world.spawn("a", {});
  told.clear();
  for (int i = 0; i < 2; ++i) {
    world.signal(id, "hti");
    world.signal(id, "something else");
    EXPECT_FALSE(world.nearest_player("wofl", {}));
    world.order(id, {.name = "sotp"});
  }
  using testing::HasSubstr;
  EXPECT_THAT(told, testing::ElementsAre(HasSubstr(R"("hit")"), HasSubstr(R"("wolf")"),
                                         HasSubstr(R"("stop")")));
}

}  // namespace
}  // namespace veld::worlds
