#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

TEST(GreatSpawn, TellsOfEachBirthInItsOrderAndPlace) {
  for (const char* space : {"<world size='90 90'/>", "<world space='3d' size='90 90 90'/>"}) {
    World world = world_of(space + species("a", "<wander/>") + species("b"));
    using Told = std::tuple<EventKind, AgentId, Vec3, std::string>;
    std::vector<Told> expected;
    const auto spawn = [&](const std::string& name, int count) {
      for (const AgentId id : world.spawn(Spawn{.species = name, .count = count})) {
        expected.emplace_back(EventKind::spawned, id, world.agent(id).position(), name);
      }
    };
    spawn("a", 5000);
    spawn("b", 2);
    auto [kind, victim, place, name] = expected[7];
    world.despawn(victim);  // whose index the next great spawn takes first
    expected.emplace_back(EventKind::died, victim, place, name);
    spawn("b", 5000);
    spawn("a", 5000);
    world.step();

    std::vector<Told> told;
    const auto note = [&](const Event& event) {
      told.emplace_back(event.kind, event.agent, event.position, event.species);
    };
    world.for_each_event(note);
    EXPECT_TRUE(told == expected);
    told.clear();
    std::ranges::for_each(world.events(), note);
    EXPECT_TRUE(told == expected);
  }
}

TEST(GreatSpawn, OfBoidsNeverTakesOver128BytesEach) {
  struct Use {
    std::size_t now = 0;
    std::size_t peak = 0;
  } use;
  const Allocator counting{[](void* context, std::size_t bytes, std::size_t alignment) {
                             auto& [now, peak] = *static_cast<Use*>(context);
                             peak = std::max(peak, now += bytes);
                             return std::aligned_alloc(alignment,
                                                       (bytes / alignment + 1) * alignment);
                           },
                           [](void* context, void* memory, std::size_t bytes, std::size_t) {
                             static_cast<Use*>(context)->now -= bytes;
                             std::free(memory);
                           },
                           &use};
  World world(load_scene(VELD_SOURCE_DIR "/bench/scenes/flock2d.xml"),
              {.threads = 1, .allocator = counting});
  run(world, 3);
  EXPECT_LE(use.peak, 128 * world.population());
  EXPECT_GT(use.peak, 64 * world.population());
}

}  // namespace
}  // namespace veld::worlds
