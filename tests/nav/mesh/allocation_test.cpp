#include "counted_new.hpp"
#include "nav/mesh/levels.hpp"

namespace veld::test {
namespace {

TEST(NavMesh, QueriesAllocateNothingOnceWarm) {
  const NavMesh mesh(keep_data());
  MeshSearch search(mesh);
  MeshField chase(mesh);
  MeshField flight(mesh);
  Draws draws(1);
  long when_warm = 0;
  for (int round = 0; round < 40; ++round) {
    if (round == 10) when_warm = allocations;
    Walker walker{mesh.random_spot(draws.shares()), mesh.locate({10, 3.2F, 10})};
    chase.seek({&walker.spot, 1});
    flight.flee({&walker.spot, 1}, 10);
    finish(chase);
    finish(flight);
    walker.walk(mesh, search, 50);
    walker.walk(mesh, chase, 10);
    walker.walk(mesh, flight, 10);
    std::array<MeshWall, 4> room{};
    static_cast<void>(mesh.walls_near(walker.spot, 2, room));
    static_cast<void>(mesh.visible(walker.spot, walker.goal));
  }
  EXPECT_EQ(allocations, when_warm);
}

}  // namespace
}  // namespace veld::test
