// This program replaces operator new, so it stands apart from the other tests.
#include <atomic>
#include <cstdlib>
#include <new>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace {

std::atomic<long> allocations = 0;
std::atomic<long> failing_allocation = -1;

void* allocate(std::size_t size, std::size_t alignment) {
  void* memory = allocations++ == failing_allocation
                     ? nullptr
                     : std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

namespace veld::worlds {
namespace {

const std::string flock =
    "<world size='200 200' edges='wrap'/>" +
    species("a",
            "<wander/><separate target='s'/><signal name='hi' when='id == 1'/><on signal='hi'><go "
            "to='go'/></on>",
            "<params r='4'/><vars id='0'/><sense name='s' role='a' range='r' every='0.04'/>");

TEST(Step, AllocatesNothingOnceWarm) {
  World world = world_of(flock + "<spawn species='a' count='5000'/>", {.threads = 1});
  const AgentId talker = first(world, "a").id();
  world.set_var(talker, "id", 1);
  long when_warm = 0;
  for (int step = 0; step < 40; ++step) {
    if (step == 10) when_warm = allocations;
    world.signal(talker, "hi");
    world.step();
  }
  EXPECT_EQ(allocations, when_warm);
  EXPECT_EQ(world.events().size(), 2);
}

TEST(Step, AllocatesNothingOnceWarmWhileATeamSharesTargetsAndChoosesSpots) {
  World world = world_of(
      two_rooms() + hosted_prey +
      species("a", "",
              runner_body +
                  "<sense name='prey' role='prey' range='9' sight='true' memory='9' share='20'/>"
                  "<spot name='cover' where='not sees(prey, cover)' apart='1' every='0.1'/>") +
      spawn_at("prey", "3.5 4.5") + "<spawn species='a' count='20'/>");
  run(world, 30);
  const long when_warm = allocations;
  run(world, 30);
  EXPECT_EQ(allocations, when_warm);
}

TEST(Step, AllocatesNothingOnceWarmAmongObstaclesAndInFormation) {
  World world = world_of(
      "<obstacle at='20 20' radius='5' velocity='1 0'/><obstacle points='60 60; 70 60; 60 70'/>"
      "<path name='p' points='0 0; 90 0'/>" +
      species("boss", "<follow path='p'/>") +
      species("a", "<formation target='b'/><avoid-obstacles/><avoid-agents target='s'/>",
              "<sense name='b' role='boss' range='500' whole='true'/><sense name='s' role='a' "
              "range='5'/>") +
      "<spawn species='boss'/><spawn species='a' count='300'/>");
  run(world, 20);
  const long when_warm = allocations;
  run(world, 20);
  EXPECT_EQ(allocations, when_warm);
}

TEST(World, IsAsItWasWhicheverAllocationOfAChangeFails) {
  const Scene more =
      parse_scene("<scene version='1'>" + species("b") + "<spawn species='b' count='99'/></scene>");
  const std::vector<std::function<void(World&)>> changes = {
      [](World& world) { world.spawn(Spawn{.species = "a", .count = 500}); },
      [](World& world) { world.set_param("a", "r", 9); },
      [&](World& world) { world.add(more); },
  };
  const std::string scene = flock + "<spawn species='a' count='20'/>";
  for (const auto& change : changes) {
    World world = world_of(scene);
    World twin = world_of(scene);
    long failures = 0;
    for (bool failed = true; failed; ++failures) {
      failing_allocation = allocations + failures;
      try {
        change(world);
        failed = false;
      } catch (const std::exception&) {
        ASSERT_EQ(world.hash(), twin.hash());
      }
      failing_allocation = -1;
    }
    EXPECT_GT(failures, 3);
    change(twin);
    run(world, 3);
    run(twin, 3);
    EXPECT_EQ(world.hash(), twin.hash());
  }
}

TEST(Allocation, AWarmSaveAndRestoreHaveNone) {
  World world = world_of(
      flock + "<obstacle at='9 9' radius='2' velocity='1 0'/><spawn species='a' count='500'/>");
  Snapshot snapshot;
  long when_warm = 0;
  for (int turn = 0; turn < 12; ++turn) {
    if (turn == 6) when_warm = allocations;
    world.save(snapshot);
    run(world, 2);
    world.restore(snapshot);
    world.step();
  }
  EXPECT_EQ(allocations, when_warm);
}

TEST(Allocation, AWarmFrameOfPlacingReadingAndDrawingHasNone) {
  World world = world_of(keep_level() + "<obstacle points='9 0 1; 9 0 2; 8 0 2'/>" +
                         species("a", "<navigate at='28 0 22'/><separate target='s'/>",
                                 "<body physics='true' walks='true'/><detail range='5' role='a'/>"
                                 "<sense name='s' role='a' range='3'/>") +
                         "<spawn species='a' count='20'/>");
  std::array<AgentId, 20> ids;
  std::array<Vec3, 20> positions;
  const std::array<Vec3, 20> velocities{};
  std::vector<DebugLine> lines;
  long when_warm = 0;
  for (int frame = 0; frame < 20; ++frame) {
    if (frame == 10) when_warm = allocations;
    world.read("a", {.id = {ids.data()}, .position = {positions.data()}}, ids.size());
    world.place_all({ids.size(), {ids.data()}, {positions.data()}, {velocities.data()}});
    world.step();
    world.draw(lines);
  }
  EXPECT_EQ(allocations, when_warm);
}

TEST(Allocation, WarmQueriesHaveNone) {
  for (const std::string& scene : {busy_maze(60), busy_keep(60)}) {
    World world = world_of(scene, {.threads = 1});
    std::array<Vec3, 16> corners{};
    std::array<AgentId, 16> ids{};
    const Vec3 from = place_of(world, "scout");
    const Vec3 to = place_of(world, "coward");
    long when_warm = 0;
    for (int turn = 0; turn < 3; ++turn) {
      if (turn == 1) when_warm = allocations;
      EXPECT_GT(world.find_way("prey", from, to, corners).corners, 0);
      EXPECT_TRUE(
          world.can_reach("horde", from, world.random_place("horde", from, 9, 1).value_or(from)));
      EXPECT_TRUE(world.sees("horde", from,
                             world.cast("horde", from, world.nearest_ground("horde", from)).end));
      EXPECT_GT(world.find_players("scout", Volume::segment(from, to), ids), 0);
    }
    EXPECT_EQ(allocations, when_warm);
  }
}

TEST(Allocation, EvenAColdStepTakesAllItsMemoryFromTheGame) {
  const Allocator games{[](void*, std::size_t bytes, std::size_t alignment) {
                          return std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
                        },
                        [](void*, void* memory, std::size_t, std::size_t) { std::free(memory); }};
  for (const std::string& name : shipped_names()) {
    World world(thinned(shipped(name), 60), {.threads = 1, .allocator = games});
    const long before = allocations;
    run(world, 30);
    EXPECT_EQ(allocations - before, 0) << name;
  }
}

TEST(Allocation, AWarmStepOfNavigationHasNone) {
  // These make the lists of events as long at the start as they will ever be.
  const std::string criers = species("crier", "<signal name='hi' when='time below 0.2'/>") +
                             "<spawn species='crier' count='200'/>";
  for (const std::string& scene : {busy_maze(60), busy_keep(60)}) {
    World world = world_of(scene + criers, {.threads = 1});
    run(world, 400);
    const long before = allocations;
    run(world, 100);
    EXPECT_EQ(allocations, before);
  }
}

}  // namespace
}  // namespace veld::worlds
