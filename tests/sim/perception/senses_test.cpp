// Senses and role queries against a search of every pair.
#include <algorithm>
#include <limits>
#include <numbers>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

Vec3 offset(Vec3 from, Vec3 to, const Space& space) {
  const Vec3 plain = to - from;
  if (space.edges != Edges::wrap) return plain;
  return {std::remainder(plain.x, space.size.x), std::remainder(plain.y, space.size.y),
          space.dimensions == 3 ? std::remainder(plain.z, space.size.z) : 0};
}

struct Seen {
  float count = 0;
  double nearest = unbounded;
};

struct Player {
  AgentId id;
  Vec3 position;
};

std::vector<Player> players_of(const World& world, const std::string& role) {
  std::vector<Player> players;
  for (const SpeciesInfo& info : world.species()) {
    for (const Agent agent : world.agents(info.name)) {
      if (agent.plays(role)) players.push_back({agent.id(), agent.position()});
    }
  }
  return players;
}

/// `slack` widens or narrows the view a little, for those on its very edge.
Seen by_every_pair(const Agent& self, const std::vector<Player>& players, const Space& space,
                   double range, double fov, double slack) {
  Seen seen;
  const Pose pose = self.pose();
  const double least_cos = std::cos(fov * std::numbers::pi / 360) - slack;
  for (const Player& other : players) {
    const Vec3 to = offset(pose.position, other.position, space);
    const double gap = norm(to);
    if (other.id == self.id() || gap > range * (1 + slack)) continue;
    if (fov < 360 && dot(to, pose.heading) < gap * least_cos) continue;
    ++seen.count;
    seen.nearest = std::min(seen.nearest, gap);
  }
  return seen;
}

/// Checks every `stride`th watcher, and returns how many neighbours they had.
double expect_brute_force(const World& world, double range, double fov, std::size_t stride) {
  const std::vector<float> counts = world.evaluate("a", "s.count");
  const std::vector<float> distances = world.evaluate("a", "s.distance");
  const std::vector<Player> players = players_of(world, "seen");
  double neighbours = 0;
  std::size_t i = 0;
  for (const Agent agent : world.agents("a")) {
    const std::size_t row = i++;
    if (row % stride != 0) continue;
    const Seen least = by_every_pair(agent, players, world.space(), range, fov, -1e-4);
    const Seen most = by_every_pair(agent, players, world.space(), range, fov, 1e-4);
    neighbours += least.count;
    const bool count_right = least.count <= counts[row] && counts[row] <= most.count;
    const bool nearest_right =
        most.nearest * 0.9999 <= distances[row] && distances[row] <= least.nearest * 1.0001;
    if (count_right && nearest_right) continue;
    ADD_FAILURE() << "agent " << agent.id().index << " counts " << counts[row] << " for "
                  << least.count << ", the nearest at " << distances[row] << " for "
                  << least.nearest;
    break;
  }
  return neighbours;
}

World watchers(int dimensions, const std::string& edges, Vec3 size, float range, float fov,
               std::string_view simd = {}) {
  if (dimensions == 2) size.z = 0;
  return world_of(
      "<world space='" + std::to_string(dimensions) + "d' edges='" + edges + "' size='" +
          Value(size).text +
          "'/><species name='a' roles='seen'><sense name='s' role='seen' range='" +
          Value(range).text + "' fov='" + Value(fov).text +
          "'/><brain><state name='go'><wander/><die when='s.count < 0'/></state></brain></species>"
          "<species name='b' roles='seen'/>",
      {.simd = std::string(simd)});
}

/// Even, in clumps, on a few spots, or with strays a long way off.
void scatter(World& world, std::size_t count, Random& random) {
  const Space space = world.space();
  const std::size_t layout = random.below(4);
  const auto anywhere = [&] {
    const Vec3 share = random.point(0, 1);
    return Vec3{share.x * space.size.x, share.y * space.size.y, share.z * space.size.z};
  };
  const std::vector<Vec3> centres = {anywhere(), anywhere(), {}, space.size};
  for (std::size_t i = 0; i < count; ++i) {
    Vec3 at = anywhere();
    if (layout == 1) at = centres[i % 4] + random.point(-4, 4);
    if (layout == 2 && i % 2 == 0) at = centres[random.below(4)];
    if (layout == 3 && i % 40 == 0) at = random.point(-1e7F, 1e7F);
    const AgentId id = world.spawn(random.below(4) == 0 ? "b" : "a", {.position = at});
    if (random.below(10) == 0) world.remove_role(id, "seen");
  }
}

TEST(Senses, EqualABruteForceSearch) {
  Random random(3);
  const std::vector<std::string_view> targets = simd_targets();
  double neighbours = 0;
  for (int trial = 0; trial < 120 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const float range = random.one_of({0.0F, 0.5F, 3.0F, 8.0F, 40.0F, 1e6F});
    const float fov = random.one_of({360.0F, 360.0F, 300.0F, 180.0F, 40.0F});
    World world = watchers(2 + trial % 2, random.one_of({"open", "wrap", "wrap", "wall"}),
                           random.point(3, random.one_of({20.0F, 100.0F, 5000.0F})), range, fov,
                           targets[random.below(targets.size())]);
    scatter(world, random.one_of({1, 15, 40, 150, 300}), random);
    run(world, trial % 3);
    neighbours += expect_brute_force(world, range, fov, 3);
  }
  EXPECT_GT(neighbours, 10'000);
}

TEST(Senses, TheCountAndTheNearestAreExactInAnyCrowd) {
  Random random(4);
  for (int trial = 0; trial < 12 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const float range = random.one_of({4.0F, 30.0F, 1000.0F});
    const float fov = random.one_of({360.0F, 270.0F, 30.0F});
    World world =
        watchers(2 + trial % 2, trial % 3 == 0 ? "open" : "wrap", {20, 14, 9}, range, fov);
    scatter(world, 2500, random);
    run(world, trial % 2);
    EXPECT_GT(expect_brute_force(world, range, fov, 37), 100);
  }
}

TEST(Senses, CountsAreExactInALargeWorldThatIsNotCrowded) {
  World world = watchers(2, "wrap", {300, 200}, 4, 360);
  static_cast<void>(world.spawn(Spawn{.species = "a", .count = 10'000}));
  run(world, 2);
  EXPECT_GT(expect_brute_force(world, 4, 360, 151), 100);
}

/// Senses of four ranges on one herd, under two roles. Each keeps its count in a var.
std::string watchers(const std::string& world) {
  std::string senses;
  std::string rules;
  for (const std::string range : {"3", "1", "4", "9"}) {
    senses += "<sense name='s" + range + "' role='" + (range == "1" ? "kin" : "a") + "' range='" +
              range + "'/>";
    rules += "<change var='n" + range + "' to='s" + range + ".count'/>";
  }
  return world + "<species name='a' roles='a kin'><vars n1='0' n3='0' n4='0' n9='0'/>" + senses +
         "<brain><state name='go'><wander/>" + rules + "</state></brain></species>" +
         "<spawn species='a' count='1500'/>";
}

TEST(Senses, ThatShareTheOrderOfTheirHerdInAStepEqualABruteForceSearch) {
  for (const char* space :
       {"size='40 40' edges='wrap'", "size='300 200' edges='wall'",
        "space='3d' size='30 35 25' edges='wrap'", "space='3d' size='90 4 90' edges='wrap'"}) {
    World world = world_of(watchers("<world " + std::string(space) + "/>"));
    for (int step = 0; step < 3; ++step) {
      if (step == 2) world.remove_role(first(world, "a").id(), "kin");
      const std::vector<Player> all = players_of(world, "a");
      const std::vector<Player> kin = players_of(world, "kin");
      std::vector<std::tuple<AgentId, int, float, float>> expected;
      for (std::size_t i = 0; i < all.size(); i += 17) {
        for (const int range : {1, 3, 4, 9}) {
          const auto count = [&](double slack) {
            return by_every_pair(world.agent(all[i].id), range == 1 ? kin : all, world.space(),
                                 range, 360, slack)
                .count;
          };
          expected.emplace_back(all[i].id, range, count(-1e-4), count(1e-4));
        }
      }
      world.step();
      for (const auto& [id, range, least, most] : expected) {
        ASSERT_THAT(world.agent(id).var("n" + std::to_string(range)),
                    testing::AllOf(testing::Ge(least), testing::Le(most)))
            << space << ", step " << step << ", range " << range;
      }
    }
  }
}

TEST(Senses, AThinnedCrowdKeepsItsCountAndHasNoBiasOfDirection) {
  World world = world_of(
      "<world size='20 20' edges='wrap'/>" +
      species("a", "<cohere target='s'/>",
              "<body response='0' force='1e6' speed='5'/><sense name='s' role='a' range='5'/>") +
      "<spawn species='a' count='20000'/>");
  double count = 0;
  for (const float one : world.evaluate("a", "s.count")) count += one / 20'000;
  EXPECT_NEAR(count, 20'000 * std::numbers::pi * 25 / 400, 40);

  world.step();  // each velocity is now the offset to the centre that the agent sensed
  Vec3 drift{};
  for (const Agent agent : world.agents("a")) drift = drift + agent.velocity() * (1 / 20'000.0F);
  EXPECT_LT(norm(drift), 0.03);
}

TEST(Senses, OfTwoEquallyNearTheLowerIdIsTheNearest) {
  for (const int crowd : {2, 3000}) {
    World world = world_of(
        species("a", "<signal name='hi' target='s'/>", "<sense name='s' role='b' range='9'/>") +
        species("b"));
    std::vector<AgentId> ids(crowd);
    for (int i = 0; i < crowd; ++i)
      ids[i] = world.spawn("b", {.position = {i % 2 == 0 ? 3.0F : -3.0F, 0}});
    world.spawn("a", {});
    world.step();
    EXPECT_EQ(world.events().back().other, ids[0]);
  }
}

TEST(Registry, ForgetsHeightsWhenAFlatWorldIsRestored) {
  World flat = world_of(species("a") + "<spawn species='a' at='1 1'/>");
  World world = world_of("<world space='3d'/>" + species("a") + "<spawn species='a' at='1 1 50'/>");
  EXPECT_EQ(world.players_within("a", {1, 1, 50}, 1).size(), 1);
  world.restore(flat.save());
  EXPECT_EQ(world.players_within("a", {1, 1}, 1).size(), 1);
}

TEST(Registry, FindsByRadiusAndNearestAsABruteForceSearchDoes) {
  Random random(5);
  for (int trial = 0; trial < 40; ++trial) {
    World world = watchers(2 + trial % 2, random.one_of({"open", "wrap", "wall"}),
                           random.point(5, 200), 1, 360);
    scatter(world, random.one_of({8, 60, 400}), random);
    for (int query = 0; query < 6; ++query) {
      const Vec3 centre = random.point(0, random.one_of({5.0F, 300.0F}), world.space().dimensions);
      const float radius = random.between(0, 60);
      std::vector<AgentId> inside;
      double nearest = unbounded;
      for (const Player& player : players_of(world, "seen")) {
        const double gap = norm(offset(centre, player.position, world.space()));
        if (gap <= radius) inside.push_back(player.id);
        nearest = std::min(nearest, gap);
      }
      const auto gap_to = [&](AgentId id) {
        return norm(offset(centre, world.agent(id).position(), world.space()));
      };
      std::vector<AgentId> found = world.players_within("seen", centre, radius);
      ASSERT_TRUE(std::is_sorted(found.begin(), found.end(), [&](AgentId a, AgentId b) {
        return gap_to(a) < gap_to(b) - 1e-4;
      }));
      std::sort(found.begin(), found.end());
      std::sort(inside.begin(), inside.end());
      ASSERT_EQ(found, inside) << trial;
      ASSERT_NEAR(gap_to(world.nearest_player("seen", centre).value()), nearest, 1e-3) << trial;
      world.step();
    }
  }
}

}  // namespace
}  // namespace veld::worlds
