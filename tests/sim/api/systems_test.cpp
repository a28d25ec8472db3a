// The game's job system, allocator, log and callbacks.
#include <atomic>
#include <new>
#include <stdexcept>
#include <thread>

#include "sim/heap.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

using testing::HasSubstr;

std::string flock_of(int count) {
  return "<world size='150 150' edges='wrap'/>" +
         species("a", "<wander/><separate target='s'/>", "<sense name='s' role='a' range='2'/>") +
         "<spawn species='a' count='" + std::to_string(count) + "'/>";
}

TEST(JobSystem, AnyOrderOnAnyThreadsGivesTheHashOfOneThread) {
  World alone = world_of(flock_of(5000), {.threads = 1});
  const std::string expected = history(alone, 3);
  const std::vector<JobSystem> systems = {
      [](const Tasks& tasks) {
        for (std::size_t i = tasks.count; i-- > 0;) tasks(i);
      },
      [](const Tasks& tasks) {
        std::vector<std::thread> threads;
        threads.reserve(tasks.count);
        for (std::size_t i = 0; i < tasks.count; ++i) threads.emplace_back(tasks, i);
        for (std::thread& thread : threads) thread.join();
      },
      [](const Tasks& /*lost*/) {},
  };
  for (const JobSystem& system : systems) {
    std::size_t most = 0;
    const auto counting = [&](const Tasks& tasks) {
      most = std::max(most, tasks.count);
      system(tasks);
    };
    World world = world_of(flock_of(5000), {.threads = 3, .jobs = counting});
    EXPECT_EQ(history(world, 3), expected);
    EXPECT_EQ(most, 3);
  }
}

#ifdef __linux__
std::ptrdiff_t running_threads() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

TEST(World, StartsNoThreadForAFlockOfFiftyNorWithAJobSystem) {
  std::thread([] {}).join();  // a sanitizer starts one of its own with the first
  const std::ptrdiff_t before = running_threads();
  World small = world_of(flock_of(50), {.threads = 4});
  run(small, 20);
  World hosted = world_of(flock_of(3000), {.threads = 4, .jobs = [](const Tasks&) {}});
  hosted.step();
  EXPECT_LE(running_threads(), before);
  World large = world_of(flock_of(3000), {.threads = 4});
  large.step();
  EXPECT_GT(running_threads(), before);
}
#endif

TEST(Allocator, HoldsTheAgentsOfItsOwnWorldOnAllThreadsAndGetsEverythingBack) {
  Heap heap;
  Snapshot outliving;
  {
    World world = world_of(flock_of(5000), {.threads = 2, .allocator = heap.allocator()});
    run(world, 2);
    world.save(outliving);
    world.restore(outliving);
    EXPECT_GT(heap.held, 5000 * 100);
    const long calls = heap.calls;
    World other = world_of(flock_of(500));
    other.step();
    EXPECT_EQ(heap.calls, calls);
  }
  EXPECT_EQ(heap.held, 0);
  EXPECT_THAT([&] { return world_of("", {.allocator = {.allocate = heap.allocator().allocate}}); },
              refuses("both of its functions"));
}

/// Returns whether it failed.
bool with_failing_call(Heap& heap, long call, const std::function<void()>& work) {
  heap.failing_call = heap.calls + call;
  try {
    work();
  } catch (const std::bad_alloc&) {
    EXPECT_GT(heap.calls, heap.failing_call);
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), HasSubstr("memory"));
  }
  return heap.calls > heap.failing_call.exchange(-1);
}

/// Fails each allocation of `work` in turn, in a new world each time. Returns how many there are.
long expect_to_run_on(const Scene& scene, bool stays_empty,
                      const std::function<void(World&)>& work) {
  long call = 0;
  for (bool failed = true; failed; ++call) {
    Heap heap{.stays_empty = stays_empty};
    World world(scene, {.allocator = heap.allocator()});
    world.start_recording();
    failed = with_failing_call(heap, call, [&] { work(world); });
    const std::uint64_t before = world.steps();
    run(world, 3);
    EXPECT_EQ(world.steps(), before + 3);
    Replay replay(Recording::from_bytes(world.stop_recording().to_bytes()));
    while (replay.next()) {
    }
    EXPECT_EQ(replay.world().hash(), world.hash()) << "after call " << call;
  }
  return call;
}

TEST(Allocator, WhicheverAllocationOfAStepFailsTheWorldRunsOnAndItsRecordingReplays) {
  for (const bool stays_empty : {false, true}) {
    EXPECT_GT(expect_to_run_on(scene_of(menagerie), stays_empty, [](World& w) { run(w, 14); }), 20);
  }
}

TEST(Allocator, WhicheverAllocationOfASpawnFailsTheWorldRunsOnAndItsRecordingReplays) {
  const std::string rocks = "<obstacle at='50 50' radius='20'/><obstacle at='20 20' radius='9'/>";
  const Scene pets = scene_of(species("pet") + rocks + "<spawn species='pet' count='40'/>");
  const Scene scene = scene_of(species("a") + rocks);
  EXPECT_GT(expect_to_run_on(scene, false, [&](World& world) { world.add(pets); }), 5);
  const Spawn group{.species = "a", .count = 40};
  EXPECT_GT(expect_to_run_on(scene, false, [&](World& world) { world.spawn(group); }), 5);
}

TEST(Allocator, WhicheverAllocationOfARestoreOrAReloadFailsTheWorldIsAsItWas) {
  const Scene scene = scene_of(menagerie);
  const Snapshot start = World(scene).save();
  const std::vector<std::function<void(World&)>> changes = {
      [&](World& world) { world.restore(start); }, [&](World& world) { world.reload(scene); }};
  for (const auto& change : changes) {
    Heap heap;
    World world(scene, {.allocator = heap.allocator()});
    run(world, 12);
    const Bytes before = world.save().to_bytes();
    long call = 0;
    for (; with_failing_call(heap, call, [&] { change(world); }); ++call) {
      ASSERT_TRUE(world.save().to_bytes() == before) << "after call " << call;
    }
    EXPECT_GT(call, 20);
  }
}

TEST(LogSink, GetsTheScenesWarningsAndTimeThatWasDropped) {
  std::vector<std::string> logged;
  World world =
      world_of("<species name='a'><sense name='s' role='ghost' range='1'/></species>",
               {.log = [&](const Diagnostic& told) { logged.push_back(to_string(told)); }});
  EXPECT_THAT(logged, testing::Contains(HasSubstr("\"ghost\"")));
  logged.clear();
  world.advance(1, 60);
  world.advance(1, 30);
  EXPECT_THAT(logged, testing::ElementsAre(HasSubstr("dropped 0.5 seconds")));
}

/// A world that calls `inside` from a behaviour, the ground, a ray cast, its job system or its log.
World with_callback(int which, const std::function<void()>& inside) {
  const auto maybe = [=](int this_one) { this_one == which ? inside() : void(); };
  const std::vector<CustomBehaviour> customs{{.name = "ask", .rule = [=](const Situation&) {
                                                return maybe(0), Vec3{1, 0, 0};
                                              }}};
  World world(
      parse_scene(
          "<scene version='1'><world space='3d'/>" +
              species("a", "<ask/><seek target='s'/>",
                      "<body walks='true'/><sense name='s' role='a' range='999' sight='true'/>") +
              species("b") +
              "<spawn species='a' count='2'/><spawn species='b' count='2100'/></scene>",
          customs),
      {.threads = 2,
       .jobs = [=](const Tasks&) { maybe(3); },
       .log = [=](const Diagnostic&) { maybe(4); }});
  world.set_ground([=](Vec3) { return maybe(1), 0.0F; });
  world.set_ray_cast([=](Vec3, Vec3) { return maybe(2), true; });
  return world;
}

constexpr int kinds_of_callback = 5;

TEST(Callback, CannotUseItsWorldWhichGoesOnAsIfItHadNotTried) {
  for (int which = 0; which < kinds_of_callback; ++which) {
    std::vector<std::function<void()>> calls;
    int refusals = 0;
    World world = with_callback(which, [&] {
      for (const auto& call : calls) EXPECT_THAT(call, is_refused_as(ErrorKind::busy));
      refusals += static_cast<int>(calls.size());
    });
    const Agent agent = first(world, "a");
    calls = {[&] { world.step(); },
             [&] { world.spawn("a", {}); },
             [&] { world.despawn(agent.id()); },
             [&] { world.place(agent.id(), {}); },
             [&] { world.reload({}); },
             [&] { world.set_ground({}); },
             [&] { static_cast<void>(world.save()); },
             [&] { static_cast<void>(world.hash()); },
             [&] { static_cast<void>(world.agents("a")); },
             [&] { static_cast<void>(agent.position()); }};
    World twin = with_callback(which, [] {});
    world.advance(1, 2);
    twin.advance(1, 2);
    EXPECT_GT(refusals, 0) << which;
    EXPECT_EQ(world.hash(), twin.hash());
  }
}

TEST(Callback, WhatItThrowsComesOutOnceTheStepIsFinished) {
  for (int which = 0; which < kinds_of_callback; ++which) {
    bool throws = false;
    World world = with_callback(which, [&] {
      if (throws) throw std::logic_error("the game's own");
    });
    throws = true;
    EXPECT_THROW(world.advance(1, 1), std::logic_error) << which;
    EXPECT_EQ(world.steps(), 1);
    throws = false;
    world.step();
    EXPECT_EQ(world.steps(), 2);
  }
}

TEST(UserData, FollowsItsAgentIntoItsEventsAndNoFurther) {
  World world = world_of(species("a"));
  const AgentId id = world.spawn("a", {.user_data = 5});
  const std::uint64_t hash = world.hash();
  world.set_user_data(id, 6);
  EXPECT_EQ(world.hash(), hash);
  world.despawn(id);
  const AgentId heir = world.spawn("a", {});
  ASSERT_EQ(heir.index, id.index);
  world.step();
  std::vector<std::uint64_t> told;
  for (const Event& event : world.events()) told.push_back(event.user_data);
  EXPECT_THAT(told, testing::ElementsAre(5, 6, 0));
  EXPECT_THAT([&] { world.set_user_data(id, 1); }, is_refused_as(ErrorKind::stale_id));
}

}  // namespace
}  // namespace veld::worlds
