#include <algorithm>
#include <numbers>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

double distance_to_line(Vec3 point, std::span<const Vec3> line) {
  double least = 1e30;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec3 along = line[i] - line[i - 1];
    const double share = std::clamp(dot(point - line[i - 1], along) / dot(along, along), 0.0, 1.0);
    least = std::min(least, distance(point, line[i - 1] + along * static_cast<float>(share)));
  }
  return least;
}

/// Where the first agent was at each `arrived` event.
std::vector<Vec3> arrivals(World& world, int steps) {
  std::vector<Vec3> places;
  for (int i = 0; i < steps; ++i) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::arrived && event.name == "p") places.push_back(event.position);
    }
  }
  return places;
}

World follower(const std::string& path, const std::string& how = "",
               const std::string& at = "0 0") {
  return world_of("<path name='p' " + path + "/>" + species("a", "<follow path='p' " + how + "/>") +
                  "<spawn species='a' at='" + at + "'/>");
}

TEST(Follow, KeepsItsLaneWhileItIsWellInsideTheCorridor) {
  World world = follower("points='0 0; 100 0' width='10'", "", "0 3");
  run(world, 600);
  EXPECT_NEAR(first(world, "a").position().y, 3, 1e-3);
  EXPECT_THAT(first(world, "a").velocity(), is_near({5, 0}, 1e-3));
}

TEST(Follow, StaysWithinRandomPathsAndStopsAtTheirEnds) {
  Random random(1);
  for (int trial = 0; trial < 24; ++trial) {
    const int dimensions = 2 + trial % 2;
    std::string points;
    for (int i = 0; i < 5; ++i) points += Value(random.point(0, 30, dimensions)).text + ";";
    World world = world_of("<world space='" + std::to_string(dimensions) + "d' rate='" +
                           random.one_of({"20", "60"}) + "'/><path name='p' width='2' points='" +
                           points + "' curve='" + random.one_of({"straight", "spline"}) + "'/>" +
                           species("a", "<follow path='p'/>"));
    const std::vector<Vec3> line = world.paths()[0].points;
    const AgentId id = world.spawn("a", {line.front()});
    double farthest = 0;
    while (world.time() < 45) {
      run(world, 5);
      farthest = std::max(farthest, distance_to_line(world.agent(id).position(), line));
    }
    EXPECT_LT(farthest, 1) << points;
    EXPECT_THAT(world.agent(id).position(), is_near(line.back(), 0.01)) << points;
    EXPECT_LT(norm(world.agent(id).velocity()), 1e-3) << points;
  }
}

TEST(Follow, KeepsItsProgressWhereAPathCrossesItselfOrDoublesBack) {
  for (const std::string points : {"0 0; 20 0; 20 10; 10 10; 10 -10", "0 0; 20 0; 0 0; 0 5"}) {
    World world = follower("width='3' points='" + points + "'");
    const std::vector<Vec3> corners = world.paths()[0].points;
    std::size_t next = 0;
    for (int step = 0; step < 1500 && next < corners.size(); ++step) {
      world.step();
      if (distance(first(world, "a").position(), corners[next]) < 2) ++next;
    }
    EXPECT_EQ(next, corners.size()) << points;
  }
}

TEST(Follow, TellsOfEachEndOnce) {
  using testing::ElementsAre;
  const std::string line = "points='0 0; 20 0'";
  const auto at = [](float x) { return is_near({x, 0}, 1.25); };  // it is told as it brakes
  World stops = follower(line);
  EXPECT_THAT(arrivals(stops, 900), ElementsAre(at(20)));
  World backward = follower(line, "direction='backward'", "20 0");
  EXPECT_THAT(arrivals(backward, 900), ElementsAre(at(0)));
  World turns = follower(line, "end='turn-back'");
  EXPECT_THAT(arrivals(turns, 1000), ElementsAre(at(20), at(0), at(20)));
  World restarts = follower(line, "end='restart'");
  EXPECT_THAT(arrivals(restarts, 1000), ElementsAre(at(20), at(20)));
  World laps = follower("points='0 0; 10 0; 10 10; 0 10' loop='true' width='4'");
  EXPECT_THAT(arrivals(laps, 1100), ElementsAre(is_near({}, 4), is_near({}, 4)));
}

TEST(Follow, SignalsItsOwnBrainAtTheEnd) {
  World world = world_of("<path name='p' points='0 0; 5 0'/>" +
                         species("a", "<follow path='p'/><on signal='arrived'><die/></on>") +
                         "<spawn species='a' at='0 0'/>");
  run(world, 30);
  EXPECT_EQ(world.population(), 1);
  run(world, 150);
  EXPECT_EQ(world.population(), 0);
}

TEST(Follow, RejoinsWhereItIsNearestAfterAnotherState) {
  World world = world_of(R"(<path name='p' points='0 0; 40 0; 40 20; 0 20'/>
      <species name='a'><brain>
        <state name='patrol'><follow path='p'/><on signal='noise'><go to='look'/></on></state>
        <state name='look'><go to='patrol'/></state></brain></species>)");
  const AgentId id = world.spawn("a", {});
  run(world, 10);
  world.signal(id, "noise");
  world.place(id, {20, 22});
  run(world, 600);
  EXPECT_THAT(world.agent(id).position(), is_near({0, 20}, 0.01));
}

TEST(Follow, RepeatedPointsChangeNothingAndOneSpotIsAGoal) {
  World plain = follower("points='0 0; 9 0; 9 9' curve='spline'");
  World repeated = follower("points='0 0; 0 0; 9 0; 9 0; 9 9; 9 9' curve='spline'");
  run(plain, 200);
  run(repeated, 200);
  EXPECT_EQ(motion_of(plain), motion_of(repeated));

  World spot = follower("points='6 8; 6 8' loop='true'");
  EXPECT_EQ(arrivals(spot, 400).size(), 1);
  EXPECT_THAT(first(spot, "a").position(), is_near({6, 8}, 0.01));
  EXPECT_THAT([] { follower("points='6 8'"); }, refuses("two points or more"));
}

TEST(Follow, ACrowdSpreadsOverTheWidthAndStaysInside) {
  World world = world_of("<path name='p' points='0 0; 30 0; 30 90' width='10'/>" +
                         species("a", "<follow path='p' crowd='s' distance='3'/>",
                                 "<sense name='s' role='a' range='3'/>") +
                         "<spawn species='a' count='40' at='3 0' radius='1'/>");
  for (int i = 0; i < 80; ++i) {
    run(world, 10);
    for (const Agent agent : world.agents("a")) {
      ASSERT_LT(distance_to_line(agent.position(), world.paths()[0].points), 5);
    }
  }
  const std::vector<float> across = world.evaluate("a", "x");
  EXPECT_LT(*std::min_element(across.begin(), across.end()), 27);
  EXPECT_GT(*std::max_element(across.begin(), across.end()), 33);
}

TEST(Follow, GetsPastAnObstacleOnThePath) {
  for (const std::string obstacle :
       {"at='15 0' size='2 2'", "at='15 0' radius='4'", "at='30 0' radius='2'"}) {
    World world = world_of(
        "<obstacle " + obstacle + "/><path name='p' width='2' points='0 0; 30 0; 30 20'/>" +
        species("a", "<follow path='p'/><avoid-obstacles/>") + "<spawn species='a' at='0 0'/>");
    run(world, 1100);
    EXPECT_THAT(first(world, "a").position(), is_near({30, 20}, 0.01)) << obstacle;
  }
}

TEST(Follow, EveryKindOfBodyComesToRestAtTheEnd) {
  for (const std::string body :
       {"kind='tile'", "kind='tile' neighbours='4'", "turn='90'", "kind='thruster'"}) {
    World world = world_of("<path name='p' points='0 0; 15 0; 22 13'/>" +
                           species("a", "<follow path='p'/>", "<body " + body + "/>") +
                           "<spawn species='a' at='0 0'/>");
    EXPECT_EQ(arrivals(world, 1800).size(), 1) << body;
    EXPECT_THAT(first(world, "a").position(), is_near({22, 13}, 0.75)) << body;
    EXPECT_LT(norm(first(world, "a").velocity()), 0.05) << body;
  }
}

TEST(Spline, ThroughPointsOfACircleStaysNearThatCircle) {
  std::vector<Vec3> points;
  for (int i = 0; i < 12; ++i) {
    const float angle = static_cast<float>(i) * std::numbers::pi_v<float> / 6;
    points.push_back({10 * std::cos(angle), 10 * std::sin(angle)});
  }
  const std::vector<Vec3> curve = steer::spline(points, true);
  EXPECT_THAT(curve, testing::IsSupersetOf(points));
  for (const Vec3 point : curve) EXPECT_NEAR(norm(point), 10, 0.02);
}

TEST(PathGuide, MovesAnEntityAsTheWorldDoes) {
  World world = follower("points='0 0; 20 0; 20 20' width='3'");
  const steer::PathGuide guide(world.paths()[0]);
  steer::Mover self{.response = 0.25F};
  steer::PathProgress progress;
  int ends = 0;
  for (int step = 0; step < 700; ++step) {
    const Vec3 asked = guide.follow(self, progress);
    self.velocity = steer::accelerate(self.velocity, asked, self.force, self.dt, self.response);
    self.position = self.position + self.velocity * self.dt;
    ends += progress.at_end ? 1 : 0;
    world.step();
    ASSERT_THAT(self.position, is_near(first(world, "a").position(), 0.3));
  }
  EXPECT_EQ(ends, 1);
  EXPECT_THAT([] { steer::PathGuide(Route{}); }, refuses("needs a point"));
}

}  // namespace
}  // namespace veld::worlds
