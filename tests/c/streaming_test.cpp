#include <fstream>
#include <iterator>
#include <thread>

#include "support.hpp"

namespace veld::c_tests {
namespace {

std::vector<std::byte> tile_bytes(const void* bytes, std::size_t size) {
  const auto* const first = static_cast<const std::byte*>(bytes);
  return {first, first + size};
}

TEST(CTileFile, GivesTheTilesOfABakedFileFromAPathOrFromMemory) {
  const ScratchFile scratch;
  const std::string name = scratch.name() + std::string(".navmesh");
  const std::filesystem::path path = std::u8string(name.begin(), name.end());
  const MeshData mesh = build_navmesh(load_level(shipped("maps/keep.obj")), {.tile = 12.8F});
  save_navmesh(mesh, path);
  const MeshTile wanted = split_into_tiles(mesh).at(1);
  std::ifstream stream(path, std::ios::binary);
  const std::string whole(std::istreambuf_iterator<char>(stream), {});

  std::array<Owned<veld_tile_file, veld_tile_file_destroy>, 2> files;
  PROBE(veld_tile_file_open, name.c_str(), &files[0].handle);
  PROBE(veld_tile_file_from_bytes, whole.data(), whole.size(), "pak", &files[1].handle);
  for (auto& file : files) {
    float side = 0;
    const veld_tile* squares = nullptr;
    int count = 0;
    const void* bytes = nullptr;
    std::size_t size = 0;
    PROBE(veld_tile_file_side, file, &side);
    PROBE(veld_tile_file_squares, file, &squares, &count);
    ASSERT_EQ(count, split_into_tiles(mesh).size());
    PROBE(veld_tile_file_read, file, squares[1].x, squares[1].y, &bytes, &size);
    EXPECT_EQ(side, 12.8F);
    EXPECT_EQ(tile_bytes(bytes, size), tile_to_bytes(wanted));
    PROBE(veld_tile_file_destroy, &file.handle);
  }
  refused(veld_tile_file_from_bytes(whole.data(), 99, "pak", &files[1].handle), VELD_BAD_INPUT,
          "cut off");
}

TEST(CTileBuild, OnAThreadOrAJobMakesTilesThatFitTheScene) {
  CScene scene;
  ok(veld_scene_load(shipped("guards.xml").c_str(), nullptr, &scene.handle));
  Owned<veld_mesh_settings, veld_mesh_settings_destroy> settings;
  PROBE(veld_mesh_settings_from_scene, scene, &settings.handle);
  const std::array<veld_vec3, 3> corners{{{2, 0, 2}, {2, 0, 12}, {12, 0, 2}}};
  int area = 1;
  veld_tile_build_def def{corners.data(), &area, 3, {3, 0, 3}, {9, 0, 9}, false};
  veld_vec3 low{};
  veld_vec3 high{};
  PROBE(veld_mesh_settings_region_to_supply, settings, def.from, def.to, &low, &high);
  EXPECT_LT(low.x, 0);
  EXPECT_GT(high.x, 9);

  Owned<veld_tile_build, veld_tile_build_destroy> build;
  int count = 0;
  for (const bool deferred : {false, true}) {
    def.deferred = deferred;
    PROBE(veld_tile_build_start, settings, &def, &build.handle);
    if (deferred) PROBE(veld_tile_build_run, build);
    float progress = 0;
    for (bool done = false; !done; std::this_thread::yield()) {
      PROBE(veld_tile_build_poll, build, &done, &progress);
    }
    PROBE(veld_tile_build_finish, build, &count);
    ASSERT_EQ(count, 1);
    const void* bytes = nullptr;
    std::size_t size = 0;
    PROBE(veld_tile_build_tile, build, 0, &bytes, &size);
    const MeshTile tile = tile_from_bytes(tile_bytes(bytes, size));
    EXPECT_EQ(tile.bake, load_scene(shipped("guards.xml")).world.navmesh.data->tiling->bake);
    EXPECT_EQ(tile.polygons.at(0).area, 1);
    refused(veld_tile_build_tile(build, 1, &bytes, &size), VELD_BAD_INPUT, "no such tile");
    PROBE(veld_tile_build_destroy, &build.handle);
  }
  ok(veld_tile_build_start(settings, &def, &build.handle));
  PROBE(veld_tile_build_cancel, build);
  refused(veld_tile_build_finish(build, &count), VELD_BAD_INPUT, "cancelled");
  area = 9;
  refused(veld_tile_build_start(settings, &def, &build.handle), VELD_BAD_INPUT, "an area that");
  PROBE(veld_mesh_settings_destroy, &settings.handle);
}

}  // namespace
}  // namespace veld::c_tests
