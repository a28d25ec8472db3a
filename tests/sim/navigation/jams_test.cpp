#include "sim/navigation/drawn_levels.hpp"
#include "veld/snapshot.hpp"

namespace veld::worlds {
namespace {

/// A crowd before a wall at x from 16 to 18. Its near door is at y of 6, and its far one at 16.
class JammedDoor : public OnEachDrawing {
 protected:
  static Scene hall(bool has_far_door, const std::string& way, int count = 100) {
    Blocks walls{{16, 0, 18, 5}, {16, 7, 18, 15}, {16, 17, 18, 22}};
    if (!has_far_door) walls.push_back({16, 15, 18, 17});
    return draw(40, 22, walls,
                species("a",
                        "<navigate way='" + way + "' at='" + at(34, 6) +
                            "'/><avoid-agents target='others'/>",
                        body("speed='3' radius='0.5'") +
                            "<sense name='others' role='a' range='2.5' nearest='6'/>") +
                    "<spawn species='a' pattern='grid' radius='5.2' count='" +
                    std::to_string(count) + "' at='" + at(9, 6) + "'/>");
  }

  struct Clearing {
    int steps = 0;
    int by_far_door = 0;
    int turned_back = 0;  // to the near door, after coming to the far one
  };

  static Clearing clear(World world) {
    Clearing result;
    std::vector<bool> came_far(200);
    for (bool some_wait = true; some_wait && result.steps < 3000; ++result.steps) {
      world.step();
      some_wait = false;
      std::vector<AgentId> through;
      for (const Agent agent : world.agents("a")) {
        const Vec3 place = in_plan(agent.position());
        if (place.x > 16 && place.y > 15) came_far[agent.id().index] = true;
        some_wait = some_wait || place.x < 18;
        if (place.x < 18) continue;
        through.push_back(agent.id());
        result.by_far_door += place.y > 11 ? 1 : 0;
        result.turned_back += place.y < 11 && came_far[agent.id().index] ? 1 : 0;
      }
      for (const AgentId id : through) world.despawn(id);
    }
    return result;
  }
};

TEST_P(JammedDoor, TwoDoorsClearACrowdSoonerThanOne) {
  for (const std::string way : {"own", "shared"}) {
    const Clearing one = clear(World(hall(false, way)));
    const Clearing two = clear(World(hall(true, way)));
    EXPECT_LT(two.steps, 0.85 * one.steps) << way;
    EXPECT_GT(two.by_far_door, 20) << way;
    EXPECT_EQ(two.turned_back, 0) << way;
  }
}

TEST_P(JammedDoor, AThrongWaitsAtItsDoorAndArrivesOnlyAtItsGoal) {
  World world(draw(
      50, 40, {{16, 0, 18, 19}, {16, 21, 18, 40}},
      species("a", "<navigate at='" + at(42, 20) + "'/><avoid-agents target='others'/>",
              body("speed='3' radius='0.5'") +
                  "<sense name='others' role='a' range='2.5' nearest='6'/>") +
          "<spawn species='a' pattern='grid' radius='4.6' count='81' at='" + at(9, 20) + "'/>"));
  run(world, 300);
  float aside = 0;
  float waiting = 0;
  for (const Agent agent : world.agents("a")) {
    if (agent.position().x > 16) continue;
    aside += in_plan(agent.position()).y - 20;
    ++waiting;
  }
  EXPECT_LT(std::abs(aside / waiting), 4);
  run(world, 2500);
  // Their pack is no wider than twice the tightest.
  for (const Agent agent : world.agents("a"))
    EXPECT_THAT(agent.position(), is_near(point(42, 20), 2 * 0.5 * std::sqrt(81 / 0.9)));
}

TEST_P(JammedDoor, AFewKeepToTheNearDoor) {
  EXPECT_EQ(clear(World(hall(true, "own", 9))).by_far_door, 0);
}

TEST_P(JammedDoor, ARestoredCrowdGoesOnAlikeAndAllArrive) {
  World world(hall(true, "shared"));
  run(world, 130);
  World other(hall(true, "shared"));
  other.restore(Snapshot::from_bytes(world.save().to_bytes()));
  for (World* const one : {&world, &other}) run(*one, 60);
  EXPECT_EQ(world.hash(), other.hash());
  run(world, 1500);
  for (const Agent agent : world.agents("a")) EXPECT_GT(agent.position().x, 24);
}

INSTANTIATE_TEST_SUITE_P(Levels, JammedDoor, testing::Values("tiles", "mesh", "obstacles"),
                         name_of_drawing);

}  // namespace
}  // namespace veld::worlds
