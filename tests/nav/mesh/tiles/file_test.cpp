#include "nav/mesh/tiles/towns.hpp"
#include "veld/world.hpp"

namespace veld::test {
namespace {

class TiledFile : public testing::Test {
 protected:
  TiledFile() { save_navmesh(mesh_, file_); }

  Folder folder_;
  std::filesystem::path file_ = folder_ / "town.navmesh";
  MeshData mesh_ =
      build_navmesh(town_of_blocks(6, 4),
                    {.links = {{"hop", {-19, 0, -19}, {19, 0, 19}}}, .tile = 12.8F, .drop = 3});
};

TEST_F(TiledFile, GivesBackTheMeshWholeOrTileByTileFromAPathOrFromMemory) {
  const MeshData loaded = load_navmesh(file_);
  EXPECT_EQ(loaded.shape, mesh_.shape);
  EXPECT_EQ(loaded.links.size(), mesh_.links.size());
  EXPECT_EQ(bytes_of(loaded), bytes_of(mesh_));

  const std::string bytes = contents(file_);
  for (const TileFile& file : {TileFile(file_), TileFile(std::as_bytes(std::span(bytes)), "pak")}) {
    std::vector<MeshTile> tiles;
    for (const auto& [column, row] : file.tiles()) tiles.push_back(file.read(column, row));
    EXPECT_EQ(bytes_of(tiles), bytes_of(mesh_));
    EXPECT_THAT(file.mesh().polygons, IsEmpty());
    EXPECT_EQ(file.mesh().links.size(), 1);
    EXPECT_EQ(tile_at(file.mesh(), {-1, 0, 13}), (std::array{-1, 1}));
    EXPECT_TRUE(file.has(-1, 1));
    EXPECT_FALSE(file.has(7, 0));
    EXPECT_THAT(file.read(7, 0).polygons, IsEmpty());
  }
}

TEST_F(TiledFile, ADamagedTileIsRefusedByNameAndTheOthersAreRead) {
  std::string bytes = contents(file_);
  const std::vector<std::byte> tile = tile_to_bytes(TileFile(file_).read(0, -1));
  bytes.at(bytes.find(std::string_view(reinterpret_cast<const char*>(tile.data()), tile.size())) +
           60) ^= 1;
  folder_.write("town.navmesh", bytes);
  const TileFile file(file_);
  const auto names_it =
      testing::AllOf(fails_with("tile 0,-1 of"), fails_with("town.navmesh\": it is damaged"));
  EXPECT_THAT([&] { return file.read(0, -1); }, names_it);
  EXPECT_THAT([&] { return load_navmesh(file_); }, names_it);
  EXPECT_THAT(file.read(1, -1).polygons, testing::Not(IsEmpty()));
}

TEST_F(TiledFile, ATileOfAnotherBakeOrOutsideItsSquareIsRefusedByName) {
  const auto joining = [&](const MeshTile& tile) {
    return [&, tile] { return join_tiles(without_tiles(mesh_), {tile}); };
  };
  const MeshRegion region{Vec3{6, 0, 6}, Vec3{6, 0, 6}};
  const Level level = town_of_blocks(7);
  EXPECT_THAT(
      joining(build_tiles(level, {.radius = 0.3F, .cell = 0.2F, .tile = 12.8F, .drop = 3}, region)
                  .at(0)),
      fails_with("tile 0,0 is of another bake"));
  MeshTile tile = build_tiles(level, {.tile = 12.8F, .drop = 3}, region).at(0);
  EXPECT_EQ(joining(tile)().polygons.size(), tile.polygons.size());
  tile.column = 1;
  EXPECT_THAT(joining(tile_from_bytes(tile_to_bytes(tile), "east.tile")),
              fails_with("east.tile is damaged"));
}

TEST_F(TiledFile, AStreamedWorldStartsEmptyAndTakesTilesFromTheFileAndFromARebuild) {
  World world(load_scene(folder_.write("scene.xml", R"(<scene version="1">
      <world space="3d"><navmesh file="town.navmesh" streamed="true"/></world>
      <species name="a"><body walks="true" radius="0.4"/></species></scene>)")));
  EXPECT_FALSE(world.has_mesh_tile(1, 1));
  const TileFile file(file_);
  for (const auto& [column, row] : file.tiles()) world.add_mesh_tile(file.read(column, row));
  world.step();
  EXPECT_NEAR(world.find_way("a", {19, 0, -8}, {19, 0, 8}).length, 16, 0.01);

  Level level = town_of_blocks(6, 4);
  add_block(level, {18, 0, -1}, {20, 5, 1});
  world.add_mesh_tiles(
      build_tiles(level, {.tile = 12.8F, .drop = 3}, {Vec3{18, 0, -1}, Vec3{20, 5, 1}}));
  world.step();
  const WayInfo way = world.find_way("a", {19, 0, -8}, {19, 0, 8});
  EXPECT_TRUE(way.reaches);
  EXPECT_GT(way.length, 16.2F);
}

TEST(TiledScene, KeepsItsGeneratedLinksAndItsSettingsThroughABake) {
  const Folder folder;
  folder.write("ledge.obj",
               "v 0 0 0\nv 0 0 6\nv 5 0 6\nv 5 0 0\nv 6 0 0\nv 6 0 6\nv 11 0 6\nv 11 0 0\nf 1 2 3 "
               "4\nf 5 6 7 8\n");
  const auto scene = [&](const std::string& navmesh) {
    return folder.write("scene.xml", "<scene version='1'><world space='3d'>" + navmesh +
                                         "</world><species name='a'/></scene>");
  };
  const std::string source = "<navmesh file='ledge.obj' jump='2' tile='6'/>";
  const Scene built = load_scene(scene(source));
  const std::size_t links = built.world.navmesh.data->links.size();
  ASSERT_GT(links, 0);
  EXPECT_EQ(navmesh_settings(built).jump, 2);
  EXPECT_THROW(bake_navmesh(scene(source), folder / "ledge.navmesh", nullptr,
                            {.progress = [](float) { return false; }}),
               BuildCancelled);
  EXPECT_FALSE(exists(folder / "ledge.navmesh"));

  bake_navmesh(scene(source), folder / "ledge.navmesh");
  EXPECT_EQ(TileFile(folder / "ledge.navmesh").settings().tile, 6);
  const Scene baked =
      load_scene(scene("<navmesh file='ledge.navmesh' jump='2' tile='6'><link name='hop' from='1 0 "
                       "1' to='9 0 3'/></navmesh>"));
  EXPECT_EQ(baked.world.navmesh.data->links.size(), links + 1);
  EXPECT_THAT(told(check_file(scene("<navmesh file='ledge.navmesh' jump='3' tile='6'/>"))),
              testing::Contains(HasSubstr("was baked with jump 2, not 3")));
  EXPECT_THAT(told(check_file(scene("<navmesh file='ledge.obj' streamed='true'/>"))),
              testing::Contains(HasSubstr("streamed from a baked file")));
}

TEST(TiledScene, ASmallWalkerGetsAFineMeshOnALongLevelWithLittleGround) {
  const Folder folder;
  const auto radius_on = [&](const std::string& level, std::vector<Diagnostic>& warnings) {
    folder.write("level.obj", level + "f 1 2 3 4\n");
    return load_scene(
               folder.write(
                   "scene.xml",
                   R"(<scene version="1"><world space="3d"><navmesh file="level.obj"/></world>
        <species name="rat"><body walks="true" radius="0.1"/></species><spawn species="rat" at="1 0 1"/></scene>)"),
               &warnings)
        .world.navmesh.data->radius;
  };
  std::vector<Diagnostic> warnings;
  EXPECT_EQ(radius_on("v 0 0 0\nv 0 0 2\nv 250 0 2\nv 250 0 0\n", warnings), 0.1F);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_GT(radius_on("v 0 0 0\nv 0 0 200\nv 200 0 200\nv 200 0 0\n", warnings), 0.15F);
  EXPECT_THAT(told(warnings), ElementsAre(HasSubstr("miss its narrow passages")));
}

TEST(TileFile, RefusesAFileFromBeforeTiles) {
  EXPECT_THAT([] { return TileFile(VELD_SOURCE_DIR "/tests/nav/mesh/yard-1.navmesh"); },
              fails_with("is not in tiles; run veld bake"));
}

}  // namespace
}  // namespace veld::test
