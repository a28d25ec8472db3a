#include "veld/c/streaming.h"

#include "handles.hpp"

using namespace veld;
using namespace veld::c;

struct veld_tile_file : Guarded {
  explicit veld_tile_file(TileFile given) : file(std::move(given)) {
    for (const auto& [column, row] : file.tiles()) squares.push_back({column, row});
  }

  TileFile file;
  std::vector<veld_tile> squares;
  std::vector<std::byte> bytes;
};

struct veld_mesh_settings : Guarded {
  MeshSettings settings;
  Up up = Up::y;
};

struct veld_tile_build : Guarded {
  mutable std::optional<TileBuild> build;  // any thread may cancel it
  std::function<void()> deferred;
  std::optional<std::vector<std::vector<std::byte>>> tiles;
};

namespace {

Level level_of(const veld_mesh_settings& mesh, const veld_tile_build_def& def) {
  if (def.corner_count % 3 != 0)
    throw Error("the count of corners must be three for each triangle");
  Level level{.up = mesh.up, .parts = {{}}};
  for (const AreaRule& rule : mesh.settings.areas) level.parts.push_back({rule.name});
  const std::span<const Vec3> corners = from_c(items(def.corners, def.corner_count));
  level.triangles.reserve(corners.size() / 3);
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const auto area = static_cast<std::uint32_t>(def.areas != nullptr ? def.areas[i / 3] : 0);
    if (area >= level.parts.size()) {
      throw Error("triangle " + std::to_string(i / 3) + " has an area that the navmesh lacks");
    }
    level.triangles.push_back({{corners[i], corners[i + 1], corners[i + 2]}, area});
  }
  return level;
}

}  // namespace

veld_status veld_tile_file_open(const char* file, veld_tile_file** tiles) {
  return VELD_GUARD(file, tiles).create(tiles, [&] {
    return std::make_unique<veld_tile_file>(TileFile(path_from_c(file)));
  });
}

veld_status veld_tile_file_from_bytes(const void* bytes, size_t size, const char* name,
                                      veld_tile_file** tiles) {
  return VELD_GUARD(Bytes{bytes, size}, name, tiles).create(tiles, [&] {
    return std::make_unique<veld_tile_file>(
        TileFile({static_cast<const std::byte*>(bytes), size}, name));
  });
}

veld_status veld_tile_file_destroy(veld_tile_file** tiles) {
  return VELD_GUARD(tiles).destroy(tiles);
}

veld_status veld_tile_file_side(const veld_tile_file* tiles, float* side) {
  return VELD_GUARD(tiles, side).run([&] { *side = tiles->file.mesh().tiling->side; });
}

veld_status veld_tile_file_squares(const veld_tile_file* tiles, const veld_tile** squares,
                                   int* count) {
  return VELD_GUARD(tiles, squares, count).run([&] { hand_out(tiles->squares, squares, count); });
}

veld_status veld_tile_file_read(veld_tile_file* tiles, int column, int row, const void** bytes,
                                size_t* size) {
  return VELD_GUARD(tiles, bytes, size).run([&] {
    tiles->bytes = tile_to_bytes(tiles->file.read(column, row));
    *bytes = tiles->bytes.data();
    *size = tiles->bytes.size();
  });
}

veld_status veld_mesh_settings_from_scene(const veld_scene* scene, veld_mesh_settings** settings) {
  return VELD_GUARD(scene, settings).create(settings, [&] {
    auto made = std::make_unique<veld_mesh_settings>();
    made->settings = navmesh_settings(scene->scene);
    made->up = scene->scene.world.navmesh.data->up;
    return made;
  });
}

veld_status veld_mesh_settings_destroy(veld_mesh_settings** settings) {
  return VELD_GUARD(settings).destroy(settings);
}

veld_status veld_mesh_settings_region_to_supply(const veld_mesh_settings* settings, veld_vec3 from,
                                                veld_vec3 to, veld_vec3* low, veld_vec3* high) {
  return VELD_GUARD(settings, from, to, low, high).run([&] {
    const MeshRegion region =
        region_to_supply(settings->settings, settings->up, {from_c(from), from_c(to)});
    *low = to_c(region[0]);
    *high = to_c(region[1]);
  });
}

veld_status veld_tile_build_start(const veld_mesh_settings* settings,
                                  const veld_tile_build_def* def, veld_tile_build** build) {
  return VELD_GUARD(settings, def, build).create(build, [&] {
    auto made = std::make_unique<veld_tile_build>();
    TileBuild::Launch launch;
    if (def->deferred)
      launch = [&](std::function<void()> task) { made->deferred = std::move(task); };
    made->build.emplace(level_of(*settings, *def), settings->settings,
                        MeshRegion{from_c(def->from), from_c(def->to)}, launch);
    return made;
  });
}

veld_status veld_tile_build_destroy(veld_tile_build** build) {
  return VELD_GUARD(build).destroy(build);
}

veld_status veld_tile_build_run(const veld_tile_build* build) {
  return VELD_GUARD(build).run([&] {
    if (!build->deferred)
      throw Error("this build is not deferred, so it runs on a thread of its own");
    build->deferred();
  });
}

veld_status veld_tile_build_poll(const veld_tile_build* build, bool* done, float* progress) {
  return VELD_GUARD(build, done, progress).run([&] {
    *done = build->build->done();
    *progress = build->build->progress();
  });
}

veld_status veld_tile_build_cancel(const veld_tile_build* build) {
  return VELD_GUARD(build).run([&] { build->build->cancel(); });
}

veld_status veld_tile_build_finish(veld_tile_build* build, int* count) {
  return VELD_GUARD(build, count).run([&] {
    if (!build->tiles) {
      std::vector<std::vector<std::byte>> tiles;
      for (const MeshTile& tile : build->build->take()) tiles.push_back(tile_to_bytes(tile));
      build->tiles = std::move(tiles);
    }
    *count = count_of(*build->tiles);
  });
}

veld_status veld_tile_build_tile(const veld_tile_build* build, int index, const void** bytes,
                                 size_t* size) {
  return VELD_GUARD(build, Whole{index}, bytes, size).run([&] {
    if (!build->tiles || index >= count_of(*build->tiles)) {
      throw Error("the build has no such tile; veld_tile_build_finish tells how many it has");
    }
    *bytes = (*build->tiles)[index].data();
    *size = (*build->tiles)[index].size();
  });
}
