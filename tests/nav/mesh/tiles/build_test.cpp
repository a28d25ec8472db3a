#include <thread>

#include "nav/mesh/tiles/towns.hpp"
#include "veld/navmesh_review.hpp"

namespace veld::test {
namespace {

float ground_in(const MeshData& mesh) {
  float twice = 0;
  for (const MeshPolygon& polygon : mesh.polygons) {
    for (std::size_t i = 2; i < polygon.corners.size(); ++i) {
      const Vec3 a = polygon.corners[i - 1] - polygon.corners[0];
      const Vec3 b = polygon.corners[i] - polygon.corners[0];
      twice += std::abs(a.x * b.z - a.z * b.x);
    }
  }
  return twice / 2;
}

TEST(TiledBuild, GivesTheSameBytesOnAnyThreads) {
  const Level level = town_of_blocks(1);
  const MeshSettings settings{.tile = 12.8F, .drop = 3, .jump = 2};
  const auto alone = bytes_of(build_navmesh(level, settings, nullptr, {.threads = 1}));
  EXPECT_EQ(alone.size(), 16);
  EXPECT_EQ(bytes_of(build_navmesh(level, settings, nullptr, {.threads = 3})), alone);
  const auto backwards = [](const Tasks& tasks) {
    for (std::size_t i = tasks.count; i > 0; --i) tasks(i - 1);
  };
  EXPECT_EQ(bytes_of(build_navmesh(level, settings, nullptr, {.threads = 4, .jobs = backwards})),
            alone);
}

TEST(TiledBuild, TheSideOfATileChangesNeitherTheGroundNorWhatIsJoined) {
  const Level level = town_of_blocks(2);
  const MeshData large = build_navmesh(level);
  const MeshData small = build_navmesh(level, {.tile = 5});
  EXPECT_NEAR(ground_in(small) / ground_in(large), 1, 0.02);
  EXPECT_NEAR(review_navmesh(small).joined_size / review_navmesh(large).joined_size, 1, 0.02);
  EXPECT_THAT([&] { return build_navmesh(level, {.tile = 1}); }, fails_with("tile must be from"));
}

TEST(TiledBuild, EmptyLandBesideALongDiagonalRoadHasNoTiles) {
  Level road;
  add_quad(road, {Vec3{0, 0, 8}, {1000, 0, 1008}, {1008, 0, 1000}, {8, 0, 0}});
  int visited = 0;
  const MeshData mesh = build_navmesh(road, {.tile = 12.8F}, nullptr,
                                      {.progress = [&](float) { return ++visited > 0; }});
  EXPECT_LE(visited, 3 * 80);  // of 80 by 80 in its box
  const NavMesh built(mesh);
  EXPECT_TRUE(built.reachable(built.locate({5, 0, 5}), built.locate({1003, 0, 1003})));
}

TEST(TiledBuild, HillsLieAtTheLevelsHeightsWhetherOrNotATileIsOpen) {
  const auto point = [](float x, float z) {
    return Vec3{x, 40 + 3 * std::sin(x / 9) * std::cos(z / 7), z};
  };
  Level hills;
  for (float x = -4; x < 56; x += 2) {
    for (float z = -4; z < 56; z += 2) {
      add_quad(hills, {point(x, z), point(x, z + 2), point(x + 2, z + 2), point(x + 2, z)});
    }
  }
  add_block(hills, {30, 30, 31}, {31, 50, 32});
  const MeshData data = build_navmesh(hills, {.tile = 25.6F});
  EXPECT_THAT(review_navmesh(data, hills, {.tile = 25.6F}).left_out, IsEmpty());
  const NavMesh mesh(data);
  const MeshSpot start = mesh.locate(point(2, 2));
  for (float x = -2; x < 28; x += 2) {
    for (float z = -2; z < 54; z += 2) {
      const bool is_sampled = x < 0 || z < 0 || z > 51 || (x > 25 && z > 25);
      ASSERT_THAT(mesh.cast(start, point(x, z)).end.position,
                  is_near(point(x, z), is_sampled ? 0.3 : 0.001));
    }
  }
}

TEST(TiledBuild, AHoleAnAreaOrASecondFloorInAnOpenTileIsKept) {
  const auto floor_with = [](const auto& add) {
    Level level;
    add_floor(level, {-9, 0, -9}, {5, 0, 30});
    add(level);
    return level;
  };
  const MeshSettings settings{.tile = 12.8F};
  const NavMesh cracked(build_navmesh(floor_with([](Level& level) {
                                        add_floor(level, {5.6F, 0, -9}, {30, 0, 30});
                                      }),
                                      settings));
  EXPECT_FALSE(cracked.reachable(cracked.locate({2, 0, 6}), cracked.locate({9, 0, 6})));

  Level storeys;
  for (const float height : {0.0F, 3.0F}) add_floor(storeys, {-9, height, -9}, {30, 0, 30});
  const NavMesh both(build_navmesh(
      storeys,
      {.areas = {{.name = "rug", .box = {{Vec3{15, 2, 2}, Vec3{18, 4, 5}}}}}, .tile = 12.8F}));
  EXPECT_FALSE(both.reachable(both.locate({6, 0, 6}), both.locate({6, 3, 6})));
  EXPECT_TRUE(both.reachable(both.locate({6, 3, 6}), both.locate({-6, 3, 26})));
  EXPECT_EQ(both.area_at(both.locate({16, 3, 3})).name, "rug");
}

TEST(TiledBuild, TellsItsProgressAndStopsWhenAsked) {
  const Level level = town_of_blocks(3);
  std::vector<float> shares;
  float enough = 2;
  const BuildOptions options{.threads = 2, .progress = [&](float done) {
                               shares.push_back(done);
                               return done < enough;
                             }};
  static_cast<void>(build_navmesh(level, {.tile = 12.8F}, nullptr, options));
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
  shares.clear();
  enough = 0.25F;
  EXPECT_THROW(static_cast<void>(build_navmesh(level, {.tile = 12.8F}, nullptr, options)),
               BuildCancelled);
  EXPECT_EQ(shares.back(), 0.25F);
}

TEST(TiledBuild, AVastLevelWithNothingSmallInItIsQuestionedUnlessItsCellIsGiven) {
  Level level;
  add_floor(level, {0, 0, 0}, {30, 0, 30});
  add_floor(level, {3000, 0, 3000}, {3030, 0, 3030});
  std::vector<Diagnostic> warnings;
  static_cast<void>(build_navmesh(level, {.cell = 0.2F}, &warnings));
  EXPECT_THAT(warnings, IsEmpty());
  static_cast<void>(build_navmesh(level, {}, &warnings));
  EXPECT_THAT(told(warnings), ElementsAre(HasSubstr("0.01 turns centimetres")));
  add_floor(level, {0, 0, 0}, {30000, 0, 30000});
  EXPECT_THAT([&] { return build_navmesh(level); }, fails_with("too large to build"));
}

class Rebuild : public testing::TestWithParam<Up> {
 protected:
  static Vec3 upright(Vec3 point) {
    return GetParam() == Up::y ? point : Vec3{point.x, -point.z, point.y};
  }
  static Level upright(Level level) {
    level.up = GetParam();
    for (LevelTriangle& triangle : level.triangles) {
      for (Vec3& corner : triangle.corners) corner = upright(corner);
    }
    return level;
  }
};

TEST_P(Rebuild, GivesWhatAFreshBuildDoesFromOnlyTheTrianglesThatItAsksFor) {
  const MeshSettings settings{.tile = 6.4F, .drop = 2.5F};
  Level level = town_of_blocks(4);
  const MeshData before = build_navmesh(upright(level), settings);
  std::vector<MeshTile> old_tiles =
      build_tiles(upright(level), settings, {Vec3{-20, -20, -20}, Vec3{20, 20, 20}});
  add_block(level, {12, 0, 11}, {15, 2, 14});
  level = upright(level);
  const MeshData fresh = build_navmesh(level, settings);

  const MeshRegion changed{upright({12, 0, 11}), upright({15, 2, 14})};
  const MeshRegion needed = region_to_supply(settings, level.up, changed);
  const auto dropped = std::erase_if(level.triangles, [&](const LevelTriangle& triangle) {
    return std::ranges::all_of(triangle.corners,
                               [&](Vec3 corner) { return corner.x < needed[0].x; });
  });
  ASSERT_GT(dropped, 0);
  std::vector<MeshTile> tiles = build_tiles(level, settings, changed);
  EXPECT_LE(tiles.size(), 9);
  for (MeshTile& old : old_tiles) {
    const auto replaces = [&](const MeshTile& tile) {
      return tile.column == old.column && tile.row == old.row;
    };
    if (std::ranges::none_of(tiles, replaces)) tiles.push_back(std::move(old));
  }
  const auto patched = bytes_of(join_tiles(without_tiles(before), std::move(tiles)));
  EXPECT_NE(patched, bytes_of(before));
  EXPECT_EQ(patched, bytes_of(fresh));
}

INSTANTIATE_TEST_SUITE_P(EitherAxisUp, Rebuild, testing::Values(Up::y, Up::z));

TEST(BuildTiles, GivesEmptyTilesWhereAllIsGoneAndRefusesNonsense) {
  const std::vector<MeshTile> tiles = build_tiles({}, {}, {Vec3{10, 0, 10}, Vec3{60, 0, 20}});
  ASSERT_EQ(tiles.size(), 2);
  EXPECT_EQ(tiles[1].column, 1);
  EXPECT_THAT(tiles[1].polygons, IsEmpty());
  EXPECT_THAT([] { return build_tiles({}, {}, {Vec3{NAN}, Vec3{}}); }, fails_with("not a number"));
  EXPECT_THAT(
      [] {
        return build_tiles({}, {}, {Vec3{1e6, 0, 1e6}, Vec3{}});
      },
      fails_with("in parts"));
}

TEST(TileBuild, OnAThreadOrTheGamesJobsGivesWhatBuildTilesDoes) {
  const Level level = town_of_blocks(5);
  const MeshSettings settings{.tile = 12.8F};
  const MeshRegion region{Vec3{-3, 0, 2}, Vec3{3, 0, 4}};
  const auto wanted = bytes_of(build_tiles(level, settings, region));

  TileBuild threaded(level, settings, region);
  while (!threaded.done()) std::this_thread::yield();
  EXPECT_EQ(bytes_of(threaded.take()), wanted);
  EXPECT_THAT([&] { return threaded.take(); }, fails_with("taken before"));

  std::vector<std::function<void()>> queue;
  const auto enqueue = [&](std::function<void()> task) { queue.push_back(std::move(task)); };
  TileBuild queued(level, settings, region, enqueue);
  TileBuild hurried(level, settings, region, enqueue);
  TileBuild cancelled(level, settings, region, enqueue);
  TileBuild failing(level, {.radius = -1}, region, enqueue);
  static_cast<void>(TileBuild(level, settings, region, enqueue));
  EXPECT_FALSE(queued.done());
  EXPECT_EQ(bytes_of(hurried.take()), wanted);
  cancelled.cancel();
  for (const auto& task : queue) task();
  EXPECT_TRUE(queued.done());
  EXPECT_EQ(bytes_of(queued.take()), wanted);
  EXPECT_THROW(static_cast<void>(cancelled.take()), BuildCancelled);
  EXPECT_THAT([&] { return failing.take(); }, fails_with("radius must be"));
}

}  // namespace
}  // namespace veld::test
