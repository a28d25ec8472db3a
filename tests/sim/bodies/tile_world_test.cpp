#include <algorithm>
#include <memory>
#include <set>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;

/// `#` is a wall and a digit is a cost.
Scene on_map(const std::vector<std::string>& rows, const std::string& content) {
  auto map =
      std::make_shared<TileMap>(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int y = 0; y < map->height(); ++y) {
    for (int x = 0; x < map->width(); ++x) {
      const char c = rows[y][x];
      if (c != '.') map->set_cost({x, y}, c == '#' ? TileMap::wall : static_cast<float>(c - '0'));
    }
  }
  Scene scene = parse_scene("<scene version='1'>" + content + "</scene>");
  scene.world.tiles = map;
  return scene;
}

Tile tile_under(const World& world, const std::string& name) {
  return tile_at(first(world, name).position());
}

std::vector<Tile> tiles_walked(World& world, int steps) {
  std::vector<Tile> tiles = {tile_under(world, "a")};
  for (int step = 0; step < steps; ++step) {
    world.step();
    if (tile_under(world, "a") != tiles.back()) tiles.push_back(tile_under(world, "a"));
  }
  return tiles;
}

TEST(TileBody, WalksTheTilesOfThePureFunction) {
  const std::vector<std::pair<std::string, chase::Method>> methods = {
      {"bresenham", chase::Method::bresenham},
      {"divmod", chase::Method::divmod},
      {"basic", chase::Method::basic}};
  for (const auto& [name, method] : methods) {
    for (const Tile goal : {Tile{17, 5}, Tile{-4, 13}, Tile{-11, -9}, Tile{8, -4}}) {
      for (const bool diagonals : {true, false}) {
        std::vector<Tile> expected = {{}};
        for (chase::Line line; expected.back() != goal;)
          expected.push_back(chase::next_tile(expected.back(), goal, line, {method, diagonals}));
        World world =
            world_of(species("a",
                             "<chase method='" + name + "' at='" + std::to_string(goal.x) + " " +
                                 std::to_string(goal.y) + "'/>",
                             std::string("<body kind='tile' speed='13' neighbours='") +
                                 (diagonals ? "8" : "4") + "'/>") +
                     "<spawn species='a' at='0 0'/>");
        EXPECT_EQ(tiles_walked(world, 200), expected) << name << diagonals;
        EXPECT_EQ(first(world, "a").velocity(), Vec3{});
      }
    }
  }
}

TEST(TileBody, GoesItsSpeedInTilesASecondAtAnyRateAndOnAnyCourse) {
  for (const int rate : {7, 60, 144}) {
    World world = world_of("<world rate='" + std::to_string(rate) + "'/>" +
                           species("a", "<seek at='7000 3000'/>", "<body kind='tile' speed='7'/>") +
                           "<spawn species='a' at='0 0'/>");
    run(world, 10 * rate);
    EXPECT_EQ(tile_under(world, "a"), (Tile{70, 30})) << rate;
  }
}

TEST(TileBody, IsDrawnGlidingFromTileToTile) {
  World world = world_of("<world rate='10'/>" + species("a", "", "<body kind='tile'/>") +
                         "<spawn species='a' at='0 0' velocity='2 0'/>");
  for (int frame = 1; frame < 100; ++frame) {
    world.advance(0.03);
    ASSERT_THAT(
        first(world, "a").pose().position,
        is_near({0.5F + 2 * std::max(0.03F * static_cast<float>(frame) - 0.1F, 0.0F), 0.5F}, 1e-3));
  }
}

TEST(TileBody, TakesLongerOnCostlyGround) {
  World world(
      on_map({"..44.."}, species("a", "<chase at='5 0'/>", "<body kind='tile' speed='1'/>") +
                             "<spawn species='a' at='0 0'/>"));
  while (first(world, "a").pose().position.x < 5.4999F) world.step();
  EXPECT_NEAR(world.time(), 1 + 4 + 4 + 1 + 1, 0.05);
}

TEST(TileBody, GoesRoundACornerAndNeverCutsIt) {
  World world(on_map({".#", ".."}, species("a", "<chase at='1 1'/>", "<body kind='tile'/>") +
                                       "<spawn species='a' at='0 0'/>"));
  EXPECT_THAT(tiles_walked(world, 60), ElementsAre(Tile{0, 0}, Tile{0, 1}, Tile{1, 1}));
}

TEST(TileBody, EscapesAlongAWall) {
  World world(on_map({"......", "......", "......", "......", "......", "......", "......"},
                     species("b") +
                         species("a", "<escape target='s'/>",
                                 "<body kind='tile'/><sense name='s' role='b' range='9'/>") +
                         "<spawn species='b' at='2.5 3.5'/><spawn species='a' at='4 3'/>"));
  const std::vector<Tile> tiles = tiles_walked(world, 48);
  EXPECT_EQ(tiles.size(), 5);
  EXPECT_EQ(std::abs(tiles.back().y - 3), 3);
}

const std::vector<std::string> muddy_rooms = {"....#.......", ".##.#..##...", "....#...#.3.",
                                              ".#......#...", ".#.####....#", "............"};

TEST(Walls, AreNeverEnteredByAnyBodyAtAnySpeed) {
  for (const std::string edges : {"wall", "wrap"}) {
    for (const std::string body : {"kind='tile' speed='60'", "speed='200' force='9999'",
                                   "min-speed='5'", "kind='thruster' speed='30'"}) {
      World world(on_map(
          muddy_rooms,
          "<world edges='" + edges + "'/>" +
              species(
                  "a",
                  "<wander turn='300' period='0.3'/><separate target='s' distance='3' weight='2'/>",
                  "<body " + body + "/><sense name='s' role='a' range='3'/>") +
              "<spawn species='a' count='40'/>"));
      std::set<std::pair<int, int>> visited;
      for (int step = 0; step < 150; ++step) {
        for (const Agent agent : world.agents("a")) {
          const Tile tile = tile_at(agent.position());
          ASSERT_FALSE(world.map()->blocked(tile)) << body << edges;
          visited.emplace(tile.x, tile.y);
        }
        world.step();
      }
      EXPECT_GT(visited.size(), 45) << body;
    }
  }
}

TEST(Walls, StopABodyThatWouldJumpThemInOneStep) {
  World world(on_map({"..#....."}, species("a", "", "<body speed='400'/>") +
                                       "<spawn species='a' at='0.5 0.5' velocity='300 0'/>"));
  world.step();
  EXPECT_NEAR(first(world, "a").position().x, 2 - 0.5, 0.025);
  EXPECT_EQ(first(world, "a").velocity(), Vec3{});
}

TEST(Walls, HideTheNearest) {
  World world(
      on_map(muddy_rooms, species("b") + species("a", "", "<sense name='s' role='b' range='20'/>") +
                              "<spawn species='b' at='6 0'/><spawn species='a' at='0 0'/><spawn "
                              "species='a' at='11 0'/>"));
  EXPECT_THAT(world.evaluate("a", "s.visible"), ElementsAre(0, 1));
}

const std::string solid_body = "<body kind='tile' solid='true' speed='20'/>";

TEST(Solid, NoTwoEverShareATile) {
  World world(on_map(
      muddy_rooms, species("a", "<chase at='5 3'/><wander weight='2'/>", solid_body) +
                       "<species name='b' extends='a'/>"
                       "<spawn species='a' count='25' at='0 0'/><spawn species='b' count='20'/>"));
  std::set<std::uint64_t> layouts;
  for (int step = 0; step < 120; ++step) {
    std::set<std::pair<float, float>> places;
    std::uint64_t layout = 0;
    for (const AgentId id : world.players("a")) {
      const Vec3 at = world.agent(id).position();
      places.emplace(at.x, at.y);
      layout = layout * 131 + static_cast<std::uint64_t>(at.x + 12 * at.y);
    }
    ASSERT_EQ(places.size(), 45);
    layouts.insert(layout);
    world.step();
  }
  EXPECT_GT(layouts.size(), 10);
}

TEST(Solid, AContestedTileGoesToTheLowerId) {
  for (const float x : {0.0F, 2.0F}) {
    World world(on_map({"..."}, species("a", "<chase at='1 0'/>", solid_body)));
    const Agent elder = world.agent(world.spawn("a", {.position = {x, 0}}));
    const Agent younger = world.agent(world.spawn("a", {.position = {2 - x, 0}}));
    run(world, 30);
    EXPECT_EQ(elder.position().x, 1.5);
    EXPECT_EQ(younger.position().x, 2.5 - x);
    EXPECT_THAT([&] { world.place(younger.id(), {1, 0}); }, refuses("another solid body"));
    world.despawn(elder.id());
    run(world, 30);
    EXPECT_EQ(younger.position().x, 1.5);
  }
}

TEST(Solid, FillEveryTileOfAThinMapAndNoMore) {
  World world(on_map({std::string(300, '.')}, species("a", "", solid_body)));
  world.spawn(Spawn{.species = "a", .count = 300, .at = "0 0"});
  EXPECT_THAT([&] { world.spawn("a", {}); }, refuses("0 tiles are free"));
  EXPECT_EQ(world.players_within("a", {299.5F, 0.5F}, 0.1F).size(), 1);
}

TEST(TileWorld, RefusesStartsAndGoalsThatAreNotOnItsGround) {
  const std::string body = "<body kind='tile'/>";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {species("a", "", body) + "\n<spawn species='a' at='4 1'/>",
       R"(:2:24: the start "4 1" is in a wall, the tile 4,1; the tile 5,1 is open)"},
      {species("a") + "<spawn species='a' at='12 0'/>",
       "is off the map, whose tiles run from 0,0 to 11,5"},
      {species("a", "\n<chase at='3 -1'/>", body), R"(:2:12: the goal "3 -1" is off the map)"},
      {species("a", "", solid_body) + "<spawn species='a' count='99'/>", "56 tiles are free"},
      {"<world size='5 5'/>", "the map is 12 by 6"},
  };
  for (const auto& [content, words] : cases) {
    const Scene scene = on_map(muddy_rooms, content);
    EXPECT_THAT([&] { World{scene}; }, refuses(words));
  }
  World world(on_map(muddy_rooms, species("a", "", body)));
  EXPECT_THAT([&] { world.spawn("a", {.position = {4, 0}}); }, refuses("is in a wall"));
  EXPECT_THAT([] { world_of(species("a", "", "<body kind='tile' speed='61'/>")); },
              refuses("one tile a step"));
  EXPECT_THAT([&] { world_of("<world space='3d'/>" + species("a", "", body)); },
              refuses("needs a 2D world"));
}

}  // namespace
}  // namespace veld::worlds
