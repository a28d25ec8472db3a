#include <array>
#include <cstddef>
#include <cstring>
#include <limits>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

struct Instance {
  AgentId id;
  Vec3 position;
  Vec3 heading;
  Quaternion rotation;
  Matrix matrix{};
  Vec3 velocity;
  std::uint32_t state = 0;
  std::uint64_t user_data = 0;
};

AgentArrays arrays_of(Instance& first) {
  constexpr std::size_t stride = sizeof(Instance);
  return {.id = {&first.id, stride},
          .position = {&first.position, stride},
          .heading = {&first.heading, stride},
          .rotation = {&first.rotation, stride},
          .matrix = {&first.matrix, stride},
          .velocity = {&first.velocity, stride},
          .state = {&first.state, stride},
          .user_data = {&first.user_data, stride}};
}

Vec3 turned_by(Quaternion q, Vec3 v) {
  const auto across = [&](Vec3 b) {
    return Vec3{q.y * b.z - q.z * b.y, q.z * b.x - q.x * b.z, q.x * b.y - q.y * b.x};
  };
  return v + across(across(v) + v * q.w) * 2;
}

void expect_as_agent(const Instance& read, const Agent& agent, const SpeciesInfo& info) {
  const Pose pose = agent.pose();
  EXPECT_EQ(read.id, agent.id());
  EXPECT_EQ(read.position, pose.position);
  EXPECT_EQ(read.heading, pose.heading);
  EXPECT_EQ(read.velocity, agent.velocity());
  EXPECT_EQ(info.states.at(read.state), agent.state());
  EXPECT_EQ(read.user_data, agent.user_data());

  const Vec3 v{1, 2, 3};
  const Matrix& m = read.matrix;
  const auto column = [&](std::size_t i) { return Vec3{m[4 * i], m[4 * i + 1], m[4 * i + 2]}; };
  EXPECT_EQ(turned_by(read.rotation, v), turned_by(pose.rotation, v));
  EXPECT_THAT(column(0) * v.x + column(1) * v.y + column(2) * v.z,
              is_near(turned_by(pose.rotation, v)));
  EXPECT_EQ(column(3), pose.position);
  EXPECT_EQ((std::array{m[3], m[7], m[11], m[15]}), (std::array<float, 4>{0, 0, 0, 1}));
}

TEST(Read, GivesWhatEachAgentDoesAndSkipsTheDead) {
  const std::string banking = species("a", "<wander/>", "<body bank='40' smoothing='0.2'/>") +
                              "<spawn species='a' count='20'/>";
  for (const std::string& scene :
       {menagerie, "<world space='3d'/>" + banking, "<world space='3d' up='z'/>" + banking}) {
    World world = world_of(scene);
    world.advance(0.52);
    for (const SpeciesInfo& info : world.species()) {
      world.despawn((*world.agents(info.name).begin()).id());
      world.spawn(info.name, {.position = {9, 9}, .velocity = Vec3{1, 1}, .user_data = 77});
      std::vector<Instance> instances(30);
      ASSERT_EQ(world.read(info.name, arrays_of(instances[0]), 30), world.agents(info.name).size());
      auto next = instances.begin();
      for (const Agent agent : world.agents(info.name)) expect_as_agent(*next++, agent, info);
      EXPECT_FALSE(next->id);
    }
  }
}

TEST(Read, WritesUnalignedItemsUpToTheCapacityAndNothingBetween) {
  World world = world_of(species("a", "<wander/>", "<body physics='true'/>") +
                         "<spawn species='a' count='5'/>");
  world.step();
  constexpr std::size_t stride = 27;
  std::vector<unsigned char> bytes(5 * stride, 0xAB);
  std::vector<unsigned char> expected = bytes;
  const auto at = [&](std::size_t offset) { return reinterpret_cast<Vec3*>(&bytes[offset]); };
  EXPECT_EQ(
      world.read("a", {.wanted_velocity = {at(1), stride}, .wanted_force = {at(14), stride}}, 3),
      3);
  auto agent = world.agents("a").begin();
  for (std::size_t i = 0; i < 3; ++i, ++agent) {
    const Vec3 velocity = (*agent).wanted_velocity();
    const Vec3 force = (*agent).wanted_force();
    std::memcpy(&expected[i * stride + 1], &velocity, sizeof(Vec3));
    std::memcpy(&expected[i * stride + 14], &force, sizeof(Vec3));
  }
  EXPECT_EQ(bytes, expected);
}

TEST(Read, WritesNothingIfAnArrayIsRefused) {
  const World world = world_of(species("a") + spawn_at("a", "1 1"));
  Instance one;
  const auto reading = [&](const AgentArrays& arrays) {
    return [&world, arrays] { return world.read("a", arrays, 1); };
  };
  EXPECT_THAT(reading({.id = {&one.id}, .matrix = {&one.matrix, 63}}),
              refuses("the stride of \"matrix\" is 63"));
  EXPECT_THAT(reading({.id = {&one.id}, .wanted_force = {&one.velocity}}), refuses("physics"));
  EXPECT_FALSE(one.id);
}

struct Move {
  AgentId id;
  Vec3 position;
  Vec3 velocity;
};

void place_all(World& world, const std::vector<Move>& moves, bool with_velocities) {
  world.place_all({moves.size(),
                   {&moves[0].id, sizeof(Move)},
                   {&moves[0].position, sizeof(Move)},
                   {with_velocities ? &moves[0].velocity : nullptr, sizeof(Move)}});
}

/// False if one is refused.
bool place_each(World& world, const std::vector<Move>& moves, bool with_velocities) {
  try {
    for (const auto& [id, position, velocity] : moves) {
      with_velocities ? world.place(id, position, velocity) : world.place(id, position);
    }
  } catch (const Error&) {
    return false;
  }
  return true;
}

TEST(PlaceAll, DoesWhatEachPlaceWouldOrElseNothingAndReplays) {
  const std::string scene =
      level_of({".....", "..#..", "....."}) +
      species("solid", "<wander/>", "<body kind='tile' solid='true'/>") + species("point") +
      species("host", "", "<body kind='host'/>") +
      species("rigid", "<wander/>", "<body physics='true'/>") +
      "<spawn species='solid' count='4'/><spawn species='point'/><spawn species='host'/>"
      "<spawn species='rigid'/>";
  World world = world_of(scene);
  World twin = world_of(scene);
  world.start_recording(20);
  Random random(4);
  int refusals = 0;
  for (int turn = 0; turn < 200; ++turn) {
    std::vector<Move> moves(4);
    for (Move& move : moves) {
      move = {{static_cast<std::uint32_t>(random.below(7)), 0},
              {random.between(0, 5), random.between(0, 3)},
              random.point(-1, 1)};
    }
    const bool with_velocities = turn % 2 == 0;
    const Snapshot before = twin.save();
    if (place_each(twin, moves, with_velocities)) {
      place_all(world, moves, with_velocities);
    } else {
      ++refusals;
      twin.restore(before);
      EXPECT_THROW(place_all(world, moves, with_velocities), Error);
    }
    ASSERT_EQ(history(world, 1), history(twin, 1)) << turn;
  }
  EXPECT_THAT(refusals, testing::AllOf(testing::Gt(40), testing::Lt(160)));
  Replay replay(world.stop_recording());
  while (replay.next()) {
  }
  EXPECT_EQ(replay.world().hash(), world.hash());
}

TEST(PlaceAll, MovesNobodyForABadArrayIdOrNumber) {
  World world = world_of(species("a") + spawn_at("a", "1 1"));
  const Move good{first(world, "a").id(), {5, 5}, {}};
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(([&] {
                place_all(world, {good, {{0, 1}, {}, {}}}, true);
              }),
              is_refused_as(ErrorKind::stale_id));
  EXPECT_THAT(([&] { place_all(world, {good, {good.id, {nan}, {}}}, true); }), refuses("finite"));
  EXPECT_THAT(([&] { place_all(world, {good, {good.id, {}, {nan}}}, true); }), refuses("finite"));
  EXPECT_THAT(([&] { world.place_all({1, {&good.id}}); }), refuses("needs the arrays"));
  EXPECT_THAT(([&] { world.place_all({1, {}, {&good.position}}); }), refuses("needs the arrays"));
  EXPECT_THAT(([&] { world.place_all({1, {&good.id}, {&good.position, 8}}); }), refuses("stride"));
  world.place_all({});
  EXPECT_EQ(place_of(world), (Vec3{1, 1}));
}

}  // namespace
}  // namespace veld::worlds
