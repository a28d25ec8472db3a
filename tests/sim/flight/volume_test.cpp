// The ways that `World::find_way` gives a flyer.
#include <numbers>

#include "sim/flight/volumes.hpp"

namespace veld::worlds {
namespace {

struct AirWay {
  WayInfo info;
  std::vector<Vec3> corners = std::vector<Vec3>(256);

  AirWay(const World& world, Vec3 from, Vec3 to) {
    info = world.find_way("a", from, to, corners);
    corners.resize(info.corners);
  }

  /// The least of a measure, at points a few centimetres apart.
  template <class Measure>
  [[nodiscard]] double least(const Measure& measure) const {
    double found = HUGE_VAL;
    for (std::size_t i = 1; i < corners.size(); ++i) {
      const auto parts = static_cast<float>(std::ceil(distance(corners[i - 1], corners[i]) * 20));
      for (float part = 0; part <= parts; ++part)
        found = std::min<double>(
            found, measure(corners[i - 1] + (corners[i] - corners[i - 1]) * (part / parts)));
    }
    return found;
  }
};

std::string flyer_of_radius(float radius, const std::string& limits = "") {
  return species("a", "", "<body radius='" + std::to_string(radius) + "' " + limits + "/>");
}

/// Two or three walls with two windows each, of which some are too small, and a few blocks.
Slabs random_hall(Random& random, float radius) {
  Slabs slabs = hall();
  for (float x = random.between(4, 10); x < 27; x += random.between(7, 12)) {
    const float thickness = random.one_of({0.05F, 0.5F, 1.5F});
    for (const float near : {-0.5F, 10.0F}) {
      const Vec3 window{0, random.between(2, 8), near + random.between(2.5F, 8)};
      add_wall(slabs, x, thickness, window, radius * random.one_of({1.5F, 2.5F, 3.0F, 6.0F}), near,
               near + 10.5F);
    }
  }
  for (int block = 0; block < 3; ++block) {
    const Vec3 low{random.between(0, 28), random.between(-2, 7), random.between(-2, 17)};
    const Vec3 high = low + random.point(0.2F, 7);
    slabs.push_back({{low.x, low.y, low.z}, {high.x, high.y, high.z}});
  }
  return slabs;
}

Vec3 free_point(Random& random, const Slabs& slabs, float radius) {
  for (;;) {
    const Vec3 point{random.between(0, 30), random.between(0, 10), random.between(0, 20)};
    if (clearance_of(point, slabs) > 2 * radius) return point;
  }
}

TEST(VolumeWays, AreWithinATenthOfTheShortestAndTouchNothing) {
  int detours = 0;
  int refusals = 0;
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    Random random(seed);
    const float radius = random.one_of({0.15F, 0.3F, 0.5F});
    const Slabs slabs = random_hall(random, radius);
    const World boxes = world_among(slabs, nullptr, flyer_of_radius(radius));
    const World triangles = world_among(slabs, triangles_of(slabs, random.one_of({1, 4}), true),
                                        flyer_of_radius(radius));
    for (int trip = 0; trip < 3; ++trip) {
      const Vec3 from = free_point(random, slabs, radius);
      Vec3 to = from;
      while (std::abs(to.x - from.x) < 7) to = free_point(random, slabs, radius);
      const double shortest = shortest_among(slabs, radius, from, to);
      (shortest == HUGE_VAL ? refusals : detours) += shortest > 1.1 * distance(from, to) ? 1 : 0;
      for (const bool is_tilted : {false, true}) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << " trip " << trip << " " << is_tilted);
        const AirWay way =
            is_tilted ? AirWay(triangles, tilted(from), tilted(to)) : AirWay(boxes, from, to);
        EXPECT_GE(
            way.least([&](Vec3 at) { return clearance_of(is_tilted ? untilted(at) : at, slabs); }),
            radius * 0.995);
        // The graph misses a slanting gap between two corners.
        EXPECT_TRUE(way.info.reaches || shortest == HUGE_VAL);
        EXPECT_EQ(way.info.reaches,
                  distance(way.corners.back(), is_tilted ? tilted(to) : to) < 0.01);
        // The graph's own way is up to 2% too long.
        EXPECT_LE(way.info.length, 1.08 * shortest);
      }
    }
  }
  EXPECT_GT(detours, 10);
  EXPECT_GT(refusals, 0);
}

TEST(VolumeWays, GoRoundABallAsTwoTangentsAndAnArcDo) {
  for (const float ball : {1.0F, 8.0F, 300.0F}) {
    World world = world_among({}, nullptr, flyer_of_radius(0.25F));
    world.add_obstacle({.points = {{}}, .radius = ball});
    const double reach = ball + 0.25;
    const float far = 1.5F * ball;
    const AirWay way(world, tilted({-far, 0, 0}), tilted({far, 0, 0}));
    const double shortest = 2 * std::sqrt(far * far - reach * reach) +
                            reach * (std::numbers::pi - 2 * std::acos(reach / far));
    EXPECT_TRUE(way.info.reaches);
    EXPECT_GE(way.least([](Vec3 at) { return norm(at); }), reach - 0.002);
    EXPECT_LE(way.info.length, 1.1 * shortest) << ball;
  }
}

TEST(VolumeWays, FindOneSmallWindowInAWallOfFourKilometres) {
  const Slabs wall{{{2000, -10, -10}, {2001, 510, 1700}},
                   {{2000, -10, 1701}, {2001, 510, 4010}},
                   {{2000, -10, 1700}, {2001, 80, 1701}},
                   {{2000, 81, 1700}, {2001, 510, 1701}}};
  const World world =
      world_among(wall, nullptr, flyer_of_radius(0.3F), "size='4000 500 4000' edges='wall'");
  const Vec3 from{300, 20, 900};
  const Vec3 window{2000.5F, 80.5F, 1700.5F};
  const Vec3 to{3500, 300, 1000};
  const AirWay way(world, from, to);
  EXPECT_TRUE(way.info.reaches);
  EXPECT_NEAR(way.info.length, distance(from, window) + distance(window, to), 20);
}

/// A closed surface round the x axis: two balls of radius 6, joined by a neck that winds.
std::shared_ptr<MeshData> dumbbell(float neck, float twist, bool has_two_sides) {
  constexpr int rings = 96;
  constexpr int sides = 16;
  const auto corner = [&](int ring, int side) {
    const float x = static_cast<float>(ring) / 2 - 24;
    const float from_ball = std::abs(x) - 18;
    const float radius =
        std::max(std::sqrt(std::max(36 - from_ball * from_ball, 0.0F)), from_ball < 0 ? neck : 0);
    const float angle = static_cast<float>(side % sides) * 2 * std::numbers::pi_v<float> / sides;
    const float bend = std::max(1 - x * x / 144, 0.0F);
    return tilted({x, radius * std::cos(angle) + bend * std::sin(x * twist),
                   radius * std::sin(angle) + 3 * bend * bend});
  };
  std::shared_ptr<MeshData> mesh = triangles_of({});
  for (int quad = 0; quad < rings * sides; ++quad) {
    const int ring = quad / sides;
    const int side = quad % sides;
    for (const auto& [a, b, c] :
         {std::array{corner(ring, side), corner(ring + 1, side), corner(ring + 1, side + 1)},
          std::array{corner(ring, side), corner(ring + 1, side + 1), corner(ring, side + 1)}}) {
      mesh->shape.push_back({a, b, c});
      if (has_two_sides) mesh->shape.push_back({a, c, b});
    }
  }
  return mesh;
}

TEST(VolumeWays, ThreadAWindingTunnelThatIsJustWideEnough) {
  Random random(3);
  for (int round = 0; round < 6; ++round) {
    const bool fits = round > 0;
    const World world =
        world_among({}, dumbbell(fits ? 0.45F : 0.28F, random.between(0, 0.6F), round % 2 == 1),
                    flyer_of_radius(0.3F));
    const Vec3 from = tilted(Vec3{-18, 0, 0} + random.point(-3, 3));
    const Vec3 to = tilted(Vec3{18, 0, 0} + random.point(-3, 3));
    EXPECT_EQ(world.can_reach("a", from, to), fits) << round;
  }
}

TEST(VolumeWays, LeaveAClosedSurfaceByItsOneMissingQuad) {
  const std::shared_ptr<MeshData> mesh = dumbbell(0.1F, 0, false);
  const auto can_leave = [&] {
    return world_among({}, mesh, flyer_of_radius(0.2F))
        .can_reach("a", tilted({-18, 0, 0}), {0, 30, 0});
  };
  EXPECT_FALSE(can_leave());
  mesh->shape.erase(mesh->shape.begin() + 390, mesh->shape.begin() + 392);
  EXPECT_TRUE(can_leave());
}

TEST(VolumeWays, FitTheRadiusOfEachBody) {
  const Slabs slabs = hall_with_window(1);
  for (const auto& mesh : {triangles_of(slabs), std::shared_ptr<MeshData>()}) {
    for (const float radius : {0.05F, 0.45F, 0.52F}) {
      const World world = world_among(slabs, mesh, flyer_of_radius(radius));
      EXPECT_EQ(world.can_reach("a", {3, 2, 3}, {27, 2, 3}), radius < 0.5F) << radius;
    }
  }
}

TEST(VolumeWays, WouldBeCutOffOnlyByWhatClosesTheWindow) {
  const World world = world_among(hall_with_window(2), nullptr, flyer_of_radius(0.3F));
  EXPECT_TRUE(
      world.would_cut_off("a", {.points = {{15, 7, 16}}, .radius = 2}, {3, 2, 3}, {27, 2, 3}));
  EXPECT_FALSE(
      world.would_cut_off("a", {.points = {{15, 7, 12}}, .radius = 2}, {3, 2, 3}, {27, 2, 3}));
}

TEST(VolumeWays, AfterRandomChangesAreThoseOfALevelBuiltAfresh) {
  const std::string cast = species("a", "<navigate at='28 5 10'/>", "<body radius='0.3'/>") +
                           "<spawn species='a' at='2 5 10'/>";
  Random random(5);
  Slabs slabs = random_hall(random, 0.3F);
  World changed = world_among({}, nullptr, cast);
  std::vector<ObstacleId> ids;
  for (const Slab& slab : slabs) ids.push_back(changed.add_obstacle(slab.shape()));
  for (int round = 0; round < 8; ++round) {
    const auto gone = static_cast<std::ptrdiff_t>(6 + random.below(slabs.size() - 6));
    changed.remove_obstacle(ids.begin()[gone]);
    ids.erase(ids.begin() + gone);
    slabs.erase(slabs.begin() + gone);
    slabs.push_back(random_hall(random, 0.3F).back());
    ids.push_back(changed.add_obstacle(slabs.back().shape()));
    run(changed, 7);

    const World fresh = world_among({slabs.rbegin(), slabs.rend()}, nullptr, cast);
    for (int trip = 0; trip < 3; ++trip) {
      const Vec3 from = free_point(random, slabs, 0.3F);
      const Vec3 to = free_point(random, slabs, 0.3F);
      EXPECT_EQ(AirWay(changed, from, to).corners, AirWay(fresh, from, to).corners);
    }
  }
}

TEST(VolumeWays, KeepOverTheGroundAndInsideTheBand) {
  // A ridge along z, with a pass at its far end.
  const std::string hills =
      "size='100 60 100' edges='wall' heights='0 0 30 0 0; 0 0 30 0 0; 0 0 4 0 0'";
  const auto ground = [](Vec3 at) {
    const double crest = at.z < 50 ? 30 : 30 - 26 * (at.z - 50) / 50.0;
    return crest * std::max(1 - std::abs(at.x - 50) / 25.0, 0.0);
  };
  const AirWay high(world_among({}, nullptr, flyer_of_radius(0.5F), hills), {10, 2, 10},
                    {90, 2, 10});
  EXPECT_TRUE(high.info.reaches);
  EXPECT_GT(high.least([&](Vec3 at) { return at.y - ground(at); }), 0);
  EXPECT_LE(high.info.length, 1.1 * 2 * std::hypot(40, 28));

  World banded =
      world_among({}, nullptr, flyer_of_radius(0.5F, "min-altitude='2' max-altitude='6'"), hills);
  banded.add_obstacle({.points = {{20, 0, 20}}, .size = {1, 14, 60}});
  const AirWay low(banded, {10, 3, 10}, {90, 3, 10});
  EXPECT_TRUE(low.info.reaches);
  EXPECT_GT(low.least([&](Vec3 at) { return at.y - ground(at); }), 1.5);
  EXPECT_GT(low.least([&](Vec3 at) { return ground(at) - at.y; }), -6.5);
  EXPECT_LT(low.least([](Vec3 at) { return -at.z; }), -50) << "it went over the wall";
  EXPECT_FALSE(banded.can_reach("a", {10, 3, 10}, {10, 20, 10}));
}

TEST(VolumeWays, FollowTheGroundInABandOfNoThickness) {
  const World world =
      world_among({}, nullptr, flyer_of_radius(0.25F, "min-altitude='3' max-altitude='3'"),
                  "size='100 60 100' edges='wall' heights='0 0 30 0 0; 0 0 30 0 0'");
  const AirWay way(world, {10, 3, 10}, {90, 3, 10});
  EXPECT_TRUE(way.info.reaches);
  EXPECT_NEAR(way.info.length, 30 + 2 * std::hypot(25, 30), 3);
}

TEST(VolumeWays, PassThroughASlitAlongTheGroundOrTheWorldsEdge) {
  const std::array<Slab, 3> walls{{{{49, 0.8F, -1}, {51, 61, 101}},
                                   {{49, -1, -1}, {51, 59.9F, 101}},
                                   {{49, -1, -1}, {51, 61, 99.5F}}}};
  for (const Slab& wall : walls) {
    const World world = world_among({wall}, nullptr, flyer_of_radius(0.3F),
                                    "size='100 60.5 100' edges='wall' heights='0 0; 0 0'");
    EXPECT_TRUE(world.can_reach("a", {10, 30, 40}, {90, 25, 60}));
  }
}

TEST(VolumeWays, GoOverTheGamesOwnGround) {
  World world = world_among({}, nullptr, flyer_of_radius(0.5F));
  const auto ground = [](Vec3 at) { return std::max(20 - std::abs(at.x), 0.0F); };
  world.set_ground(ground);
  const AirWay way(world, {-30, 1, 0}, {30, 1, 0});
  EXPECT_TRUE(way.info.reaches);
  EXPECT_GT(way.least([&](Vec3 at) { return at.y - ground(at); }), 0);
  EXPECT_LE(way.info.length, 1.1 * 2 * std::hypot(30, 19));
}

TEST(VolumeWays, OfABodyThatClimbsSlowlyGoRoundWhatOthersGoOver) {
  const Slabs wall{{{-0.5F, -50, -14}, {0.5F, 10, 14}}};
  const auto highest = [&](const std::string& limits) {
    const AirWay way(world_among(wall, nullptr, flyer_of_radius(0.3F, limits)), {-6, 0, 0},
                     {6, 0, 0});
    EXPECT_TRUE(way.info.reaches);
    return -way.least([](Vec3 at) { return -at.y; });
  };
  EXPECT_GT(highest(""), 10);
  EXPECT_LT(highest("climb='15'"), 3);
  EXPECT_NEAR(highest("climb='0'"), 0, 1e-3);
}

TEST(VolumeWays, CrossTheEdgeOfAWrappedWorld) {
  const World world = world_among({{{19, -5, -5}, {21, 45, 45}}}, nullptr, flyer_of_radius(0.3F),
                                  "size='40 40 40' edges='wrap'");
  const AirWay way(world, {15, 20, 20}, {25, 20, 20});
  EXPECT_TRUE(way.info.reaches);
  EXPECT_NEAR(way.info.length, 30, 1);
}

}  // namespace
}  // namespace veld::worlds
