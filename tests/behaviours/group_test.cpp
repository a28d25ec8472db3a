#include <algorithm>
#include <numbers>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

const std::string boss = "<species name='boss' roles='boss'><body kind='host'/></species>";
const std::string sees_boss = "<sense name='lead' role='boss' range='60'/>";

/// The game gives the leader's position alone.
void lead(World& world, AgentId leader, Vec3 velocity, int steps) {
  for (int i = 0; i < steps; ++i) {
    world.place(leader, world.agent(leader).position() + velocity * (1 / world.rate()));
    world.step();
  }
}

std::vector<Vec3> offsets_from(const World& world, AgentId leader, const std::string& name = "a") {
  std::vector<Vec3> offsets;
  for (const Agent agent : world.agents(name)) {
    // The followers have taken a step since the leader was placed.
    offsets.push_back(agent.position() - agent.velocity() * (1 / world.rate()) -
                      world.agent(leader).position());
  }
  return offsets;
}

auto are_at(const std::vector<Vec3>& places) {
  std::vector<testing::Matcher<Vec3>> each;
  each.reserve(places.size());
  for (const Vec3 place : places) each.emplace_back(is_near(place, 0.02));
  return testing::UnorderedElementsAreArray(each);
}

TEST(Formation, TakesEachShapeBehindAPlayerWhosePositionAloneIsGiven) {
  const float d = std::sqrt(2.0F);
  const std::vector<std::pair<std::string, std::vector<Vec3>>> shapes = {
      {"shape='line'", {{-2, 0}, {2, 0}, {-4, 0}, {4, 0}}},
      {"shape='column'", {{0, -2}, {0, -4}, {0, -6}, {0, -8}}},
      {"shape='wedge'", {{-d, -d}, {d, -d}, {-2 * d, -2 * d}, {2 * d, -2 * d}}},
      {"shape='circle'", {{0, 2}, {-2, 0}, {0, -2}, {2, 0}}},
      {"slots='-1 1; -2 -1'", {{-1, -1}, {1, -2}, {-1, -4}, {1, -5}}}};
  for (const auto& [shape, places] : shapes) {
    World world =
        world_of(boss + species("a", "<formation target='lead' " + shape + "/>", sees_boss) +
                 "<spawn species='a' count='4' at='0 0' radius='9'/>");
    const AgentId leader = world.spawn("boss", {});
    lead(world, leader, {0, 2}, 600);
    EXPECT_THAT(offsets_from(world, leader), are_at(places)) << shape;
  }
}

TEST(Formation, GivesOutTheSlotOfOneThatDiesAndMovesNobodyElse) {
  World world = world_of(boss + species("a", "<formation target='lead'/>", sees_boss) +
                         "<spawn species='a' count='5' at='0 0' radius='9'/>");
  const AgentId leader = world.spawn("boss", {{}, Vec3{1, 0}});
  lead(world, leader, {}, 400);
  const auto at = [&](Vec3 place) { return world.nearest_player("a", place).value_or(AgentId{}); };
  const AgentId outermost = at({0, 6});
  const AgentId other = at({0, -4});
  world.despawn(at({0, -2}));
  lead(world, leader, {}, 400);
  EXPECT_THAT(offsets_from(world, leader), are_at({{0, 2}, {0, -2}, {0, 4}, {0, -4}}));
  EXPECT_EQ(at({0, -2}), outermost);
  EXPECT_EQ(at({0, -4}), other);
}

TEST(Formation, IsSharedAmongSpeciesAndKeepsItsLeaderWhenAnotherPasses) {
  const std::string rule = "<formation target='lead' shape='column'/>";
  World world = world_of(boss + species("a", rule, sees_boss) + species("b", rule, sees_boss) +
                         "<spawn species='a' at='-2 1'/><spawn species='b' at='-5 1'/>");
  const AgentId leader = world.spawn("boss", {{}, Vec3{1, 0}});
  run(world, 5);
  const AgentId rival = world.spawn("boss", {{-4, 0.5F}, Vec3{0, 1}});
  lead(world, leader, {}, 300);
  EXPECT_THAT(first(world, "a").position(), is_near({-2, 0}, 0.01));
  EXPECT_THAT(first(world, "b").position(), is_near({-4, 0}, 0.01));
  world.despawn(leader);
  lead(world, rival, {}, 300);
  EXPECT_NEAR(first(world, "a").position().x, -4, 0.01);
}

TEST(Formation, EveryKindOfBodyComesToRestInItsSlot) {
  for (const std::string body : {"kind='tile'", "turn='90'"}) {
    World world = world_of(boss +
                           species("a", "<formation target='lead' shape='wedge'/>",
                                   sees_boss + "<body " + body + "/>") +
                           "<spawn species='a' count='4' at='0 0' radius='9'/>");
    lead(world, world.spawn("boss", {{0.3F, 0.1F}, Vec3{1, 2}}), {}, 1200);
    EXPECT_THAT(world.evaluate("a", "speed"), testing::Each(testing::Lt(0.05))) << body;
  }
}

TEST(Formation, SlotsAreAlwaysEachGivenOnce) {
  Random random(6);
  for (const auto shape : {steer::FormationShape::wedge, steer::FormationShape::circle}) {
    std::vector<steer::Member> members;
    for (int change = 0; change < 100; ++change) {
      for (std::size_t i = random.below(4); i > 0; --i) members.push_back({random.point(-9, 9, 2)});
      for (std::size_t i = random.below(3); i > 0 && !members.empty(); --i) {
        members.erase(members.begin() + static_cast<std::ptrdiff_t>(random.below(members.size())));
      }
      steer::assign_slots({shape}, {}, members);
      std::vector<int> takers(members.size());
      for (const steer::Member& member : members) ++takers.at(member.slot);
      ASSERT_EQ(std::count(takers.begin(), takers.end(), 1), members.size());
    }
  }
  const steer::Formation ring{steer::FormationShape::circle, 2};
  EXPECT_NEAR(distance(steer::slot_offset(ring, 3, 20), steer::slot_offset(ring, 4, 20)), 2, 1e-4);
}

TEST(OffsetPursuit, KeepsItsPlaceIn3dWithEitherAxisUp) {
  for (const auto& [up, place] :
       {std::pair("y", Vec3{-3, 1, -2}), std::pair("z", Vec3{-3, 2, 1})}) {
    World world =
        world_of(std::string("<world space='3d' up='") + up + "'/>" + boss +
                 species("a", "<offset-pursuit target='lead' offset='-3 2 1'/>", sees_boss) +
                 "<spawn species='a' at='5 5 5'/>");
    const AgentId leader = world.spawn("boss", {});
    lead(world, leader, {3, 0, 0}, 600);
    EXPECT_THAT(offsets_from(world, leader), are_at({place})) << up;
  }
}

TEST(FollowLeader, StepsOutOfTheWayAndFallsInBehind) {
  World world =
      world_of(boss + species("a", "<follow-leader target='lead' distance='4'/>", sees_boss) +
               "<spawn species='a' at='12 0'/>");
  const AgentId leader = world.spawn("boss", {{}, Vec3{2, 0}});
  for (int step = 0; step < 700; ++step) {
    lead(world, leader, {2, 0}, 1);
    ASSERT_GT(norm(offsets_from(world, leader)[0]), 1.5);
  }
  EXPECT_THAT(offsets_from(world, leader), are_at({{-4, 0}}));
}

TEST(Orbit, HoldsItsRadiusEitherWayRound) {
  for (const auto& [turn, sign] : {std::pair("left", 1.0), std::pair("right", -1.0)}) {
    for (const std::string start : {"0 0", "30 4"}) {
      World world =
          world_of(species("a", std::string("<orbit at='0 0' radius='8' turn='") + turn + "'/>") +
                   "<spawn species='a' at='" + start + "'/>");
      run(world, 1000);
      const Vec3 position = first(world, "a").position();
      const Vec3 velocity = first(world, "a").velocity();
      EXPECT_NEAR(norm(position), 8, 0.1);
      EXPECT_NEAR((position.x * velocity.y - position.y * velocity.x) / 8, 5 * sign, 0.3);
    }
  }
}

TEST(Interpose, StandsBetweenTheThreatAndTheWard) {
  World world = world_of(boss + species("lamb") +
                         species("a", "<interpose target='lead' ward='w' share='0.25'/>",
                                 sees_boss + "<sense name='w' role='lamb' range='60'/>") +
                         species("b", "<interpose target='lead' ward-at='0 0'/>", sees_boss) +
                         "<spawn species='boss' at='20 8'/><spawn species='lamb' at='4 0'/>"
                         "<spawn species='a' at='0 9'/><spawn species='b' at='0 9'/>");
  run(world, 400);
  EXPECT_THAT(first(world, "a").position(), is_near({8, 2}, 0.01));
  EXPECT_THAT(first(world, "b").position(), is_near({10, 4}, 0.01));
}

TEST(MatchVelocity, GoesAsTheTargetDoes) {
  World world = world_of(boss + species("a", "<match-velocity target='lead'/>", sees_boss) +
                         "<spawn species='a' at='0 9'/>");
  lead(world, world.spawn("boss", {}), {1, -2}, 200);
  EXPECT_THAT(first(world, "a").velocity(), is_near({1, -2}, 0.01));
}

TEST(Face, TurnsAtTheBodysRateWhileItMovesAnotherWay) {
  World world = world_of(species("a", "<face at='0 1e6'/>", "<body turn='45'/>") +
                         "<spawn species='a' at='0 0' velocity='2 0'/>");
  run(world, 60);
  EXPECT_THAT(first(world, "a").pose().heading, is_near(Vec3{1, 1} * std::sqrt(0.5F), 1e-3));
  run(world, 90);
  EXPECT_THAT(first(world, "a").pose().heading, is_near({0, 1}, 1e-3));
  EXPECT_THAT(first(world, "a").velocity(), is_near({2, 0}));
  EXPECT_THAT(steer::face({.heading = {1, 0}, .dt = 1}, {0, 5}, 30),
              is_near({std::sqrt(0.75F), 0.5F}));
}

TEST(PureGroupRules, AskForTheLeadersVelocityOnceInPlace) {
  const steer::Mover leader{.position = {10, 0}, .velocity = {0, 2}};
  const auto at = [](Vec3 position) {
    return steer::Mover{.position = position, .velocity = {0, 2}};
  };
  EXPECT_THAT(steer::offset_pursuit(at({9, -3}), leader, {-3, 1}), is_near({0, 2}));
  EXPECT_THAT(steer::follow_leader(at({10, -3}), leader), is_near({0, 2}));
  EXPECT_THAT(steer::interpose(at({5, 0}), {{10, 0}, {0, 4}}, {}), is_near({0, 2}));
  EXPECT_THAT(steer::match_velocity({}, {0, 9}), is_near({0, 5}));
  EXPECT_THAT(steer::orbit({.position = {9, 0}}, {}, 9), is_near({0, 5}));
}

/// Each agent's velocity after one step of a rule that it follows at once, beside what `expected`
/// makes of all the others.
template <class Expected>
void expect_one_step(const std::string& world_attributes, const std::string& sense,
                     const std::string& rule, const Expected& expected) {
  World world = world_of("<world " + world_attributes + "/>" +
                         species("a", rule,
                                 "<body force='1e6' response='0' min-speed='0'/>"
                                 "<sense name='s' role='a' " +
                                     sense + "/>"));
  const int dimensions = world.space().dimensions;
  Random random(7);
  std::vector<Motion> all;
  std::vector<AgentId> ids;
  for (int i = 0; i < 700; ++i) {  // most are in a tight clump
    all.push_back(
        {random.point(0, i % 4 == 0 ? 90 : 6, dimensions), random.point(-2, 2, dimensions)});
    ids.push_back(world.spawn("a", {all.back().position, all.back().velocity}));
  }
  world.step();
  for (std::size_t i = 0; i < all.size(); i += 9) {
    std::vector<Motion> others = all;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    ASSERT_THAT(world.agent(ids[i]).velocity(), is_near(expected(all[i], others), 2e-3))
        << sense << i;
  }
}

TEST(Flocking, WithTheNearestFewIsThatOfABruteForceSearch) {
  for (const std::string space : {"space='2d'", "space='3d'"}) {
    for (const std::size_t few : {1, 7, 32}) {
      expect_one_step(space, "range='500' nearest='" + std::to_string(few) + "'",
                      "<align target='s'/>", [&](Motion self, const std::vector<Motion>& others) {
                        return steer::align(self, steer::nearest(self.position, others, few), 5);
                      });
    }
  }
}

TEST(Flocking, WithTheWholeGroupTakesAllAtAnyRange) {
  expect_one_step(
      "", "range='20' whole='true'", "<align target='s'/><cohere target='s'/>",
      [](Motion self, const std::vector<Motion>& others) {
        const Motion mean = steer::average(others);
        return (steer::align(self, {&mean, 1}, 5) + steer::cohere(self, {&mean, 1}, 5, 20)) * 0.5F;
      });
}

TEST(Flocking, SeparatesFromTheNearestAlone) {
  expect_one_step("", "range='500'", "<separate target='s' from='nearest' distance='3'/>",
                  [](Motion self, const std::vector<Motion>& others) {
                    return steer::separate(self, steer::nearest(self.position, others, 1), 5, 3, 0);
                  });
}

TEST(Flocking, BySchoolingIsThatOfThePureRule) {
  expect_one_step("space='3d'", "range='500'", "<school target='s' repel='0.4' orient='9'/>",
                  [](Motion self, const std::vector<Motion>& others) {
                    return steer::school({self.position, self.velocity}, others, 0.4F, 9);
                  });
}

TEST(Flocking, AWholeGroupGathersAcrossAWrappedEdge) {
  World world = world_of(
      "<world edges='wrap'/>" +
      species("a", "<cohere target='s'/>", "<sense name='s' role='a' range='1' whole='true'/>") +
      "<spawn species='a' at='95 40'/><spawn species='a' at='3 40'/>");
  world.step();
  for (const Agent agent : world.agents("a"))
    EXPECT_EQ(agent.velocity().x > 0, agent.position().x > 50);
  EXPECT_THAT(world.evaluate("a", "s.count"), testing::Each(1));
}

TEST(Jitter, IsEvenOverItsAngle) {
  double mean_cos = 0;
  double mean_sin = 0;
  for (std::uint32_t key = 0; key < 4000; ++key) {
    const Vec3 way = steer::jitter({1, 0}, 90, key);
    ASSERT_NEAR(norm(way), 1, 1e-4);
    mean_cos += way.x / 4000.0;
    mean_sin += way.y / 4000.0;
  }
  EXPECT_NEAR(mean_cos, 2 / std::numbers::pi, 0.02);
  EXPECT_NEAR(mean_sin, 0, 0.04);
}

}  // namespace
}  // namespace veld::worlds
