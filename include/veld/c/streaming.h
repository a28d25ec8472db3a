// Where a navmesh's tiles come from: a baked file, or new triangles. A tile is handed out as the
// checked bytes that a world takes.
#ifndef VELD_C_STREAMING_H
#define VELD_C_STREAMING_H

#include "veld/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A baked file, from which tiles are read one at a time.
typedef struct veld_tile_file veld_tile_file;

/// Reads only its table of tiles, and keeps the file open.
VELD_API veld_status veld_tile_file_open(const char* file, veld_tile_file** tiles);
/// The bytes are not copied, and must outlive it. Messages call it `name`.
VELD_API veld_status veld_tile_file_from_bytes(const void* bytes, size_t size, const char* name,
                                               veld_tile_file** tiles);
VELD_API veld_status veld_tile_file_destroy(veld_tile_file** tiles);

/// Tile (column, row) begins at `column * side` along x, and at `row * side` along the other level
/// axis.
VELD_API veld_status veld_tile_file_side(const veld_tile_file* tiles, float* side);
/// The column and the row of each tile, as x and y.
VELD_API veld_status veld_tile_file_squares(const veld_tile_file* tiles, const veld_tile** squares,
                                            int* count);
/// Where the file has no tile, the one that it gives is empty. A damaged one is refused by name.
VELD_API veld_status veld_tile_file_read(veld_tile_file* tiles, int column, int row,
                                         const void** bytes, size_t* size);

/// The settings with which new tiles fit a navmesh.
typedef struct veld_mesh_settings veld_mesh_settings;

/// Those that the scene's navmesh was built or baked with.
VELD_API veld_status veld_mesh_settings_from_scene(const veld_scene* scene,
                                                   veld_mesh_settings** settings);
VELD_API veld_status veld_mesh_settings_destroy(veld_mesh_settings** settings);

/// When the box between `from` and `to` has changed, a build needs every triangle that reaches into
/// the box between `low` and `high`.
VELD_API veld_status veld_mesh_settings_region_to_supply(const veld_mesh_settings* settings,
                                                         veld_vec3 from, veld_vec3 to,
                                                         veld_vec3* low, veld_vec3* high);

typedef struct veld_tile_build_def {
  /// Three for each triangle, anticlockwise as seen from outside.
  const veld_vec3* corners;
  /// For each triangle: 0 for plain ground, 1 for the scene's first area, and so on. May be null.
  const int* areas;
  int corner_count;
  /// Opposite corners of what has changed.
  veld_vec3 from;
  veld_vec3 to;
  /// It starts no thread, since a job of the game's will call `veld_tile_build_run`.
  bool deferred;
} veld_tile_build_def;

/// Builds the tiles round a change, off the step.
typedef struct veld_tile_build veld_tile_build;

VELD_API veld_status veld_tile_build_start(const veld_mesh_settings* settings,
                                           const veld_tile_build_def* def, veld_tile_build** build);
/// Cancels it. If it has a thread, this waits for the tile under way.
VELD_API veld_status veld_tile_build_destroy(veld_tile_build** build);

/// Does the work of a deferred build on this thread. The next two may be called meanwhile.
VELD_API veld_status veld_tile_build_run(const veld_tile_build* build);
/// `progress` runs from 0 to 1.
VELD_API veld_status veld_tile_build_poll(const veld_tile_build* build, bool* done,
                                          float* progress);
/// It stops after the tile under way, and `veld_tile_build_finish` then fails.
VELD_API veld_status veld_tile_build_cancel(const veld_tile_build* build);

/// Waits for the tiles, and tells how many there are. It fails if the build did.
VELD_API veld_status veld_tile_build_finish(veld_tile_build* build, int* count);
/// One of those. Its bytes last as long as the build.
VELD_API veld_status veld_tile_build_tile(const veld_tile_build* build, int index,
                                          const void** bytes, size_t* size);

#ifdef __cplusplus
}
#endif

#endif
