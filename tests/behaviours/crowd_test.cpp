#include <algorithm>

#include "steer/half_spaces.hpp"
#include "worlds.hpp"

namespace veld::worlds {
namespace {

/// It goes to a goal of its own. All of them play "person".
std::string walker(const std::string& name, const std::string& rules = "<avoid-agents target='s'/>",
                   const std::string& body = "radius='0.4'", int dimensions = 2) {
  return "<species name='" + name + "' roles='person'><vars gx='0' gy='0' gz='0'/>" +
         "<body speed='1.5' force='6' " + body + "/><sense name='s' role='person' range='6'/>" +
         "<brain><state name='go'><arrive at='gx gy" + (dimensions == 3 ? " gz" : "") + "'/>" +
         rules + "</state></brain></species>";
}

const std::string brisk = "<world rate='20'/>";

AgentId send(World& world, const std::string& name, Vec3 from, Vec3 to) {
  const AgentId id = world.spawn(name, {from});
  world.set_var(id, "gx", to.x);
  world.set_var(id, "gy", to.y);
  world.set_var(id, "gz", to.z);
  return id;
}

/// The least distance between two people, by brute force, while it runs.
double closest_in(World& world, double seconds) {
  double least = 1e9;
  for (const double end = world.time() + seconds; world.time() < end;) {
    world.step();
    std::vector<Vec3> places;
    for (const AgentId id : world.players("person")) places.push_back(world.agent(id).position());
    for (std::size_t i = 0; i < places.size() && world.steps() % 4 == 0; ++i) {
      for (std::size_t j = 0; j < i; ++j) least = std::min(least, distance(places[i], places[j]));
    }
  }
  return least;
}

template <int N>
void expect_the_nearest_allowed(Random& random) {
  using Vector = Vec<float, N>;
  const auto any_vector = [&](float size) {
    return broadcast<float, N>(to_point(random.point(-size, size)));
  };
  std::array<rule::HalfSpace<float, N>, 6> spaces{};
  const Vector allowed = limit(any_vector(1), 1.0F);
  for (auto& space : spaces) {
    space.normal = direction(any_vector(1));
    space.least = dot(space.normal, allowed) - random.between(0, 0.5F);
  }
  const Vector wanted = any_vector(3);
  auto eased = spaces;
  const Vector best = rule::nearest_allowed(eased.data(), eased.size(), wanted, 2.0F);
  const auto breach = [&](Vector velocity) {
    float worst = length(velocity) - 2;
    for (const auto& space : spaces) worst = std::max(worst, space.breach(velocity));
    return worst;
  };
  ASSERT_LT(breach(best), 1e-3);
  for (int sample = 0; sample < 300; ++sample) {
    const Vector other = best + any_vector(0.3F);
    ASSERT_TRUE(breach(other) > 0 || length(other - wanted) > length(best - wanted) - 1e-3F);
  }
}

TEST(HalfSpaces, NoAllowedVelocityIsNearerThanTheOneFound) {
  Random random(4);
  for (int trial = 0; trial < 150; ++trial) {
    expect_the_nearest_allowed<2>(random);
    expect_the_nearest_allowed<3>(random);
  }
}

TEST(AvoidAgents, AnyPairOfChoicesStaysApartForTheHorizon) {
  Random random(5);
  for (int trial = 0; trial < 300; ++trial) {
    const int dimensions = 2 + trial % 2;
    const auto anyone = [&](Vec3 position) {
      return steer::Mover{position, random.point(-1, 1, dimensions), {},   50,        1e6F,
                          0,        random.between(0.2F, 1),         0.1F, dimensions};
    };
    const steer::Mover a = anyone({});
    const steer::Mover b = anyone(Vec3{3, 0} + random.point(-0.9F, 0.9F, dimensions));
    const auto choice = [&](const steer::Mover& self, const steer::Mover& other) {
      steer::Temper temper;
      const steer::Nearby nearby{other.position, other.velocity, other.radius, 1, {.give = 1}};
      return steer::avoid_agents(self, other.position - self.position, {&nearby, 1}, temper);
    };
    const Vec3 relative = choice(b, a) - choice(a, b);
    const double time = std::clamp(-dot(b.position, relative) / dot(relative, relative), 0.0, 2.0);
    EXPECT_GT(norm(b.position + relative * static_cast<float>(time)), a.radius + b.radius - 1e-2);
  }
}

TEST(AvoidAgents, TwoExactlyHeadOnPassIn2dAnd3d) {
  for (const std::string rule : {"avoid-agents", "avoid-collisions"}) {
    for (const Vec3 end : {Vec3{6, 0, 0}, Vec3{0, 6, 0}, Vec3{0, 0, 6}}) {
      for (int dimensions = end.z == 0 ? 2 : 3; dimensions <= 3; ++dimensions) {
        World world =
            world_of("<world rate='20' space='" + std::to_string(dimensions) + "d'/>" +
                     walker("a", "<" + rule + " target='s'/>", "radius='0.4'", dimensions));
        const AgentId id = send(world, "a", end * -1, end);
        send(world, "a", end, end * -1);
        EXPECT_GT(closest_in(world, 14), 0.795) << rule;
        EXPECT_THAT(world.agent(id).position(), is_near(end, 0.01)) << rule;
      }
    }
  }
}

TEST(AvoidAgents, ASymmetricCrossingDoesNotDeadlock) {
  for (const int dimensions : {2, 3}) {
    World world = world_of("<world rate='20' space='" + std::to_string(dimensions) + "d'/>" +
                           walker("a", "<avoid-agents target='s'/>", "radius='0.4'", dimensions));
    std::vector<std::pair<AgentId, Vec3>> goals;
    for (int i = 0; i < (dimensions == 2 ? 9 : 27); ++i) {
      const Vec3 start = (centre_of({i % 3, i / 3 % 3}) - Vec3{1.5F, 1.5F}) * 6 +
                         Vec3{0, 0, dimensions == 2 ? 0 : centre_of({i / 9, 0}).x * 6 - 9};
      goals.emplace_back(send(world, "a", start, start * -1), start * -1);
    }
    EXPECT_GT(closest_in(world, 35), 0.795);
    for (const auto& [id, goal] : goals)
      EXPECT_THAT(world.agent(id).position(), is_near(goal, 0.01));
  }
}

TEST(AvoidAgents, AgentsOnOneSpotPart) {
  for (const std::string rule : {"avoid-agents", "avoid-collisions"}) {
    World world = world_of(brisk +
                           species("person", "<" + rule + " target='s'/>",
                                   "<sense name='s' role='person' range='4'/>") +
                           "<spawn species='person' count='30' at='5 5' velocity='1 0'/>");
    run(world, 200);
    EXPECT_GT(closest_in(world, 1), 0.95) << rule;
  }
}

TEST(AvoidAgents, AHundredSentToOnePointPackRoundItAndRest) {
  World world = world_of(brisk + walker("a") +
                         "<spawn species='a' count='100' at='14 0' radius='6' pattern='grid'/>");
  run(world, 700);
  EXPECT_GT(closest_in(world, 0.5), 0.795);
  for (const Agent agent : world.agents("a")) {
    EXPECT_LT(norm(agent.position()), 0.4 * std::sqrt(100 / 0.9) * 1.8);  // the tightest, and slack
    EXPECT_LT(norm(agent.velocity()), 0.01);
  }
}

TEST(AvoidAgents, AStandingGroupOpensAndClosesAgain) {
  World world = world_of(
      brisk + "<obstacle points='-20 2.3; 20 2.3'/><obstacle points='-20 -2.3; 20 -2.3'/>" +
      walker("a"));
  std::vector<std::pair<AgentId, Vec3>> homes;
  for (int i = 0; i < 16; ++i) {
    const Vec3 home = (centre_of({i % 4, i / 4}) - Vec3{2, 2}) * 1.15F;
    homes.emplace_back(send(world, "a", home, home), home);
  }
  homes.emplace_back(send(world, "a", {-8, 0.1F}, {8, 0}), Vec3{8, 0});
  EXPECT_GT(closest_in(world, 45), 0.79);
  for (const auto& [id, home] : homes) EXPECT_THAT(world.agent(id).position(), is_near(home, 0.05));
}

TEST(AvoidAgents, ThirtyChasersRingThePlayer) {
  World world =
      world_of(brisk + "<species name='hero' roles='person hero'><body kind='host'/></species>" +
               "<species name='orc' roles='person'><sense name='s' role='person' range='6'/>"
               "<sense name='prey' role='hero' range='99'/><brain><state name='go'>"
               "<seek target='prey'/><avoid-agents target='s'/></state></brain></species>"
               "<spawn species='orc' count='30' at='15 0' radius='4' pattern='grid'/>");
  world.spawn("hero", {});
  EXPECT_GT(closest_in(world, 25), 0.99);
  std::array<int, 4> quarters{};
  for (const Agent orc : world.agents("orc")) {
    const auto [x, y, z] = orc.position();
    EXPECT_LT(norm(orc.position()), 6);
    ++quarters[(x > y ? 1 : 0) + (x > -y ? 2 : 0)];
  }
  EXPECT_THAT(quarters, testing::Each(testing::Ge(1)));
}

TEST(AvoidAgents, ACrowdPressesNobodyIntoAWall) {
  World world = world_of(brisk + "<obstacle points='5 -50; 5 50'/>" + walker("a") +
                         "<spawn species='a' count='64' at='12 0' radius='4' pattern='grid'/>");
  for (int look = 0; look < 100; ++look) {
    ASSERT_GT(closest_in(world, 0.2), 0.78);
    for (const Agent agent : world.agents("a")) ASSERT_GT(agent.position().x, 5.399);
  }
}

TEST(AvoidAgents, TheOneWithPriorityKeepsItsLineAndSizesAreHeeded) {
  World world =
      world_of(brisk + walker("cart", "<avoid-agents target='s' priority='50'/>", "radius='1.5'") +
               walker("child", "<avoid-agents target='s'/>", "radius='0.2'"));
  const AgentId cart = send(world, "cart", {-8, 0}, {8, 0});
  const AgentId child = send(world, "child", {8, 0.1F}, {-8, 0.1F});
  float cart_aside = 0;
  float child_aside = 0;
  for (int look = 0; look < 70; ++look) {
    ASSERT_GT(closest_in(world, 0.2), 1.695);
    cart_aside = std::max(cart_aside, std::abs(world.agent(cart).position().y));
    child_aside = std::max(child_aside, std::abs(world.agent(child).position().y));
  }
  EXPECT_LT(cart_aside, 0.25);
  EXPECT_GT(child_aside, 1.5);
}

TEST(AvoidAgents, FourGroupsSwapCornersRoundFourBlocks) {
  World world(load_scene(VELD_SOURCE_DIR "/bench/scenes/blocks.xml"));
  double least = 1e9;
  for (int step = 0; step < 4000; ++step) {
    world.step();
    for (const Agent agent : world.agents("walker")) {
      const auto beyond = [](float part) {
        return std::max(std::abs(std::abs(part) - 25) - 15, 0.0F);
      };
      if (step % 8 == 0)
        least = std::min(least, norm({beyond(agent.position().x), beyond(agent.position().y)}));
    }
  }
  EXPECT_GT(least, 1.999);
  EXPECT_THAT(world.evaluate("walker", "abs(x - goal_x) + abs(y - goal_y)"),
              testing::Each(testing::Lt(0.1)));
}

TEST(AvoidAgents, ACrowdThatIsHeldAtADoorDoesNotWanderOff) {
  World world = world_of(
      "<world size='40 24' rate='20' edges='wall'/>"
      "<obstacle at='20.5 6' size='1 12'/><obstacle at='20.5 19' size='1 10'/>" +
      walker("a", "<avoid-obstacles/><avoid-agents target='s'/>"));
  for (int i = 0; i < 49; ++i)
    send(world, "a", centre_of({i % 7, i / 7}) * 2 + Vec3{3, 5}, {35, 12.5F});
  run(world, 1500);
  EXPECT_THAT(world.evaluate("a", "x"), testing::Each(testing::Gt(22)));
}

TEST(AvoidAgents, WarnsOfASenseThatWouldMissSome) {
  const Scene scene = parse_scene(
      "<scene version='1'>" +
      species("a", "<avoid-agents target='s'/>", "<sense name='s' role='a' range='5' fov='120'/>") +
      "</scene>");
  EXPECT_THAT(check(scene).at(0).message, testing::HasSubstr("overlap those they cannot sense"));
}

TEST(Queue, KeepsItsTimeGapBehindASlowerOne) {
  World world = world_of(brisk + walker("a", "<queue target='s' gap='2'/>") +
                         "<species name='slow' roles='person'/>"
                         "<spawn species='slow' at='5 0' velocity='0.5 0'/>");
  const AgentId id = send(world, "a", {}, {999, 0});
  run(world, 600);
  EXPECT_NEAR(first(world, "slow").position().x - world.agent(id).position().x, 0.9 + 2 * 0.5,
              0.01);

  const steer::Nearby ahead{{3, 0}};
  EXPECT_THAT(steer::queue({}, {5, 0}, {&ahead, 1}, 2), is_near({1, 0}));
  EXPECT_THAT(steer::queue({}, {0, 5}, {&ahead, 1}, 2), is_near({0, 5}));
}

TEST(Queue, EveryoneGetsThroughADoor) {
  World world(load_scene(VELD_SOURCE_DIR "/scenes/door.xml"));
  run(world, 3300);
  for (const Agent agent : world.agents("person")) EXPECT_EQ(agent.state(), "leave");
}

TEST(AvoidCollisions, SpeaksOnlyOfACollisionWithinTheHorizon) {
  const steer::Mover self{.velocity = {1, 0}};
  const auto asked = [&](Vec3 position) {
    const steer::Nearby other{position, {-1, 0}, 0.5F, 1};
    return steer::avoid_collisions(self, 0, {&other, 1});
  };
  EXPECT_LT(asked({4, 0.5F}).value_or(Vec3{}).y, -1);
  EXPECT_FALSE(asked({6, 0.5F}));
  EXPECT_FALSE(asked({4, 1.5F}));
}

}  // namespace
}  // namespace veld::worlds
