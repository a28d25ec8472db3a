// Worlds that run for long, or far from the origin.
#include <cmath>

#include "sim/heap.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

TEST(Endurance, AMillionStepsOfBirthsAndDeathsKeepMemoryFlatAndTimersExact) {
  Heap heap;
  World world = world_of(R"(<world size='40 40' edges='wrap'/>
    <species name='clock'><brain>
      <state name='tick' duration='0.5' next='tock'/>
      <state name='tock'><go to='tick' when='timer >= 0.5'/></state>
    </brain></species>
    <species name='vole' roles='vole' limit='16' at-limit='skip'>
      <vars age='0'/><sense name='kin' role='vole' range='8'/>
      <brain>
        <change var='age' rate='1'/><breed when='chance(1)'/><die when='age above 5 and chance(1)'/>
        <state name='roam'><wander/><separate target='kin'/><cohere target='kin'/></state>
      </brain>
    </species><spawn species='clock'/><spawn species='vole' count='16'/>)",
                         {.allocator = heap.allocator()});
  std::size_t held_when_warm = 0;
  std::vector<std::uint64_t> ticks;
  std::size_t deaths = 0;
  while (world.steps() < 1'000'000) {
    world.step();
    if (world.steps() == 100'000) held_when_warm = heap.held;
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::entered) ticks.push_back(event.step);
      if (event.kind == EventKind::died) ++deaths;
    }
  }
  EXPECT_GT(deaths, 30'000);
  EXPECT_EQ(heap.held, held_when_warm);
  ASSERT_EQ(ticks.size(), 33'333);
  EXPECT_EQ(ticks.back() - ticks.front(), 30 * (ticks.size() - 1));
  for (const Agent vole : world.agents("vole")) {
    EXPECT_TRUE(std::isfinite(norm(vole.position() + vole.velocity())));
  }
}

TEST(Endurance, AChaseTenThousandUnitsOutGoesAsItDoesAtTheOrigin) {
  const auto chase_from = [](float corner) {
    const auto at = [corner](float x, float y) {
      return Value(corner + x).text + " " + Value(corner + y).text;
    };
    World world = world_of(species("a", "<pursue target='s'/><avoid-obstacles/>",
                                   "<sense name='s' role='b' range='99'/>") +
                           species("b", "<arrive at='" + at(30, 20) + "'/>", "<body speed='2'/>") +
                           "<obstacle radius='2' at='" + at(8, 1) +
                           "'/><spawn species='a' velocity='1 0' at='" + at(0, 0) +
                           "'/><spawn species='b' at='" + at(30, 0) + "'/>");
    run(world, 300);
    return first(world, "a").position() - Vec3{corner, corner};
  };
  const Vec3 near = chase_from(0);
  ASSERT_GT(norm(near), 15);
  for (const float corner : {10'000.0F, -10'000.0F})
    EXPECT_LT(distance(chase_from(corner), near), 0.01F * norm(near));
}

}  // namespace
}  // namespace veld::worlds
