#include <limits>
#include <numbers>

#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

using Lines = std::vector<DebugLine>;

Lines lines_of(const World& world, Layers layers) {
  Lines lines(1);
  world.draw(lines, {.layers = layers});
  for (const DebugLine& line : lines) EXPECT_NE(line.from, line.to);
  return lines;
}

double total_length(const Lines& lines) {
  double sum = 0;
  for (const DebugLine& line : lines) sum += distance(line.from, line.to);
  return sum;
}

double gap_to(const DebugLine& line, Vec3 point) {
  const Vec3 way = line.to - line.from;
  const double share = std::clamp(dot(point - line.from, way) / dot(way, way), 0.0, 1.0);
  return distance(line.from + way * static_cast<float>(share), point);
}

double gap_to(const Lines& lines, Vec3 point) {
  double least = std::numeric_limits<double>::infinity();
  for (const DebugLine& line : lines) least = std::min(least, gap_to(line, point));
  return least;
}

TEST(Draw, AWalkersOutlineAndViewAreLevelWhicheverAxisIsUp) {
  for (const std::string space : {"space='2d'", "space='3d' up='y'", "space='3d' up='z'"}) {
    World world = world_of(
        "<world " + space + "/>" +
        species("a", "",
                "<body walks='true' radius='2'/><sense name='s' role='a' range='10' fov='90'/>"));
    world.spawn("a", {.velocity = Vec3{3, 0, 0}});
    const Vec3 side = space.ends_with("'y'") ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
    const Lines body = lines_of(world, Layers::bodies);
    for (const Vec3 point : {side * 2, side * -2, Vec3{-2}, Vec3{4}}) {
      EXPECT_LT(gap_to(body, point), 1e-3) << space;
    }
    const Lines view = lines_of(world, Layers::senses);
    EXPECT_NEAR(total_length(view), 20 + 5 * std::numbers::pi, 0.1);
    EXPECT_LT(gap_to(view, Vec3{7} + side * 7), 1e-3) << space;
    const Lines going = lines_of(world, Layers::velocities);
    ASSERT_EQ(going.size(), 1);
    EXPECT_EQ(going[0].to, (Vec3{3, 0, 0}));
  }
}

TEST(Draw, SceneryIsAsLongAsItsOutline) {
  constexpr double pi = std::numbers::pi;
  const std::vector<std::pair<std::string, double>> cases = {
      {"<world size='30 20' edges='wall'/>", 100},
      {"<obstacle at='5 5' radius='2'/>", 4 * pi},
      {"<obstacle at='5 5' size='4 2' radius='1' angle='30'/>", 12 + 2 * pi},
      {"<obstacle points='0 0; 3 4'/>", 5},
      {"<region name='r' points='0 0; 3 0; 3 4'/>", 12},
      {"<path name='p' points='0 0; 3 0; 3 4' loop='true'/>", 12},
      {"<world space='3d'/><obstacle at='5 5 5' radius='2'/>", 12 * pi},
      {"<world space='3d'/><obstacle at='5 5 5' size='1 2 3'/>", 24},
      {"<world space='3d' up='z'/><obstacle points='0 0 0; 3 4 0' height='2'/>", 14},
  };
  for (const auto& [scenery, length] : cases) {
    EXPECT_NEAR(total_length(lines_of(world_of(scenery), Layers::scenery)), length, 0.1) << scenery;
  }
}

TEST(Draw, AColumnGoesUpThroughTheWorldAndAnObstacleIsWhereItWasMoved) {
  World world = world_of("<world space='3d' size='50 8 50'/>");
  const ObstacleId id = world.add_obstacle({.points = {{0, 0, 0}, {3, 0, 0}, {3, 0, 4}}});
  world.move_obstacle(id, {10, 0, 0});
  world.step();
  const Lines lines = lines_of(world, Layers::scenery);
  EXPECT_LT(gap_to(lines, {13, 5, 4}), 1e-3);
  EXPECT_NEAR(gap_to(lines, {13, 9, 4}), 1, 1e-3);
}

TEST(Draw, TheLevelIsAsItNowStands) {
  World tiles = world_of(level_of({".....", ".##..", "....."}));
  EXPECT_EQ(total_length(lines_of(tiles, Layers::level)), 16 + 6);
  tiles.set_tile({2, 1}, 1);
  EXPECT_EQ(total_length(lines_of(tiles, Layers::level)), 16 + 4);

  World roads =
      world_of("<world><waypoint name='a' at='0 0' to='b'/><waypoint name='b' at='8 0'/></world>");
  const auto link_colour = [&] {
    const Lines lines = lines_of(roads, Layers::level);
    const auto is_link = [](const DebugLine& line) { return gap_to(line, {4, 0}) == 0; };
    EXPECT_EQ(std::ranges::count_if(lines, is_link), 1);
    return std::ranges::find_if(lines, is_link)->colour;
  };
  const std::uint32_t open = link_colour();
  roads.set_link("a", "b", TileMap::wall);
  EXPECT_NE(link_colour(), open);

  const World keep = world_of(keep_level());
  const Lines mesh = lines_of(keep, Layers::level);
  for (const MeshPolygon& polygon : keep.scene().world.navmesh.data->polygons) {
    for (const Vec3 corner : polygon.corners) EXPECT_LT(gap_to(mesh, corner), 0.3);
  }
}

TEST(Draw, AWayIsWhereTheAgentThenGoes) {
  for (const std::string way : {"own", "shared"}) {
    const auto trip = [&](const std::string& body, const std::string& from, const std::string& to) {
      return species("a", "<navigate spread='0' way='" + way + "' at='" + to + "'/>", body) +
             spawn_at("a", from);
    };
    for (const std::string& scene : {two_rooms() + trip(runner_body, "2 4", "11.5 3.5"),
                                     keep_level() + trip(walker_body, "4 0 4", "12 3.2 13")}) {
      World world = world_of(scene);
      run(world, 5);
      const Lines lines = lines_of(world, Layers::ways);
      ASSERT_GT(lines.size(), 1);
      for (int steps = 0; count_events(world, 1, EventKind::arrived) == 0; ++steps) {
        ASSERT_LT(gap_to(lines, place_of(world)), 1) << way << ' ' << steps;
        ASSERT_LT(steps, 600);
      }
      EXPECT_THAT(lines.back().to, is_near(place_of(world), 0.5));
    }
  }
}

TEST(Draw, ReasonsAreThoseOfTheAgentBeingExplained) {
  World world = world_of(hosted_prey + species("a", "<flee target='prey'/>", prey_sense) +
                         spawn_at("a", "10 10") + spawn_at("prey", "10 30"));
  world.explain(first(world, "a").id());
  world.step();
  const Lines lines = lines_of(world, Layers::reasons);
  EXPECT_LT(gap_to(lines, {10, 30}), 1e-3);
  EXPECT_LT(gap_to(lines, {10, 5}), 1e-3);
  world.despawn(first(world, "a").id());
  EXPECT_THAT(lines_of(world, Layers::reasons), testing::IsEmpty());
}

TEST(Draw, AViewKeepsJustWhatComesWithinItsRangeAndNoSceneIsChanged) {
  for (const std::string& name : shipped_names()) {
    SCOPED_TRACE(name);
    World world(thinned(shipped(name), 5), {.threads = 1});
    run(world, 3);
    const Bytes before = world.save().to_bytes();
    const Layers layers = Layers::bodies | Layers::velocities | Layers::senses | Layers::scenery;
    const Vec3 centre = lines_of(world, Layers::all).back().from;
    const Lines all = lines_of(world, layers);
    const auto count_within = [&](const Lines& lines, double range) {
      return std::ranges::count_if(
          lines, [&](const DebugLine& line) { return gap_to(line, centre) <= range; });
    };
    Lines seen;
    world.draw(seen, {layers, centre, 6});
    EXPECT_GE(std::ssize(seen), count_within(all, 5.99));
    world.draw(seen, {Layers::all, centre, 6});
    EXPECT_EQ(std::ssize(seen), count_within(seen, 6.01));
    EXPECT_EQ(world.save().to_bytes(), before);
  }
}

TEST(Draw, RefusesAViewThatIsNotANumber) {
  const World world = world_of("");
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Lines lines(1);
  EXPECT_THAT([&] { world.draw(lines, {.centre = {nan}}); }, refuses("finite"));
  EXPECT_THAT([&] { world.draw(lines, {.range = nan}); }, refuses("range"));
  EXPECT_EQ(lines.size(), 1);
}

}  // namespace
}  // namespace veld::worlds
