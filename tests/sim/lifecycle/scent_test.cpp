// Grids among the walls of a map, at any `cell`.
#include <numeric>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

std::string grid_of(float cell, const std::string& rest) {
  return "<grid name='g' cell='" + Value(cell).text + "' " + rest + "/>";
}

double grid_total(const World& world) {
  const std::span<const float> values = world.grids()[0].values;
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// The tiles that can be walked to from one, side by side.
std::vector<Tile> room_of(Tile start, const TileMap& map, bool wraps) {
  std::vector<Tile> room{start};
  for (std::size_t next = 0; next < room.size(); ++next) {
    for (const Tile side : {Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}}) {
      Tile tile = room[next] + side;
      if (wraps)
        tile = {(tile.x + map.width()) % map.width(), (tile.y + map.height()) % map.height()};
      if (!map.blocked(tile) && std::ranges::find(room, tile) == room.end()) room.push_back(tile);
    }
  }
  return room;
}

Vec3 point_on(Tile tile, Random& random) {
  const auto inside = [&] { return random.one_of({0.0F, 0.999F, random.between(0, 0.999F)}); };
  return {static_cast<float>(tile.x) + inside(), static_cast<float>(tile.y) + inside()};
}

Tile any_tile(Random& random) {
  return {static_cast<int>(random.below(11)), static_cast<int>(random.below(7))};
}

TEST(Scent, FillsItsRoomAndNoOtherAtAnyCell) {
  Random random(1);
  for (int trial = 0; trial < 120; ++trial) {
    const float cell = random.one_of({0.35F, 0.5F, 0.7F, 1.0F, 1.3F, 2.0F, 3.0F, 4.5F, 50.0F});
    const bool wraps = trial % 3 == 0;
    SCOPED_TRACE("trial " + std::to_string(trial) + ", cell " + Value(cell).text);
    std::vector<std::string> rows(7, std::string(11, '.'));
    for (std::string& row : rows) {
      for (char& tile : row) tile = random.below(5) < 2 ? '#' : '.';
    }
    const float side = std::min(cell, 7.0F);
    World world = world_of(level_of(rows, wraps ? "edges='wrap'" : "") +
                           grid_of(cell, "spread='" + Value(side * side * 20).text + "'"));
    for (int i = 0; i < 12 * (trial % 2); ++i) {
      world.set_tile(any_tile(random), random.one_of({1.0F, TileMap::wall}));
      world.step();
    }
    const Tile source = any_tile(random);
    world.set_tile(source, 1);
    world.deposit("g", point_on(source, random), 100);
    run(world, 150);

    EXPECT_NEAR(grid_total(world), 100, 0.01);
    const std::vector<Tile> room = room_of(source, *world.map(), wraps);
    for (int i = 0; i < 77; ++i) {
      const Tile tile{i % 11, i / 11};
      ASSERT_EQ(world.grid_value("g", point_on(tile, random)) > 0,
                std::ranges::find(room, tile) != room.end())
          << tile.x << ',' << tile.y;
    }
  }
}

TEST(Scent, HasNoSlopeThroughAWallAndPassesADoorThatOpens) {
  for (const float cell : {0.7F, 2.0F, 3.0F, 4.0F, 12.0F}) {
    SCOPED_TRACE(cell);
    World world = world_of(level_of(std::vector<std::string>(6, "....#.......")) +
                           grid_of(cell, "spread='3'") + species("a", "<climb grid='g'/>") +
                           spawn_at("a", "5.1 3"));
    world.deposit("g", {3.9F, 3}, 10);
    EXPECT_EQ(world.grid_value("g", {3.9F, 3}), 10);
    run(world, 30);
    EXPECT_EQ(world.evaluate("a", "abs(g.here) + abs(g.ahead) + abs(g.left) + speed")[0], 0);
    world.set_tile({4, 3}, 1);
    run(world, 30);
    EXPECT_GT(world.evaluate("a", "g.here")[0], 0);
    EXPECT_NEAR(grid_total(world), 10, 1e-3);
  }
}

TEST(Scent, LeadsAHoundThroughDoorsAtAnyCell) {
  for (const float cell : {0.7F, 1.5F, 2.0F, 2.5F, 3.0F, 4.0F}) {
    World world = world_of(
        level_of({"............", "............", "............", "............", "#########.##",
                  "............", "............", "#.##########", "............", "............",
                  "............", "............"}) +
        grid_of(cell, "spread='8' fade='3'") + species("fox", "<deposit grid='g' rate='5'/>") +
        species("a", "<climb grid='g'/>", runner_body) + spawn_at("fox", "1.5 0.5") +
        spawn_at("a", "10.5 10.5"));
    run(world, 900);
    EXPECT_THAT(place_of(world), is_near({1.5F, 0.5F}, 1.5 * cell + 0.5)) << cell;
  }
}

TEST(Scent, KeepsToItsSideThroughRollBacksFilesAndReloads) {
  World world = world_of(level_of(std::vector<std::string>(6, "....#.......")) +
                         grid_of(3, "spread='2' regrow='0.001'"));
  world.deposit("g", {3.5F, 1}, 1000);
  world.set_tile({7, 0}, TileMap::wall);
  const Snapshot before = world.save();
  const std::string told = history(world, 10);
  for (int turn = 0; turn < 3; ++turn) {
    world.set_tile({4, turn}, 1);
    world.set_tile({10, turn}, TileMap::wall);
    world.step();
    world.restore(before);
    World copy = through_bytes(world);
    World reloaded = through_bytes(world);
    reloaded.reload(reloaded.scene());
    for (World* one : {&world, &copy, &reloaded}) {
      EXPECT_EQ(history(*one, 10), told);
      EXPECT_LT(one->grid_value("g", {5.5F, 1}), 0.001);
    }
  }
}

}  // namespace
}  // namespace veld::worlds
